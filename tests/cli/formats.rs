//! What users have kept from earlier releases must open. The samples in fixtures/formats are never regenerated.

use serde_json::Value;

use crate::support::{Desk, fixture};

/// Every field of `old` is in `new` unchanged. `new` may have more.
fn assert_kept(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old.iter().for_each(|(name, old)| {
            let path = format!("{path}.{name}");
            assert_kept(old, new.get(name).unwrap_or_else(|| panic!("{path} is gone")), &path);
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter()
                .zip(new)
                .enumerate()
                .for_each(|(at, (old, new))| assert_kept(old, new, &format!("{path}[{at}]")));
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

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
    let old: Value = desk.read("old.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    assert_eq!(again.status, 1);
    assert_kept(&old, &again.records().into(), "");
    assert!(desk.run("stats old.jsonl --engine nowhere").stdout.contains("White"));
}

#[test]
fn jsonl_without_classes_shows_no_counts_of_them() {
    let desk = Desk::new();
    desk.write("old.jsonl", fixture("formats/reviews-1.jsonl"));
    for command in ["review", "annotate"] {
        let text = desk.run(&format!("{command} old.jsonl --engine nowhere")).stdout;
        assert!(text.contains("ACPL") && !text.contains("book"), "{text}");
    }
}

#[test]
fn a_later_format_is_refused_by_name() {
    let desk = Desk::new();
    desk.write("new.jsonl", fixture("formats/reviews-1.jsonl").replace("{\"format\":1,", "{\"format\":2,"));
    let output = desk.run("stats new.jsonl");
    assert!(output.status == 2 && output.stderr.contains("has format 2"), "{}", output.stderr);
}
