//! Whether a position has one clearly best move, however long the engine looks.

use shakmaty::{Chess, Color, Move, Position};

use crate::analysis::Analyst;
use crate::chance::{Assessment, Curve, Phase, Score, Stage, for_side};
use crate::judge::tactics::Line;
use crate::search::{EngineError, Limit, Request};

/// The nodes of the first look, which spares most positions the long searches.
const SCREEN: u64 = 50_000;
/// The points of win chance by which the best move must lead: from level, about two and a half pawns.
const LEAD: f64 = 15.0;
/// A short search underrates deep ideas, so the screen asks for less.
const SCREEN_LEAD: f64 = 10.0;

/// One search that a move must survive.
#[derive(Clone, Copy)]
pub struct Level {
    pub nodes: u64,
    lead: f64,
}

/// The screen, then a level for each number of nodes.
pub fn levels(nodes: &[u64]) -> Vec<Level> {
    let screen = Level { nodes: nodes.iter().map(|nodes| nodes.div_ceil(2)).fold(SCREEN, u64::min), lead: SCREEN_LEAD };
    std::iter::once(screen).chain(nodes.iter().map(|&nodes| Level { nodes, lead: LEAD })).collect()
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
    levels: &[Level],
) -> Result<Result<Only, usize>, EngineError> {
    let mut found: Option<Only> = None;
    for (place, level) in levels.iter().enumerate() {
        let request = Request { lines: 2, ..Request::new(position.clone(), Vec::new(), Limit::nodes(level.nodes)) };
        let lines = analyst.ask(&request).await?.lines;
        let Some(best) = lines.first() else { return Ok(Err(place)) };
        let moves = Line::new(position, &best.moves).moves;
        let (is_forced, mut runner_up) = (position.legal_moves().len() == 1, lines.get(1).map(|line| line.score));
        if runner_up.is_none() && !is_forced {
            // This engine gives one line at a time.
            let others = analyst.ask(&Request { lines: 1, exclude: Some(moves[0]), ..request }).await?;
            runner_up = others.lines.first().map(|line| line.score);
        }
        let only = Only { play: moves[0], reply: moves.get(1).copied(), score: best.score, runner_up };
        let is_clear = runner_up.map_or(is_forced, |other| is_clear(position.turn(), only.score, other, level.lead));
        // The screen's choice is a guess that the first real level may overrule.
        let wavers = place > 1 && found.is_some_and(|earlier| earlier.play != only.play);
        if !is_clear || wavers || Some(only.play) == wrong {
            return Ok(Err(place));
        }
        found = Some(only);
    }
    Ok(found.ok_or(0))
}

fn is_clear(side: Color, best: Score, other: Score, lead: f64) -> bool {
    let chance = |score| for_side(side, Curve::Standard.chance(score, Stage::without_board(Phase::Middlegame)));
    let winner = |score| Assessment::of(score).winner();
    let leads = chance(best) - chance(other) >= lead;
    match best.mate_by(side) {
        Some(1) => other.mate_by(side) != Some(1),
        Some(_) => leads,
        // Where two moves win, or none saves the game, there is nothing to find.
        None => leads && winner(other) != Some(side) && winner(best) != Some(!side),
    }
}

#[test]
fn a_clear_move_leads_and_decides() {
    use Score::{Cp, Mate};
    for (best, other, clear) in [
        (Cp(-260), Cp(0), true),
        (Cp(-230), Cp(0), false),
        (Cp(0), Cp(300), true),
        (Cp(-1500), Cp(-250), false),
        (Cp(250), Mate(2), false),
        (Mate(-1), Mate(-2), true),
        (Mate(-1), Mate(-1), false),
        (Mate(-2), Mate(-5), false),
        (Mate(-3), Cp(-400), true),
    ] {
        assert_eq!(is_clear(Color::Black, best, other, LEAD), clear, "{best} against {other}");
    }
}
