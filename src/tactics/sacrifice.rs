//! Whether a move puts a piece on offer.

use shakmaty::{Board, Chess, Color, Move, Position, Role};

use super::material::{Trade, balance, played, quiesce, see, value};

/// A piece on offer.
#[derive(Clone)]
pub struct Offer {
    /// The capture that accepts it.
    pub accept: Move,
    /// What that costs at first sight.
    pub trade: Trade,
    pub points: i32,
    /// It is not the piece that moved.
    pub is_left: bool,
}

/// The piece that `play` offers: one that can be taken, at a loss that the very next move does not make good, and
/// that captures alone would not have won anyway.
pub fn offered(position: &Chess, play: Move) -> Option<Offer> {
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
    let trade = Trade::new(position.board(), &board, side);
    position.legal_moves().iter().any(keeps_more).then_some(Offer {
        accept,
        trade,
        points: had - keeps,
        is_left: !moved,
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
