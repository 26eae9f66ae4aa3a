//! What becomes of one entry of the input.

use super::record;
use crate::analysis::Analyst;
use crate::engine::EngineError;
use crate::input::{Content, Entry};
use crate::pgn::{Game, GameError, Origin, RawGame, Tags};
use crate::review::Review;

pub type Outcome = Result<Box<Reviewed>, Box<Rejected>>;

pub struct Reviewed {
    /// The game's place in the whole input, from 1.
    pub index: u64,
    pub origin: Origin,
    /// Read back from JSONL, a game has its moves but none of its author's notes.
    pub game: Game,
    pub review: Review,
    /// The review comes from JSONL, so there may be no engine to ask anything more.
    pub read_back: bool,
}

/// A game that could not be reviewed.
pub struct Rejected {
    pub index: u64,
    pub tags: Tags,
    pub error: GameError,
    /// The game as it was written, unless it came from JSONL.
    pub raw: Option<RawGame>,
}

/// Fails only if no other game could be reviewed either.
pub async fn review_entry(analyst: &Analyst, entry: Entry) -> Result<Outcome, EngineError> {
    let index = entry.index;
    let raw = match entry.content {
        Content::Pgn(raw) => raw,
        Content::Record { origin, json } => return Ok(record::read(index, origin, &json)),
    };
    let origin = raw.origin().clone();
    let error = match raw.parse() {
        Ok(game) => match analyst.review(&game).await {
            Ok(review) => return Ok(Ok(Box::new(Reviewed { index, origin, game, review, read_back: false }))),
            Err(error @ EngineError::Setup(_)) => return Err(error),
            Err(error) => GameError::new(origin, error.to_string()),
        },
        Err(error) => error,
    };
    Ok(Err(Box::new(Rejected { index, tags: raw.tags(), error, raw: Some(raw) })))
}
