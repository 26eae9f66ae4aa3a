//! What is drawn from a game and its review, so that neither a list nor the trainer has to read them.

use rusqlite::{Connection, params};
use shakmaty::fen::Epd;
use shakmaty::{Chess, Color, EnPassantMode};

use super::file::list;
use super::listing::{folded, scale};
use super::{GameId, Library, Result};
use crate::input::name_key;
use crate::output::phrases::opening_name;
use crate::pgn::{self, Game};
use crate::review::{Label, MoveReview, Review};
use crate::stats::{GameStats, Lead};

const DAY: i64 = 86_400;

/// One error of one game.
#[derive(Clone, Debug, Default)]
pub struct ErrorRow {
    pub game: GameId,
    pub ply: u32,
    /// Before the error, as [`position_key`] gives it.
    pub position: String,
    pub colour: String,
    pub phase: String,
    pub opening: Option<String>,
    pub cause: Option<String>,
    /// The name of each [`Lead`] that it counts in.
    pub leads: Vec<String>,
    /// In tenths of win chance.
    pub loss: u32,
    /// It has a clear answer.
    pub is_clear: bool,
}

/// One player's part in one reviewed game.
pub struct Played {
    pub game: GameId,
    /// How many of their moves were judged.
    pub moves: u32,
}

impl Library {
    /// Of the players with these keys, the newest game first.
    pub fn errors(&self, players: &[String]) -> Result<Vec<ErrorRow>> {
        let select = "SELECT game, ply, position, colour, phase, errors.opening, cause, leads, loss, is_clear
            FROM sides JOIN errors USING (game, colour) JOIN listings USING (game)
            WHERE player IN (SELECT value FROM json_each(?)) ORDER BY played DESC, game DESC, ply";
        let error = |row: &rusqlite::Row| {
            Ok(ErrorRow {
                game: row.get(0)?,
                ply: row.get(1)?,
                position: row.get(2)?,
                colour: row.get(3)?,
                phase: row.get(4)?,
                opening: row.get(5)?,
                cause: row.get(6)?,
                leads: row.get::<_, String>(7)?.split(' ').map(str::to_owned).collect(),
                loss: row.get(8)?,
                is_clear: row.get(9)?,
            })
        };
        self.read(|db| db.prepare(select)?.query_map([list(players)], error)?.collect())
    }

    /// The reviewed games of the players with these keys, the oldest first.
    pub fn played(&self, players: &[String]) -> Result<Vec<Played>> {
        let select = "SELECT game, sum(judged) FROM sides JOIN listings USING (game)
            WHERE player IN (SELECT value FROM json_each(?)) AND judged > 0 GROUP BY game ORDER BY played, game";
        let played = |row: &rusqlite::Row| Ok(Played { game: row.get(0)?, moves: row.get(1)? });
        self.read(|db| db.prepare(select)?.query_map([list(players)], played)?.collect())
    }
}

/// A position without its move counters, so that it is the same in any game.
pub fn position_key(position: &Chess) -> String {
    Epd::from_position(position, EnPassantMode::Legal).to_string()
}

pub(super) fn write(
    db: &Connection,
    id: GameId,
    added: i64,
    game: &Game,
    review: Option<&Review>,
) -> rusqlite::Result<()> {
    let tags = game.tags_with_result();
    let (date, time) = tags.moment();
    let played = date.map_or(added, |date| date.first_day() * DAY + i64::from(time.unwrap_or(0)));
    let date = date.map(|date| date.to_string());
    let speed = review.map_or_else(|| tags.speed(|| game.readings()), Review::speed).map(|speed| speed.name());
    let opening = match review.and_then(|review| review.opening.as_ref()) {
        None if game.main.moves.is_empty() => Some(pgn::fen(&game.start)),
        opening => opening.map(opening_name),
    };
    let named = ["White", "Black", "Event"].map(|name| tags.known(name));
    let words: Vec<&str> = named.into_iter().chain([date.as_deref(), speed, opening.as_deref()]).flatten().collect();
    let method = review.map(|review| &review.method);
    db.execute("DELETE FROM listings WHERE game = ?", [id])?;
    db.execute(
        "INSERT INTO listings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            id,
            played,
            folded(&words.join(" ")),
            date,
            tags.outcome().as_str(),
            speed,
            opening,
            game.main.moves.len().div_ceil(2) as u32,
            method.map(|method| scale(method.rules, method.curve, method.thresholds)),
            method.map(|method| &method.search),
        ],
    )?;
    for side in Color::ALL {
        let (name, figures) = (tags.player(side), review.map(|review| review.figures(side)));
        let judged = review.iter().flat_map(|review| &review.moves).filter(|it| it.side == side && it.swing.is_some());
        let (accuracy, blunders) = (figures.and_then(|it| it.accuracy), figures.map(|it| it.labels[Label::Blunder]));
        db.execute(
            "INSERT INTO sides VALUES (?, ?, ?, ?, ?, ?, ?)",
            (id, side.to_string(), name_key(name), name, judged.count() as u32, accuracy, blunders),
        )?;
    }
    review.map_or(Ok(()), |review| write_errors(db, id, game, review))
}

fn write_errors(db: &Connection, id: GameId, game: &Game, review: &Review) -> rusqlite::Result<()> {
    let (stats, positions) = (GameStats::new(0, game, review), game.positions().collect::<Vec<_>>());
    let mut insert = db.prepare("INSERT INTO errors VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for colour in Color::ALL {
        let side = stats.side(colour);
        // The errors come first among the moments, in their order.
        for (error, (_, leads)) in side.errors.iter().zip(stats.leads(colour).moments) {
            let at = error.moment.ply as usize - 1;
            let cause = error.kind.theme().map(|theme| theme.words()[0]);
            // In a decided game only a grave error with a cause, such as a missed mate, has anything to teach.
            let teaches = error.matters || error.loss > 0 && cause.is_some();
            insert.execute(params![
                id,
                colour.to_string(),
                error.moment.ply,
                position_key(&positions[at]),
                error.phase.name(),
                side.opening.as_ref().map(|opening| &opening.family),
                cause,
                leads.iter().map(Lead::name).collect::<Vec<_>>().join(" "),
                error.loss as u32,
                teaches && has_clear_answer(&review.moves[at], review),
            ])?;
        }
    }
    Ok(())
}

/// A better move is known, and is so much better that a longer search would not take it back. For an inaccuracy that
/// takes a tactic, or a loss that is nearer to a mistake's.
fn has_clear_answer(played: &MoveReview, review: &Review) -> bool {
    let [inaccuracy, mistake, _] = review.method.thresholds.0;
    let is_clear = played.label != Some(Label::Inaccuracy)
        || played.reason.as_ref().is_some_and(|reason| reason.kind.is_tactical())
        || played.swing.is_some_and(|swing| -swing >= inaccuracy.midpoint(mistake));
    is_clear && !played.better_line().is_empty()
}
