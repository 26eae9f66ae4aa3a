//! A page, in the pieces in which it is streamed: its start, an entry for each game, and its end.

use std::io::Write;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::Entry;
use super::assets::{NOTICE, SCRIPT, STYLE};
use super::overview::Overview;
use crate::stats::Summary;

/// The kinds of page.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// One file that holds everything.
    Whole,
    /// The list of games in a folder.
    Index,
    /// One game in a folder.
    Game,
}

#[derive(Template)]
#[template(path = "start.html")]
struct Start {
    layout: Layout,
}

#[derive(Template)]
#[template(path = "entry.html")]
struct Middle<'a> {
    listing: String,
    index: u64,
    packed: &'a str,
}

#[derive(Template)]
#[template(path = "end.html")]
struct End<'a> {
    overview: Option<Overview<'a>>,
    layout: Layout,
}

impl Layout {
    pub fn start(self) -> String {
        Start { layout: self }.to_string()
    }

    /// A game's line in the list, and the game itself unless it has a page of its own.
    pub fn entry(self, Entry { listing, packed }: &Entry) -> String {
        let packed = packed.as_deref().filter(|_| self != Layout::Index).unwrap_or_default();
        Middle { listing: json(listing), index: listing.index, packed }.to_string()
    }

    pub fn end(self, summary: Option<&Summary>) -> String {
        let overview = summary.filter(|summary| summary.games > 1).map(|summary| Overview { summary, layout: self });
        End { overview, layout: self }.to_string()
    }

    /// The address of a move, as `route.js` reads it.
    pub(super) fn link(self, index: u64, ply: u32) -> String {
        match self {
            Layout::Whole => format!("#game={index}&ply={ply}"),
            Layout::Index | Layout::Game => format!("{}#ply={ply}", file_name(index)),
        }
    }

    fn name(self) -> &'static str {
        ["whole", "index", "game"][self as usize]
    }

    /// Allows our own script and style sheet and the pieces' images, and nothing else.
    fn policy(self) -> String {
        let source = |text: &str| match self {
            Layout::Whole => format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text))),
            // Not every browser counts a file's neighbours as 'self'.
            Layout::Index | Layout::Game => "'self' file:".to_owned(),
        };
        let (script, style) = (source(SCRIPT), source(STYLE));
        format!(
            "default-src 'none'; script-src {script}; style-src {style}; img-src data:; base-uri 'none'; \
             form-action 'none'"
        )
    }
}

/// The name of a game's page in a folder. `route.js` links to it.
pub fn file_name(index: u64) -> String {
    format!("game-{index}.html")
}

/// Whether a folder report may have a file of that name.
pub fn is_file_name(name: &str) -> bool {
    let number = name.strip_prefix("game-").and_then(|rest| rest.strip_suffix(".html")?.parse().ok());
    ["index.html", "report.js", "report.css"].contains(&name) || number.is_some_and(|number| file_name(number) == name)
}

/// Whether a file that starts like this is part of a report, of this release or an earlier one.
pub fn is_ours(start: &str) -> bool {
    start.starts_with("/*\nThe board is Chessground")
        || start.contains("<title>Game review</title>") && start.contains("<span class=\"brand\">kibitzer</span>")
}

/// JSON, gzipped and in Base64: a fraction of the size, and nothing in it that could end its element.
pub fn pack(value: &impl Serialize) -> String {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    let bytes = gzip.write_all(json(value).as_bytes()).and_then(|()| gzip.finish());
    BASE64_STANDARD.encode(bytes.expect("memory can be written"))
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a view has only text keys")
}
