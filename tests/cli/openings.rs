//! A player's opening tree, and their repertoire.

use serde_json::{Value, json};

use crate::support::{Desk, finish};

/// Ann's games, each as her colour, the result and the moves.
fn games(games: &[(&str, &str, &str)]) -> Desk {
    let game = |(side, result, moves): &(&str, &str, &str)| format!("[{side} \"Ann\"]\n\n{moves} {result}\n\n");
    Desk::with(&games.iter().map(game).collect::<String>())
}

/// The position of that colour's tree which these moves lead to.
fn after<'a>(tree: &'a Value, moves: &str) -> &'a Value {
    moves.split_whitespace().fold(&tree["positions"][0], |at, san| {
        let step = at["moves"].as_array().unwrap().iter().find(|step| step["san"] == san).expect(san);
        &tree["positions"][step["to"].as_u64().unwrap() as usize]
    })
}

const TREE: &str = "openings games.pgn --player ann --engine none";

#[test]
fn transpositions_merge_and_the_tree_needs_no_engine() {
    let desk = games(&[
        ("White", "1-0", "d4 Nf6 c4 e6 Nc3 Bb4"),
        ("White", "1/2-1/2", "d4 Nf6 c4 e6 Nc3 d5"),
        ("White", "0-1", "c4 e6 d4 Nf6 Nc3 Bb4"),
        ("White", "*", "Nf3 Nf6 Ng1 Ng8 Nf3"),
        ("Black", "0-1", "d4 Nf6"),
    ]);
    let openings = desk.json(TREE);
    let (white, black) = (&openings["white"], &openings["black"]);
    let merged = after(white, "c4 e6 d4 Nf6 Nc3");
    assert_eq!([&merged["games"], &merged["score"], &merged["standing"]], [&json!(3), &json!(50.0), &Value::Null]);
    assert_eq!(merged["line"], json!(["d4", "Nf6", "c4", "e6", "Nc3"]));
    assert_eq!(after(white, "d4 Nf6 c4 e6 Nc3 Bb4")["opening"], "Nimzo-Indian Defense");
    assert_eq!([after(white, "")["games"].clone(), after(white, "Nf3")["games"].clone()], [4, 1]);
    assert_eq!(after(black, "d4 Nf6")["score"], 100.0);
    assert!(desk.run(TREE).stderr.contains("left unjudged") && desk.ok(TREE).contains("transposes"));

    desk.ok(&format!("{TREE} --pieces de -o tree.pgn"));
    let pgn = desk.read("tree.pgn").replace('\n', " ");
    assert!(pgn.contains("( 1. c4 ") && pgn.contains("3. Nc3") && pgn.contains("Transposes to 1. d4 Sf6"), "{pgn}");
    // Whoever keeps to their own tree leaves it nowhere.
    assert_eq!(desk.json(&format!("{TREE} --repertoire tree.pgn"))["deviations"], json!([]));
}

#[test]
fn a_position_that_is_common_only_by_rare_ways_is_in_the_tree() {
    let desk = games(&[("White", "*", "e4 e6 d4 d5 e5"), ("White", "*", "d4 d5 e4 e6 e5"), ("White", "*", "c4 c5")]);
    let white = &desk.json(&format!("{TREE} --min-games 2"))["white"];
    assert_eq!(
        (&after(white, "e4 e6 d4 d5 e5")["games"], white["positions"].as_array().unwrap().len()),
        (&json!(2), 6)
    );
}

#[test]
fn repeated_errors_come_costliest_first_and_are_searched_once() {
    let (bishop, queen) = (("White", "0-1", "e4 e5 Ba6 Nxa6"), ("Black", "1-0", "e4 e5 Nf3 Qh4 Nxh4"));
    let desk = games(&[bishop, queen, bishop, queen, queen, queen, ("White", "0-1", "e4 d5 Qg4 Bxg4")]);
    let openings = desk.json("openings games.pgn -p Ann --depth 6");
    let errors: Vec<_> =
        openings["errors"].as_array().unwrap().iter().map(|it| json!([it["played"], it["games"]])).collect();
    assert_eq!(errors, [json!(["Qh4", [2, 4, 5, 6]]), json!(["Ba6", [1, 3]])]);
    assert!(openings["errors"][0]["reason"].as_str().unwrap().contains("queen"));
    assert!(["white", "black"].iter().all(|side| after(&openings[side], "e4")["standing"].as_f64() < Some(-2.0)));

    let searches = |times: usize| {
        let desk = games(&[bishop, queen].repeat(times));
        let run = || assert_eq!(finish(&mut desk.scripted("openings games.pgn -p Ann --depth 3", &[])).status, 0);
        run();
        let first = desk.searches();
        run();
        (first, desk.searches())
    };
    let (few, stored) = searches(2);
    assert!(few > 0 && stored == few && searches(30).0 == few);
}

