//! Files from the page. Their bytes go into a temporary file of ours; their names only ever appear in messages.

use std::io::Write;

use axum::Json;
use axum::body::{Body, HttpBody};
use axum::extract::Query;
use axum::http::StatusCode;
use futures_util::StreamExt;
use serde::Deserialize;
use tempfile::NamedTempFile;

use super::app::Shared;
use super::error::{Refusal, Result};
use super::import::{self, Imported};
use crate::input::{Input, Source};
use crate::library::Library;

/// In megabytes. The page knows them too, since a browser shows no answer to a request that it has not finished.
pub const GAMES_LIMIT: u64 = 50;
pub const LIBRARY_LIMIT: u64 = 2000;
/// A small archive can hold any number of games.
const MOST_GAMES: usize = 20_000;
const MOST_UNPACKED: usize = 200_000_000;

#[derive(Deserialize)]
pub struct Upload {
    name: String,
}

pub async fn games(app: Shared, Query(Upload { name }): Query<Upload>, body: Body) -> Result<Json<Imported>> {
    let file = receive(body, &name, GAMES_LIMIT).await?;
    import::run(&app, move |app| {
        let (path, mut unpacked) = (file.path().display().to_string(), 0);
        let input = Input { sources: vec![Source::file(file.path().to_owned())], ..Input::default() };
        let mut books = import::books(app, input).map(|book| book.map_err(|why| why.replace(&path, &name)));
        let taken = books.by_ref().take(MOST_GAMES).take_while(|book| {
            unpacked += book.as_ref().map_or(0, |book| book.pgn.len());
            unpacked <= MOST_UNPACKED
        });
        let mut imported = import::add_all(app, taken)?;
        if unpacked > MOST_UNPACKED || books.next().is_some() {
            let limit = format!("{MOST_GAMES} games or {} MB unpacked", MOST_UNPACKED / 1_000_000);
            imported.problems.push(format!("{name}: an upload ends after {limit}; name the file on the command line"));
        }
        Ok(imported)
    })
    .await
}

pub async fn library(app: Shared, Query(Upload { name }): Query<Upload>, body: Body) -> Result<Json<Imported>> {
    let file = receive(body, &name, LIBRARY_LIMIT).await?;
    import::run(&app, move |app| {
        let merged = app.library.merge(&Library::open_export(file.path(), &name).map_err(Refusal::bad)?);
        app.refill_queue()?;
        let merged = merged?;
        Ok(Imported { added: merged.games, known: merged.known_games, answers: merged.answers, ..Imported::default() })
    })
    .await
}

async fn receive(body: Body, name: &str, megabytes: u64) -> Result<NamedTempFile> {
    let check = |bytes: u64| {
        let why = || format!("{name} is larger than {megabytes} MB, the limit for an upload");
        (bytes <= megabytes * 1_000_000).then_some(()).ok_or_else(|| Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, why()))
    };
    check(body.size_hint().lower())?;
    let (mut file, mut chunks, mut size) = (NamedTempFile::new()?, body.into_data_stream(), 0);
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|error| Refusal::bad(format_args!("{name} did not arrive whole: {error}")))?;
        size += chunk.len() as u64;
        check(size)?;
        file.write_all(&chunk)?;
    }
    Ok(file)
}
