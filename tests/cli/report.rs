//! The files that `report` writes and the data in them. What a browser makes of them is tested in tests/browser.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::support::{Desk, fixture};

const SCORED: &str = "1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. Ba6 {[%eval -4]} *\n\n";
const ILLEGAL: &str = "1. e4 e5 2. Ke3 *\n\n";
/// Each side throws away a bishop where many other moves would do.
const GIFTS: &str = "[White \"player-a\"]\n[Black \"player-b\"]\n\n1. e4 e5 2. Ba6 Ba3 *\n";

/// The games that are packed into a page.
pub fn games(page: &str) -> Vec<Value> {
    let entries = page.lines().filter_map(|line| line.strip_suffix("</script>")?.split_once("data-listing="));
    let packed = entries.filter_map(|(_, entry)| entry.split_once('>')).filter(|(_, packed)| !packed.is_empty());
    let unpack = |packed| serde_json::from_reader(GzDecoder::new(&BASE64_STANDARD.decode(packed).unwrap()[..]));
    packed.map(|(_, packed)| unpack(packed).unwrap()).collect()
}

fn passing(exercise: &Value) -> Vec<&str> {
    let attempts = exercise["attempts"].as_array().unwrap().iter();
    attempts.filter(|it| it["passes"] == true).map(|it| it["ply"]["san"].as_str().unwrap()).collect()
}

fn names(desk: &Desk, folder: &str) -> String {
    let files = fs::read_dir(desk.path(folder)).unwrap();
    let mut names: Vec<String> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names.join(" ")
}

#[test]
fn one_game_is_one_small_file_named_after_its_input() {
    let desk = Desk::with(&fixture("opera.pgn"));
    let output = desk.run("report games.pgn --depth 4");
    assert_eq!((output.status, output.stderr.as_str()), (0, "kibitzer: wrote games-review.html\n"));
    let page = desk.read("games-review.html");
    assert!(page.len() < 200_000, "{} bytes", page.len());
    assert!(["Chessground 10", "chessops 0", "GNU General Public", "MIT License"].iter().all(|it| page.contains(it)));
    assert_eq!(games(&page)[0]["pgn"], desk.ok("annotate games.pgn --depth 4"));
}

#[test]
fn a_folder_gets_an_index_and_a_page_for_each_reviewed_game() {
    let desk = Desk::with(&[SCORED, ILLEGAL, SCORED].concat());
    fs::create_dir(desk.path("old.site")).unwrap();
    for folder in ["bare", "new.site/", "old.site", "deep/down"] {
        assert_eq!(desk.run(&format!("report games.pgn --evals reuse -o {folder}")).status, 1);
        assert_eq!(names(&desk, folder), "game-1.html game-2.html game-3.html index.html report.css report.js");
    }
    let index = desk.read("bare/index.html");
    assert!(index.contains("Ke3") && games(&index).is_empty());
    assert_eq!(games(&desk.read("bare/game-3.html")).len(), 1);
}

#[test]
fn no_input_is_overwritten() {
    let desk = Desk::new();
    for (input, output) in [("a.html", "a.html"), ("index.html", "."), ("game-1.html", "."), ("report.js", ".")] {
        desk.write(input, SCORED);
        let refused = desk.run(&format!("report {input} --evals reuse -o {output}"));
        assert!(refused.status == 2 && refused.stderr.contains("one of the inputs"), "{input}: {}", refused.stderr);
        assert_eq!(desk.read(input), SCORED);
        fs::remove_file(desk.path(input)).unwrap();
    }
}

#[test]
fn a_folder_keeps_what_is_not_ours_and_what_a_broken_run_would_spoil() {
    let desk = Desk::with(SCORED);
    fs::create_dir(desk.path("site")).unwrap();
    for name in ["site/index.html", "site/game-1.html", "site/report.css", "games-review.html"] {
        desk.write(name, "mine");
        let refused =
            desk.run(&format!("report games.pgn --evals reuse {}", if name.contains('/') { "-o site" } else { "" }));
        assert!(refused.status == 2 && refused.stderr.contains("not from a report"), "{}", refused.stderr);
        assert_eq!(desk.read(name), "mine");
        fs::remove_file(desk.path(name)).unwrap();
    }
    (0..2).for_each(|_| _ = desk.ok("report games.pgn --evals reuse -o site"));
    let pages = || [desk.read("site/index.html"), desk.read("site/game-1.html")];
    let before = pages();
    desk.write("other.pgn", SCORED.replace("Ba6", "Be2"));
    assert_eq!((desk.run("report other.pgn gone.pgn --evals reuse -o site").status, pages() == before), (2, true));
    assert_eq!((desk.run("report gone.pgn -o new/").status, desk.path("new").exists()), (2, false));
}

