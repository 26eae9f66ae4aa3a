//! `puzzles`, with Stockfish on small positions whose answers are forced.

use serde_json::json;

use crate::stats::{game, pick};
use crate::support::Desk;

const PUZZLES: &str = "puzzles games.pgn --depth 8 --levels 10k,30k";

/// Only 1. Re8+ Rxe8 2. Rxe8# wins.
const BACK_RANK: &str = "2r3k1/5ppp/8/q7/8/8/4RPPP/4R1K1 w - - 0 1";

fn from(fen: &str, moves: &str) -> String {
    format!("[White \"player-a\"]\n[Black \"player-b\"]\n[FEN \"{fen}\"]\n\n{moves} *\n\n")
}

#[test]
fn a_missed_mate_becomes_a_study_chapter() {
    let desk = Desk::with(&from(BACK_RANK, "1. h3"));
    let output = desk.run(&format!("{PUZZLES} -o study.pgn"));
    let study = desk.read("study.pgn").replace('\n', " ");
    assert!(study.contains(&format!("[SetUp \"1\"] [FEN \"{BACK_RANK}\"]")), "{study}");
    assert!(study.contains("Find the best move. } 1. Re8+ ( 1. h3 $4 { Played in game 1. Misses"), "{study}");
    assert!(study.contains("1... Rxe8 2. Rxe8# { Checkmate, 1-0 } *"), "{study}");
    assert!(output.stderr.starts_with("1 puzzle from 1 error in 1 game\n"), "{}", output.stderr);
    assert!(output.stderr.contains("0 fell at 30k nodes"), "{}", output.stderr);
    assert_eq!(
        pick(&desk.json("review study.pgn --depth 1")[0]["moves"], "san"),
        json!([["Re8+"], ["Rxe8"], ["Rxe8#"]])
    );
}

#[test]
fn a_position_with_two_answers_falls_and_a_repeated_one_is_kept_once() {
    let two_mates = from("6k1/5ppp/8/7q/8/8/5PP1/RR4K1 w - - 0 1", "1. g3");
    let later = BACK_RANK.replace("0 1", "4 30");
    let found = Desk::with(&[two_mates, from(BACK_RANK, "1. h3"), from(&later, "30. g3")].concat()).json(PUZZLES);
    assert_eq!(
        pick(&found["puzzles"], "index move solution_uci score"),
        json!([[2, "1. h3??", ["e2e8", "c8e8", "e1e8"], {"result": "1-0"}]])
    );
    let checks = &found["checks"];
    assert_eq!(pick(&checks["levels"], "nodes fell"), json!([[5000, 1], [10000, 0], [30000, 0]]));
    assert_eq!(json!([checks["candidates"], checks["duplicates"], checks["kept"]]), json!([3, 1, 1]));
}

#[test]
fn a_solution_stops_where_the_solver_has_a_choice() {
    // After the fork and the capture, any sensible move wins.
    let found = Desk::with(&from("q3k3/7p/8/3N4/8/8/5PPP/6K1 w - - 0 1", "1. h3")).json(PUZZLES);
    let solution = found["puzzles"][0]["solution"].as_array().unwrap();
    assert_eq!(json!([solution.len(), solution[0], solution[2]]), json!([3, "Nc7+", "Nxa8"]));
}

#[test]
fn a_game_that_is_won_or_lost_anyway_gives_puzzles_too() {
    // White is a piece up without taking the queen, and loses a piece by stopping the mate.
    let won = from("6k1/5pp1/7p/3q4/4P3/8/5PP1/2N1Q1K1 w - - 0 1", "1. g3");
    let lost = from("5rk1/6pp/8/2b5/8/8/6PP/R3B1K1 w - - 0 1", "1. Kh1");
    let desk = Desk::with(&(won + &lost));
    let line = "puzzles games.pgn --nodes 30k --levels 60k";
    assert_eq!(pick(&desk.json(line)["puzzles"], "better"), json!([["1. exd5"], ["1. Bf2"]]));
    assert_eq!(desk.ok(line).matches("Find the best defence.").count(), 1);
}

#[test]
fn a_blunder_that_many_moves_avoid_is_there_to_be_punished() {
    let fen = "3r2k1/5pp1/7p/8/8/7P/5PP1/2R3K1 w - - 0 1";
    let desk = Desk::with(&from(fen, "1. Rc8"));
    assert_eq!(
        pick(&desk.json(PUZZLES)["puzzles"], "move side solver fen solution"),
        json!([["1. Rc8??", "white", "black", "2Rr2k1/5pp1/7p/8/8/7P/5PP1/6K1 b - - 1 1", ["Rxc8"]]])
    );
    let study = desk.ok(PUZZLES).replace('\n', " ");
    assert!(study.contains("[Orientation \"black\"]"), "{study}");
    assert!(study.contains("{ Black to move. Punish 1. Rc8?? } 1... Rxc8 { Black is winning"), "{study}");

    let missed = Desk::with(&from(fen, "1. Rc8 Kh7")).json(PUZZLES);
    assert_eq!(json!([pick(&missed["puzzles"], "ply"), missed["checks"]["duplicates"]]), json!([[[2]], 1]));
}

#[test]
fn only_the_named_players_errors_count() {
    let found = Desk::with(&from(BACK_RANK, "1. h3")).json(&format!("{PUZZLES} --player player-b"));
    assert_eq!(found["checks"]["candidates"], 0);
}

#[test]
fn a_right_move_that_the_games_evaluations_blame_is_no_puzzle() {
    let moves = "Kg8 9, Re8+ 0";
    let pgn = game("player-a", "player-b", "*", "[FEN \"2r4k/5ppp/8/q7/8/8/4RPPP/4R1K1 b - - 0 1\"]", moves);
    let found = Desk::with(&pgn).json(&format!("{PUZZLES} --evals reuse -p player-a"));
    assert_eq!(json!([found["checks"]["candidates"], found["puzzles"]]), json!([1, []]));
}

#[test]
fn the_levels_rise_with_the_effort() {
    let desk = Desk::with(&game("player-a", "player-b", "*", "", "e4 0.15"));
    let levels =
        |effort| pick(&desk.json(&format!("puzzles games.pgn --evals reuse {effort}"))["checks"]["levels"], "nodes");
    assert_eq!(levels(""), json!([[40_000], [200_000], [1_000_000], [4_000_000]]));
    assert_eq!(levels("--effort deep")[4], json!([16_000_000]));
    assert_eq!(desk.run("puzzles games.pgn --levels 4M,1M").status, 2);
}

#[test]
fn an_answer_that_cannot_change_is_spared_the_long_searches() {
    let desk = Desk::with(&from(BACK_RANK, "1. h3"));
    assert_eq!(desk.json("puzzles games.pgn")["checks"]["kept"], 1);
    // The review, and both screens for each of the solver's two moves.
    assert!(desk.ok("cache").contains("Entries  5 "));
}
