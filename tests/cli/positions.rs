//! The commands on one position or score.

use serde_json::json;

use crate::support::Desk;

#[test]
fn the_wrong_bishop_fortress_is_equal() {
    let desk = Desk::new();
    assert_eq!(desk.json("eval '7k/7P/7K/8/8/8/2B5/8 w'")["assessment"], "equal");
}

#[test]
fn eval_plays_moves_first_and_scores_from_whites_side() {
    let desk = Desk::new();
    let result = desk.json("eval --moves '1. f3 e5 2. g4' --lines 3 --depth 6");
    assert_eq!((&result["score"], &result["lines"][0]["san"]), (&json!({"mate": -1}), &json!(["Qh4#"])));
    assert_eq!((result["lines"].as_array().unwrap().len(), &result["wdl"]["loss"]), (3, &json!(100.0)));
    assert!(desk.ok("eval --moves 'f3 e5 g4 Qh4' --engine nowhere").contains("0-1  checkmate"));
}

#[test]
fn eval_takes_a_piped_position_and_misses_no_short_mate() {
    let desk = Desk::new();
    let piped = |text: &str| {
        desk.write("fen", text);
        crate::support::finish(desk.command("eval --depth 12").stdin(std::fs::File::open(desk.path("fen")).unwrap()))
    };
    let output = piped("\u{feff}kbK5/pp6/1P6/8/8/8/8/R7 w\r\n").stdout;
    assert!(output.contains("#2  100.0%  1. Ra6 "), "{output}");
    assert_eq!(piped("startpos\nstartpos\n").records().len(), 2);
}

const SUITE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"=mate\";
8/8/8/8/8/8/4P3/4K3 w - - id \"kingless\";
6k1/5ppp/8/8/8/8/8/R3K3 w - - am Ra8;
6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Qa8;
R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1
";

#[test]
fn eval_takes_a_file_in_order_and_goes_on_after_a_bad_line() {
    let desk = Desk::new();
    desk.write("suite.epd", SUITE);
    let run = desk.run("eval suite.epd --depth 6");
    let rows = run.records();
    let brief = rows.iter().map(|row| json!([row["id"], row["solved"], row["score"], row["error"].is_string()]));
    let (mate, over) = (json!({"mate": 1}), json!({"result": "1-0"}));
    assert_eq!(
        brief.collect::<Vec<_>>(),
        [
            json!(["=mate", true, mate, false]),
            json!(["kingless", null, null, true]),
            json!([null, false, mate, false]),
            json!([null, null, null, true]),
            json!([null, null, over, false]),
        ]
    );
    assert!(run.status == 1 && run.stderr.contains("suite.epd:4: bm: ") && run.stderr.ends_with("solved 1 of 2\n"));
    let alone = desk.json("eval '6k1/5ppp/8/8/8/8/8/R3K3 w' --depth 6");
    assert!(alone.as_object().unwrap().iter().all(|(field, value)| rows[0][field] == *value));

    desk.write("saved.epd", format!("\u{feff}# A suite\n{}", SUITE.replace('\n', "\r\n\r\n")));
    let mut piped = desk.command("eval - --depth 6 --jobs 1 --no-cache");
    assert_eq!(
        crate::support::finish(piped.stdin(std::fs::File::open(desk.path("saved.epd")).unwrap())).stdout,
        run.stdout
    );
    desk.run("eval suite.epd --depth 6 -o suite.csv");
    let table = desk.read("suite.csv");
    assert!(table.lines().count() == 6 && table.lines().nth(1).unwrap().starts_with("1,'=mate,6k1/"), "{table}");
    assert!(desk.run("eval missing.epd").stderr.contains("missing.epd: no such file"));
    assert!(desk.run("eval suite.epd -o suite.epd").stderr.contains("one of the inputs"));
}

#[test]
fn eval_refuses_what_would_crash_an_engine() {
    for line in ["eval '8/8/8/8/8/8/4P3/4K3 w'", "eval --moves e5", "eval nonsense"] {
        let desk = Desk::new();
        assert_eq!(crate::support::finish(&mut desk.scripted(line, &[])).status, 2, "{line}");
        assert!(desk.engine_log().is_empty());
    }
}

#[test]
fn odds_take_negative_scores_and_phases() {
    let desk = Desk::new();
    for (line, chance) in [("-0.7", 45.6), ("-M2", 0.0), ("150cp", 59.3), ("+2.5 --phase endgame", 84.1)] {
        assert_eq!(desk.json(&format!("odds {line}"))["win_chance"], chance, "{line}");
    }
    assert_eq!(desk.json("odds 1")["wdl"], json!({"win": 50.0, "draw": 50.0, "loss": 0.0}));
    assert!(desk.ok("odds --table").contains("+1.00       56.2       59.1       64.0       62.2       75.0"));
}

#[test]
fn engine_shows_its_name_speed_and_options() {
    let engine = Desk::new().json("engine");
    assert!(engine["name"].as_str().unwrap().starts_with("Stockfish") && engine["nodes_per_second"].as_u64() > Some(0));
    assert!(engine["options"].as_array().unwrap().iter().any(|option| option["name"] == "Hash"));
}

#[test]
fn completions_and_man_pages_know_the_options() {
    let desk = Desk::new();
    assert!(desk.ok("completions bash").contains("--in-place"));
    desk.ok("man pages");
    assert!(desk.read("pages/kibitzer-annotate.1").contains("in\\-place"));
}
