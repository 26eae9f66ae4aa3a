//! Time left, time spent, starting times and speeds.

use serde_json::json;

use crate::csv::table;
use crate::report::games;
use crate::support::{Desk, column};

const REVIEW: &str = "review games.pgn --evals reuse --engine none";
const LICHESS: &str = "Site=https://lichess.org/wxyz5678";

/// A game with tags such as `Site=Oslo; Round=2`, and a clock or `-` for each ply.
fn game(tags: &str, clocks: &str) -> String {
    played("a3 a6 b3 b6 c3 c6 d3 d6", tags, clocks)
}

fn played(sans: &str, tags: &str, clocks: &str) -> String {
    let tags = tags.split("; ").filter_map(|tag| tag.split_once('='));
    let tags: String = tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
    let moves = sans.split(' ').zip(clocks.split(' ')).map(|(san, left)| format!("{san} {{[%eval 0] [%clk {left}]}} "));
    format!("[White \"player-a\"]\n{tags}\n{}*\n\n", moves.collect::<String>())
}

/// One field of each move, without `.0`.
fn field(pgn: &str, field: &str) -> String {
    column(&Desk::with(pgn).json(REVIEW)[0], field).replace(".0", "")
}

#[track_caller]
fn assert_spent(tags: &str, clocks: &str, seconds: &str) {
    assert_eq!(field(&game(tags, clocks), "seconds"), seconds);
}

#[test]
fn the_clocks_show_whether_a_control_is_in_minutes() {
    assert_spent("TimeControl=60+1", "0:59:51 0:59:31 0:59:00", "10 30 52");
    assert_spent("TimeControl=45+15", "0:00:55 0:00:50 0:01:02", "5 10 8");
}

#[test]
fn clocks_may_be_in_hours_and_minutes() {
    let clocks = "1:59 1:57 0:50 1:40 19:30 1:39 1:10";
    assert_eq!(field(&game("TimeControl=7200", clocks), "clock"), "7140 7020 3000 6000 1170 5940 70");
    assert_eq!(field(&game("TimeControl=120", "1:59 1:57"), "clock"), "119 117");
}

#[test]
fn a_delay_hides_the_moves_made_within_it() {
    assert_spent("TimeControl=G/30;d5", "30:00 29:52 29:40 29:52", "- 13 25 -");
}

#[test]
fn lichess_has_its_own_ways() {
    let tags = |more: &str| format!("{LICHESS}; {more}");
    assert_spent(&tags("TimeControl=300+3"), "5:00 2:30 4:59 2:26", "0 0 4 4");
    // In a simul the clocks run from the start, and the host has more.
    assert_spent(&tags("TimeControl=600+5"), "9:58 39:55 9:50 39:50", "7 - 13 10");
    assert_spent(&tags("TimeControl=60+2; Event=Hourly Arena"), "1:00 1:00 1:01 0:59", "0 - 1 -");
    assert_spent(&tags("TimeControl=-"), "47:00:00 46:00:00 30:00:00", "- - -");
    let mate = played("f3 e5 g4 Qh4#", &tags("TimeControl=300+3"), "5:00 5:00 4:58 4:58");
    assert_eq!(field(&mate, "seconds"), "0 0 5 2");
}

#[test]
fn each_side_has_its_own_time() {
    assert_spent("WhiteTimeControl=600+5; BlackTimeControl=120", "10:02 1:56 10:00 1:50", "3 4 7 6");
    assert_spent("TimeControl=600; WhiteClock=0:10:00; BlackClock=0:07:00", "9:57 6:58", "3 2");
    assert_spent("TimeControl=600; WhiteClock=0:09:41; BlackClock=0:09:58", "9:57 9:58 9:41", "3 2 16");
    assert_spent("TimeControl=600", "9:57 6:58 9:50 6:50", "3 - 7 8");
}

#[test]
fn a_gain_is_rounding_or_a_gift() {
    assert_spent("TimeControl=600", "9:55 9:50 9:56 10:02 9:50 10:00", "5 10 0 - 6 2");
}

