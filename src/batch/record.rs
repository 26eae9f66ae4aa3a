//! An outcome as a line of JSONL, and back. Users keep these files, so the format has a version.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use shakmaty::{CastlingMode, Chess, EnPassantMode, FromSetup, Position};

use super::outcome::{Outcome, Rejected, Reviewed};
use crate::input::RECORD_FORMAT;
use crate::pgn::{self, Game, GameError, Origin, Tags};
use crate::review::Review;

/// An outcome in the shape in which it is written.
#[derive(Serialize)]
pub struct Record<'a> {
    format: u32,
    index: u64,
    #[serde(flatten)]
    body: Body<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body<'a> {
    Reviewed(&'a Review),
    Rejected { tags: &'a Tags, error: Fault<'a> },
}

#[derive(Serialize, Deserialize)]
struct Fault<'a> {
    file: Cow<'a, str>,
    line: u64,
    game: u64,
    message: Cow<'a, str>,
}

/// What a record has whether or not its game was reviewed.
#[derive(Deserialize)]
struct Head {
    #[serde(default)]
    tags: Tags,
    error: Option<Fault<'static>>,
}

impl Record<'_> {
    pub fn of(outcome: &Outcome) -> Record<'_> {
        let (index, body) = match outcome {
            Ok(reviewed) => (reviewed.index, Body::Reviewed(&reviewed.review)),
            Err(rejected) => {
                let GameError { origin: Origin { file, line, game }, message } = &rejected.error;
                let error = Fault { file: Cow::Borrowed(file), line: *line, game: *game, message: message.into() };
                (rejected.index, Body::Rejected { tags: &rejected.tags, error })
            }
        };
        Record { format: RECORD_FORMAT, index, body }
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("a record has only text keys")
    }
}

pub fn read(index: u64, origin: Origin, json: &str) -> Outcome {
    let reject = |tags, error| Box::new(Rejected { index, tags, error, raw: None });
    let refuse = |tags, why: String| reject(tags, GameError::new(origin.clone(), why));
    let damaged = |why: &dyn std::fmt::Display| format!("this is not a review as kibitzer writes it: {why}");
    let head: Head = serde_json::from_str(json).map_err(|error| refuse(Tags::default(), damaged(&error)))?;
    if let Some(Fault { file, line, game, message }) = head.error {
        return Err(reject(head.tags, GameError::new(Origin { file: file.into(), line, game }, message.into_owned())));
    }
    let review: Review = serde_json::from_str(json).map_err(|error| refuse(head.tags.clone(), damaged(&error)))?;
    let game = game(&review).ok_or_else(|| refuse(head.tags, damaged(&"its moves are not a legal game")))?;
    Ok(Box::new(Reviewed { index, origin, game, review, read_back: true }))
}

fn game(review: &Review) -> Option<Game> {
    let start = pgn::position(&review.start.fen).ok()?;
    let mode = CastlingMode::from_chess960(review.start.chess960);
    let start = Chess::from_setup(start.to_setup(EnPassantMode::Legal), mode).unwrap_or(start);
    let mut position = start.clone();
    let mut plays = Vec::with_capacity(review.moves.len());
    for (played, ply) in review.moves.iter().zip(1..) {
        let play = if played.uci.is_null() { None } else { Some(played.uci.to_move(&position).ok()?) };
        position = pgn::after(&position, play).filter(|_| played.ply == ply)?;
        plays.push(play);
    }
    Some(Game::from_moves(review.tags.clone(), start, plays))
}
