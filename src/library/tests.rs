use std::fs;

use super::*;
use crate::pgn::{self, Games};

const SAMPLE: &[u8] = include_bytes!("../../fixtures/formats/library-1.sqlite");

fn books(pgn: &str) -> Vec<Book> {
    let book =
        |raw: pgn::RawGame| Book { pgn: raw.text().unwrap().to_owned(), game: raw.parse().unwrap(), review: None };
    Games::new(pgn.as_bytes(), "").flatten().map(book).collect()
}

fn sample() -> (tempfile::TempDir, Library) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("library.sqlite"), SAMPLE).unwrap();
    let library = Library::open(folder.path()).unwrap();
    (folder, library)
}

fn empty() -> (tempfile::TempDir, Library) {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(&folder.path().join("new")).unwrap();
    (folder, library)
}

/// The sample holds the Opera game with two tried moves, a bare position with one, and two answers of Black's.
fn assert_whole(library: &Library) {
    let ids = library.find(&Query::default()).unwrap();
    let rows = library.rows(&ids).unwrap();
    assert_eq!(rows.iter().map(|row| (row.moves, row.is_reviewed)).collect::<Vec<_>>(), [(0, true), (17, true)]);
    let Book { pgn, game, review } = library.book(ids[1]).unwrap().unwrap();
    assert_eq!(pgn.trim(), include_str!("../../fixtures/opera.pgn").trim());
    assert_eq!(review.unwrap().at(19).unwrap().to_string(), "10. Nxb5!!");
    let tries = library.tries(ids[1], &game.start).unwrap();
    let verdicts: Vec<_> =
        tries.iter().map(|(moves, verdict)| (moves.len(), verdict.as_ref().map(|it| it.to_string()))).collect();
    assert_eq!(verdicts, [(3, Some("2. Ba6??".to_owned())), (4, None)]);
    assert_eq!(library.tries(ids[0], &library.book(ids[0]).unwrap().unwrap().game.start).unwrap().len(), 1);
    let black = ["duke karl / count isouard".to_owned()];
    let (answers, errors) = (library.answers(&black).unwrap(), library.errors(&black).unwrap());
    assert_eq!(answers.iter().map(|answer| answer.grade).collect::<Vec<_>>(), [Grade::Again, Grade::Good]);
    assert!(
        answers.iter().all(|answer| errors.iter().any(|error| error.is_clear && error.position == answer.position))
    );
}

#[test]
fn a_library_of_format_1_opens_whole_and_knows_its_games() {
    let (_folder, library) = sample();
    assert_whole(&library);
    assert!(!library.add(&books(include_str!("../../fixtures/opera.pgn")), 0).unwrap()[0].is_new);
}

#[test]
fn an_export_merges_whole_and_only_once() {
    let ((folder, old), (_other, new)) = (sample(), empty());
    let path = folder.path().join("export");
    old.export(&path).unwrap();
    let export = Library::open_export(&path, "export").unwrap();
    let counts = |merged: transfer::Merged| [merged.games, merged.known_games, merged.answers];
    assert_eq!([(); 2].map(|()| counts(new.merge(&export).unwrap())), [[2, 0, 2], [0, 2, 0]]);
    assert_whole(&new);
}

#[test]
fn answers_outlive_their_games_and_an_id_is_never_used_again() {
    let (_folder, library) = sample();
    let (ids, black) = (library.find(&Query::default()).unwrap(), ["duke karl / count isouard".to_owned()]);
    assert_eq!(library.remove(&ids).unwrap(), 2);
    assert_eq!((library.errors(&black).unwrap().len(), library.answers(&black).unwrap().len()), (0, 2));
    assert!(library.tries(ids[1], &Default::default()).unwrap().is_empty());
    assert_eq!(library.add(&books("1. e4 *"), 0).unwrap()[0].id, 3);
}

