//! Labels under default settings with the real Stockfish, and Lichess's own figures.

use serde_json::{Value, json};

use crate::support::{Desk, corpus, fixture, game};

/// Checks the last move of each row of a table. Its columns are start, moves and labels, and perhaps the `reason`, words
/// that it `says` (all of those between semicolons, any of those between bars) and words that it `never` says.
fn check(table: &str) {
    let mut lines = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let (head, rows) = (lines.next().unwrap(), lines.collect::<Vec<_>>());
    let reviews = Desk::with(&rows.iter().map(|row| game(row[0], row[1])).collect::<String>()).json("review games.pgn");
    let wrong = rows.iter().enumerate().filter_map(|(index, row)| {
        let cell = |name| head.iter().position(|&it| it == name).map_or("", |at| row[at]);
        let last = reviews[index]["moves"].as_array().unwrap().last().unwrap();
        let says =
            |any: &str| any.split('|').any(|words| last["reason"]["text"].as_str().unwrap_or("").contains(words));
        let label = row[2].split(' ').any(|label| label == last["label"].as_str().unwrap_or("none"));
        let reason = cell("reason").is_empty() || last["reason"]["kind"] == cell("reason");
        let words = cell("says").split(';').all(says) && (cell("never").is_empty() || !says(cell("never")));
        (!label || !reason || !words).then(|| format!("{}: {last}\n", row[row.len() - 1]))
    });
    assert_eq!(wrong.collect::<String>(), "");
}

#[test]
fn our_own_verdicts_hold() {
    check(&fixture("verdicts.tsv"));
}

#[test]
#[ignore = "needs KIBITZER_CORPUS"]
fn corpus_verdicts_hold() {
    for table in ["truth/verdicts.tsv", "truth/reasons.tsv"] {
        check(&std::fs::read_to_string(corpus(table)).unwrap());
    }
}

#[test]
fn the_only_legal_move_is_no_error_whatever_the_evaluations_say() {
    let desk = Desk::with(&game("", "e4 {[%eval 0]} f6 {[%eval 0]} Qh5+ {[%eval 0]} g6 {[%eval 5]}"));
    let forced = &desk.json("review games.pgn --evals reuse")[0]["moves"][3];
    assert_eq!([&forced["label"], &forced["class"]], [&json!(null), &json!("forced")]);
}

#[test]
fn lichess_mate_advice() {
    for (before, after, label) in [
        ("-10.0", "#-5", json!("inaccuracy")),
        ("-9.99", "#-5", json!("mistake")),
        ("-7.0", "#-5", json!("blunder")),
        ("#3", "10.0", json!("inaccuracy")),
        ("#3", "7.01", json!("mistake")),
        ("#3", "#-9", json!("blunder")),
        ("#3", "#9", json!(null)),
        ("#-9", "#-1", json!(null)),
    ] {
        let desk = Desk::with(&game("", &format!("e4 e5 {{[%eval {before}]}} Nf3 {{[%eval {after}]}}")));
        assert_eq!(
            desk.json("review games.pgn --rules lichess --evals reuse")[0]["moves"][2]["label"],
            label,
            "{before} {after}"
        );
    }
}

#[test]
#[ignore = "needs KIBITZER_CORPUS"]
fn corpus_lichess_figures_are_reproduced() {
    let path = corpus("truth/lichess-figures.jsonl");
    let known: Vec<Value> =
        std::fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let pgn = known.iter().map(|known| {
        let moves = known["moves"].as_str().unwrap().split(' ').enumerate().map(|(ply, san)| {
            match (known["analysis"][ply]["eval"].as_f64(), known["analysis"][ply]["mate"].as_i64()) {
                (Some(cp), _) => format!("{san} {{[%eval {:.2}]}} ", cp / 100.0),
                (_, Some(moves)) => format!("{san} {{[%eval #{moves}]}} "),
                _ => format!("{san} "),
            }
        });
        game(known["fen"].as_str().unwrap_or(""), &moves.collect::<String>())
    });
    let reviews = Desk::with(&pgn.collect::<String>()).json("review games.pgn --rules lichess --evals reuse");
    let (mut judged, mut extra) = (0, 0);
    for (known, review) in known.iter().zip(reviews.as_array().unwrap()) {
        let same = |theirs: &Value, ours: &Value| {
            assert!(theirs.is_null() || theirs.as_f64() == ours.as_f64(), "{}: {theirs} {ours}", known["id"])
        };
        assert_eq!(known["division"]["middle"], review["division"]["middlegame"], "{}", known["id"]);
        assert_eq!(known["division"]["end"], review["division"]["endgame"], "{}", known["id"]);
        for side in ["white", "black"] {
            ["accuracy", "acpl"].iter().for_each(|figure| same(&known[side][figure], &review[side][figure]));
            for phase in ["opening", "middlegame", "endgame"] {
                same(&known[side]["phases"][phase], &review[side]["phases"][phase]["accuracy"]);
            }
        }
        for (ply, played) in review["moves"].as_array().unwrap().iter().enumerate() {
            match known["analysis"][ply]["judgment"].as_str() {
                Some(judgment) => assert_eq!(played["label"], judgment.to_lowercase(), "{} ply {ply}", known["id"]),
                None => extra += usize::from(!played["label"].is_null()),
            }
            judged += usize::from(!played["label"].is_null());
        }
    }
    // With no best move on record, we cannot spare the engine's own choices as Lichess does.
    assert!(extra * 50 < judged, "{extra} of {judged}");
}
