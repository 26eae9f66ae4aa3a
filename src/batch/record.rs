//! An outcome as a line of JSONL, and back. Users keep these files, so the format has a version.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use shakmaty::{CastlingMode, Chess, EnPassantMode, FromSetup, Position};

use super::outcome::{Outcome, Reviewed};
use crate::input::{Provenance, RECORD_FORMAT};
use crate::pgn::{self, Game, GameError, Line, Node, Note, Origin, Tags};
use crate::review::{MoveReview, Review};

/// An outcome in the shape in which it is written.
#[derive(Serialize)]
pub struct Record<'a> {
    format: u32,
    #[serde(flatten)]
    provenance: &'a Provenance,
    #[serde(flatten)]
    review: Option<&'a Review>,
    /// A review has them already.
    #[serde(skip_serializing_if = "Option::is_none")]
    tags: Option<&'a Tags>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Fault<'a>>,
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
    error: Option<Fault<'static>>,
    moves: Option<serde::de::IgnoredAny>,
}

impl Record<'_> {
    pub fn of(Outcome { provenance, reviewed, rejection, .. }: &Outcome) -> Record<'_> {
        let review = reviewed.as_ref().map(|reviewed| &reviewed.review);
        let error = rejection.as_ref().map(|rejection| {
            let GameError { origin: Origin { file, line, game }, message } = &rejection.error;
            Fault { file: Cow::Borrowed(file), line: *line, game: *game, message: message.into() }
        });
        let tags = rejection.as_ref().map(|rejection| &rejection.tags).filter(|_| review.is_none());
        Record { format: RECORD_FORMAT, provenance, review, tags, error }
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("a record has only text keys")
    }
}

/// The review that a record holds, and the error.
pub fn read(origin: &Origin, json: &str) -> (Option<Reviewed>, Option<GameError>) {
    let read = || -> Result<_, Box<dyn std::error::Error>> {
        let head: Head = serde_json::from_str(json)?;
        let error = head.error.map(|Fault { file, line, game, message }| {
            GameError::new(Origin { file: file.into(), line, game }, message.into_owned())
        });
        if error.is_some() && head.moves.is_none() {
            return Ok((None, error));
        }
        let review: Review = serde_json::from_str(json)?;
        Ok((Some(Reviewed { game: game(&review).ok_or("its moves are not a legal game")?, review }), error))
    };
    let damaged = |why| GameError::new(origin.clone(), format!("this is not a review as kibitzer writes it: {why}"));
    read().unwrap_or_else(|why| (None, Some(damaged(why))))
}

fn game(review: &Review) -> Option<Game> {
    let start = pgn::position(&review.start.fen).ok()?;
    let mode = CastlingMode::from_chess960(review.start.chess960);
    let start = Chess::from_setup(start.to_setup(EnPassantMode::Legal), mode).unwrap_or(start);
    let main = line(start.clone(), 1, &review.moves)?;
    Some(Game { main, ..Game::from_moves(review.tags.clone(), start, []) })
}

/// The moves from ply `first` on, with their variations, if all are legal and in their places.
fn line(mut position: Chess, first: u32, moves: &[MoveReview]) -> Option<Line> {
    let node = |(played, ply): (&MoveReview, u32)| {
        let play = if played.uci.is_null() { None } else { Some(played.uci.to_move(&position).ok()?) };
        let variation = |moves: &Vec<_>| line(position.clone(), ply, moves).filter(|line| !line.moves.is_empty());
        let notes =
            played.variations.iter().map(|moves| variation(moves).map(Note::Variation)).collect::<Option<_>>()?;
        position = pgn::after(&position, play).filter(|_| played.ply == ply)?;
        Some(Node { play, notes })
    };
    Some(Line { notes: Vec::new(), moves: moves.iter().zip(first..).map(node).collect::<Option<_>>()? })
}
