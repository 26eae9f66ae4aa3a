//! What becomes of one entry of the input.

use crate::input::Provenance;
use crate::pgn::{Game, GameError, Origin, RawGame, Tags};
use crate::review::Review;

pub struct Outcome {
    /// The game's place in the whole input, from 1. No two games share one.
    pub index: u64,
    pub provenance: Provenance,
    pub origin: Origin,
    /// As it was written, unless it came from JSONL.
    pub raw: Option<RawGame>,
    /// Beside a rejection, this is the game as far as its fault.
    pub reviewed: Option<Box<Reviewed>>,
    pub rejection: Option<Box<Rejection>>,
}

pub struct Reviewed {
    /// Read back from JSONL, a game has its moves and judged variations, but none of its author's words.
    pub game: Game,
    pub review: Review,
}

/// Why a game could not be reviewed to its end.
pub struct Rejection {
    pub tags: Tags,
    pub error: GameError,
    /// The engine failed, and nothing is wrong with the game.
    pub by_engine: bool,
}

impl Reviewed {
    pub fn has_unchecked_variations(&self) -> bool {
        !self.review.method.variations && self.game.main.has_authors_variations()
    }
}

impl Outcome {
    /// The game, if it was reviewed to its end.
    pub fn whole(&self) -> Option<&Reviewed> {
        self.reviewed.as_deref().filter(|_| self.rejection.is_none())
    }

    pub fn tags(&self) -> &Tags {
        let reviewed = self.reviewed.as_ref().map(|reviewed| &reviewed.review.tags);
        reviewed.or(self.rejection.as_ref().map(|rejection| &rejection.tags)).expect("a game is reviewed or rejected")
    }

    /// Why it has no whole review, or what its review leaves out.
    pub fn complaints(&self) -> Vec<String> {
        let left_out = self.reviewed.iter().flat_map(|reviewed| &reviewed.review.left_out);
        match &self.rejection {
            Some(rejection) => vec![rejection.error.to_string()],
            None => left_out.map(|sentence| format!("{}: {sentence}", self.origin)).collect(),
        }
    }

    /// Whether it comes from JSONL, so that there may be no engine to ask anything more.
    pub fn is_read_back(&self) -> bool {
        self.raw.is_none()
    }
}
