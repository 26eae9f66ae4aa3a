//! `serve`: the live board and the trainer, with the real engine.

use serde_json::{Value, json};

use crate::serve::SCHOLARS_MATE;
use crate::serve_client::Served;
use crate::support::Desk;

/// White overlooks a fork, on two days.
const FORKS: &str = "[White \"Ann\"]\n[Date \"2024.01.01\"]\n[FEN \"r3k3/6pp/8/3N4/8/8/5PPP/6K1 w - - 0 1\"]\n\n1. h4 *\n\n\
    [White \"ann\"]\n[Date \"2024.01.02\"]\n[FEN \"r3k3/6pp/8/3N4/8/8/5PPP/6K1 w - - 3 40\"]\n\n40. g3 *\n\n";

fn words(moves: &str) -> Value {
    moves.split_whitespace().collect()
}

fn sans(line: &Value) -> Value {
    line["moves"].as_array().into_iter().flatten().map(|ply| ply["san"].clone()).collect()
}

#[test]
fn a_move_on_the_board_gets_the_verdict_that_review_gives_it() {
    let desk = Desk::with(SCHOLARS_MATE);
    desk.write("varied.pgn", SCHOLARS_MATE.replace("Nf6", "Nf6 (3... g6) (3... Qh4) (3... Nd4)"));
    let options = "--effort fast --thresholds 4,8,16";
    let server = desk.serve(&format!("games.pgn {options}"));
    let review = &desk.json(&format!("review varied.pgn --variations --no-cache -j1 {options}"))[0]["moves"][5];
    let judged = review["variations"].as_array().unwrap().iter().map(|line| &line[0]).chain([review]);
    let mut labels = Vec::new();
    for due in judged {
        let live =
            server.post("games/1/verdict", words(&format!("e4 e5 Qh5 Nc6 Bc4 {}", due["san"].as_str().unwrap())));
        assert_eq!([&live["verdict"]["label"], &live["verdict"]["reason"]], [&due["label"], &due["reason"]["text"]]);
        assert_eq!(live["eval"]["chance"], due["win_chance"]);
        if let Some(refutation) = due.get("refutation") {
            assert_eq!(&sans(&live["lines"][0]), refutation);
        }
        labels.push(live["verdict"]["label"] == "blunder");
    }
    assert_eq!(labels, [false, true, true, true]);
}

#[test]
fn the_board_names_threats_plays_to_the_end_and_takes_only_legal_moves() {
    let desk = Desk::with(SCHOLARS_MATE);
    let server = desk.serve("games.pgn --depth 6");
    let threat = server.post("games/1/threat", words("e4 e5 Qh5 Nc6 Bc4"));
    assert_eq!(threat, json!({"words": "White threatens mate in 1: 4. Qxf7#.", "uci": "h5f7"}));
    assert_eq!(server.post("games/1/threat", words("e4 f6 Qh5+"))["words"], "Black is in check, and must answer that.");
    assert_eq!(
        server.post("games/1/reply", words("f3 e5 g4")),
        json!({"san": "Qh4#", "end": "Checkmate: Black wins."})
    );
    let repeated = server.post("games/1/reply", words(&"Nf3 Nf6 Ng1 Ng8 ".repeat(2)));
    assert_eq!(repeated, json!({"san": null, "end": "Drawn by repetition."}));
    assert_eq!(server.depths(1, &words("f3 e5 g4")).next().unwrap()["lines"][0]["eval"]["score"], "#-1");
    assert_eq!(server.depths(1, &words("f3 e5 g4 Qh4#")).count(), 0);
    let board = || server.post("import/position", json!("8/P6k/8/8/8/8/8/K7 w"))["first"].clone();
    assert_eq!([board(), board()], [2, 2]);
    server.post("games/2/tries", words("a8=Q"));
    assert_eq!(board(), 3);
    for path in ["verdict", "lines", "tries", "reply"] {
        let refusal = server.refusal(&format!("games/1/{path}"), json!(["e4", "e5\nquit"]));
        assert_eq!(refusal, (400, "1... e5\nquit is not a legal move".to_owned()));
    }
    assert_eq!(
        server.refusal("import/position", json!("8/8/8/8/8/8/8/K7 w")).1,
        "the FEN is not a chess position: a king is missing"
    );
}

