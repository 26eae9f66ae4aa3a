//! `kibitzer._native`, the half of the Python package that is Rust. Options come as the command's own words, so that
//! they mean the same, and results go as its JSON. The other half is in `python/kibitzer`.

mod errors;
mod work;

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, Command, FromArgMatches};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use self::errors::{raised, refused};
use self::work::{Item, Work};
use crate::batch::{Outcome, Record, review_entry};
use crate::cli::commands::eval::Eval;
use crate::cli::options::GameOptions;
use crate::input::{Entries, Source};
use crate::output::{Focus, csv};

// As in `main.rs`, and for its reason.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::errors::{EngineError, Error, InputError, ReviewWarning};
    #[pymodule_export]
    use super::{Work, main, positions, reviews};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Runs the command.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| crate::cli::main(arguments))
}

#[derive(FromPyObject)]
enum Games<'py> {
    /// What messages call it, and its bytes.
    Memory(String, Bound<'py, PyBytes>),
    /// A path, an account or a link.
    Word(String),
    Path(PathBuf),
}

#[derive(Args)]
struct ReviewOptions {
    #[arg(long)]
    variations: bool,
    #[command(flatten)]
    games: GameOptions,
}

/// A record of JSONL for each game, or with `as_rows` the cells of its CSV.
#[pyfunction]
fn reviews(sources: Vec<Games<'_>>, options: Vec<OsString>, as_rows: bool) -> PyResult<Work> {
    let ReviewOptions { variations, mut games } = parse(options)?;
    games.variations = Some(variations);
    let input = games.input(sources.into_iter().map(Games::source).collect::<PyResult<_>>()?).map_err(raised)?;
    let (reviewer, check) = (games.reviewer().map_err(raised)?, games.check(false).map_err(raised)?);
    let shared = Arc::new((check, Focus { squad: games.squad(), side: None }));
    let (mut entries, (notify, notices)) = (Entries::open(input), std::sync::mpsc::channel());
    entries.on_notice(move |notice| drop(notify.send(notice.to_owned())));
    let items = reviewer.start(entries, move |analyst, entry| {
        let shared = shared.clone();
        async move {
            let (check, focus) = &*shared;
            let outcome = review_entry(&analyst, entry?).await?;
            check(&outcome)?;
            let json = if as_rows { rows(&outcome, focus)? } else { Record::of(&outcome).json() };
            Ok(Item { json, warnings: outcome.complaints() })
        }
    });
    Ok(Work::new(reviewer, items, |item| item, Some(notices)))
}

/// A data frame runs no formulas, so text goes in as it is.
fn rows(outcome: &Outcome, focus: &Focus) -> Result<String> {
    let Some(done) = outcome.whole() else { return Ok("[{}, []]".to_owned()) };
    let sides = focus.sides(&done.review);
    let (about, moves) = csv::cells(outcome.index, &done.game, &done.review, sides, |text| Cow::Borrowed(text));
    Ok(serde_json::to_string(&(about, Vec::from_iter(moves)))?)
}

/// A line of `eval`'s JSONL for each FEN or EPD.
#[pyfunction]
fn positions(positions: Vec<String>, options: Vec<OsString>) -> PyResult<Work> {
    let lines = Box::new((1..).zip(positions).map(Ok));
    let (reviewer, rows) = parse::<Eval>(options)?.start(lines).map_err(raised)?;
    Ok(Work::new(reviewer, rows, |(_, row)| Item { json: row.jsonl(), warnings: Vec::new() }, None))
}

fn parse<T: Args + FromArgMatches>(options: Vec<OsString>) -> PyResult<T> {
    let matches = T::augment_args(Command::new("kibitzer").no_binary_name(true)).try_get_matches_from(options);
    matches.and_then(|matches| T::from_arg_matches(&matches)).map_err(refused)
}

impl Games<'_> {
    fn source(self) -> PyResult<Source> {
        let source = match self {
            Games::Memory(name, bytes) => Source::Memory { name, bytes: bytes.as_bytes().into() },
            Games::Word(word) => {
                Source::parse(word.as_ref()).map_err(|why| PyValueError::new_err(format!("{word:?}: {why}")))?
            }
            Games::Path(path) => Source::file(path),
        };
        source.missing().map_or(Ok(()), |path| Err(errors::not_found(path)))?;
        // It is opened later, when the current folder may be another.
        Ok(if let Source::Path(path) = source { Source::file(std::path::absolute(path)?) } else { source })
    }
}
