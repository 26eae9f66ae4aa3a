//! Whether a position has one clearly best move, however long the engine looks.

use shakmaty::{Chess, Move, Position};

use crate::analysis::Analyst;
use crate::chance::{Points, Score};
use crate::judge::{JudgeConfig, Line, Ply, what_if};
use crate::search::{EngineError, Limit, Request, Variation};
use crate::tactics::Pv;

/// The nodes of the first look, which spares most positions the long searches.
const SCREEN: u64 = 50_000;

/// The nodes of each search that a move must survive: the screen's, and then those.
pub fn levels(nodes: &[u64]) -> Vec<u64> {
    let screen = nodes.iter().map(|nodes| nodes.div_ceil(2)).fold(SCREEN, u64::min);
    std::iter::once(screen).chain(nodes.iter().copied()).collect()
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

/// The move that is clearly best at every level and is not `wrong`, or else the place of the level at which it fell.
///
/// The engine gets no history, because the solver gets none.
pub async fn only_move(
    analyst: &Analyst,
    position: &Chess,
    wrong: Option<Move>,
    levels: &[u64],
) -> Result<Result<Only, usize>, EngineError> {
    let mut found: Option<Only> = None;
    for (place, &nodes) in levels.iter().enumerate() {
        let request = Request { lines: 2, ..Request::new(position.clone(), Vec::new(), Limit::nodes(nodes)) };
        let mut lines = analyst.ask(&request).await?;
        let (moves, is_forced) = (Pv::new(position, &lines[0].moves).moves, position.legal_moves().len() == 1);
        if lines.len() == 1 && !is_forced {
            // This engine gives one line at a time.
            lines.extend(analyst.ask(&Request { lines: 1, exclude: Some(moves[0]), ..request }).await?);
        }
        let (best, runner_up) = (&lines[0], lines.get(1));
        let is_clear =
            runner_up.map_or(is_forced, |other| is_clear(position, [best, other], place == 0, &analyst.config));
        // The screen's choice is a guess that the first real level may overrule.
        let wavers = place > 1 && found.is_some_and(|earlier| earlier.play != moves[0]);
        if !is_clear || wavers || Some(moves[0]) == wrong {
            return Ok(Err(place));
        }
        found = Some(Only {
            play: moves[0],
            reply: moves.get(1).copied(),
            score: best.score,
            runner_up: runner_up.map(|it| it.score),
        });
    }
    Ok(found.ok_or(0))
}

/// Whether the judge would call the next best move an error that loses as much as a mistake, whoever stands better. A
/// short search underrates deep ideas, so the screen asks for less.
fn is_clear(position: &Chess, [best, other]: [&Variation; 2], is_screen: bool, config: &JudgeConfig) -> bool {
    let (side, [inaccuracy, mistake, _]) = (position.turn(), config.thresholds.0);
    let lead = Points(if is_screen { inaccuracy.midpoint(mistake) } else { mistake });
    let error = what_if(&Line::new(position.clone(), []), Ply(0), [best, other], config).filter(|trial| trial.is_error);
    match best.score.mate_by(side) {
        Some(1) => other.score.mate_by(side) != Some(1),
        // Win chance hardly tells a short mate from a great lead, but a solver does.
        Some(2 | 3) => error.is_some(),
        _ => error.is_some_and(|error| -error.swing >= lead),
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
            is_clear(&position, [&line(best, "a7a6"), &line(other, "a7a5")], false, &config),
            clear,
            "{best} {other}"
        );
    }
}