#[test]
fn evaluations_and_reviews_stand_in_for_the_engine() {
    let moves = "e4 {[%eval 0.2]} e5 {[%eval 0.2]} Ba6 {[%eval -3]} Nxa6 {[%eval -3.1]}";
    let desk = games(&[("White", "0-1", moves), ("White", "0-1", moves)]);
    desk.ok("review games.pgn --evals only -o games.jsonl");
    for source in ["games.pgn --evals only", "games.jsonl"] {
        let run = desk.run(&format!("openings {source} -p Ann --engine none -f json"));
        let openings: Value = serde_json::from_str(&run.stdout).unwrap();
        assert_eq!((&*run.stderr, &after(&openings["white"], "e4")["standing"]), ("", &json!(-3.1)));
        assert_eq!([&openings["errors"][0]["loss"], &openings["errors"][0]["cost"]], [19.2, 0.38]);
    }
}

#[test]
fn a_repertoire_tells_who_left_it_and_what_it_lacks() {
    let desk = games(&[
        ("White", "*", "e4 e5 Nf3 Nc6 Ba6"),
        ("White", "*", "e4 e6 d4"),
        ("White", "*", "e4 c6 d4"),
        ("White", "*", "e4 c6 Nc3"),
        ("White", "*", "Nf3 Nc6 e4 e5 Bb5 a6"),
        ("Black", "*", "e4 c6 d4 d5 e5 Bf5"),
        ("Black", "*", "e4 e5"),
    ]);
    let chapters = "[Event \"Open games\"]\n\n1. e4 e5 (1... c5 2. Nf3) 2. Nf3 Nc6 (2... d6 3. d4) 3. Bb5 (3. d4) \
                    (3. Ba6? bxa6) *\n\n[Event \"Caro-Kann\"]\n\n1. e4 c6 2. d4 (2. Nc3 d5) d5 3. e5 Bf5 *\n";
    desk.write("clean.pgn", chapters);
    desk.write("saved.pgn", format!("\u{feff}\n{chapters}").replace('\n', "\r\n"));
    let openings = desk.json("openings games.pgn -p Ann --depth 6 --repertoire clean.pgn");
    let brief = |it: &Value| json!([it["by"], it["played"], it["expected"], it["games"]]);
    assert_eq!(
        openings["deviations"].as_array().unwrap().iter().map(brief).collect::<Value>(),
        json!([
            ["opponent", "c6", ["e5", "c5"], [3, 4]],
            ["player", "Ba6", ["Bb5", "d4"], [1]],
            ["opponent", "e6", ["e5", "c5"], [2]],
            ["player", "e5", ["c6"], [7]],
        ])
    );
    let lapse = &openings["deviations"][1];
    assert_eq!(lapse["fen"], "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3");
    assert!(lapse["loss"].as_f64() > Some(10.0));
    assert_eq!([&openings["white"]["followed"], &openings["black"]["followed"]], [&json!([5]), &json!([6])]);
    assert_eq!(desk.json("openings games.pgn -p Ann --depth 6 --repertoire saved.pgn"), openings);
    assert!(desk.ok(&format!("{TREE} --repertoire clean.pgn")).contains("The repertoire has 3. Bb5 or 3. d4."));
}

#[test]
fn what_cannot_be_done_is_named() {
    let desk = games(&[("White", "*", "e4 e5")]);
    desk.write("empty.pgn", "[Event \"?\"]\n\n*\n");
    desk.write("damaged.pgn", "[Orientation \"white\"]\n\n1. d4 d5 2. Ke3 *\n");
    for (more, status, words) in [
        ("", 2, "--player"),
        ("-p Ann -p Bo", 2, "one player"),
        ("-p Anne", 2, "did you mean"),
        ("-p Ann --repertoire missing.pgn", 2, "missing.pgn: no such file"),
        ("-p Ann --repertoire empty.pgn", 2, "no moves"),
        ("-p Ann --repertoire damaged.pgn -o damaged.pgn", 2, "one of the inputs"),
        ("-p Ann --repertoire damaged.pgn", 1, "damaged.pgn:3: game 1: 2. Ke3 is not legal"),
    ] {
        let run = desk.run(&format!("openings games.pgn --engine none {more}"));
        assert!(run.status == status && run.stderr.contains(words), "{more}: {}", run.stderr);
    }
}
