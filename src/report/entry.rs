//! What a report holds of one game.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::game::Game;
use super::listing::Listing;
use crate::analysis::Survey;
use crate::batch::Outcome;
use crate::output::Focus;

pub struct Entry {
    pub(super) listing: Listing,
    /// All that its view needs, unless it could not be reviewed.
    pub(super) packed: Option<String>,
}

impl Entry {
    pub fn new(outcome: &Outcome, focus: &Focus, surveys: &[Survey]) -> Entry {
        let game = outcome.reviewed.as_ref().map(|it| Game::new(it, focus.sides_or_both(&it.review), surveys));
        Entry { listing: Listing::new(outcome, &focus.squad), packed: game.as_ref().map(pack) }
    }
}

/// JSON, gzipped and in Base64: a fraction of the size, and nothing in it that could end its element.
fn pack(game: &Game) -> String {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    let bytes = serde_json::to_vec(game)
        .map_err(Into::into)
        .and_then(|json| gzip.write_all(&json))
        .and_then(|()| gzip.finish());
    BASE64_STANDARD.encode(bytes.expect("memory can be written"))
}
