//! Finding games and players.

use rusqlite::Row;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::file::list;
use super::{GameId, Library, Result};
use crate::analysis::Settings;
use crate::chance::Curve;
use crate::review::{Rules, Thresholds};

/// A word matches anywhere in the names, event, date, speed and opening, but a result only as the result.
const MATCHES: &str = "NOT EXISTS (SELECT 1 FROM json_each(?1) WHERE
    CASE WHEN value IN ('1-0', '0-1', '1/2-1/2') THEN value != result ELSE instr(words, value) = 0 END)";
const NEWEST_FIRST: &str = "ORDER BY played DESC, listings.game DESC";

/// The words that a game must all have.
#[derive(Default, Deserialize)]
pub struct Query(String);

/// What a review must have been made with to count.
pub struct Standard {
    scale: String,
    /// Where the user has named one. It holds for the games that they add, and leaves the rest of the library alone.
    search: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameRow {
    pub id: GameId,
    pub date: Option<String>,
    pub white: SideRow,
    pub black: SideRow,
    pub result: String,
    pub speed: Option<String>,
    /// For a position with no moves, its FEN.
    pub opening: Option<String>,
    pub moves: u32,
    pub is_reviewed: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SideRow {
    pub name: String,
    pub accuracy: Option<f64>,
    pub blunders: Option<u32>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    pub name: String,
    pub games: u32,
}

impl Library {
    /// The games that match, the newest first.
    pub fn find(&self, Query(query): &Query) -> Result<Vec<GameId>> {
        let words = list(&folded(query).split_whitespace().collect::<Vec<_>>());
        let select = format!("SELECT game FROM listings WHERE {MATCHES} {NEWEST_FIRST}");
        self.read(|db| db.prepare(&select)?.query_map([words], |row| row.get(0))?.collect())
    }

    pub fn rows(&self, ids: &[GameId]) -> Result<Vec<GameRow>> {
        let select = format!(
            "SELECT listings.game, date, result, speed, opening, moves, scale IS NOT NULL,
                w.name, w.accuracy, w.blunders, b.name, b.accuracy, b.blunders
            FROM listings JOIN sides w ON w.game = listings.game AND w.colour = 'white'
                JOIN sides b ON b.game = listings.game AND b.colour = 'black'
            WHERE listings.game IN (SELECT value FROM json_each(?)) {NEWEST_FIRST}"
        );
        let game = |row: &Row| {
            let side = |at: usize| -> rusqlite::Result<_> {
                Ok(SideRow { name: row.get(at)?, accuracy: row.get(at + 1)?, blunders: row.get(at + 2)? })
            };
            Ok(GameRow {
                id: row.get(0)?,
                date: row.get(1)?,
                result: row.get(2)?,
                speed: row.get(3)?,
                opening: row.get(4)?,
                moves: row.get(5)?,
                is_reviewed: row.get(6)?,
                white: side(7)?,
                black: side(10)?,
            })
        };
        self.read(|db| db.prepare(&select)?.query_map([list(ids)], game)?.collect())
    }

    /// Those with the most games, the most first.
    pub fn players(&self, most: u32) -> Result<Vec<Player>> {
        let select = "SELECT min(name), count(DISTINCT game) AS games FROM sides JOIN listings USING (game)
            WHERE moves > 0 GROUP BY player ORDER BY games DESC, player LIMIT ?";
        let player = |row: &Row| Ok(Player { name: row.get(0)?, games: row.get(1)? });
        self.read(|db| db.prepare(select)?.query_map([most], player)?.collect())
    }

    /// The games with no review by those rules, in the order of the list.
    pub fn unreviewed(&self, standard: &Standard) -> Result<Vec<GameId>> {
        let select = format!("SELECT game FROM listings WHERE scale IS NOT ? {NEWEST_FIRST}");
        self.read(|db| db.prepare(&select)?.query_map([&standard.scale], |row| row.get(0))?.collect())
    }

    /// Has those games count as unreviewed that were searched otherwise than the user has asked. Their reviews stay
    /// until there are new ones.
    pub fn outdate(&self, ids: &[GameId], standard: &Standard) -> Result<()> {
        let Some(search) = standard.search.as_ref().filter(|_| !ids.is_empty()) else { return Ok(()) };
        let update = "UPDATE listings SET scale = ''
            WHERE game IN (SELECT value FROM json_each(?)) AND moves > 0 AND search != ?";
        self.write(|db| db.execute(update, (list(ids), search)).map(drop))
    }
}

impl Standard {
    pub fn of(settings: &Settings) -> Standard {
        let (config, search) = (settings.config(), settings.search.filter(|_| !settings.reuse_evals));
        let search = search.map(|search| search.to_string());
        Standard { scale: scale(config.rules, config.curve, config.thresholds), search }
    }
}

pub(super) fn scale(rules: Rules, curve: Curve, thresholds: Thresholds) -> String {
    json!([rules, curve, thresholds]).to_string()
}

/// Without letter case and accents.
pub(super) fn folded(text: &str) -> String {
    deunicode::deunicode(&text.replace('½', "1/2")).to_lowercase()
}

#[cfg(test)]
impl From<&str> for Query {
    fn from(words: &str) -> Query {
        Query(words.to_owned())
    }
}
