//! The user's games, the lines tried in them and the trainer's answers, kept in SQLite.
//!
//! Unlike the store, none of this can be computed again: a write is on the disk before it returns, and a file that is
//! not in order is never written to.

mod answers;
mod file;
mod games;
mod index;
mod listing;
#[cfg(test)]
mod tests;
mod transfer;
mod tries;

pub use answers::{Answer, Grade};
pub use file::{Library, LibraryError};
pub use games::Book;
pub use index::{ErrorRow, Played, position_key};
pub use listing::{GameRow, Player, Query, Standard};
pub use tries::Try;

pub type GameId = i64;

type Result<T> = std::result::Result<T, LibraryError>;