#[test]
fn a_missing_clock_costs_two_times() {
    assert_spent("TimeControl=600", "9:55 9:50 - 9:40 9:00 9:35 8:50", "5 10 - 10 - 5 10");
}

#[test]
fn an_increment_that_no_tag_gives_leaves_the_times_unknown() {
    assert_spent("", "9:55 9:50 9:40 9:30", "- - 15 20");
    assert_spent("", "9:55 9:50 10:03 9:30", "- - - -");
    assert_spent("TimeControl=600", "10:00 10:00 10:08 10:07 10:15 9:30", "- - - - - -");
}

#[test]
fn many_gains_of_nearly_thirty_seconds_show_that_increment() {
    assert_spent("", "50:00 50:00 50:28 50:25 50:55 50:50 51:19 48:50", "- - 2 5 3 5 6 150");
    assert_spent("", "50:00 50:00 50:28 50:25 50:55 48:50", "- - - - - -");
}

#[test]
fn tournament_clocks_start_with_an_increment() {
    assert_spent("TimeControl=5400+30", "1:30:56 1:30:10 1:31:20", "4 50 6");
}

#[test]
fn a_period_counts_where_the_clock_shows_it() {
    let from_39 = |control| format!("TimeControl={control}; FEN=4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 39");
    let clocks = "0:05:00 0:04:00 0:34:30 0:03:00 0:33:00 0:31:00";
    assert_spent(&from_39("40/5400+30:1800+30"), clocks, "- - 60 90 120 150");
    assert_spent(&from_39("5400+30"), clocks, "- - - 90 120 -");
    assert_spent(&from_39("40/5400:1800"), "0:50:00 0:04:00 0:48:00", "- - -");
}

#[test]
fn daily_games_have_the_time_left_or_a_tenth_of_the_time_spent() {
    let tags = "Site=Chess.com; TimeControl=1/172800";
    assert_spent(tags, "47:00:00 20:00:00 47:59:00 47:30:00", "3600 100800 60 1800");
    let archived = game(tags, "0:00:01.5 2:00:00 0:06:00");
    assert_eq!([field(&archived, "seconds"), field(&archived, "clock")], ["15 72000 3600", "- - -"]);
}

#[test]
fn the_speed_filter_agrees_with_the_output() {
    let games = [("60+0", "0:59:50"), ("60+0", "0:00:59"), ("90+30", "-"), ("90+30", "0:01:55"), ("90+30", "1:29")];
    let desk = Desk::with(&games.map(|(control, clock)| game(&format!("TimeControl={control}"), clock)).concat());
    desk.write("games.jsonl", desk.ok(&format!("{REVIEW} --format jsonl")));
    for input in ["games.pgn", "games.jsonl"] {
        let speeds = |filter| {
            let rows = table(&desk.ok(&format!("review {input} --evals reuse --format csv {filter}")));
            rows.iter().map(|row| format!("{} {}", row["index"], row["speed"])).collect::<Vec<_>>().join(", ")
        };
        assert_eq!(speeds(""), "1 classical, 2 bullet, 3 classical, 4 rapid, 5 classical");
        assert_eq!(speeds("--speed classical"), "1 classical, 3 classical, 5 classical");
    }
}

#[test]
fn stats_and_the_report_go_by_each_sides_start() {
    let desk = Desk::with(&game(&format!("{LICHESS}; TimeControl=600"), "5:00 10:00 4:00 9:00"));
    let stats = desk.json("stats games.pgn --evals reuse --player player-a");
    let band = &stats["players"][0]["by_clock"][0];
    assert_eq!((&band["name"], &band["moves"]), (&json!("over 50% left"), &json!(2)));
    desk.ok("report games.pgn --evals reuse -o report.html");
    assert_eq!(games(&desk.read("report.html"))[0]["clocks"], json!(["5:00", "10:00"]));
}

#[test]
fn a_date_in_words_is_filtered_and_printed_like_any_other() {
    let desk = Desk::with(&(game("Date=7 June 2023", "-") + &game("Date=Jun 6, 2023", "-")));
    let text = desk.ok(&format!("{REVIEW} --since 2023-06-07"));
    assert!(text.contains("2023-06-07") && !text.contains("2023-06-06"), "{text}");
}
