//! The pages. Each is one frame, which its script fills; the advice is the front page of a report within that frame.

use askama::Template;
use axum::extract::{Path, Query};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};

use super::app::{App, Shared};
use super::cards::Whose;
use super::download::STUDY;
use super::error::{Refusal, Result};
use super::upload::{GAMES_LIMIT, LIBRARY_LIMIT};
use crate::batch::{Outcome, Reviewed};
use crate::input::{Provenance, Squad};
use crate::library::Book;
use crate::output::Focus;
use crate::pgn::{Origin, Pieces};
use crate::report::{self, Batch, Entry, Layout, NOTICE};

/// Advice is drawn from so many of a player's latest games. Older ones say little of today's habits.
const ADVISED: usize = 500;

#[derive(Template)]
#[template(path = "frame.html")]
struct Frame {
    page: &'static str,
    pieces: Pieces,
    /// The report's part, which ends the page.
    report: Option<String>,
}

pub async fn front(app: Shared) -> Response {
    page(&app, "library")
}

/// The names are those of a report's folder, so that its links lead to the live board.
pub async fn file(app: Shared, Path(name): Path<String>) -> Result<Response> {
    let own =
        [("serve.js", include_str!("assets/bundle/serve.js")), ("serve.css", include_str!("assets/bundle/serve.css"))];
    let mut files = own.map(|(name, text)| (name, text.to_owned())).into_iter().chain(report::shared_files());
    if let Some((_, text)) = files.find(|(known, _)| *known == name) {
        let kind = if name.ends_with(".js") { "text/javascript; charset=utf-8" } else { "text/css; charset=utf-8" };
        return Ok(([(header::CONTENT_TYPE, kind)], text).into_response());
    }
    match &*name {
        "train.html" => Ok(page(&app, "train")),
        "index.html" => Ok(page(&app, "library")),
        _ if report::is_file_name(&name) => Ok(page(&app, "game")),
        _ => Err(Refusal::new(StatusCode::NOT_FOUND, "there is no such page")),
    }
}

pub async fn advice(app: Shared, whose: Query<Whose>) -> Result<Html<String>> {
    let report = app.on_disk(move |app| overview(app, &whose)).await?;
    Ok(Html(Frame { page: "advice", pieces: app.pieces, report }.to_string()))
}

fn page(app: &App, page: &'static str) -> Response {
    Html(Frame { page, pieces: app.pieces, report: None }.to_string()).into_response()
}

/// `None` with too few games for a summary.
fn overview(app: &App, whose: &Whose) -> Result<Option<String>> {
    let played = app.library.played(&whose.keys())?;
    if played.len() < 2 {
        return Ok(None);
    }
    let focus = Focus { squad: Squad::new(std::slice::from_ref(&whose.player)), side: None };
    let (mut batch, mut page) = (Batch::new(focus.squad.clone(), app.lapses.repertoire.clone(), None), String::new());
    for id in played[played.len().saturating_sub(ADVISED)..].iter().map(|played| played.game) {
        let Some(Book { game, review: Some(review), .. }) = app.library.book(id)? else { continue };
        let index = id.unsigned_abs();
        let (provenance, origin) = (Provenance { index, run: None }, Origin { file: "".into(), line: 1, game: index });
        let reviewed = Some(Box::new(Reviewed { game, review }));
        let outcome = Outcome { index, provenance, origin, raw: None, reviewed, rejection: None };
        let entry = Entry::listed(&outcome, &focus);
        page += &Layout::Index.entry(&entry);
        batch.add(&outcome, entry.stats);
    }
    Ok(Some(page + &Layout::Index.end(Some(batch))))
}

#[test]
fn page_types_are_current() {
    use ts_rs::TypeVisitor;

    use super::{board, cards, games, import, solve};
    let mut types = crate::typescript::Declarations::importing("kibitzer::report", "#report/types.d.ts");
    types.visit::<games::Status>();
    types.visit::<games::Shelf>();
    types.visit::<games::Players>();
    types.visit::<games::Opened>();
    types.visit::<import::Imported>();
    types.visit::<board::Deepening>();
    types.visit::<board::Reply>();
    types.visit::<board::Threat>();
    types.visit::<cards::Standing>();
    types.visit::<cards::Deal>();
    types.visit::<solve::Judgement>();
    types.visit::<solve::HintStep>();
    types.visit::<solve::Hint>();
    types.assert_current("server");
}
