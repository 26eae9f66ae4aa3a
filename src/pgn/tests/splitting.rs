//! Streams: where one game ends and the next begins.

use std::io::{self, Read};

use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::{split, summary};
use crate::pgn::{Decoded, Games, MAX_BYTES};

const FIRST: &str = "[Event \"One\"]\n[White \"Ann\"]\n\n1. c4 c5";
const SECOND: &str = "[Event \"Two\"]\n\n1. g3 0-1\n";

/// Gives one byte at a time, as a slow connection might.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("broken"))
    }
}

#[test]
fn any_separator_will_do() {
    let joints =
        [" 1-0\n\n", " 1-0", "\n", " ", " 1-0\n\u{feff}", " *\n\nA1 league\n-----\n", " 1-0 {won}\n\n% next\n  "];
    for (joint, end) in joints.into_iter().flat_map(|joint| ["\n", "\r\n", "\r"].map(|end| (joint, end))) {
        let text = format!("{FIRST}{joint}{SECOND}\nSaved by Ann\n\x1a").replace('\n', end);
        assert_eq!(summary(&text), "c4 c5 | g3", "{text:?}");
        let pieces: Vec<_> = split(&text).iter().map(|raw| raw.text().unwrap().to_owned()).collect();
        assert_eq!(pieces.concat(), text);
        let trickled = Games::new(Trickle(text.as_bytes()), "").map(|raw| raw.unwrap().text().unwrap().to_owned());
        assert_eq!(trickled.collect::<Vec<_>>(), pieces);
    }
}

#[test]
fn games_without_tags_or_moves() {
    assert_eq!(summary("1. c4 c5 1-0 1. g3 ½-½\nb3 *"), "c4 c5 | g3 | b3");
    assert_eq!(summary("1. c4 c5\n\n1. g3\n\n1... g6\n\n2. b3"), "c4 c5 | g3 g6 b3");
    assert_eq!(summary("1. c4 c5 1-0\n2. g3 *"), "c4 c5 | ERROR");
    assert_eq!(summary(format!("[Event \"None\"]\n\n{SECOND}")), "EMPTY | g3");
    assert_eq!(summary(FIRST.replace('\n', "\n\n")), "c4 c5");
    assert_eq!(summary(" \n\n"), "");
}

#[test]
fn damage_costs_one_game() {
    for damage in ["{never closed", "(1... e5", "Kb6", "\0\u{1}garbage"] {
        assert_eq!(summary(format!("{FIRST} {damage} 1-0\n\n{SECOND}{{fine}}")), "ERROR | g3", "{damage}");
    }
    assert_eq!(summary(format!("{FIRST} {{compare\n{SECOND}}} 2. b3 *\n{SECOND}")), "c4 c5 b3 | g3");
}

#[test]
fn titles_go_with_the_next_game_and_remarks_with_the_last() {
    let games = split(format!("{FIRST} 1-0\n{{on time}}\n\nRound 2\n{SECOND}"));
    let (first, second) = (games[0].parse().unwrap(), games[1].parse().unwrap());
    assert_eq!(first.main.moves[1].comments().collect::<Vec<_>>(), ["on time"]);
    assert_eq!(second.preamble, ["Round 2"]);
    assert_eq!((games[1].origin().line, games[1].origin().game), (7, 2));
}

fn whites(bytes: impl AsRef<[u8]>) -> Vec<String> {
    split(bytes).iter().map(|raw| raw.tags().get("White").unwrap().to_owned()).collect()
}

#[test]
fn a_file_has_one_encoding_however_little_a_game_shows_of_it() {
    let game = |name: &str| format!("[White \"{name}\"]\n\n1. c4 {{{name}}} c5 1-0\n\n");
    for (encoding, names) in [
        (WINDOWS_1252, ["Ann", "Loïc", "Jürgen Großmüller-Märtens"]),
        (WINDOWS_1251, ["Ann", "Ян", "Александр Петрович Иванов"]),
        // The second byte of マ is a closing brace.
        (SHIFT_JIS, ["Ann", "マ", "これは日本語の文章で、白は中央を支配してから攻撃を始めます。"]),
    ] {
        let text = names.map(game).concat();
        assert_eq!(whites(encoding.encode(&text).0), names);
        assert_eq!(summary(encoding.encode(&text).0), "c4 c5 | c4 c5 | c4 c5");
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        assert_eq!(whites(units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), names);
        assert_eq!(whites(units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), names);
    }
    let late = game("Ann").repeat(300_000) + &game("Jürgen Großmüller");
    let mut text = String::new();
    Decoded::new(&WINDOWS_1252.encode(&late).0[..], None).read_to_string(&mut text).unwrap();
    assert!(text == late);
}

#[test]
fn no_lone_sign_swallows_the_brace_after_it() {
    for byte in 0x80..=0xff {
        let bytes = [b"1. c4 {".as_slice(), &[byte], b"} c5 2. g3 {x} g6 *"].concat();
        assert_eq!(summary(bytes), "c4 c5 g3 g6", "{byte:x}");
    }
}

#[test]
fn a_bare_fen_is_the_start_of_the_moves_below_it() {
    let (first, second) = ("7k/8/8/8/8/8/8/R1K5 b - - 1 0", "FEN: 1k6/8/8/8/8/8/8/R1K5 w");
    for joint in ["\n", " *\n", " 1-0\n\nA title\n", "\n\n[Event \"?\"]\n"] {
        assert_eq!(summary(format!("{first}\n\n1... Kg7{joint}{second} 1. Ra2")), "Kg7 | Ra2", "{joint:?}");
    }
    for spelling in ["\"F\"", "Position: \"F\"", "{F}"] {
        assert_eq!(summary(spelling.replace('F', first) + "\nKg7"), "Kg7", "{spelling}");
    }
    assert_eq!(summary(format!("{first}\n{second}\n")), "EMPTY | EMPTY");
    assert_eq!(summary("7k/8/8/8/8/8/8/8 w\n1. e4"), "ERROR");
}

#[test]
fn an_oversized_game_is_passed_over() {
    for (filler, breaks) in [("x", 0), ("1234567\n", MAX_BYTES as u64 / 4)] {
        let comment = filler.repeat(2 * MAX_BYTES / filler.len());
        let games = split(format!("{FIRST} {{{comment}}} *\n{SECOND}"));
        assert!(games[0].text().is_none() && games[0].size() < 10_000);
        assert_eq!(games[0].tags().get("White"), Some("Ann"));
        assert_eq!(games[0].parse().unwrap_err().error.message, "it is larger than 4 MB");
        assert_eq!((games.len(), games[1].origin().line), (2, 5 + breaks));
        assert!(games[1].parse().is_ok());
    }
}

#[test]
fn a_failing_stream_gives_its_whole_games_and_then_the_error() {
    for text in [format!("{SECOND}{FIRST}"), SECOND.to_owned()] {
        let read: Vec<bool> = Games::new(text.as_bytes().chain(Broken), "").map(|game| game.is_ok()).collect();
        assert_eq!(read, [true, false]);
    }
}
