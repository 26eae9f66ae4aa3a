//! Where games come from, and which of them are selected.

mod entries;
mod local;
mod meter;
mod records;
mod selection;
mod sites;
mod source;
mod squad;
#[cfg(test)]
mod tests;

use std::fmt::Display;

pub use entries::{Content, Entries, Entry};
pub use local::is_plain;
pub use meter::Meter;
pub use records::RECORD_FORMAT;
pub use selection::{GameRange, Selection, Shard};
pub use source::{Source, files};
pub use squad::Squad;

use crate::pgn::RawGame;

/// Something that kept games from being read. The rest of the input still is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

impl InputError {
    fn new(source: impl Display, cause: impl Display) -> Self {
        Self(format!("{source}: {cause}"))
    }
}

/// What a source holds, before it is numbered and selected.
enum Item {
    Game(RawGame),
    Record(records::Record),
}

type Stream<'a> = Box<dyn Iterator<Item = Result<Item, InputError>> + Send + 'a>;

fn failed<'a>(error: InputError) -> Stream<'a> {
    Box::new(std::iter::once(Err(error)))
}

/// The stream, or else one error if it turns out to be empty.
fn or_else<'a>(stream: Stream<'a>, error: InputError) -> Stream<'a> {
    let mut stream = stream.peekable();
    if stream.peek().is_some() { Box::new(stream) } else { failed(error) }
}