#[test]
fn a_game_is_the_same_whatever_is_written_about_it() {
    let (_folder, library) = empty();
    let game = |tags: &str, moves: &str| format!("[White \"Ann\"]\n{tags}\n\n{moves} *\n\n");
    let games = [
        game("", "1. e4 e5"),
        game("[Annotator \"Ann\"]", "1. e4! {best} (1. d4) e5").replace("Ann", "ANN"),
        game("", "1. e4 e6"),
        game("[Round \"2\"]", "1. e4 e5"),
        game("[Date \"2024.01.02\"]", "1. e4 e5"),
    ];
    let added = library.add(&books(&games.concat()), 0).unwrap();
    assert_eq!(added.iter().map(|game| game.id).collect::<Vec<_>>(), [1, 1, 2, 3, 4]);
}

#[test]
fn a_search_ignores_accents_and_takes_no_sign_for_a_pattern() {
    let (_folder, library) = empty();
    let games = "[White \"Réti\"]\n[Date \"2020.10.01\"]\n[Result \"1/2-1/2\"]\n\n1. Nf3 1/2-1/2\n\n\
        [White \"O'Kelly 100%\"]\n[Date \"2020.11.02\"]\n[Result \"0-1\"]\n\n1. c4 0-1\n\n";
    library.add(&books(games), 0).unwrap();
    for (words, found) in [
        ("", &[2, 1][..]),
        ("RETI 2020-10", &[1]),
        ("réti kelly", &[]),
        ("0-1", &[2]),
        ("½-½", &[1]),
        ("%", &[2]),
        ("_", &[]),
        ("o'k", &[2]),
    ] {
        assert_eq!(library.find(&words.into()).unwrap(), found, "{words}");
    }
}

#[test]
fn removing_a_move_takes_what_follows_it_and_nothing_else() {
    let (_folder, library) = empty();
    library.add(&books("1. e4 *"), 0).unwrap();
    let line = |moves| pgn::read_moves(&Default::default(), moves).unwrap().into_iter().map(Some).collect::<Vec<_>>();
    for moves in ["d4", "d4 d5", "d4 d5 c4", "d4 f5", "d4"] {
        library.keep_try(1, &line(moves)).unwrap();
    }
    library.remove_tries(1, &line("d4 d5")).unwrap();
    let left = library.tries(1, &Default::default()).unwrap().into_iter().map(|(moves, _)| moves);
    assert_eq!(left.collect::<Vec<_>>(), [line("d4"), line("d4 f5")]);
}

#[test]
fn a_file_that_is_not_in_order_is_named_and_left_alone() {
    let changed = |at: usize, bytes: &[u8]| [&SAMPLE[..at], bytes, &SAMPLE[at + bytes.len()..]].concat();
    for (bytes, why) in [
        (changed(60, &2u32.to_be_bytes()), "has format 2, from a newer kibitzer"),
        (changed(68, b"else"), "is not a library of kibitzer's"),
        (changed(SAMPLE.len() - 4096, &[0xff; 4096]), "is damaged"),
        (SAMPLE[..SAMPLE.len() / 2].to_vec(), "is damaged"),
        (b"1. e4 e5 *\n".repeat(50), "is damaged, or no library"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("library.sqlite");
        fs::write(&path, &bytes).unwrap();
        let error = Library::open(folder.path()).err().unwrap().to_string();
        assert!(error.starts_with(&format!("{} {why}", path.display())), "{error}");
        assert!(fs::read(&path).unwrap() == bytes && fs::read_dir(folder.path()).unwrap().count() == 1, "{why}");
    }
}

#[test]
fn a_file_that_a_newer_release_has_taken_over_is_not_written_to() {
    let (folder, library) = sample();
    let other = rusqlite::Connection::open(folder.path().join("library.sqlite")).unwrap();
    other.pragma_update(None, "user_version", 2).unwrap();
    assert!(library.remove(&[1]).unwrap_err().to_string().contains("has format 2"));
    assert!(library.book(1).unwrap().is_some());
}
