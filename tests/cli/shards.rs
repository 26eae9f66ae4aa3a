//! Shards merge to exactly the unsharded result.

use crate::stats::{HARMLESS, THROWN, game};
use crate::support::{Desk, fixture};

fn write_shards(desk: &Desk, options: &str) {
    std::fs::create_dir(desk.path("shards")).unwrap();
    // Named against their order, which must not matter.
    for (shard, name) in [(1, "c"), (2, "b"), (3, "a")] {
        desk.run(&format!("review games.pgn {options} --shard {shard}/3 --format jsonl -o shards/{name}.jsonl"));
    }
}

#[test]
fn every_view_of_the_shards_equals_that_of_the_games() {
    let one = |at: usize| {
        let moves = if at == 4 { "e5 0" } else { [THROWN, HARMLESS][at % 2] };
        game(&format!("player-{}", at % 3), &format!("rival-{}", at % 5), ["1-0", "0-1", "1/2-1/2"][at % 3], "", moves)
    };
    let desk = Desk::with(&(0..40).map(one).collect::<String>());
    write_shards(&desk, "--evals reuse");
    for view in ["review -f jsonl", "review -f csv", "stats", "stats -f csv", "stats -f json -p player-1 -p rival-2"] {
        let whole = desk.run(&format!("{view} games.pgn --evals reuse"));
        let merged = desk.run(&format!("{view} shards --engine none"));
        assert!(whole.stdout.contains("player-1"), "{view}");
        assert_eq!((whole.status, whole.stdout), (merged.status, merged.stdout), "{view}");
    }
}

#[test]
fn searched_games_give_the_same_statistics_for_any_shards_and_jobs() {
    let (desk, search) = (Desk::with(&fixture("miniatures.pgn")), "--depth 4 --no-cache");
    write_shards(&desk, &format!("{search} --jobs 1"));
    let whole = desk.json(&format!("stats games.pgn {search} --jobs 3"));
    assert_eq!(whole["games"], 5);
    assert_eq!(whole, desk.json("stats shards --engine none"));
}

#[test]
fn a_missing_short_or_doubled_shard_is_named() {
    let desk =
        Desk::with(&(0..9).map(|at| game(&format!("player-{at}"), "rival", "1-0", "", HARMLESS)).collect::<String>());
    write_shards(&desk, "--evals reuse");
    let record: serde_json::Value = serde_json::from_str(desk.read("shards/b.jsonl").lines().next().unwrap()).unwrap();
    let run = &record["run"];
    assert_eq!(
        [&run["shard"], &run["version"], &run["options"]["rules"]],
        ["2/3", env!("CARGO_PKG_VERSION"), "standard"]
    );
    desk.write("short.jsonl", desk.read("shards/b.jsonl").lines().next().unwrap());
    desk.write("empty.jsonl", "");
    desk.write("tail.jsonl", desk.read("shards/b.jsonl").split_inclusive('\n').take(2).collect::<String>());
    desk.write("edited.pgn", desk.read("games.pgn").replace("player-8", "player-x"));
    desk.ok("review edited.pgn --evals reuse --shard 2/3 -o edited.jsonl");
    desk.ok("review games.pgn --evals reuse --thresholds 1,2,3 --shard 2/3 -o other.jsonl");
    for (more, games, message) in [
        ("", 6, "is missing shard 2/3\n"),
        ("empty.jsonl", 6, "is missing shard 2/3\n"),
        ("other.jsonl", 9, "is missing shards 1/3, 3/3\n"),
        ("edited.jsonl", 9, "were made from different inputs"),
        ("tail.jsonl", 8, "is missing shard 2/3 (in part)\n"),
        ("short.jsonl", 7, "is missing shard 2/3 (in part)\n"),
        ("short.jsonl shards/b.jsonl", 9, "shard 2/3 of run"),
    ] {
        let output = desk.run(&format!("review shards/a.jsonl shards/c.jsonl {more} -f jsonl"));
        assert!(output.status == 1 && output.stderr.contains(message), "{more}: {}", output.stderr);
        assert_eq!(output.records().len(), games, "{more}");
    }
}

#[test]
fn shards_with_no_games_are_not_missed() {
    let desk = Desk::with(&game("player", "rival", "1-0", "", HARMLESS));
    write_shards(&desk, "--evals reuse");
    assert_eq!(desk.json("stats shards")["games"], 1);
}

#[cfg(unix)]
#[test]
fn more_shards_are_merged_than_files_can_be_open() {
    let desk = Desk::with(&game("player", "rival", "1-0", "", HARMLESS).repeat(200));
    let whole = desk.ok("review games.pgn --evals reuse -f jsonl");
    whole.lines().enumerate().for_each(|(at, line)| desk.write(&format!("{at}.jsonl"), line));
    let script = ["-c", "ulimit -n 64; exec \"$0\" review *.jsonl -f jsonl", env!("CARGO_BIN_EXE_kibitzer")];
    let merged = crate::support::finish(std::process::Command::new("sh").args(script).current_dir(desk.path("")));
    assert!(merged.stdout == whole, "{}", merged.stderr);
}
