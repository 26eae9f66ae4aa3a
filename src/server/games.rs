//! The list of games, and one game with the lines that have been tried in it.

use std::sync::atomic::Ordering;

use axum::Json;
use axum::extract::{Path, Query};
use serde::{Deserialize, Serialize};
use shakmaty::ByColor;

use super::app::Shared;
use super::board::{position_after, sans};
use super::error::Result;
use crate::library::{self, GameId, GameRow, Player};
use crate::report::{GameView, PlyView};

/// The players that are offered. Any other can be chosen from a game of theirs.
const PLAYERS: u32 = 100;

/// A page asks for this every second, which is also how it learns that the server has gone.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Status {
    /// Changes whenever the library does.
    revision: u64,
    /// Games that have been reviewed since the start, and those that are still to be.
    done: usize,
    waiting: usize,
    is_importing: bool,
    notices: Vec<String>,
}

#[derive(Deserialize)]
pub struct Search {
    #[serde(default)]
    q: library::Query,
    /// How many rows are wanted.
    #[serde(default)]
    rows: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shelf {
    /// All that match, the newest first.
    ids: Vec<GameId>,
    rows: Vec<GameRow>,
    /// Those of the rows that the engine failed on.
    failed: Vec<GameId>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Players {
    /// Those named at the start.
    named: Vec<String>,
    known: Vec<Player>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opened {
    game: GameView,
    /// White's name and Black's, as the library knows them.
    players: [String; 2],
    tries: Vec<Tried>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Tried {
    /// From the game's start, in SAN.
    moves: Vec<String>,
    /// The last of them, if it has been judged.
    ply: Option<PlyView>,
}

pub async fn status(app: Shared) -> Result<Json<Status>> {
    // In this order, so that work that is reported as done is in the revision.
    let (is_importing, (done, waiting)) = (app.imports.load(Ordering::SeqCst) > 0, app.queue.progress());
    let revision = app.on_disk(|app| app.library.revision()).await?;
    Ok(Json(Status { revision, done, waiting, is_importing, notices: app.notices() }))
}

pub async fn list(app: Shared, Query(Search { q, rows }): Query<Search>) -> Result<Json<Shelf>> {
    app.on_disk(move |app| {
        let ids = app.library.find(&q)?;
        let shown = &ids[..rows.min(ids.len())];
        let failed = shown.iter().copied().filter(|&id| app.queue.failure(id).is_some()).collect();
        app.library.rows(shown).map(|rows| Json(Shelf { ids, rows, failed }))
    })
    .await
}

pub async fn players(app: Shared) -> Result<Json<Players>> {
    Ok(Json(Players { named: app.players.clone(), known: app.on_disk(|app| app.library.players(PLAYERS)).await? }))
}

pub async fn remove(app: Shared, Json(ids): Json<Vec<GameId>>) -> Result<Json<usize>> {
    app.on_disk(move |app| {
        let removed = app.library.remove(&ids)?;
        app.refill_queue().map(|()| Json(removed))
    })
    .await
}

pub async fn open(app: Shared, Path(id): Path<GameId>) -> Result<Json<Opened>> {
    let reviewed = app.reviewed(id).await?;
    let start = reviewed.game.start.clone();
    let tries = app.on_disk(move |app| app.library.tries(id, &start)).await?;
    let tried = |(moves, verdict): &library::Try| {
        let before = position_after(&reviewed.game.start, &moves[..moves.len() - 1]);
        let ply = verdict.as_ref().map(|verdict| PlyView::judged(verdict, &before));
        Tried { moves: sans(&reviewed.game.start, moves), ply }
    };
    let opened = Opened {
        // The trainer takes the place of a report's exercises.
        game: GameView::new(&reviewed, ByColor::default(), &[]),
        players: shakmaty::Color::ALL.map(|side| reviewed.game.tags.player(side).to_owned()),
        tries: tries.iter().map(tried).collect(),
    };
    app.prepare(id, reviewed);
    Ok(Json(opened))
}
