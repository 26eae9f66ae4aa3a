//! The kinds of page, and their names and addresses.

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

impl Layout {
    /// The address of a move, as `route.js` reads it.
    pub(super) fn link(self, index: u64, ply: u32) -> String {
        match self {
            Layout::Whole => format!("#game={index}&ply={ply}"),
            Layout::Index | Layout::Game => format!("{}#ply={ply}", file_name(index)),
        }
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

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a view has only text keys")
}
