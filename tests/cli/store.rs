//! The same review every time, and each game analysed once.

use std::process::Stdio;

use crate::support::{Desk, finish, fixture, game};

#[test]
fn output_depends_on_neither_jobs_nor_order_nor_store() {
    let (opera, other) =
        (fixture("opera.pgn") + "\n", game("", "d4 e5 dxe5 Nc6 Nf3 Qe7 Bf4 Qb4+ Bd2 Qxb2 Bc3 Bb4 Qd2 Bxc3"));
    let desk = Desk::with(&(opera.clone() + &other));
    desk.write("swapped.pgn", other + &opera);
    for search in ["--effort fast", "--effort fast --thresholds 3,7,15", "--nodes 3000"] {
        let first = desk.ok(&format!("annotate games.pgn {search} --jobs 1 --no-cache"));
        let swapped = desk.ok(&format!("annotate swapped.pgn {search} --jobs 5"));
        let (other, opera) = swapped.split_at(swapped.find("[Event \"A night").unwrap());
        assert_eq!(first, opera.to_owned() + other);
        assert_eq!(first, desk.ok(&format!("annotate games.pgn {search}")));
    }
}

#[test]
fn a_stored_game_is_not_searched_again_unless_something_differs() {
    let desk = Desk::with(&fixture("opera.pgn"));
    let searches = |line: &str| {
        let before = desk.searches();
        assert_eq!(finish(&mut desk.scripted(line, &[])).status, 0);
        desk.searches() > before
    };
    assert!(searches("review games.pgn"));
    assert!(!searches("annotate games.pgn") && !searches("stats games.pgn"));
    for change in ["--no-cache", "--effort deep", "--depth 4", "--option Note=x"] {
        assert!(searches(&format!("review games.pgn {change}")), "{change}");
    }
    // The scripted scores are all level, so no label is in doubt under any of these.
    assert!(!searches("review games.pgn --thresholds 6,12,24") && !searches("review games.pgn --rules lichess"));
    assert!(desk.ok("cache").contains("Entries  6 "));
    desk.ok("cache clear");
    assert!(searches("review games.pgn"));
}

#[test]
fn a_damaged_or_unusable_store_changes_nothing() {
    let desk = Desk::with(&fixture("opera.pgn"));
    let line = "review games.pgn --depth 4 --format jsonl";
    let expected = desk.ok(line);
    let whole = std::fs::read(desk.path("cache/analysis-1.sqlite")).unwrap();
    let flipped = whole.iter().enumerate().map(|(at, byte)| if at > 4096 && at % 97 == 0 { !byte } else { *byte });
    for damaged in [b"not a database".repeat(500), whole[..whole.len() / 2].to_vec(), flipped.collect()] {
        desk.ok("cache clear");
        desk.write("cache/analysis-1.sqlite", damaged);
        assert_eq!(desk.ok(line), expected);
    }
    assert_eq!(finish(desk.command(line).env("KIBITZER_CACHE", desk.path("games.pgn/below"))).stdout, expected);
}

#[test]
fn processes_share_a_new_store() {
    let desk = Desk::new();
    let children = ["a", "b", "c", "d", "e", "f"].map(|file| {
        desk.write(file, game("", &format!("{file}3")) + &game("", &format!("{file}4")));
        desk.scripted(&format!("review {file}"), &[]).stdout(Stdio::null()).spawn().unwrap()
    });
    assert!(children.map(|mut child| child.wait().unwrap().success()).iter().all(|&done| done));
    assert!(desk.ok("cache").contains("Entries  12 "));
}
