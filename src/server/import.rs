//! Games into the library, from wherever they come.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use axum::Json;
use serde::{Deserialize, Serialize};

use super::app::{App, Shared};
use super::error::{Refusal, Result};
use crate::batch::{Reviewed, read_record};
use crate::input::{Content, Entries, Input, Selection, Source};
use crate::library::{Book, GameId};
use crate::pgn::{self, Game, Games, Tags};

const OPERA: &str = include_str!("../../fixtures/opera.pgn");
/// Games are put on the disk this often, so that the first can be reviewed while the rest still arrive.
const PAUSE: Duration = Duration::from_millis(200);
/// The problems that are told one by one.
const TOLD: usize = 10;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imported {
    pub added: usize,
    /// Games that the library had already.
    pub known: usize,
    /// Answers that were new, where a whole library came in.
    pub answers: usize,
    /// The first game, whether new or not.
    pub first: Option<GameId>,
    pub problems: Vec<String>,
    /// How many more problems there were.
    pub untold: usize,
}

#[derive(Deserialize)]
pub struct Account {
    /// Such as `lichess:NAME`, or a link to one of the two sites.
    source: String,
    last: std::num::NonZeroU16,
}

/// Those named on the command line.
pub fn named(app: &Arc<App>, input: Input) {
    if input.sources.is_empty() {
        return;
    }
    let (app, counted) = (app.clone(), Importing::begin(app));
    tokio::task::spawn_blocking(move || {
        let imported = add_all(&app, books(&app, input));
        let (problems, untold) =
            imported.map_or_else(|error| (vec![error.to_string()], 0), |it| (it.problems, it.untold));
        problems.into_iter().for_each(|problem| app.notify(problem));
        if untold > 0 {
            app.notify(format!("{untold} more games were left out"));
        }
        drop(counted);
    });
}

pub async fn site(app: Shared, Json(Account { source, last }): Json<Account>) -> Result<Json<Imported>> {
    let source = Source::site(&source).map_err(Refusal::bad)?;
    let selection = Selection { last: source.account().map(|_| last.get().into()), ..Selection::default() };
    let input = Input { sources: vec![source], selection, ..Input::default() };
    run(&app, move |app| add_all(app, books(app, input))).await
}

/// A game of no moves, for a board to start from. One on which nothing has been tried serves again.
pub async fn position(app: Shared, Json(fen): Json<String>) -> Result<Json<Imported>> {
    let start = pgn::position(&fen).map_err(Refusal::bad)?;
    run(&app, move |app| {
        let mut round = 0;
        loop {
            round += 1;
            let mut tags = Tags::default();
            tags.push("Event", "Analysis board");
            tags.push("Round", round.to_string());
            let game = Game::from_moves(tags, start.clone(), []);
            let imported = add_all(app, [Ok(Book { pgn: game.to_string(), game, review: None })])?;
            if app.library.tries(imported.first.expect("a game was given"), &start)?.is_empty() {
                return Ok(imported);
            }
        }
    })
    .await
}

pub async fn opera(app: Shared) -> Result<Json<Imported>> {
    let games = Games::new(OPERA.as_bytes(), "").flatten().map(|raw| book(Content::Pgn(raw)));
    run(&app, |app| add_all(app, games)).await
}

/// It goes on if the page is closed.
pub async fn run(
    app: &Arc<App>,
    import: impl FnOnce(&Arc<App>) -> Result<Imported> + Send + 'static,
) -> Result<Json<Imported>> {
    let counted = Importing::begin(app);
    app.on_disk(move |_| import(&counted.0)).await.map(Json)
}

/// Each game of the input, or what is wrong with it.
pub fn books(app: &Arc<App>, input: Input) -> impl Iterator<Item = Result<Book, String>> + use<> {
    let (mut entries, app) = (Entries::open(Input { options: serde_json::json!({}), ..input }), app.clone());
    entries.on_notice(move |notice| app.notify(notice.to_owned()));
    entries.map(|entry| book(entry.map_err(|error| error.to_string())?.content))
}

/// A game with a fault stays out whole, so that it can be mended and added again.
fn book(content: Content) -> Result<Book, String> {
    match content {
        Content::Pgn(raw) => {
            let game = raw.parse().map_err(|unreadable| unreadable.error.to_string())?;
            Ok(Book { pgn: raw.text().expect("it has been parsed").to_owned(), game, review: None })
        }
        Content::Record(record) => match read_record(&record.origin, &record.json) {
            (Some(Reviewed { game, review }), None) => Ok(Book { pgn: game.to_string(), game, review: Some(review) }),
            (_, error) => Err(error.expect("a record has a review or an error").to_string()),
        },
    }
}

pub fn add_all(app: &App, books: impl IntoIterator<Item = Result<Book, String>>) -> Result<Imported> {
    let (mut imported, mut batch, mut written) = (Imported::default(), Vec::new(), Instant::now());
    for book in books {
        match book {
            Ok(book) => batch.push(book),
            Err(problem) if imported.problems.len() < TOLD => imported.problems.push(problem),
            Err(_) => imported.untold += 1,
        }
        if written.elapsed() > PAUSE {
            imported.add(app, &std::mem::take(&mut batch))?;
            written = Instant::now();
        }
    }
    imported.add(app, &batch).map(|()| imported)
}

impl Imported {
    fn add(&mut self, app: &App, books: &[Book]) -> Result<()> {
        let games = app.library.add(books, app.clock.now())?;
        let known: Vec<GameId> = games.iter().filter(|game| !game.is_new).map(|game| game.id).collect();
        app.library.outdate(&known, &app.standard)?;
        for game in games {
            *(if game.is_new { &mut self.added } else { &mut self.known }) += 1;
            self.first.get_or_insert(game.id);
        }
        app.refill_queue()
    }
}

/// Counts as an import under way until it is dropped.
struct Importing(Arc<App>);

impl Importing {
    fn begin(app: &Arc<App>) -> Importing {
        app.imports.fetch_add(1, Ordering::SeqCst);
        Importing(app.clone())
    }
}

impl Drop for Importing {
    fn drop(&mut self) {
        self.0.imports.fetch_sub(1, Ordering::SeqCst);
    }
}
