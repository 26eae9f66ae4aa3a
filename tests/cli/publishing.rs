//! A round for readers: its filters, clean notes, and the letters of the pieces.

use crate::support::{Desk, fixture};

#[test]
fn an_event_matches_in_part_and_a_round_takes_in_its_boards() {
    let tags = [("Café Open", "6.1"), ("Café Open", "06"), ("Café Open", "60"), ("Other", "6"), ("Café Open", "?")];
    let game = |(event, round)| format!("[Event \"{event}\"]\n[Round \"{round}\"]\n\n1. e4 {{[%eval 0]}} *\n\n");
    let desk = Desk::with(&tags.map(game).concat());
    let kept = |filters: &str| {
        let records = desk.run(&format!("review games.pgn --evals only -f jsonl {filters}")).records();
        records.iter().map(|record| record["index"].to_string()).collect::<String>()
    };
    assert_eq!(["--event 'cafe  OP' --round 6", "--round 6", "--round 6.1"].map(kept), ["12", "124", "1"]);
    assert_eq!(desk.run("review games.pgn --round 7").status, 2);
}

#[test]
fn clean_notes_have_no_commands_and_only_the_moments_that_matter() {
    let desk = Desk::with(
        "1. e4 {[%clk 0:05:00] Mine. [%cal Ge2e4]} e5 (1... c5 {[%csl Rd4]}) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n\
         [Event \"Broken\"]\n\n1. e4 {[%clk 0:01:00]} e4 *\n",
    );
    let clean = |file: &str| desk.run(&format!("annotate {file} --clean --depth 8")).stdout;
    let text = clean("games.pgn").replace('\n', " ");
    assert!(!text.contains("[%") && text.contains("{ Mine. }") && text.contains("( 1... c5 )"), "{text}");
    assert!(text.contains("Nf6 $4 $18 { Allows mate in 1 with 4. Qxf7#. } ( { Better is } 3... "), "{text}");
    assert!(text.contains("[Event \"Broken\"]") && text.matches('$').count() == 3, "{text}");
    desk.run("annotate games.pgn --depth 8 -o annotated.pgn");
    assert_eq!(clean("annotated.pgn"), clean("games.pgn"));
    assert_eq!(desk.run("annotate games.pgn --clean --in-place").status, 2);
}

#[test]
fn pieces_change_what_people_read_and_nothing_that_programs_do() {
    let desk =
        Desk::with("[White \"Ke2\"]\n[Black \"Bo\"]\n\n1. e4 e5 2. Qh5 {Qh5 is mine} Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n");
    let run = |line: &str| desk.ok(&format!("{line} games.pgn --depth 8"));
    let text = run("review --all --pieces fr");
    assert!(["Ke2", "2. Dh5", "3... Cf6??", "with 4. Dxf7#."].iter().all(|it| text.contains(it)), "{text}");
    let pgn = run("annotate --pieces figurines");
    assert!(["with 4. ♕xf7#.", "4. Qxf7#", "Qh5 is mine"].iter().all(|it| pgn.contains(it)), "{pgn}");
    assert!(run("stats --pieces de").contains("3... Sf6??"));
    assert_eq!(run("review -f jsonl --pieces de"), run("review -f jsonl"));
    desk.write("games.jsonl", run("review -f jsonl"));
    assert_eq!(desk.ok("review games.jsonl --all --pieces fr"), text);
    assert!(desk.ok("eval --moves 'f3 e5 g4' --depth 4 --pieces ru").contains("2... Фh4#"));
}

#[test]
fn figurines_keep_the_columns() {
    let desk = Desk::with(&fixture("opera.pgn"));
    let text = |pieces: &str| desk.ok(&format!("review games.pgn --all --depth 6 --pieces {pieces}"));
    let rows =
        |text: String| text.lines().filter(|it| it.contains('%')).map(|it| it.chars().count()).collect::<Vec<_>>();
    assert_eq!(rows(text("figurines")), rows(text("en")));
}
