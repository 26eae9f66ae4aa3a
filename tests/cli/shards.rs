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
