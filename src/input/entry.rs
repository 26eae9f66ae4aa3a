//! One game of the input, not yet understood.

use super::records::Record;
use super::stamp::Provenance;
use crate::pgn::{RawGame, Reading, Tags};
use crate::review::Review;

#[derive(Clone, Debug)]
pub struct Entry {
    /// The place in the whole input, from 1, before any filter or shard. A record has the one that it was written with,
    /// unless a game of another run has that already.
    pub index: u64,
    pub provenance: Provenance,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Pgn(RawGame),
    Record(Record),
}

impl Content {
    pub(super) fn size(&self) -> usize {
        match self {
            Content::Pgn(game) => game.size(),
            Content::Record(record) => record.json.len(),
        }
    }

    pub(super) fn tags(&self) -> Tags {
        match self {
            Content::Pgn(game) => game.tags(),
            Content::Record(record) => record.tags.clone(),
        }
    }

    /// Whether it can be reviewed without an engine.
    pub fn is_evaluated(&self) -> bool {
        match self {
            Content::Pgn(game) => game.is_evaluated(),
            Content::Record(_) => true,
        }
    }

    pub(super) fn readings(&self) -> Vec<Reading> {
        match self {
            Content::Pgn(game) => game.readings(),
            Content::Record(record) => {
                serde_json::from_str(&record.json).map_or(Vec::new(), |it: Review| it.readings())
            }
        }
    }
}
