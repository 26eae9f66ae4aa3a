//! The kinds of page, their names, and the forms in which data travels in them.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// One file that holds everything.
    Whole,
    /// The list of games in a folder.
    Index,
    /// One game in a folder.
    Game,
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

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a view has only text keys")
}

/// JSON, gzipped and in Base64: a fraction of the size, and nothing in it that could end its element.
pub fn pack(value: &impl Serialize) -> String {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    let bytes = gzip.write_all(json(value).as_bytes()).and_then(|()| gzip.finish());
    BASE64_STANDARD.encode(bytes.expect("memory can be written"))
}
