//! Where games come from, and which of them are selected.

mod audit;
mod entries;
mod entry;
mod error;
mod lines;
mod local;
mod merge;
mod meter;
mod packing;
mod records;
mod roll_call;
mod selection;
mod sieve;
mod sites;
mod source;
mod squad;
mod stamp;
#[cfg(test)]
mod tests;
mod text_form;

pub use entries::{Entries, Input};
pub use entry::{Content, Entry};
pub use error::InputError;
pub use lines::{Lines, lines};
pub use meter::Meter;
pub use packing::{Packing, decompressed, extension};
pub use records::RECORD_FORMAT;
pub use selection::{GameRange, Selection, Shard};
pub use sites::download;
pub use source::{Source, files};
pub use squad::{Squad, key as name_key};
pub use stamp::Provenance;
pub use text_form::TextForm;

/// What a source holds, before it is numbered and selected.
type Stream<'a> = Box<dyn Iterator<Item = Result<Content, InputError>> + Send + 'a>;

fn failed<'a>(error: InputError) -> Stream<'a> {
    Box::new(std::iter::once(Err(error)))
}

/// The stream, or else one error if it turns out to be empty.
fn or_else<'a>(stream: Stream<'a>, error: InputError) -> Stream<'a> {
    let mut stream = stream.peekable();
    if stream.peek().is_some() { Box::new(stream) } else { failed(error) }
}
