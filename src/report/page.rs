//! A page, in the pieces in which it is streamed: its start, an entry for each game, and its end.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::assets::{NOTICE, SCRIPT, STYLE};
use super::layout::{Layout, file_name, json, pack};
use super::overview::Overview;
use super::{Batch, Entry};
use crate::pgn::Pieces;

#[derive(Template)]
#[template(path = "start.html")]
struct Start {
    layout: Layout,
    pieces: Pieces,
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
struct End {
    overview: Option<Overview>,
    layout: Layout,
}

impl Layout {
    pub fn start(self, pieces: Pieces) -> String {
        Start { layout: self, pieces }.to_string()
    }

    /// A game's line in the list, and the game itself unless it has a page of its own.
    pub fn entry(self, Entry { listing, packed, .. }: &Entry) -> String {
        let packed = packed.as_deref().filter(|_| self != Layout::Index).unwrap_or_default();
        Middle { listing: json(listing), index: listing.index, packed }.to_string()
    }

    /// A game's own page in a folder, with its name.
    pub fn own_page(entry: &Entry, pieces: Pieces) -> Option<(String, String)> {
        let page = || Layout::Game.start(pieces) + &Layout::Game.entry(entry) + &Layout::Game.end(None);
        entry.packed.as_ref().map(|_| (file_name(entry.listing.index), page()))
    }

    pub fn end(self, batch: Option<Batch>) -> String {
        End { overview: batch.and_then(Batch::overview), layout: self }.to_string()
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

/// Whether a file that starts like this is part of a report, of this release or an earlier one.
pub fn is_ours(start: &str) -> bool {
    start.starts_with("/*\nThe board is Chessground")
        || start.contains("<title>Game review</title>") && start.contains("<span class=\"brand\">kibitzer</span>")
}