#[test]
fn two_runs_games_with_one_index_both_appear() {
    let desk = Desk::with(SCORED);
    desk.write("other.pgn", SCORED.replace("Ba6", "Be2"));
    ["games", "other"].iter().for_each(|name| _ = desk.ok(&format!("review {name}.pgn --evals reuse -o {name}.jsonl")));
    desk.ok("report games.jsonl other.jsonl -o site");
    let last = |page| games(&desk.read(page))[0]["plies"][3]["san"].clone();
    assert_eq!([last("site/game-1.html"), last("site/game-2.html")], ["Ba6", "Be2"]);
}

#[test]
fn an_older_report_outlives_a_run_that_reviews_nothing() {
    let desk = Desk::with(ILLEGAL);
    desk.write("old.html", "older");
    assert_eq!(desk.run("report games.pgn -o old.html").status, 2);
    assert_eq!(desk.read("old.html"), "older");
}

#[test]
fn trying_again_passes_every_good_move_and_no_bad_one() {
    let game = &games(&Desk::with(GIFTS).ok("report games.pgn --effort fast -o -"))[0];
    let passing = passing(&game["exercises"][0]);
    assert!(passing.len() > 5, "the search must widen: {passing:?}");
    assert!(["Nf3", "Nc3", "Bc4"].iter().all(|good| passing.contains(good)), "{passing:?}");
    assert!(["Ba6", "Ke2", "g4"].iter().all(|bad| !passing.contains(bad)), "{passing:?}");
}

#[test]
fn every_wrong_answer_has_its_refutation_and_none_names_the_right_one() {
    let game = &games(&Desk::with(GIFTS).ok("report games.pgn -p player-b --effort fast -o -"))[0];
    let attempts = game["exercises"][0]["attempts"].as_array().unwrap();
    assert_eq!(attempts.len(), 28);
    for wrong in attempts.iter().filter(|attempt| attempt["passes"] != true) {
        let lines = wrong["ply"]["lines"].as_array().unwrap();
        assert!(wrong["passes"] == false && lines.iter().map(|line| &line["kind"]).eq(["refutation"]), "{wrong}");
        let said = format!("{} {}", wrong["ply"]["verdict"], wrong["ply"]["shapes"]);
        assert!(!said.contains("xa6") && !said.contains("green"), "{said}");
    }
}

#[test]
fn a_reason_draws_what_it_names_even_when_read_back() {
    for (fen, played, drawn) in [
        ("2r1k3/p7/8/3N4/8/8/P4PPP/6K1 b", "Rb8 2. h3 Ra8", "d5c7 c7a8 c7e8 a8 e8"),
        ("4k3/pp3ppp/2n5/8/8/8/PP3PPP/5RK1 b", "Ne5", "f1e1 e1e8 e5"),
        ("6k1/5ppp/8/8/8/1r6/5PPP/4R1K1 b", "Rb2", "e1e8 g8 e8g8"),
        ("4k3/pp6/2b5/8/8/2N5/PP6/4K3 b", "Bd5", "c3d5 d5"),
    ] {
        let desk = Desk::with(&format!("[FEN \"{fen} - - 0 1\"]\n\n1... {played} *"));
        desk.ok("review games.pgn --depth 8 -o reviews.jsonl");
        let game = &games(&desk.ok("report reviews.jsonl -o -"))[0];
        let shapes = game["plies"].as_array().unwrap().last().unwrap()["shapes"].as_array().unwrap().iter();
        let squares = |it: &Value| ["orig", "dest"].map(|end| it[end].as_str().unwrap_or("")).concat();
        let ours: Vec<String> = shapes.filter(|shape| shape["brush"] != "green").map(squares).collect();
        assert_eq!(ours.join(" "), drawn, "{played}");
    }
}

#[test]
fn the_authors_tree_is_kept_with_our_verdicts_if_asked() {
    let pgn = "1. e4 e5 2. Nf3 $5 $14 {[%cal Gf3e5,Rb8c6,Gz9a1] [%csl Yf7] Not} (2. Ba6 {since} bxa6 (2... Nxa6)) \
               {and not} (2. h4) ({Words alone,}) {either.} *";
    let second =
        |options| games(&Desk::with(pgn).ok(&format!("report games.pgn {options} -o -")))[0]["plies"][3].take();
    let (bare, judged) = (second("--depth 4"), second("--depth 4 --variations"));
    let variations = |ply: &Value| -> Vec<Value> {
        ply["lines"].as_array().unwrap().iter().filter(|line| line["kind"] == "variation").cloned().collect()
    };
    let shapes = json!([
        {"orig": "f3", "dest": "e5", "brush": "green"},
        {"orig": "b8", "dest": "c6", "brush": "red"},
        {"orig": "f7", "brush": "yellow"},
    ]);
    assert_eq!(bare["comment"], json!({"text": "Not", "shapes": shapes}));
    let words = [&bare["signs"], &variations(&bare)[1]["intro"]["text"], &bare["after"]["text"]];
    assert_eq!(words, ["!?\u{a0}+=", "and not", "Words alone, either."]);
    let [bare, judged] = [bare, judged].map(|ply| variations(&ply)[0]["moves"].take());
    assert_eq!([&bare[0]["verdict"], &judged[0]["verdict"]["label"]], [&Value::Null, &json!("blunder")]);
    assert_eq!(variations(&bare[1])[0]["moves"][0]["san"], "Nxa6");
    assert!(variations(&judged[1])[0]["moves"][0]["eval"]["chance"].as_f64().unwrap() < 40.0);
}

