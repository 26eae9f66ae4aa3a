//! Real files, which are too large and too foreign to ship. `KIBITZER_CORPUS` names their folder.

use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

use super::{assert_round_trip, split, summary};
use crate::pgn::{Game, RawGame};

pub fn corpus() -> PathBuf {
    env::var_os("KIBITZER_CORPUS").expect("KIBITZER_CORPUS names the corpus").into()
}

/// The first column and the rest of each row under the heading.
fn table(path: &Path) -> Vec<(String, String)> {
    let text = fs::read_to_string(path).unwrap();
    let rows = text.lines().skip(1).map(|row| row.split_once('\t').unwrap());
    rows.map(|(file, rest)| (file.to_owned(), rest.to_owned())).collect()
}

#[test]
#[ignore = "needs KIBITZER_CORPUS"]
fn corpus_typed_files_read_as_expected() {
    let folder = corpus().join("typed");
    for (file, expected) in table(&folder.join("expected.tsv")) {
        let read = summary(fs::read(folder.join(&file)).unwrap());
        assert_eq!(if read.is_empty() { "ERROR" } else { &read }, expected, "{file}");
    }
}

#[test]
#[ignore = "needs KIBITZER_CORPUS"]
fn corpus_files_with_faults_read_as_expected() {
    let folder = corpus().join("faults");
    for (file, row) in table(&folder.join("expected.tsv")).into_iter().filter(|(file, _)| file.ends_with(".pgn")) {
        let read = summary(fs::read(folder.join(&file)).unwrap());
        assert!(row.split('\t').next().unwrap().split(" or ").any(|allowed| allowed == read), "{file}: {read}");
    }
}

#[test]
#[ignore = "needs KIBITZER_CORPUS"]
fn corpus_real_files_have_all_their_games_and_survive_writing() {
    let corpus = corpus();
    for (file, expected) in table(&corpus.join("counts.tsv")) {
        let bytes = fs::read(corpus.join(&file)).unwrap();
        let games: Vec<Game> = split(&bytes).iter().map(|raw| raw.parse().unwrap()).collect();
        let plies: usize = games.iter().map(|game| game.main.moves.len()).sum();
        // The table's parser takes a stray byte at the end of a file for one more game.
        let stray = usize::from(bytes.ends_with(b"\n\xff"));
        assert_eq!(format!("{}\t{plies}", games.len() + stray), expected, "{file}");
        assert_round_trip(&games);
    }
}

#[test]
#[ignore = "needs KIBITZER_CORPUS"]
fn corpus_odd_files_survive_writing_or_name_their_fault() {
    let corpus = corpus();
    let mut illegal = 0;
    for folder in ["parsers", "typed"] {
        for file in WalkDir::new(corpus.join(folder)).into_iter().map(Result::unwrap) {
            if file.path().extension().is_none_or(|extension| extension != "pgn") {
                continue;
            }
            let (games, errors): (Vec<_>, Vec<_>) =
                split(fs::read(file.path()).unwrap()).iter().map(RawGame::parse).partition(Result::is_ok);
            assert_round_trip(&games.into_iter().flatten().collect::<Vec<_>>());
            for error in errors.into_iter().filter_map(Result::err).filter(|_| folder == "parsers") {
                illegal += usize::from(!error.error.message.ends_with("only chess and Chess960 are supported"));
            }
        }
    }
    assert_eq!(
        illegal, 1,
        "one of the parsers' games has an illegal move in its main line, and only variants fail besides"
    );
}
