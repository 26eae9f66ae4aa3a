//! Bytes to games and back. Knows nothing of engines.

mod game;
mod tags;

pub use game::{Game, Line, Node, Note, after};
pub use tags::Tags;
