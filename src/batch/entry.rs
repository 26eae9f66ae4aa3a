//! From an entry of the input to its outcome.

use super::outcome::{Outcome, Rejection, Reviewed};
use super::record;
use crate::analysis::Analyst;
use crate::input::{Content, Entry};
use crate::pgn::GameError;
use crate::search::EngineError;

/// Fails only if no other game could be reviewed either.
pub async fn review_entry(analyst: &Analyst, entry: Entry) -> Result<Outcome, EngineError> {
    let Entry { index, provenance, content } = entry;
    let raw = match content {
        Content::Pgn(raw) => raw,
        Content::Record(record) => {
            let (reviewed, error) = record::read(&record.origin, &record.json);
            let rejection = error.map(|error| Box::new(Rejection { tags: record.tags, error, by_engine: false }));
            let (origin, reviewed) = (record.origin, reviewed.map(Box::new));
            return Ok(Outcome { index, provenance, origin, raw: None, reviewed, rejection });
        }
    };
    let origin = raw.origin().clone();
    let (game, mut error) = match raw.parse() {
        Ok(game) => (Some(game), None),
        Err(unreadable) => (unreadable.beginning.map(|game| *game), Some(unreadable.error)),
    };
    let (mut reviewed, mut by_engine) = (None, false);
    if let Some(game) = game {
        match analyst.review(&game).await {
            Ok(mut review) => {
                review.left_out.extend(error.iter().map(|error| format!("the rest is left out: {}", error.message)));
                reviewed = Some(Box::new(Reviewed { game, review }));
            }
            // The game's own fault is what there is to say.
            Err(_) if error.is_some() => {}
            Err(failure) if failure.ends_run() => return Err(failure),
            Err(failure) => {
                by_engine = matches!(failure, EngineError::Fault(_));
                error = Some(GameError::new(origin.clone(), failure.to_string()));
            }
        }
    }
    let rejection = error.map(|error| Box::new(Rejection { tags: raw.tags(), error, by_engine }));
    Ok(Outcome { index, provenance, origin, raw: Some(raw), reviewed, rejection })
}
