use serde_json::json;

use crate::support::{Desk, column, finish, fixture, game};

const BAD_MIDDLE: &str = "[White \"a\"]\n\n1. e4 {[%eval 0.2]} *\n\n[White \"b\"]\n\n1. e4 e5\n2. Ke3 *\n\n[White \"c\"]\n\n1. d4 {[%eval 0.2]} *\n";

#[test]
fn the_opera_game_fits_80_columns_and_is_plain_in_a_pipe() {
    let desk = Desk::with(&fixture("opera.pgn"));
    let text = desk.ok("games.pgn");
    assert!(text.starts_with("Morphy, Paul – Duke Karl / Count Isouard"), "{text}");
    assert!(text.contains("16. Qb8+!!") && text.contains("Sacrifices the queen to force mate in 2."), "{text}");
    assert!(text.contains("C41 Philidor Defense, reached with 3. d4") && !text.contains("1. e4"), "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 80) && !text.contains('\x1b'), "{text}");
    let black = desk.ok("review games.pgn --all --side black");
    assert!(black.contains("\n1... e5") && !black.contains("\n16. Qb8+"), "{black}");
    assert!(!desk.ok("review games.pgn --all --player 'morphy,paul'").contains("\n1... e5"));
    assert!(finish(desk.command("review games.pgn").env("CLICOLOR_FORCE", "1")).stdout.contains('\x1b'));
}

#[test]
fn json_has_the_promised_fields() {
    let review = &Desk::with(&game("", "f3 e5 g4 Qh4#")).json("review games.pgn --depth 8")[0];
    assert!(review["engine"].as_str().unwrap().starts_with("Stockfish"));
    assert_eq!(review["white"]["labels"]["blunder"], 1);
    assert_eq!(column(review, "uci"), "f2f3 e7e5 g2g4 d8h4");
    assert_eq!(column(review, "side"), "white black white black");
    let [blunder, mate] = [&review["moves"][2], &review["moves"][3]];
    assert_eq!(
        (&blunder["ply"], &blunder["score"], &blunder["win_chance"]),
        (&json!(3), &json!({"mate": -1}), &json!(0.0))
    );
    assert_eq!((&blunder["depth"], &blunder["reason"]["kind"]), (&json!(8), &json!("allows_mate")));
    assert_eq!(
        (&mate["san"], &mate["score"], &mate["best"]),
        (&json!("Qh4#"), &json!({"result": "0-1"}), &json!("d8h4"))
    );
}

#[test]
fn a_bad_game_keeps_its_place_and_the_status_remembers() {
    let output = Desk::with(BAD_MIDDLE).run("review games.pgn --evals reuse --format jsonl");
    assert_eq!((output.status, output.stderr.as_str()), (1, "kibitzer: games.pgn:8: game 2: 2. Ke3 is not legal\n"));
    let records = output.records();
    assert_eq!(records.iter().map(|game| game["tags"]["White"].as_str().unwrap()).collect::<String>(), "abc");
    assert_eq!((&records[1]["error"]["line"], column(&records[2], "san").as_str()), (&json!(8), "d4"));
}

#[test]
fn nothing_done_is_status_2() {
    let desk = Desk::with("1. e4 *");
    for (line, message) in [
        ("review missing.pgn", "missing.pgn"),
        ("review games.pgn --engine ./nowhere", "was not found"),
        ("review games.pgn --option Hashh=1", "did you mean Hash?"),
        ("review games.pgn --option Hash=0", "takes 1 to"),
        ("review games.pgn --option MultiPV=3", "sets MultiPV itself"),
        ("reveiw games.pgn", "similar subcommand"),
        ("review games.pgn --depth 0", "--depth"),
        ("review games.pgn --dept 5", "similar argument"),
        ("review games.pgn --rules lichess --thresholds 1,2,3", "its own curve"),
    ] {
        let output = desk.run(line);
        assert!(output.status == 2 && output.stderr.contains(message), "{line}: {}", output.stderr);
    }
}

#[test]
fn plain_rules_label_the_raw_jump_and_search_first_to_last() {
    let desk = Desk::with(&game("", "e4 e5 Nf3 Nc6 Bb5 a6"));
    let run = |options: &str| {
        let line = format!("review games.pgn --rules plain --format jsonl {options}");
        finish(&mut desk.scripted(&line, &[("SCORES", "1000 600 600 1000 #3 #2 0")])).records().remove(0)
    };
    let review = run("");
    assert_eq!(column(&review, "win_chance"), "81.8 81.8 92.4 100.0 100.0 50.0");
    assert_eq!(column(&review, "swing"), "-10.7 0.0 10.7 -7.6 0.0 50.0");
    assert_eq!(column(&review, "label"), "mistake - excellent inaccuracy - brilliant");
    let log = desk.engine_log();
    let first = log.iter().position(|line| line == "position startpos").unwrap();
    assert_eq!(log[first + 1..first + 3], ["go movetime 1000 depth 15", "position startpos moves e2e4"]);
    assert_eq!(column(&run("--thresholds 8,11,60"), "label"), "inaccuracy - good - - excellent");
}

#[test]
fn reused_evals_with_no_engine_leave_gaps_unjudged_and_say_so() {
    let moves = "e4 {[%eval -2.0]} e5 Nf3 {[%eval 35,18]} Nc6 {[%eval -3.0,20]} -- {[%eval -9.0]} Nf6 {[%eval 0.0]}";
    let review = &Desk::with(&game("", moves)).json("review games.pgn --evals reuse --engine nowhere")[0];
    assert_eq!(column(review, "label"), "mistake - - - - blunder");
    assert_eq!(column(review, "swing"), "-13.2 - - 0.0 - -40.5");
    assert_eq!((column(review, "best").as_str(), &review["engine"]), ("- - - - - -", &json!(null)));
    assert!(review["left_out"][0].as_str().unwrap().contains("1 of its 7 positions have no evaluation"), "{review}");
}

#[test]
fn what_the_evals_lack_is_searched() {
    let review = &Desk::with(&game("", "e4 {[%eval 0.11]} e5 Ba6 bxa6")).json("review games.pgn --evals reuse")[0];
    assert_eq!((column(review, "label").as_str(), &review["moves"][0]["score"]["cp"]), ("- - blunder -", &json!(11)));
}

#[test]
fn a_shallow_limit_plants_no_false_score() {
    let desk = Desk::with(&(game("", "e4 e5 Nf3 Nc6 Bb5 a6") + &game("", "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O")));
    for review in desk.json("review games.pgn --depth 6").as_array().unwrap() {
        assert!(column(review, "label").split(' ').all(|label| label == "-"), "{review}");
    }
}

#[test]
fn a_damaged_game_is_reviewed_as_far_as_it_goes() {
    let ending = |result| {
        format!(
            "[FEN \"3rk3/8/8/8/8/4K3/8/7R w - - 0 60\"]\n\n60. Rh2 Kf8 61. Rh1 Kg7 62. Rh2 Kf6 63. Kd4 {result}\n\n"
        )
    };
    let legal = |result| {
        format!(
            "[FEN \"1r2k3/8/8/8/8/5K2/8/4R3 b - - 0 60\"]\n\n60... Kd7 61. Rh1 Rb7 62. Rb1 Rb3+ 63. Kf4 Rb5 64. Rh1 Rb1 65. Rh4 Rb3 66. Kf5 Rb4 67. Ke5 {result}\n\n"
        )
    };
    let desk = Desk::with(
        &[ending("1/2-1/2"), legal("1/2-1/2"), legal("0-1"), game("", "e4 (d4 d4) e5"), game("", "e4 e5 Ba6 Ke3 d5")]
            .concat(),
    );
    let output = desk.run("review games.pgn --depth 8 --format jsonl");
    let records = output.records();
    let last = |game: &serde_json::Value| column(game, "san").rsplit(' ').next().unwrap().to_owned();
    assert_eq!(records.iter().map(last).collect::<Vec<_>>(), ["Kf6", "Rb4", "Ke5", "e5", "Ba6"]);
    let said = |game: &serde_json::Value| (game["left_out"].is_array(), game["error"].is_object());
    let expected = [(true, false), (true, false), (false, false), (true, false), (true, true)];
    assert_eq!(records.iter().map(said).collect::<Vec<_>>(), expected);
    assert_eq!((output.status, output.stderr.lines().count()), (1, 4), "{}", output.stderr);
    let text = desk.run("review games.pgn --depth 8 --games 5").stdout;
    assert!(text.contains("2. Ba6??") && text.contains("The rest is left out: 2... Ke3 is not legal."), "{text}");
    desk.write("again.jsonl", &output.stdout);
    assert_eq!(desk.run("review again.jsonl --format jsonl").stdout, output.stdout);
}

#[test]
fn options_are_obeyed_or_refused() {
    let desk = Desk::with("1. e4 {[%eval 0.2]} 1-0");
    for line in ["review games.pgn -o a.csv", "review games.pgn -o a.jsonl", "stats games.pgn -o a.JSON"] {
        desk.ok(&format!("{line} --evals reuse"));
    }
    assert!(desk.read("a.csv").starts_with("index,") && desk.read("a.csv").contains(",1-0,1.0,"));
    assert!(desk.read("a.JSON").starts_with('{'));
    desk.ok("stats a.jsonl --thresholds 5,10,20 --rules standard");
    for (line, message) in [
        ("stats a.jsonl --thresholds 1,2,3", "--thresholds cannot apply"),
        ("review a.jsonl --rules plain", "--rules cannot apply"),
        ("review games.pgn -o a.pgn", "does not write .pgn"),
        ("annotate games.pgn -o a.pgn.gz", "would not be packed"),
    ] {
        let output = desk.run(line);
        assert!(output.status == 2 && output.stderr.contains(message), "{line}: {}", output.stderr);
    }
}

#[test]
fn an_older_output_outlives_a_missing_source_or_a_failing_engine() {
    let desk = Desk::with(&(game("", "e4") + &game("", "d4 d5 c4")));
    desk.write("old.txt", "older");
    for (line, fault) in [("review games.pgn gone.pgn", "none"), ("stats games.pgn --no-cache", "3")] {
        let output = finish(&mut desk.scripted(&format!("{line} -o old.txt"), &[("FAULT", "crash"), ("AT", fault)]));
        assert!(output.status == 2 && output.stderr.contains("old.txt is left as it was"), "{}", output.stderr);
        assert_eq!(desk.read("old.txt"), "older");
    }
    assert_eq!(finish(&mut desk.scripted("review games.pgn gone.pgn -o new.txt", &[])).status, 1);
    assert!(desk.read("new.txt").contains("Judged by"));
}

#[test]
fn crossing_into_the_endgame_is_no_swing() {
    let pgn = game("1n1rk1n1/8/8/8/8/8/8/1N1RKRN1 w - - 0 1", "Nc3 {[%eval 4.0]} Rxd1+ {[%eval 4.0]}");
    let review =
        &Desk::with(&pgn).json("review games.pgn --evals reuse --rules plain --curve phase --engine nowhere")[0];
    assert_eq!((column(review, "win_chance"), column(review, "swing")), ("88.1 93.5".into(), "- 0.0".into()));
}

#[test]
fn clocks_turning_point_and_drift() {
    let sans = "Nf3 Nf6 Nc3 Nc6 e3 e6 d3 d6 a3 a6 h3 h6".split(' ');
    let evals = [-0.5, -0.5, -1.1, -1.1, -1.7, -1.7, -2.3, -2.3, -3.0, -3.0, -3.7, 5.0];
    let moves = sans
        .zip(evals)
        .zip(0..)
        .map(|((san, eval), ply)| format!("{san} {{[%eval {eval}] [%clk 0:00:{}]}} ", 59 - ply));
    let pgn = format!("[TimeControl \"60+2\"]\n{}", game("", &moves.collect::<String>()));
    let review = &Desk::with(&pgn).json("review games.pgn --evals reuse")[0];
    assert!(column(review, "seconds").starts_with("3.0 4.0 4.0 4.0"));
    assert_eq!(review["white"]["drift"], json!({"from": 1, "to": 11, "loss": 22.5}));
    assert_eq!((&review["black"]["drift"], &review["turning_point"]), (&json!(null), &json!(12)));
}

#[test]
fn chess960_castling_reaches_the_engine() {
    let pgn = format!("[Variant \"Chess960\"]\n{}", game("1r2k3/pp6/8/8/8/8/PP6/1RK5 w Q - 0 1", "O-O-O Rd8 Rxd8+"));
    let review = &Desk::with(&pgn).json("review games.pgn --depth 6")[0];
    assert_eq!(column(review, "uci"), "c1b1 b8d8 d1d8");
    assert!(review["moves"][2]["score"]["cp"].as_i64().unwrap().abs() < 100);
}

#[test]
fn names_cannot_steer_a_terminal() {
    let desk = Desk::with(
        "[White \"a\x1b]0;x\x07\u{9b}2J\"]\n[Event \"\x1b[31m\"]\n\n1. e4 {[%eval 0.1]} *\n\n[Event \"b\"]\n1. e4 \x1b[2Jx *",
    );
    let output = desk.run("review games.pgn --evals reuse");
    assert!(output.stdout.contains("]0;x") && output.status == 1);
    assert!(!(output.stdout + &output.stderr).contains(['\x1b', '\x07', '\u{9b}']));
}

/// The scripted engine's choices are a3, a5, Ra2 and a4.
fn standard(moves: &str, scores: &str) -> serde_json::Value {
    let desk = Desk::with(&game("", moves));
    finish(&mut desk.scripted("review games.pgn --depth 5 --format jsonl", &[("SCORES", scores)])).records().remove(0)
}

#[test]
fn the_engines_choice_is_no_error_and_what_it_led_to_is_carried_back() {
    let review = standard("e4 a5 a3 h6", "0 0 0 -600 -600");
    assert_eq!(column(&review, "win_chance"), "18.2 18.2 18.2 18.2");
    assert_eq!(column(&review, "label"), "blunder - - -");
}

#[test]
fn a_mate_that_was_found_counts_down() {
    let review = standard("a3 h6 Ra2 h5", "#4 700 700 #2 500");
    assert_eq!(column(&review, "score"), r#"{"mate":3} {"mate":3} {"mate":2} {"mate":2}"#);
    assert_eq!(column(&review, "label"), "- - - -");
}

#[test]
fn evals_only_skips_the_games_that_need_an_engine_and_starts_none() {
    let games = [
        "1. e4 e5",
        "1. f3 {[%eval -0.5]} e5 {[%eval -0.5]} 2. g4 {[%eval #-1]} Qh4#",
        "1. e4 {[%eval 0.2]} e5 2. Nf3 {[%eval 0.2]}",
        "1. e4 {+0.20/14 1.5s}",
    ];
    let desk = Desk::with(&games.map(|moves| crate::support::game("", moves)).concat());
    let run = crate::support::finish(&mut desk.scripted("review games.pgn --evals only -f jsonl", &[]));
    assert_eq!(run.records().iter().map(|record| record["index"].clone()).collect::<Vec<_>>(), [2, 4]);
    assert_eq!((run.status, &*run.stderr), (0, "kibitzer: games left out for want of evaluations: 2\n"));
    let puzzles = crate::support::finish(&mut desk.scripted("puzzles games.pgn --evals only", &[]));
    assert!(puzzles.stderr.contains("starts no engine") && desk.engine_log().is_empty(), "{}", puzzles.stderr);
}
