//! An electronic board is told the result by putting both kings in the centre, and often records that as moves.

use shakmaty::{Outcome, Role, Square};

/// Whether this move, at the end of a game, could be such a king.
pub fn may_be_placed(role: Role, to: Square, result: Outcome) -> bool {
    role == Role::King && matches!(to, Square::D4 | Square::E4 | Square::D5 | Square::E5) && result != Outcome::Unknown
}

/// What is said of such moves.
pub fn left_out(moves: impl std::fmt::Display) -> String {
    format!("{moves} is left out: an electronic board records the kings being put in the centre after a game")
}
