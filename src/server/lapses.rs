//! Moves of the repertoire that a player forgot in their games. Each becomes a card.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Arc, Mutex};

use shakmaty::{ByColor, Color, Move};

use super::app::lock;
use super::error::Result;
use crate::input::name_key;
use crate::library::{Book, ErrorRow, GameId, Library, position_key};
use crate::openings::{Played, Repertoire};

const CAUSE: &str = "repertoire";

/// The repertoire is no part of the library, so they are found anew in each run.
pub struct Lapses {
    pub repertoire: Arc<Repertoire>,
    /// Each game is read once.
    games: Mutex<HashMap<GameId, Option<Known>>>,
    /// What should have been played, by the game and ply of each lapse that has been found.
    expected: Mutex<HashMap<(GameId, u32), Vec<Move>>>,
}

struct Known {
    /// By their keys.
    players: ByColor<String>,
    played: Played,
    family: Option<String>,
}

impl Lapses {
    pub fn new(repertoire: Arc<Repertoire>) -> Lapses {
        Lapses { repertoire, games: Mutex::default(), expected: Mutex::default() }
    }

    /// Empty unless that move is a lapse.
    pub fn expected(&self, game: GameId, ply: u32) -> Vec<Move> {
        lock(&self.expected).get(&(game, ply)).cloned().unwrap_or_default()
    }

    /// The `errors` of the players with these keys, after their lapses. A move that is both counts as a lapse.
    pub fn among(&self, mut errors: Vec<ErrorRow>, library: &Library, players: &[String]) -> Result<Vec<ErrorRow>> {
        if self.repertoire.is_empty() {
            return Ok(errors);
        }
        let (mut known, mut games, mut rows) = (lock(&self.games), Vec::new(), Vec::new());
        for id in library.played(players)?.iter().rev().map(|played| played.game) {
            let game = match known.entry(id) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(library.book(id)?.and_then(|book| self.read(id, book))),
            };
            if let Some(Known { players: names, played, .. }) = game {
                let sides = Color::ALL.into_iter().filter(|&side| players.contains(names.get(side)));
                games.extend(sides.map(|side| played.seen_by(side)));
            }
        }
        let mut expected = lock(&self.expected);
        for (played, ply, position, moves) in self.repertoire.lapses(&games) {
            let game = played.index.cast_signed();
            let error = errors.iter().position(|it| (it.game, it.ply) == (game, ply)).map(|at| errors.remove(at));
            let row = error.unwrap_or_else(|| ErrorRow {
                game,
                ply,
                position: position_key(&position),
                colour: played.side.to_string(),
                phase: "opening".to_owned(),
                opening: known[&game].as_ref().and_then(|known| known.family.clone()),
                ..ErrorRow::default()
            });
            rows.push(ErrorRow { cause: Some(CAUSE.to_owned()), is_clear: true, ..row });
            expected.insert((game, ply), moves);
        }
        rows.append(&mut errors);
        Ok(rows)
    }

    fn read(&self, id: GameId, Book { game, review, .. }: Book) -> Option<Known> {
        Some(Known {
            players: ByColor::new_with(|side| name_key(game.tags.player(side))),
            played: Played::new(id.unsigned_abs(), &game, None, Color::White, &self.repertoire)?,
            family: review.and_then(|review| Some(review.opening?.family().to_owned())),
        })
    }
}