#[test]
fn reviews_of_the_first_release_still_make_a_report() {
    let desk = Desk::new();
    desk.write("old.jsonl", fixture("formats/reviews-1.jsonl"));
    let games = games(&desk.run("report old.jsonl -o -").stdout);
    let plies = games.iter().flat_map(|game| game["plies"].as_array().unwrap());
    assert!(plies.filter(|ply| ply["lines"][0]["kind"] == "better").any(|ply| ply["shapes"][0]["brush"] == "green"));
}

#[test]
fn a_game_without_moves_is_judged_by_nothing() {
    let page =
        Desk::with(&format!("[White \"player-a\"]\n\n1-0\n\n{SCORED}")).ok("report games.pgn --evals reuse -o -");
    assert!(page.contains("Judged by the game&#39;s own evaluations.") && !page.contains("no moves"));
    assert!(!games(&page)[0]["html"].as_str().unwrap().contains("Judged by"));
}

#[test]
fn trying_again_follows_the_thresholds() {
    let passing = |thresholds| {
        let page = Desk::with(GIFTS).ok(&format!("report games.pgn --effort fast --thresholds {thresholds} -o -"));
        let exercises = games(&page)[0]["exercises"].take();
        passing(exercises.as_array().unwrap().iter().find(|exercise| exercise["ply"] == 3).unwrap()).len()
    };
    assert!(passing("2,10,20") < passing("5,10,20") && passing("5,10,20") < passing("12,15,20"));
}

#[test]
#[cfg_attr(windows, ignore = "under Wine the engine has another working folder for its log")]
fn a_named_player_is_at_the_bottom_and_alone_has_exercises_within_the_limit() {
    let desk = Desk::with(GIFTS);
    let page = desk.ok("report games.pgn -p player-b --nodes 3000 -j 1 --option 'Debug Log File=uci.log' -o -");
    let game = &games(&page)[0];
    assert_eq!(game["orientation"], "black");
    assert!(game["exercises"].as_array().unwrap().iter().map(|exercise| &exercise["ply"]).eq([4].iter()));
    let log = desk.read("uci.log");
    let (_, exercises) = log.split_once("MultiPV value 28").unwrap();
    let searches: Vec<&str> = exercises.lines().filter(|line| line.starts_with(">> go")).collect();
    assert!(!searches.is_empty() && searches.iter().all(|go| go.contains(" nodes 3000")), "{searches:?}");
}

#[test]
fn reviews_that_are_read_back_ask_no_engine() {
    let desk = Desk::with(GIFTS);
    desk.ok("review games.pgn --depth 6 --format jsonl -o reviews.jsonl");
    let review: Value = serde_json::from_str(&desk.read("reviews.jsonl")).unwrap();
    let page = desk.ok("report reviews.jsonl -o -");
    let exercise = &games(&page)[0]["exercises"][0];
    let played = &review["moves"][exercise["ply"].as_u64().unwrap() as usize - 1];
    assert_eq!(passing(exercise), [played["against"]["line"][0].as_str().unwrap()]);
    assert!(exercise["rule"].as_str().unwrap().starts_with("Only the review’s better move counts"));
    assert_eq!(desk.ok("report reviews.jsonl --engine missing -o -"), page);
}

#[test]
fn only_the_authors_words_are_comments() {
    let desk = Desk::with("{Before.} 1. e4 e5 2. Ba6 {Too [%clk 0:01:00] bold.} {Really.} *");
    desk.ok("annotate games.pgn --depth 4 --in-place");
    let game = &games(&desk.ok("report games.pgn --evals reuse --engine missing -o -"))[0];
    let comments = game["plies"].as_array().unwrap().iter().map(|ply| ply["comment"]["text"].as_str().unwrap_or(""));
    assert_eq!(comments.collect::<Vec<_>>(), ["Before.", "", "", "Too bold. Really."]);
    assert!(game["html"].as_str().unwrap().contains("nothing to try again"));
}
