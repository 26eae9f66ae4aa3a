//! Generated game trees must survive being written and read, and no text may upset the reader.

use pgn_reader::Nag;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use shakmaty::{Chess, Position};

use super::{assert_round_trip, only, split, summary};
use crate::pgn::{Game, Line, Node, Note, Tags, after, position};

const STARTS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6 0 30",
    "1r4kr/8/8/8/8/8/8/1R4KR b HBhb - 0 1",
    "6nk/6pp/8/Q1Q5/8/Q1Q2N1N/8/K7 b - - 7 99",
];

/// Pieces of text that mean something somewhere in PGN.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "{", "}", "(", ")", "[", "]", ";", "%", "\"", "\\", "\n", "\n\n", " ",
    " ", " ", "*", "1-0", "½", "1.", "2.", "...", "e4",
    "e5", "Nf3", "Sc6", "--", "$1", "!", "+", "=", "[Event \"x\"]",
    "[%eval 0.3]", "word", "é", "\u{a0}", "\u{feff}", "<br>",
];

/// A line whose moves are chosen only once its position is known.
#[derive(Clone, Debug)]
struct Sketch(Vec<Remark>, Vec<(Index, Vec<Remark>)>);

#[derive(Clone, Debug)]
enum Remark {
    Plain(Note),
    Variation(Sketch),
}

fn text(pieces: usize) -> impl Strategy<Value = String> {
    vec(select(FRAGMENTS), 0..pieces).prop_map(|pieces| pieces.concat())
}

fn one_line() -> impl Strategy<Value = String> {
    text(6).prop_map(|text| text.replace('\n', ""))
}

fn plain() -> BoxedStrategy<Remark> {
    // The only comments that can hold a closing brace end with their line.
    let comment = prop_oneof![one_line(), text(6).prop_map(|text| text.replace(['{', '}'], ""))];
    let comment = comment.prop_map(|text| Note::Comment(text.trim().to_owned()));
    prop_oneof![any::<u8>().prop_map(|nag| Note::Nag(Nag(nag))), comment].prop_map(Remark::Plain).boxed()
}

fn sketch(depth: usize) -> BoxedStrategy<Sketch> {
    let remark = match depth {
        0 => plain(),
        _ => prop_oneof![4 => plain(), 1 => sketch(depth - 1).prop_map(Remark::Variation)].boxed(),
    };
    let moves = vec((any::<Index>(), vec(remark, 0..3)), 0..3 + 4 * depth);
    (vec(plain(), 0..2), moves).prop_map(|(notes, moves)| Sketch(notes, moves)).boxed()
}

fn draw(Sketch(first, moves): Sketch, start: &Chess) -> Line {
    let notes = |remarks: Vec<Remark>, before: &Chess| {
        let note = |remark| match remark {
            Remark::Plain(note) => note,
            Remark::Variation(sketch) => Note::Variation(draw(sketch, before)),
        };
        remarks.into_iter().map(note).collect()
    };
    let mut position = start.clone();
    let moves = moves.into_iter().map_while(|(choice, remarks)| {
        let legal = position.legal_moves();
        let play = legal.get(choice.index(legal.len() + 1)).copied();
        let node = Node { play, notes: notes(remarks, &position) };
        position = after(&position, play)?;
        Some(node)
    });
    Line { notes: notes(first, start), moves: moves.collect() }
}

prop_compose! {
    pub fn game()(
        titles in vec(one_line(), 0..2),
        pairs in vec((select(&["Event", "White", "Note_1"]), one_line()), 0..4),
        result in select(&["1-0", "0-1", "1/2-1/2", "*"]),
        fen in select(&STARTS),
        sketch in sketch(2),
    ) -> Game {
        let mut tags = Tags::default();
        pairs.into_iter().for_each(|(name, value)| tags.push(name, value));
        let game = Game::from_moves(tags, position(fen).unwrap(), []);
        let preamble = titles.iter().map(|title| title.trim().to_owned()).collect();
        Game { preamble, main: draw(sketch, &game.start), result: result.parse().unwrap(), ..game }
    }
}

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn trees_survive(games in vec(game(), 1..3)) {
        assert_round_trip(&games);
    }
}

proptest! {
    #![proptest_config(config(2_000))]

    #[test]
    fn any_text_is_accounted_for(text in text(20)) {
        let text = format!("1. d4 {text}");
        let games = split(&text);
        prop_assert_eq!(games.iter().map(|raw| raw.text().unwrap()).collect::<String>(), text);
        assert_round_trip(&games.iter().filter_map(|raw| raw.parse().ok()).collect::<Vec<_>>());
    }
}

/// Inputs that generators and a mutation fuzzer have found wanting.
#[test]
fn past_failures() {
    // A line in a comment looked like a tag only once it was in UTF-8.
    for bytes in [&b"e4{1\n[\x80\"{}"[..], b"\xade4{1\n[n\xe2\x80\x8bt\"{}"] {
        assert_round_trip(&[only(bytes).unwrap()]);
    }
    // Games without tags passed for titles.
    assert_eq!(summary("1. -- *\n\n$244 1. h4 { =\n;x } *"), "-- | h4");
}
