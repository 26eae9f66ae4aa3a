//! What a reason points at on the board.

use serde::{Deserialize, Serialize};

/// An attack from one square on another, or a square by itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shape {
    /// It holds after so many plies of the reason's line: the better line if the chance was missed, the refutation of
    /// any other error, and for praise the move itself.
    pub ply: usize,
    /// Such as `d5`.
    pub from: String,
    /// What is attacked from there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}
