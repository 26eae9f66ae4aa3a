//! Games, each kept once and as it was written, and their reviews.

use rusqlite::{Connection, OptionalExtension};
use serde_json::json;
use sha2::{Digest, Sha256};
use shakmaty::Color;

use super::file::list;
use super::{GameId, Library, Result, index, tries};
use crate::input::name_key;
use crate::pgn::{self, Game, Games};
use crate::review::Review;

/// A game with its text, and its review once it has one.
pub struct Book {
    pub pgn: String,
    pub game: Game,
    pub review: Option<Review>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Added {
    pub id: GameId,
    /// Otherwise the library had it already.
    pub is_new: bool,
}

impl Library {
    /// `now` stands in for the date of a game that has none.
    pub fn add(&self, books: &[Book], now: i64) -> Result<Vec<Added>> {
        self.write(|db| books.iter().map(|book| add(db, book, now)).collect())
    }

    /// `None` if it has been removed.
    pub fn book(&self, id: GameId) -> Result<Option<Book>> {
        let select = "SELECT pgn, review FROM games LEFT JOIN reviews ON game = id WHERE id = ?";
        let row = self.read(|db| db.query_row(select, [id], |row| Ok((row.get(0)?, row.get(1)?))).optional())?;
        let Some((pgn, review)): Option<(String, Option<Vec<u8>>)> = row else { return Ok(None) };
        let game = Games::new(pgn.as_bytes(), "").next().and_then(|raw| raw.ok()?.parse().ok());
        let game = game.ok_or_else(|| self.damaged(format_args!("game {id} cannot be read")))?;
        // One that cannot be read, or is of other moves, is made again.
        let review = review.and_then(|packed| serde_json::from_slice(&zstd::decode_all(&packed[..]).ok()?).ok());
        Ok(Some(Book { review: review.filter(|review| is_of(review, &game)), pgn, game }))
    }

    /// Does nothing if the game has been removed meanwhile.
    pub fn put_review(&self, id: GameId, game: &Game, review: &Review) -> Result<()> {
        self.write(|db| put_review(db, id, game, review))
    }

    /// With their reviews and tried lines. The trainer's answers stay.
    pub fn remove(&self, ids: &[GameId]) -> Result<usize> {
        self.write(|db| db.execute("DELETE FROM games WHERE id IN (SELECT value FROM json_each(?))", [list(ids)]))
    }
}

pub(super) fn add(db: &Connection, Book { pgn, game, review }: &Book, now: i64) -> rusqlite::Result<Added> {
    let digest = digest(game);
    let known = "SELECT id, game IS NOT NULL FROM games LEFT JOIN reviews ON game = id WHERE digest = ?";
    let known = db.prepare(known)?.query_row([digest], |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
    let (id, is_reviewed) = match known {
        Some(known) => known,
        None => {
            db.execute("INSERT INTO games (digest, added, pgn) VALUES (?, ?, ?)", (digest, now, pgn))?;
            let id = db.last_insert_rowid();
            index::write(db, id, now, game, None)?;
            (id, false)
        }
    };
    if let Some(review) = review.as_ref().filter(|_| !is_reviewed) {
        put_review(db, id, game, review)?;
    }
    Ok(Added { id, is_new: known.is_none() })
}

fn put_review(db: &Connection, id: GameId, game: &Game, review: &Review) -> rusqlite::Result<()> {
    let added = db.query_row("SELECT added FROM games WHERE id = ?", [id], |row| row.get(0)).optional()?;
    let Some(added) = added else { return Ok(()) };
    let json = serde_json::to_vec(review).expect("a review has only text keys");
    let packed = zstd::bulk::compress(&json, 3).expect("memory can be written");
    db.execute("INSERT OR REPLACE INTO reviews (game, review) VALUES (?, ?)", (id, packed))?;
    tries::forget_verdicts(db, id)?;
    index::write(db, id, added, game, Some(review))
}

/// Of what makes two games the same one: players, time, round and moves, whatever has been written about them.
fn digest(game: &Game) -> [u8; 32] {
    let (date, time) = game.tags.moment();
    let players = Color::ALL.map(|side| name_key(game.tags.player(side)));
    let moves = tries::spell(game.main.moves.iter().map(|node| node.play));
    let occasion = (date.map(|date| date.to_string()), time, game.tags.known("Round"));
    Sha256::digest(json!([players, occasion, pgn::fen(&game.start), moves]).to_string()).into()
}

/// A review may end a move early, where that move only places the kings.
fn is_of(review: &Review, game: &Game) -> bool {
    let mut moves = game.positions().zip(&game.main.moves);
    review.moves.iter().zip(1..).all(|(played, ply)| {
        let is_played = |(position, node): (_, &pgn::Node)| played.uci.to_move(&position).ok() == node.play;
        played.ply == ply && moves.next().is_some_and(is_played)
    })
}
