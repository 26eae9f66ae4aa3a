//! The trainer's answers. They are only ever added to, and every schedule is worked out from them anew.

use rusqlite::{Connection, Row};

use super::file::list;
use super::{Library, Result};

/// How well a card was known, in the words of FSRS.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    /// A wrong move was played, or the right one shown.
    Again,
    /// Solved with a hint.
    Hard,
    Good,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// Of one showing of a card, whose first grade is the one that counts.
    pub id: String,
    pub player: String,
    pub position: String,
    /// In seconds since 1970.
    pub time: i64,
    pub grade: Grade,
}

impl Grade {
    fn name(self) -> &'static str {
        ["again", "hard", "good"][self as usize]
    }
}

impl Library {
    pub fn add_answer(&self, answer: &Answer) -> Result<()> {
        self.write(|db| add(db, answer).map(drop))
    }

    /// Of the players with these keys, the oldest first.
    pub fn answers(&self, players: &[String]) -> Result<Vec<Answer>> {
        let select = "SELECT * FROM answers WHERE player IN (SELECT value FROM json_each(?)) ORDER BY time, rowid";
        self.read(|db| db.prepare(select)?.query_map([list(players)], read)?.collect())
    }
}

/// Whether it is new.
pub(super) fn add(db: &Connection, Answer { id, player, position, time, grade }: &Answer) -> rusqlite::Result<bool> {
    let insert = "INSERT INTO answers VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING";
    Ok(db.execute(insert, (id, player, position, time, grade.name()))? > 0)
}

pub(super) fn read(row: &Row) -> rusqlite::Result<Answer> {
    let name: String = row.get("grade")?;
    let grade = [Grade::Hard, Grade::Good].into_iter().find(|grade| grade.name() == name).unwrap_or(Grade::Again);
    let (id, player, position) = (row.get("id")?, row.get("player")?, row.get("position")?);
    Ok(Answer { id, player, position, time: row.get("time")?, grade })
}
