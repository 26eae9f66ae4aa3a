//! Whether a move gives up material.

use shakmaty::{Chess, Move, Position, Role, Square};

use super::line::Line;
use super::material::{balance, exchange, name, played, settle, trade, value};

/// A piece on offer.
#[derive(Clone)]
pub struct Sacrifice {
    /// The capture that accepts it.
    pub accept: Move,
    /// "a knight for two pawns".
    pub cost: String,
    /// "the queen on b6", if it is not the piece that moved.
    pub left: Option<String>,
}

/// The piece that `play` offers: one that can be taken, at a loss that captures alone do not make good, where some
/// other move would have kept the material.
pub fn offered(position: &Chess, play: Move) -> Option<Sacrifice> {
    let (side, after) = (position.turn(), played(position, play));
    let is_piece =
        |capture: &Move| capture.capture() != Some(Role::Pawn) && !(play.is_promotion() && capture.to() == play.to());
    let pays = |capture: &Move| exchange(&after, *capture) > 0;
    let accepted = after.capture_moves().into_iter().filter(is_piece).filter(pays);
    let accepted = accepted.map(|capture| (capture, settle(&played(&after, capture))));
    let (accept, board) = accepted.min_by_key(|(capture, board)| (balance(board, side), value(capture.role())))?;
    let (had, keeps) = (balance(position.board(), side), balance(&board, side));
    let keeps_more = |&other: &Move| balance(&settle(&played(position, other)), side) > keeps;
    if keeps >= had || !position.legal_moves().iter().any(keeps_more) {
        return None;
    }
    let left = accept
        .capture()
        .filter(|_| accept.to() != play.to())
        .map(|role| format!("the {} on {}", name(role), accept.to()));
    Some(Sacrifice { accept, cost: trade(position.board(), &board, side), left })
}

impl Sacrifice {
    pub fn square(&self) -> Square {
        self.accept.to()
    }

    /// Whether `reply`, the engine's line after the offer, takes the piece only to give it straight back.
    pub fn is_regained(&self, before: &Chess, reply: &Line) -> bool {
        let side = before.turn();
        let accepts = reply.moves.first().is_some_and(|first| first.to() == self.square());
        let regained = |plies| balance(&reply.settled(plies), side) >= balance(before.board(), side);
        accepts && reply.moves.len() >= 3 && regained(3) && regained(5)
    }
}
