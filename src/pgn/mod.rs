//! Bytes to games and back. Knows nothing of engines.
//!
//! `split` cuts a stream into games. For each of them, `header` reads the tags, `lexer` accounts for every token of
//! the movetext, and `replay` has pgn-reader read those tokens and plays the moves out.

mod clock;
mod commands;
mod date;
mod error;
mod fen;
mod game;
mod header;
mod language;
mod lexer;
mod match_comment;
mod notation;
mod raw;
mod replay;
mod split;
mod syntax;
mod tags;
#[cfg(test)]
pub(crate) mod tests;
mod time_control;
mod window;
mod write;

pub use clock::{Reading, Setting};
pub use commands::{Commands, Eval, eval_spans};
pub use date::Date;
pub use error::{GameError, Origin};
pub use fen::position;
pub use game::{Game, Line, Node, Note, after};
pub use raw::RawGame;
pub use replay::read_moves;
pub use split::Games;
pub use tags::Tags;
pub use time_control::{Speed, TimeControl};
pub(crate) use window::transcoded;

// What one game may hold. The longest game ever played has 538 plies, and heavily annotated ones reach 100 kB.
const MAX_BYTES: usize = 4 << 20;
const MAX_HEADER_LINES: usize = 10_000;
const MAX_TOKENS: usize = 400_000;
const MAX_PLIES: usize = 6_000;
const MAX_NESTING: usize = 200;
