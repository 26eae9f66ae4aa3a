//! `review --format csv`.

use std::collections::HashMap;

use crate::stats::{HARMLESS, THROWN, game};
use crate::support::{Desk, project};

const CSV: &str = "review games.pgn --evals reuse --format csv";

/// Rows by column name. The reader refuses rows of uneven length.
pub fn table(text: &str) -> Vec<HashMap<String, String>> {
    ::csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn cells(row: &HashMap<String, String>, columns: &str) -> String {
    columns.split(' ').map(|column| row[column].as_str()).collect::<Vec<_>>().join("|")
}

#[test]
fn a_row_holds_the_game_the_position_and_the_verdict() {
    let tags = "[Date \"2024.05.??\"]\n[TimeControl \"60\"]\n[WhiteElo \"1500\"]\n[BlackElo \"?\"]";
    let moves = "f3 -0.5 60, e5 -0.5 58, g4 #-1 55, Qh4# #0 50";
    let rows = table(&Desk::with(&game("Morphy, Paul", "player-b", "0-1", tags, moves)).ok(CSV));
    assert_eq!(rows.len(), 4);
    let about = "index player date year time_control speed white_elo black_elo result white_points";
    assert_eq!(cells(&rows[2], about), "1|Morphy, Paul||2024|60+0|bullet|1500||0-1|0.0");
    let verdict = "ply number side san uci clock seconds cp_before cp mate win_chance swing label reason_kind";
    assert_eq!(cells(&rows[2], verdict), "3|2|white|g4|g2g4|55.0|5.0|-50||-1|0.0|-46.9|blunder|allows_mate");
    assert_eq!(rows[2]["fen"], "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2");
    assert_eq!(cells(&rows[3], "mate_before cp mate win_chance"), "-1||0|0.0");
}

#[test]
fn no_text_can_run_as_a_formula() {
    let tags = "[Event \"+cmd, \\\"x\\\"\"]\n[Site \"-2+3\"]";
    let rows = table(&Desk::with(&game("=1+1", "@SUM(A1)", "*", tags, "e4 -0.3, -- -0.3")).ok(CSV));
    assert_eq!(cells(&rows[1], "white player event site san cp"), "'=1+1|'@SUM(A1)|'+cmd, \"x\"|'-2+3|'--|-30");
}

#[test]
fn player_and_side_narrow_the_rows() {
    let desk =
        Desk::with(&(game("player-a", "player-b", "*", "", THROWN) + &game("player-b", "player-a", "*", "", HARMLESS)));
    let rows = |options: &str| {
        let rows = table(&desk.ok(&format!("{CSV} {options}")));
        rows.iter().map(|row| cells(row, "index ply")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(rows("--player player-a"), "1|1 1|3 1|5 1|7 2|2 2|4 2|6 2|8");
    assert_eq!(rows("--player player-a --side black"), "2|2 2|4 2|6 2|8");
}

#[test]
fn every_column_is_documented() {
    let manual = std::fs::read_to_string(project("docs/batches.md")).unwrap();
    let desk = Desk::with(&game("player-a", "player-b", "*", "", THROWN));
    for command in [CSV, "stats games.pgn --evals reuse --format csv"] {
        for column in table(&desk.ok(command))[0].keys() {
            assert!(manual.contains(&format!("`{column}`")), "{column}");
        }
    }
}
