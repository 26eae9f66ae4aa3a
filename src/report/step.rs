//! A move as a board shows it, so that the page need not play it.

use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};

use crate::pgn::{self, MoveNumber};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Step {
    pub text: String,
    /// The pieces after the move.
    fen: String,
    /// From and to; none for a null move. In Chess960 a king castles onto its rook.
    #[cfg_attr(test, ts(type = "Key[]"))]
    squares: Vec<String>,
    /// The side that is in check.
    #[cfg_attr(test, ts(type = "Color | null"))]
    check: Option<&'static str>,
}

impl Step {
    /// The arrival at `after` by that move.
    pub fn new(text: String, play: Option<Move>, after: &Chess) -> Step {
        let squares = match play.map(|play| play.to_uci(after.castles().mode())) {
            Some(UciMove::Normal { from, to, .. }) => vec![from.to_string(), to.to_string()],
            _ => Vec::new(),
        };
        let check = after.is_check().then(|| after.turn().fold_wb("white", "black"));
        Step { text, fen: after.board().to_string(), squares, check }
    }

    /// A line with its move numbers, as far as it is legal.
    pub fn line(start: &Chess, line: &[SanPlus]) -> Vec<Step> {
        let mut position = start.clone();
        let step = |(at, &san): (usize, &SanPlus)| {
            let text = MoveNumber::of(&position).on(san, at > 0).to_string();
            let play = Some(san.san.to_move(&position).ok()?);
            position = pgn::after(&position, play)?;
            Some(Step::new(text, play, &position))
        };
        line.iter().enumerate().map_while(step).collect()
    }
}
