//! The whole library out and in. An export is a library of its own, so there is one format.

use std::path::Path;

use super::{Answer, GameId, Library, Result, answers, games, tries};

/// Games that are merged in one go. Between two, others get their turn at the file.
const BATCH: usize = 100;

/// What an import found that was new.
#[derive(Debug, Default, PartialEq)]
pub struct Merged {
    pub games: usize,
    pub known_games: usize,
    pub answers: usize,
}

impl Library {
    /// Into an empty file.
    pub fn export(&self, path: &Path) -> Result<()> {
        self.with(|db| db.execute("VACUUM INTO ?", [path.to_string_lossy()]).map(drop))
    }

    /// Adds all that the other has and this one lacks, and takes nothing away. Doing it again changes nothing.
    pub fn merge(&self, other: &Library) -> Result<Merged> {
        let select = "SELECT * FROM answers ORDER BY rowid";
        let answers: Vec<Answer> = other.read(|db| db.prepare(select)?.query_map([], answers::read)?.collect())?;
        let answers = self.write(|db| answers.iter().map(|it| answers::add(db, it).map(usize::from)).sum())?;
        let mut merged = Merged { answers, ..Merged::default() };
        let all: Vec<(GameId, i64)> = other.read(|db| {
            db.prepare("SELECT id, added FROM games")?.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
        })?;
        for batch in all.chunks(BATCH) {
            let read = |&(id, added)| {
                let book = other.book(id)?;
                // A line that cannot be played must not get in.
                book.as_ref().map(|book| other.tries(id, &book.game.start)).transpose()?;
                Ok((book, added, other.read(|db| tries::rows(db, id))?))
            };
            let batch: Vec<_> = batch.iter().map(read).collect::<Result<_>>()?;
            self.write(|db| {
                for (book, added, tried) in &batch {
                    let Some(book) = book else { continue };
                    let game = games::add(db, book, *added)?;
                    *(if game.is_new { &mut merged.games } else { &mut merged.known_games }) += 1;
                    for (moves, verdict) in tried {
                        // A game that was here may have been judged by other rules.
                        tries::keep(db, game.id, moves, verdict.as_deref().filter(|_| game.is_new))?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(merged)
    }
}
