//! The moves that the user has tried in a game. Each is a row of its own, so two tabs cannot overwrite each other.

use rusqlite::Connection;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move};

use super::{GameId, Library, Result};
use crate::pgn;
use crate::review::MoveReview;

/// The moves from the game's start to one that was tried, and the verdict on that one.
pub type Try = (Vec<Option<Move>>, Option<MoveReview>);

impl Library {
    /// Of the game with that start, in the order in which they were first played.
    pub fn tries(&self, game: GameId, start: &Chess) -> Result<Vec<Try>> {
        let tried = |(moves, verdict): (String, Option<String>)| {
            let moves = read(start, &moves);
            let moves = moves.ok_or_else(|| self.damaged(format_args!("a line of game {game} cannot be read")))?;
            Ok((moves, verdict.and_then(|json| serde_json::from_str(&json).ok())))
        };
        self.read(|db| rows(db, game))?.into_iter().map(tried).collect()
    }

    /// `None` among the moves is a null move.
    pub fn keep_try(&self, game: GameId, moves: &[Option<Move>]) -> Result<()> {
        self.write(|db| keep(db, game, &spell(moves.iter().copied()), None))
    }

    /// Does nothing unless the moves have been kept.
    pub fn put_verdict(&self, game: GameId, moves: &[Option<Move>], verdict: &MoveReview) -> Result<()> {
        let verdict = serde_json::to_string(verdict).expect("a review has only text keys");
        let update = "UPDATE tries SET verdict = ? WHERE game = ? AND moves = ?";
        self.write(|db| db.execute(update, (verdict, game, spell(moves.iter().copied()))).map(drop))
    }

    /// Removes that move and all that were tried after it.
    pub fn remove_tries(&self, game: GameId, moves: &[Option<Move>]) -> Result<()> {
        let delete = "DELETE FROM tries WHERE game = ? AND instr(moves || ' ', ? || ' ') = 1";
        self.write(|db| db.execute(delete, (game, spell(moves.iter().copied()))).map(drop))
    }
}

pub(super) fn rows(db: &Connection, game: GameId) -> rusqlite::Result<Vec<(String, Option<String>)>> {
    let mut select = db.prepare("SELECT moves, verdict FROM tries WHERE game = ? ORDER BY id")?;
    select.query_map([game], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
}

pub(super) fn keep(db: &Connection, game: GameId, moves: &str, verdict: Option<&str>) -> rusqlite::Result<()> {
    let insert = "INSERT INTO tries (game, moves, verdict) VALUES (?, ?, ?) ON CONFLICT (game, moves) DO NOTHING";
    db.execute(insert, (game, moves, verdict)).map(drop)
}

/// A game that is reviewed anew may be judged by other rules.
pub(super) fn forget_verdicts(db: &Connection, game: GameId) -> rusqlite::Result<()> {
    db.execute("UPDATE tries SET verdict = NULL WHERE game = ?", [game]).map(drop)
}

/// Castling is always the king taking its rook, so that a move has one spelling.
pub(super) fn spell(moves: impl Iterator<Item = Option<Move>>) -> String {
    moves.map(|play| play.map_or(UciMove::Null, UciMove::from_chess960).to_string()).collect::<Vec<_>>().join(" ")
}

fn read(start: &Chess, moves: &str) -> Option<Vec<Option<Move>>> {
    let mut position = start.clone();
    let play = |word: &str| {
        let uci: UciMove = word.parse().ok()?;
        let play = if uci.is_null() { None } else { Some(uci.to_move(&position).ok()?) };
        position = pgn::after(&position, play)?;
        Some(play)
    };
    moves.split(' ').map(play).collect()
}
