//! Whether a position has one clearly best move, however long the engine looks.

use shakmaty::{Chess, Move, Position};

use crate::analysis::Analyst;
use crate::chance::Score;
use crate::judge::{JudgeConfig, Line, Ply, stays_decided, what_if};
use crate::search::{EngineError, Limit, Request, Variation};
use crate::tactics::Pv;

/// The nodes of the first looks, which spare most positions the long searches.
const SCREENS: [u64; 2] = [40_000, 200_000];
/// The lead that is needed at a screen, as a share of the usual, since a short search underrates deep ideas.
const SCREEN_SHARE: f64 = 0.75;
/// A move that has this many times the lead it needs at two searches running is not checked further: at the screens, and
/// at later levels.
const SETTLED: [f64; 2] = [1.75, 1.35];

/// The nodes of each search that a move must survive: the screens', and then those that were asked for.
#[derive(Clone)]
pub struct Levels {
    pub nodes: Vec<u64>,
    pub screens: usize,
}

impl Levels {
    pub fn new(asked: &[u64]) -> Levels {
        let most = asked.iter().min().map_or(u64::MAX, |least| least.div_ceil(2));
        let mut nodes = vec![SCREENS[0].min(most)];
        nodes.extend(Some(SCREENS[1]).filter(|&screen| screen <= most));
        Levels { screens: nodes.len(), nodes: [nodes, asked.to_vec()].concat() }
    }
}

/// The one right move.
pub struct Only {
    pub play: Move,
    /// The best defence, if the engine gave one.
    pub reply: Option<Move>,
    pub score: Score,
    /// `None` if there is no other move.
    pub runner_up: Option<Score>,
}

/// The move that is clearly best at every level that can still tell, and is not `wrong`, or else the place of the level at which it fell.
///
/// The engine gets no history, because the solver gets none.
pub async fn only_move(
    analyst: &Analyst,
    position: &Chess,
    wrong: Option<Move>,
    levels: &Levels,
) -> Result<Result<Only, usize>, EngineError> {
    let (mut found, mut last_lead): (Option<Only>, f64) = (None, 0.0);
    for (place, &nodes) in levels.nodes.iter().enumerate() {
        let request = Request { lines: 2, ..Request::new(position.clone(), Vec::new(), Limit::nodes(nodes)) };
        let mut lines = analyst.ask(&request).await?;
        let (moves, is_forced) = (Pv::new(position, &lines[0].moves).moves, position.legal_moves().len() == 1);
        if lines.len() == 1 && !is_forced {
            // This engine gives one line at a time.
            lines.extend(analyst.ask(&Request { lines: 1, exclude: Some(moves[0]), ..request }).await?);
        }
        let (best, runner_up) = (&lines[0], lines.get(1));
        let unopposed = if is_forced { f64::INFINITY } else { 0.0 };
        let lead = runner_up.map_or(unopposed, |other| lead(position, [best, other], &analyst.config));
        let (is_screen, is_steady) = (place < levels.screens, found.is_some_and(|earlier| earlier.play == moves[0]));
        // A screen's choice is a guess that the first real level may overrule.
        let wavers = place > levels.screens && !is_steady;
        if lead < if is_screen { SCREEN_SHARE } else { 1.0 } || wavers || Some(moves[0]) == wrong {
            return Ok(Err(place));
        }
        found = Some(Only {
            play: moves[0],
            reply: moves.get(1).copied(),
            score: best.score,
            runner_up: runner_up.map(|it| it.score),
        });
        if is_steady && lead.min(last_lead) >= SETTLED[usize::from(!is_screen)] {
            break;
        }
        last_lead = lead;
    }
    Ok(found.ok_or(0))
}

/// By how many mistakes' worth the judge would call the next best move an error, whoever stands better.
fn lead(position: &Chess, [best, other]: [&Variation; 2], config: &JudgeConfig) -> f64 {
    let (side, [_, mistake, _]) = (position.turn(), config.thresholds.0);
    let error = what_if(&Line::new(position.clone(), []), Ply(0), [best, other], config).filter(|trial| trial.is_error);
    match (best.score.mate_by(side), error) {
        (Some(1), _) if other.score.mate_by(side) != Some(1) => f64::INFINITY,
        (Some(1), _) | (_, None) => 0.0,
        // Win chance hardly tells a short mate from a great lead, but a solver does.
        (Some(2 | 3), Some(_)) => f64::INFINITY,
        _ if stays_decided(best.score, other.score) => 0.0,
        (_, Some(error)) => -error.swing.0 / mistake,
    }
}

#[test]
fn a_clear_move_leads_whoever_stands_better() {
    use Score::{Cp, Mate};
    let position = crate::pgn::position("r3k3/p7/8/8/8/8/P7/R3K3 b").unwrap();
    for (best, other, thresholds, clear) in [
        (Cp(-170), Cp(0), "5,10,20", true),
        (Cp(-150), Cp(0), "5,10,20", false),
        (Cp(-150), Cp(0), "4,8,16", true),
        (Cp(0), Cp(300), "5,10,20", true),
        (Cp(-700), Cp(-250), "5,10,20", true),
        (Cp(-1500), Cp(-900), "5,10,20", false),
        (Cp(250), Cp(600), "5,10,20", true),
        (Cp(250), Mate(2), "5,10,20", true),
        (Cp(700), Mate(15), "5,10,20", false),
        (Mate(5), Mate(1), "5,10,20", false),
        (Mate(-2), Cp(-1200), "5,10,20", true),
        (Mate(-12), Cp(-800), "5,10,20", false),
        (Mate(-1), Mate(-2), "5,10,20", true),
        (Mate(-1), Mate(-1), "5,10,20", false),
        (Mate(-2), Mate(-5), "5,10,20", false),
        (Mate(-3), Cp(-400), "5,10,20", true),
    ] {
        let line = |score, uci: &str| Variation { score, depth: 9, wdl: None, moves: vec![uci.parse().unwrap()] };
        let config = crate::Settings { thresholds: thresholds.parse().unwrap(), ..Default::default() }.config();
        assert_eq!(
            lead(&position, [&line(best, "a7a6"), &line(other, "a7a5")], &config) >= 1.0,
            clear,
            "{best} {other}"
        );
    }
}
