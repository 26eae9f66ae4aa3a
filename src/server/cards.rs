//! A player's cards: how they stand, and the next one.

use axum::Json;
use axum::extract::Query;
use serde::{Deserialize, Serialize};

use super::app::{App, Shared};
use super::board::sans;
use super::error::{Refusal, Result};
use super::guard::random_id;
use crate::input::name_key;
use crate::library::{Answer, ErrorRow, GameId};
use crate::pgn;
use crate::trainer::{Choice, Deck, DeckSummary, Trend, trends};

#[derive(Deserialize)]
pub struct Whose {
    /// A name, or one person's names joined by `=`.
    #[serde(default)]
    pub player: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    deck: DeckSummary,
    /// The player's reviewed games.
    games: usize,
    trends: Vec<Trend>,
}

#[derive(Deserialize)]
pub struct Wish {
    /// The positions of cards that are not wanted now.
    skipped: Vec<String>,
    /// Cards that are not due yet will do.
    ahead: bool,
}

/// One showing of a card. It holds nothing that would give the answer away.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Deal {
    card: Ticket,
    position: String,
    /// The position before the opponent's last move, and that move, if there is one.
    fen: String,
    lead: Vec<String>,
    /// In how many games an error was made here.
    games: usize,
    is_new: bool,
    /// It asks for the move of the repertoire.
    is_lapse: bool,
    /// The chosen cards that are ready, this one among them.
    due: usize,
    new: usize,
}

/// What a page sends back with each move in a card.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ticket {
    pub id: String,
    pub game: GameId,
    pub ply: u32,
}

impl Whose {
    pub fn keys(&self) -> Vec<String> {
        // A name may have that sign in it.
        self.player.split('=').chain([&*self.player]).map(name_key).collect()
    }
}

pub fn history(app: &App, whose: &Whose) -> Result<(Vec<ErrorRow>, Vec<Answer>)> {
    Ok((app.library.errors(&whose.keys())?, app.library.answers(&whose.keys())?))
}

pub async fn standing(app: Shared, whose: Query<Whose>, choice: Query<Choice>) -> Result<Json<Standing>> {
    app.on_disk(move |app| {
        let ((errors, answers), games) = (history(app, &whose)?, app.library.played(&whose.keys())?);
        let trends = trends(&games, &errors);
        let errors = app.lapses.among(errors, &app.library, &whose.keys())?;
        let deck = Deck::new(&errors, &answers, app.clock.now()).summary(&choice);
        Ok::<_, Refusal>(Json(Standing { deck, games: games.len(), trends }))
    })
    .await
}

pub async fn deal(
    app: Shared,
    whose: Query<Whose>,
    choice: Query<Choice>,
    wish: Json<Wish>,
) -> Result<Json<Option<Deal>>> {
    let with_lapses = move |app: &App| {
        let (errors, answers) = history(app, &whose)?;
        app.lapses.among(errors, &app.library, &whose.keys()).map(|errors| (errors, answers))
    };
    let (errors, answers) = app.on_disk(with_lapses).await?;
    let deck = Deck::new(&errors, &answers, app.clock.now());
    let Some((card, error)) = deck.next(&choice, &wish.skipped, wish.ahead) else { return Ok(Json(None)) };
    let reviewed = app.reviewed(error.game).await?;
    let (at, game) = (error.ply as usize - 1, &reviewed.game);
    let start = game.positions().nth(at.saturating_sub(1)).ok_or_else(Refusal::no_such_game)?;
    let lead: Vec<_> = game.main.moves.iter().take(at).next_back().map(|node| node.play).into_iter().collect();
    let (due, new) = deck.ready(&choice);
    let deal = Deal {
        card: Ticket { id: random_id(), game: error.game, ply: error.ply },
        position: error.position.clone(),
        fen: pgn::fen(&start),
        lead: sans(&start, &lead),
        games: card.games(),
        is_new: card.due.is_none(),
        is_lapse: !app.lapses.expected(error.game, error.ply).is_empty(),
        due,
        new,
    };
    app.prepare(error.game, reviewed);
    Ok(Json(Some(deal)))
}
