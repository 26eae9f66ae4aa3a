//! What a solver is told of a wrong move, over all errors of the golden reviews.

use super::read;
use crate::review::{MoveReview, Review};

#[test]
fn no_wording_gives_the_better_move_away() {
    let reviews = read("standard.jsonl.zst");
    let moves = reviews.lines().flat_map(|line| serde_json::from_str::<Review>(line).unwrap().moves);
    let mut withheld = 0;
    for error in moves.filter(|played| !played.better_line().is_empty()) {
        let better = error.quote(&error.better_line()[..1]).to_string();
        let names = |told: &MoveReview| told.reason.as_ref().is_some_and(|reason| reason.text.contains(&better));
        assert!(!names(&error.without_answer(5)), "{:?}", error.reason);
        withheld += usize::from(names(&error));
    }
    assert!(withheld > 20, "{withheld}");
}
