//! Classes, refutations and the opening's name, in each output.

use crate::csv::table;
use crate::support::{Desk, fixture, game};

/// 3... Nf6 allows mate in 1, and 4. Qxe5+ misses it.
fn desk() -> Desk {
    Desk::with(&game("", "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxe5+ Nxe5"))
}

/// The row of a move, and the lines under it.
fn entry<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    let mut lines = text.lines().skip_while(|line| !line.starts_with(start));
    lines.next().into_iter().chain(lines.take_while(|line| line.starts_with("      "))).collect()
}

#[test]
fn text_shows_misses_refutations_and_counts() {
    let desk = desk();
    let text = desk.ok("review games.pgn --depth 6");
    let (allows, misses) = (entry(&text, "3... Nf6??"), entry(&text, "4. Qxe5+??"));
    assert!(allows.len() > 1 && !allows.concat().contains("Refutation"), "{text}");
    assert!(misses[0].contains("blunder, miss") && misses.concat().contains("  Refutation: 4... Nxe5"), "{text}");
    let counts: Vec<_> = text.lines().skip_while(|line| !line.contains(" book ")).take(2).collect();
    assert!(counts[0].ends_with("miss") && counts[1].ends_with(" 1"), "{text}");
    let all = desk.ok("review games.pgn --depth 6 --all");
    assert!(entry(&all, "1. e4")[0].contains("book") && entry(&all, "4... Nxe5")[0].contains("best"), "{all}");
    assert!(all.lines().all(|line| line.chars().count() <= 80), "{all}");
}

#[test]
fn csv_ends_in_the_class_and_the_refutation() {
    let text = desk().ok("review games.pgn --depth 6 --format csv");
    assert!(text.lines().next().unwrap().ends_with(",better_line,class,refutation"));
    let rows = table(&text);
    assert_eq!([&rows[0]["class"], &rows[6]["class"], &rows[5]["refutation"]], ["book", "miss", "4. Qxf7#"]);
}

#[test]
fn annotations_say_each_thing_once() {
    let text = desk().ok("annotate games.pgn --depth 6");
    let comment = |start: &str| text.split("{ ").find(|comment| comment.starts_with(start)).expect(&text);
    let (allows, misses) = (comment("Blunder. "), comment("Blunder (miss). "));
    assert!(allows.contains(" was best.") && !allows.contains("Refutation"), "{allows}");
    assert!(!misses.contains(" was best.") && misses.contains("Refutation: 4... Nxe5"), "{misses}");
    assert!(comment("Reviewed by").contains(", miss 1. Black"), "{text}");
}

#[test]
fn praise_names_the_move_that_it_is_compared_with() {
    let text = Desk::with(&fixture("opera.pgn")).ok("review games.pgn --depth 6");
    let praised = entry(&text, "16. Qb8+!");
    assert!(!praised[0].contains('→') && praised.last().unwrap().starts_with("      Next best: 16. "), "{text}");
    // Under plain rules it is a jump.
    let jump = Desk::with("1. e4 {[%eval 3.0]} *").ok("review games.pgn --evals reuse --rules plain");
    assert!(jump.contains("+0.15 → +3.00") && !jump.contains("Next best"), "{jump}");
}

#[test]
fn the_opening_is_named_at_its_last_book_move() {
    let annotated = |pgn: &str| Desk::with(pgn).ok("annotate games.pgn --depth 2").replace('\n', " ");
    let text = annotated(&game("", "e4 e5 Nf3 d6 d4 Bg4"));
    let (name, next) = (text.find("{ C41 Philidor Defense. ").unwrap(), text.find("3... Bg4").unwrap());
    assert!(text.find("3. d4").unwrap() < name && name < next, "{text}");
    let text = annotated(&game("rnbqkbnr/ppp2ppp/3p4/4p3/3PP3/5N2/PPP2PPP/RNBQKB1R b KQkq - 0 3", "Bg4"));
    assert!(text.contains("depth 2. C41 Philidor Defense. "), "{text}");
}
