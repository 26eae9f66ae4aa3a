//! What the side that has just moved would do if it could move again.

use shakmaty::attacks::{attacks, queen_attacks};
use shakmaty::{Board, Chess, Color, Move, Position, Role, Square};

use super::material::{played, see, takeable, value};

/// The same board with the other side to move. `None` in check.
pub fn passed(position: &Chess) -> Option<Chess> {
    crate::pgn::after(position, None)
}

pub fn threatens_material(position: &Chess) -> bool {
    passed(position).is_some_and(|free| {
        free.legal_moves().iter().any(|&play| (play.is_capture() || play.is_promotion()) && see(&free, play) > 0)
    })
}

pub fn threatens_mate(position: &Chess) -> bool {
    mate_threat(position).is_some()
}

pub fn mate_threat(position: &Chess) -> Option<Move> {
    let free = passed(position)?;
    let mates = |after: Chess| after.is_check() && after.is_checkmate();
    free.legal_moves().iter().copied().find(|&play| may_check(&free, play) && mates(played(&free, play)))
}

/// A quick test that every check passes, and few other moves.
pub(super) fn may_check(position: &Chess, play: Move) -> bool {
    let (Some(king), Move::Normal { role, from, to, promotion: None, .. }) = (position.their(Role::King).first(), play)
    else {
        return true;
    };
    let occupied = position.board().occupied();
    attacks(king, role.of(!position.turn()), occupied).contains(to) || queen_attacks(king, occupied).contains(from)
}

/// Whether the side to move would lose material on that square if it passed.
pub fn is_threatened(position: &Chess, square: Square) -> bool {
    covers(position.board(), !position.turn(), square)
        && passed(position).is_some_and(|free| takeable(&free, square) > 0)
}

pub fn role_at(board: &Board, square: Square) -> Role {
    board.role_at(square).unwrap_or(Role::Pawn)
}

/// Whether that side has a man that bears on the square.
pub fn covers(board: &Board, side: Color, square: Square) -> bool {
    board.attacks_to(square, side, board.occupied()).any()
}

/// Whether the man on `target` has to fear the one on `attacker`: it is worth more, or nothing guards it.
pub fn fears(board: &Board, target: Square, attacker: Square) -> bool {
    value(role_at(board, target)) > value(role_at(board, attacker))
        || board.color_at(target).is_some_and(|side| !covers(board, side, target))
}

/// Whether the man on `target` is attacked by its like, which it can simply take.
pub fn is_trade_offer(board: &Board, target: Square, attacker: Square) -> bool {
    board.role_at(target) == board.role_at(attacker) && board.attacks_from(target).contains(attacker)
}
