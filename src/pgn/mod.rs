//! Bytes to games and back. Knows nothing of engines.
//!
//! `encoding` turns bytes into text, and `split` cuts that into games. For each of them, `header` reads the tags, `lexer` accounts for every token of
//! the movetext, and `replay` has pgn-reader read those tokens and plays the moves out.

mod clock;
mod commands;
mod date;
pub mod eboard;
mod encoding;
mod epd;
mod error;
mod fen;
mod game;
mod header;
mod language;
mod lexer;
pub mod mark;
mod match_comment;
mod notation;
mod numbering;
mod order;
mod pieces;
mod raw;
mod replay;
mod resolve;
mod split;
mod syntax;
mod tag_names;
mod tags;
#[cfg(test)]
pub(crate) mod tests;
mod time_control;
mod window;
mod write;

pub use clock::{Reading, Setting};
pub use commands::{Commands, Eval, evals, without_commands};
pub use date::Date;
pub use encoding::Decoded;
pub use epd::Epd;
pub use error::{GameError, Origin};
pub use fen::{fen, position};
pub use game::{Game, Line, Node, Note, Unread, after};
pub use lexer::unix_lines;
pub use numbering::{MoveNumber, Quote, san};
pub use pieces::Pieces;
pub use raw::RawGame;
pub use replay::read_moves;
pub use split::Games;
pub use syntax::has_markup;
pub use tags::Tags;
pub use time_control::{Speed, TimeControl};

// What one game may hold. The longest game ever played has 538 plies, and heavily annotated ones reach 100 kB.
const MAX_BYTES: usize = 4 << 20;
const MAX_HEADER_LINES: usize = 10_000;
const MAX_TOKENS: usize = 400_000;
pub const MAX_PLIES: usize = 6_000;
pub const MAX_NESTING: usize = 200;
