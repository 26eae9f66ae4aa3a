//! Errors as "find the move" positions, kept only if longer and longer searches agree on one answer.

mod check;
mod find;
mod funnel;

pub use check::Levels;
pub use find::{Fate, Puzzle, find};
pub use funnel::Funnel;
