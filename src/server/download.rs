//! What the page offers as files. Each is streamed as it is made.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::Query;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde::Deserialize;
use tempfile::NamedTempFile;
use tokio::sync::mpsc;

use super::app::{App, Shared};
use super::cards::{self, Whose};
use super::error::{Refusal, Result};
use crate::library::{self, Book, GameId};
use crate::output::annotate::{Style, add_tried, annotate};
use crate::output::puzzles::{self, Exhibit};
use crate::trainer::{Choice, Deck, Exercise};

/// The chapters that a Lichess study may have.
pub const STUDY: usize = 64;
const PGN: &str = "application/x-chess-pgn; charset=utf-8";

#[derive(Deserialize)]
pub struct Which {
    game: Option<GameId>,
    #[serde(default)]
    q: library::Query,
}

#[derive(Deserialize)]
pub struct Part {
    /// Counts from 1. Without it, all cards.
    study: Option<std::num::NonZeroU16>,
}

/// Annotated, with the lines that have been tried. A game that has no review yet is as it came.
pub async fn games(app: Shared, Query(Which { game, q }): Query<Which>) -> Result<Response> {
    let ids = match game {
        Some(id) => app.book(id).await.map(|_| vec![id])?,
        None => app.on_disk(move |app| app.library.find(&q)).await?,
    };
    Ok(file(&app, PGN, move |app, out| {
        let style = Style { pieces: app.pieces, ..Style::FULL };
        for id in ids {
            let Some(Book { mut game, review, .. }) = app.library.book(id)? else { continue };
            if let Some(review) = review {
                game = annotate(game, &review, style);
            }
            let tried = app.library.tries(id, &game.start)?;
            add_tried(&mut game, &tried, style);
            write!(out, "{game}")?;
        }
        Ok(())
    }))
}

/// In the trainer's order, each as a chapter whose main line is the solution.
pub async fn cards(app: Shared, whose: Query<Whose>, choice: Query<Choice>, part: Query<Part>) -> Response {
    file(&app, PGN, move |app, out| {
        let (errors, answers) = cards::history(app, &whose)?;
        let deck = Deck::new(&errors, &answers, app.clock.now());
        let (skipped, taken) = part.study.map_or((0, usize::MAX), |nth| (STUDY * usize::from(nth.get() - 1), STUDY));
        for (_, error) in deck.chosen(&choice).skip(skipped).take(taken) {
            let Some(Book { game, review: Some(review), .. }) = app.library.book(error.game)? else { continue };
            let puzzle = Exercise::new(&game, &review, error.ply).and_then(Exercise::into_puzzle);
            if let Some(exhibit) = puzzle.and_then(|puzzle| Exhibit::new(error.game as u64, &review, puzzle)) {
                out.write_all(puzzles::pgn(&exhibit, app.pieces).as_bytes())?;
            }
        }
        Ok(())
    })
}

pub async fn library(app: Shared) -> Result<Response> {
    let copy = NamedTempFile::new()?;
    let copy = app.on_disk(|app| app.library.export(copy.path()).map(|()| copy)).await?;
    Ok(file(&app, "application/vnd.sqlite3", move |_, out| Ok(io::copy(&mut copy.reopen()?, out).map(drop)?)))
}

/// An error breaks the connection, so that the browser does not take a part for the whole.
fn file(
    app: &Arc<App>,
    kind: &'static str,
    write: impl FnOnce(&App, &mut dyn Write) -> Result<()> + Send + 'static,
) -> Response {
    let (app, (sender, mut chunks)) = (app.clone(), mpsc::channel(4));
    tokio::task::spawn_blocking(move || {
        let mut out = BufWriter::with_capacity(1 << 16, Pipe(sender.clone()));
        if let Err(error) = write(&app, &mut out).and_then(|()| Ok(out.flush()?))
            && !sender.is_closed()
        {
            app.notify(format!("a download failed: {error}"));
            _ = sender.blocking_send(Err(error));
        }
    });
    let headers = [(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, "attachment")];
    (headers, Body::from_stream(stream::poll_fn(move |context| chunks.poll_recv(context)))).into_response()
}

struct Pipe(mpsc::Sender<Result<Bytes, Refusal>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.blocking_send(Ok(Bytes::copy_from_slice(bytes))).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
