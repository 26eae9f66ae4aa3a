//! Tests on recordings of the real Stockfish, which need no engine.
//!
//! After a change to what is searched, `KIBITZER_RECORD=1 cargo test --lib analysis::tests` records anew and rewrites the
//! expected reviews. After a change to judging alone, `KIBITZER_RECORD=reviews` rewrites only those.

mod golden;
mod scheduler;
mod withheld;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::{Analyst, Settings};
use crate::engine::Pool;
use crate::pgn::{Game, Games};
use crate::search::Recording;

fn golden(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/golden").join(name)
}

fn read(name: &str) -> String {
    String::from_utf8(zstd::decode_all(&fs::read(golden(name)).unwrap()[..]).unwrap()).unwrap()
}

fn write(name: &str, text: &str) {
    fs::write(golden(name), zstd::encode_all(text.as_bytes(), 19).unwrap()).unwrap();
}

fn games() -> Vec<Game> {
    Games::new(fs::File::open(golden("games.pgn")).unwrap(), "").map(|raw| raw.unwrap().parse().unwrap()).collect()
}

/// Does the work on the recording of that name.
fn recorded<T>(name: &str, work: impl AsyncFnOnce(&dyn Fn(&Settings) -> Analyst) -> T) -> T {
    let (file, is_new) = (format!("{name}.recording.zst"), std::env::var("KIBITZER_RECORD").is_ok_and(|it| it == "1"));
    // Tests share recordings, so each is made once, by whichever comes first.
    static MADE: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut made = is_new.then(|| MADE.lock().unwrap());
    let is_new = made.as_mut().filter(|made| !made.contains(&file)).map(|made| made.push(file.clone())).is_some();
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let recording = Arc::new(match is_new {
            true => Recording::of(Box::new(Pool::new(Settings::default().engine_setup(16)))).await.unwrap(),
            false => serde_json::from_str(&read(&file)).unwrap(),
        });
        let result = work(&|settings| Analyst::with_searcher(settings, recording.clone())).await;
        if is_new {
            write(&file, &serde_json::to_string(&*recording).unwrap());
        }
        result
    })
}
