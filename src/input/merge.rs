//! Merges the shards of a run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::records::Record;
use super::{Content, InputError, Stream};

/// Streams of records, each in the order of its indexes, as one such stream.
pub(super) struct Merge {
    streams: Vec<(Stream<'static>, Option<Record>)>,
    /// The index of each stream's waiting record, with the stream's place.
    waiting: BinaryHeap<Reverse<(u64, usize)>>,
    /// The streams that must be read before the next record is known.
    due: Vec<usize>,
}

impl Merge {
    pub fn new(streams: Vec<Stream<'static>>) -> Self {
        let due = (0..streams.len()).rev().collect();
        Self { streams: streams.into_iter().map(|stream| (stream, None)).collect(), waiting: BinaryHeap::new(), due }
    }
}

impl Iterator for Merge {
    type Item = Result<Content, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(&place) = self.due.last() {
            let (stream, slot) = &mut self.streams[place];
            match stream.next() {
                Some(Ok(Content::Record(record))) => self.waiting.push(Reverse((slot.insert(record).index, place))),
                None => {}
                other => return other,
            }
            self.due.pop();
        }
        let Reverse((_, place)) = self.waiting.pop()?;
        self.due.push(place);
        self.streams[place].1.take().map(|record| Ok(Content::Record(record)))
    }
}
