mod files;
mod selecting;
mod sites;
#[path = "../../../tests/support/web_server.rs"]
mod web_server;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::{Content, Entries, Input, Selection, Source};

/// A game that its Event tag identifies, with any other tags.
fn game(event: &str, tags: &[(&str, &str)]) -> String {
    let tags: String = tags.iter().map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
    format!("[Event \"{event}\"]\n{tags}\n1. c4 c5 1-0\n\n")
}

fn write(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

/// Each entry as its index and Event, such as `1a 2b`, with `!` for an error; and the errors' messages.
fn drain(entries: Entries) -> (String, Vec<String>) {
    let mut errors = Vec::new();
    let words: Vec<String> = entries
        .map(|entry| match entry.map(|entry| (entry.index, entry.content)) {
            Ok((index, Content::Pgn(raw))) => format!("{index}{}", raw.tags().get("Event").unwrap()),
            Ok((index, Content::Record { .. })) => format!("{index}#"),
            Err(error) => {
                errors.push(error.to_string());
                "!".to_owned()
            }
        })
        .collect();
    (words.join(" "), errors)
}

fn read(paths: &[PathBuf], selection: Selection) -> (String, Vec<String>) {
    drain(Entries::open(input(paths.iter().cloned().map(Source::file).collect(), selection)))
}

fn input(sources: Vec<Source>, selection: Selection) -> Input {
    Input { sources, selection, ..Input::default() }
}