#[test]
fn tried_lines_go_into_the_download_with_their_verdicts_in_chess960_too() {
    let desk =
        Desk::with("[Variant \"Chess960\"]\n[FEN \"rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1\"]\n\n1. e4 -- *");
    desk.write("mate.pgn", SCHOLARS_MATE);
    let server = desk.serve("games.pgn mate.pgn --depth 6");
    for (game, moves) in [(1, "O-O-O"), (1, "e4 -- O-O"), (2, "e4 e5 Ba6")] {
        server.post(&format!("games/{game}/tries"), words(moves));
        server.post(&format!("games/{game}/verdict"), words(moves));
    }
    assert_eq!(server.get("games/1")["tries"][1]["moves"], words("e4 -- O-O"));
    desk.write("download.pgn", server.text("GET", "games.pgn", ()));
    let download = desk.read("download.pgn").replace('\n', " ");
    for part in ["( 1. O-O-O", "( 1... -- 2. O-O", "( 2. Ba6 $4 { Blunder."] {
        assert!(download.contains(part), "{part}: {download}");
    }
    assert_eq!(desk.json("review download.pgn --evals reuse").as_array().unwrap().len(), 2);
}

impl Served {
    fn deal(&self, query: &str) -> Value {
        self.post(&format!("cards/next?{query}"), json!({"skipped": [], "ahead": false}))
    }

    fn answer(&self, deal: &Value, moves: &str) -> Value {
        self.post("cards/move?player=Ann", json!({"card": deal["card"], "moves": words(moves)}))
    }

    /// Due, new and later.
    fn counts(&self, query: &str) -> [u64; 3] {
        let deck = &self.get(&format!("cards?{query}"))["deck"];
        ["due", "new", "later"].map(|name| deck[name].as_u64().unwrap())
    }
}

#[test]
fn a_card_keeps_its_answer_is_played_to_its_end_and_comes_back_on_time() {
    let desk = Desk::with(&format!("{FORKS}{SCHOLARS_MATE}").replace("\"Ann\"]\n[Black", "\"Cy\"]\n[Black"));
    let at =
        |now: &str| Served::start(desk.command("serve -j1 games.pgn --effort fast").env("KIBITZER_NOW", now)).settled();
    let server = at("2030-01-01T09:00:00Z");
    assert_eq!(["player=Ann", "player=Bob", "player=Ann%3DBob"].map(|query| server.counts(query)[1]), [1, 1, 2]);
    let chosen = ["cause=tactics_missed&phase=endgame&colour=white", "colour=black", "lead=haste"];
    assert_eq!(chosen.map(|choice| server.counts(&format!("player=Ann&{choice}"))[1]), [1, 0, 0]);

    let deal = server.deal("player=Ann");
    assert_eq!([&deal["games"], &deal["card"]["game"]], [2, 2]);
    let hint = |step| server.post(&format!("cards/hint?step={step}"), json!({"card": deal["card"], "moves": []}));
    let (wrong, idea, piece) = (server.answer(&deal, "h3"), hint("idea"), hint("piece"));
    assert_eq!([&wrong["outcome"], &wrong["ply"]["lines"][0]["kind"]], ["wrong", "refutation"]);
    assert!(idea["words"].as_str().unwrap().ends_with("missing a fork.") && piece["squares"] == json!(["d5"]));
    for told in [&deal, &wrong, &idea, &piece] {
        assert!(!told.to_string().contains("Nc7+") && !told.to_string().contains("\"c7\""), "{told}");
    }
    assert_eq!(server.answer(&deal, "g3")["is_repeat"], true);
    // Killed as soon as it has answered, the server has still noted the miss.
    drop(server);
    assert_eq!(at("2030-01-01T09:05:00Z").deal("player=Ann"), Value::Null);

    let server = at("2030-01-01T09:30:00Z");
    assert_eq!([server.counts("player=Ann"), server.counts("player=Bob")], [[1, 0, 0], [0, 1, 0]]);
    let deal = server.deal("player=Ann");
    let defence = server.answer(&deal, "Nc7+")["defence"].as_str().unwrap().to_owned();
    assert_eq!(server.answer(&deal, &format!("Nc7+ {defence} Nxa8"))["outcome"], "solved");
    assert_eq!(server.counts("player=Ann"), [0, 0, 1]);
    // Of Bob's many defences against the mate, the review names only one.
    for defence in ["g6", "Qe7", "Qf6"] {
        assert_eq!(
            server.answer(&server.post("cards/next?player=Bob", json!({"skipped": [], "ahead": true})), defence)["outcome"],
            "solved"
        );
    }

    desk.write("cards.pgn", server.text("GET", "cards.pgn?player=Ann&study=1", ()));
    let cards = desk.json("review cards.pgn --depth 2");
    assert_eq!((cards.as_array().unwrap().len(), sans(&cards[0])), (1, words(&format!("Nc7+ {defence} Nxa8"))));
    drop(server);
    assert_eq!(at("2030-01-02T09:00:00Z").counts("player=Ann%3DBob"), [1, 0, 1]);
}
