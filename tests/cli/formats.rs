//! What users have kept from earlier releases must open. The samples in fixtures/formats are never regenerated.

use crate::support::{Desk, fixture};

#[test]
fn marks_of_format_1_are_known_as_ours() {
    let line = "annotate games.pgn --depth 4";
    // That release had replaced the author's evaluation.
    let original = Desk::with(&fixture("notes.pgn").replace("[%eval 9.9] ", "")).ok(line);
    assert_eq!(Desk::with(&fixture("formats/annotated-1.pgn")).ok(line), original);
}

#[test]
fn marks_of_format_2_are_known_as_ours() {
    let line = "annotate games.pgn --depth 4";
    assert_eq!(Desk::with(&fixture("formats/annotated-2.pgn")).ok(line), Desk::with(&fixture("notes.pgn")).ok(line));
}

#[test]
fn jsonl_of_format_1_is_read_back_whole() {
    let desk = Desk::new();
    desk.write("old.jsonl", fixture("formats/reviews-1.jsonl"));
    let again = desk.run("review old.jsonl --engine nowhere --format jsonl");
    assert_eq!((again.status, again.stdout), (1, desk.read("old.jsonl")));
    assert!(desk.run("stats old.jsonl --engine nowhere").stdout.contains("White"));
}

#[test]
fn a_later_format_is_refused_by_name() {
    let desk = Desk::new();
    desk.write("new.jsonl", fixture("formats/reviews-1.jsonl").replace("{\"format\":1,", "{\"format\":2,"));
    let output = desk.run("stats new.jsonl");
    assert!(output.status == 2 && output.stderr.contains("has format 2"), "{}", output.stderr);
}
