//! Whether a move gives up material.

use shakmaty::{Board, Chess, Color, Move, Position, Role, Square};

use super::material::{Trade, balance, played, quiesce, see, value};
use super::pv::Pv;

/// A piece on offer.
#[derive(Clone)]
pub struct Sacrifice {
    pub square: Square,
    pub trade: Trade,
    /// What it is, unless it is the piece that moved.
    pub left: Option<Role>,
    /// A longer run of captures wins the material back.
    returns: bool,
}

/// The piece that `play` offers: one that can be taken, at a loss that the very next move does not make good, and
/// that was not lost anyway.
pub fn offered(position: &Chess, play: Move) -> Option<Sacrifice> {
    let (side, after) = (position.turn(), played(position, play));
    let is_piece =
        |capture: &Move| capture.capture() != Some(Role::Pawn) && !(play.is_promotion() && capture.to() == play.to());
    let accepted = after.capture_moves().into_iter().filter(is_piece).filter(|&capture| see(&after, capture) > 0);
    let accepted = accepted.map(|capture| (capture, hit_back(&played(&after, capture))));
    let (accept, board) = accepted.min_by_key(|(capture, board)| (balance(board, side), value(capture.role())))?;
    let (had, keeps) = (balance(position.board(), side), balance(&board, side));
    let moved = accept.to() == play.to();
    // A trade of pieces that drops a pawn is no sacrifice, nor is leaving a piece because a check had to be met.
    let real = keeps < had && pieces(&board, side) < pieces(position.board(), side) && (moved || !position.is_check());
    if !real {
        return None;
    }
    let settled = balance(&quiesce(&played(&after, accept)), side);
    let keeps_more = |&other: &Move| balance(&quiesce(&played(position, other)), side) > keeps.min(settled);
    let was_safe =
        play.from().is_some_and(|from| position.king_attackers(from, !side, position.board().occupied()).is_empty());
    ((moved && was_safe) || position.legal_moves().iter().any(keeps_more)).then(|| Sacrifice {
        square: accept.to(),
        trade: Trade::new(position.board(), &board, side),
        left: accept.capture().filter(|_| !moved),
        returns: settled >= had,
    })
}

/// `side`'s lead in material other than pawns.
fn pieces(board: &Board, side: Color) -> i32 {
    let pawns = |side| (board.pawns() & board.by_color(side)).count() as i32;
    balance(board, side) - pawns(side) + pawns(!side)
}

/// The board after the most profitable capture, and whatever pays on the same square after it.
fn hit_back(position: &Chess) -> Board {
    let mut position = position.clone();
    let mut square = None;
    loop {
        let captures =
            position.capture_moves().into_iter().filter(|capture| square.is_none_or(|square| capture.to() == square));
        match captures.map(|capture| (see(&position, capture), capture)).max_by_key(|&(gain, _)| gain) {
            Some((1.., capture)) => (position, square) = (played(&position, capture), Some(capture.to())),
            _ => return position.board().clone(),
        }
    }
}

impl Sacrifice {
    /// Whether the material comes back within a few moves, on the board or in `reply`, the engine's line after the offer.
    pub fn is_temporary(&self, before: &Chess, reply: &Pv) -> bool {
        let side = before.turn();
        let accepts = reply.moves.len() >= 3 && reply.moves[0].to() == self.square;
        let regained = |plies| balance(&reply.settled(plies), side) >= balance(before.board(), side);
        if accepts { regained(3) && regained(5) } else { self.returns }
    }
}
