//! `--variations`.

use serde_json::{Value, json};

use crate::support::{Desk, column, finish};

/// 2. Ba6 drops a bishop, and 3... Nf6 allows mate, one level further down.
const TREE: &str =
    "1. e4 e5 2. Nf3 ( {Words alone.} ) (2. Ba6 {Mine.} Nxa6) (2. Qh5 Nc6 3. Bc4 g6 (3... Nf6 4. Qxf7#)) Nc6 *\n\n";

fn line(played: &Value, nth: usize) -> Value {
    json!({"moves": played["variations"][nth]})
}

#[test]
fn json_holds_the_alternatives_to_each_move_and_the_main_line_stays() {
    let desk = Desk::with(TREE);
    let mut review = desk.json("review games.pgn --depth 6 --variations")[0].take();
    let [bishop, queen] = [0, 1].map(|nth| line(&review["moves"][2], nth));
    assert_eq!([column(&bishop, "ply"), column(&bishop, "label")], ["3 4", "blunder -"]);
    let mate = line(&queen["moves"][3], 0);
    assert_eq!([column(&mate, "san"), column(&mate, "label")], ["Nf6 Qxf7#", "blunder -"]);
    assert_eq!(mate["moves"][0]["refutation"], json!(["Qxf7#"]));
    assert_eq!([&review["method"]["variations"], &review["run"]["options"]["variations"]], [true, true]);
    review["moves"][2].as_object_mut().unwrap().remove("variations");
    let plain = &desk.json("review games.pgn --depth 6")[0];
    assert_eq!((&review["moves"], &review["white"]), (&plain["moves"], &plain["white"]));
}

#[test]
fn text_lists_labelled_moves_under_their_line() {
    let text = Desk::with(TREE).ok("review games.pgn --depth 6 --variations");
    for part in [
        "\n  Instead of 2. Nf3: 2. Ba6 Nxa6\n  2. Ba6?? ",
        "\n  Instead of 2. Nf3: 2. Qh5 Nc6 3. Bc4 g6\n",
        "\n    Instead of 3... g6: 3... Nf6 4. Qxf7#\n    3... Nf6?? ",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert!(!text.contains("\n  2... Nxa6") && text.lines().all(|line| line.chars().count() <= 80), "{text}");
}

#[test]
fn annotating_reaches_a_fixed_point_and_does_not_judge_our_own_lines() {
    let desk = Desk::with(TREE);
    let ours = desk.ok("annotate games.pgn --depth 6 --variations");
    let flat = ours.replace('\n', " ");
    assert!(flat.contains("( 2. Ba6 $4 { Mine. } { Blunder") && flat.contains("( 3... Nf6 $4 { Blunder"), "{flat}");
    assert_eq!(flat.matches("[%eval").count(), 4);
    desk.write("ours.pgn", &ours);
    for options in ["--variations", "--variations --evals reuse", "--evals reuse"] {
        assert_eq!(desk.ok(&format!("annotate ours.pgn --depth 6 {options}")), ours, "{options}");
    }
    assert_eq!(desk.ok("annotate ours.pgn --depth 6"), desk.ok("annotate games.pgn --depth 6"));
    let moves = |file: &str| desk.json(&format!("review {file} --depth 6 --variations"))[0]["moves"].take();
    assert_eq!(moves("ours.pgn"), moves("games.pgn"));
}

#[test]
fn the_parents_search_is_not_repeated_and_a_variation_is_stored() {
    let desk = Desk::with("1. e4 e5 (1... c5 2. Nf3) *");
    for (options, searches) in [("", 3), ("--variations", 5), ("--variations", 5)] {
        assert_eq!(finish(&mut desk.scripted(&format!("review games.pgn --rules plain {options}"), &[])).status, 0);
        assert_eq!(desk.searches(), searches);
    }
}

#[test]
fn a_variations_own_evaluations_are_reused() {
    let desk = Desk::with("1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} (1... f5 {[%eval 6.0]}) (1... a6) *");
    let review = &desk.json("review games.pgn --variations --evals reuse --engine nowhere")[0];
    assert_eq!([0, 1].map(|nth| column(&line(&review["moves"][1], nth), "label")), ["blunder", "-"]);
    assert!(review["left_out"][0].as_str().unwrap().starts_with("moves of its variations are left unjudged"));
    let review = &desk.json("review games.pgn --variations --evals reuse --depth 2")[0];
    let [given, searched] = [0, 1].map(|nth| line(&review["moves"][1], nth)["moves"][0]["score"].take());
    assert!(given == json!({"cp": 600}) && searched.is_object() && review["engine"].is_string(), "{review}");
}

#[test]
fn unchecked_variations_are_mentioned_once() {
    let desk = Desk::with(&TREE.repeat(2));
    let mentions = |line: &str| desk.run(&format!("{line} --depth 2")).stderr.matches("--variations").count();
    desk.write("bare.pgn", "1. e4 e5 2. Ba6 *");
    desk.write("ours.pgn", desk.ok("annotate bare.pgn --depth 2"));
    assert!(desk.read("ours.pgn").contains("( 2. "));
    let lines = [
        "review games.pgn",
        "annotate games.pgn",
        "review games.pgn --variations",
        "stats games.pgn",
        "review ours.pgn",
    ];
    assert_eq!(lines.map(mentions), [1, 1, 0, 0, 0]);
}

#[test]
fn records_keep_their_variations_and_what_has_none_is_refused() {
    let desk = Desk::with(TREE);
    desk.ok("review games.pgn --depth 6 -o without.jsonl");
    desk.ok("review games.pgn --depth 6 --variations -o with.jsonl");
    assert_eq!(desk.ok("review with.jsonl --variations --format jsonl"), desk.read("with.jsonl"));
    assert!(desk.ok("annotate with.jsonl --variations").replace('\n', " ").contains("( 3... Nf6 $4 { Blunder"));
    for line in ["review without.jsonl", "annotate without.jsonl", "review games.pgn -o moves.csv"] {
        let output = desk.run(&format!("{line} --variations"));
        assert!(output.status == 2 && output.stderr.contains("--variations"), "{line}: {}", output.stderr);
    }
}

#[test]
fn the_deepest_nesting_is_judged_and_can_be_read_again() {
    let desk = Desk::with(&format!("1. e4 e5 2. Nf3 {}{} *", "(2. Ba6 ".repeat(200), ")".repeat(200)));
    let text = desk.ok("review games.pgn --depth 2 --variations");
    assert!(text.matches("2. Ba6?").count() == 200 && text.lines().all(|line| line.chars().count() <= 80), "{text}");
    desk.write("ours.pgn", desk.ok("annotate games.pgn --depth 2 --variations"));
    assert_eq!(desk.ok("annotate ours.pgn --depth 2 --variations"), desk.read("ours.pgn"));
}
