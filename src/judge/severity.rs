//! How grave an error is where win chance says little: in a game that is decided either way.

use shakmaty::Color;

use crate::chance::Score;

/// A side that is this far ahead both before and after a move has lost nothing that it will need.
const DECIDED: i32 = 500;
/// Nobody sees a longer mate, so it is worth no more than this lead.
const SEEN_MATE: i32 = 5;
const GREAT_LEAD: i32 = 1000;

pub fn stays_decided(before: Score, after: Score) -> bool {
    let [had, has] = [before, after].map(|score| score.capped(GREAT_LEAD));
    had.min(has) >= DECIDED || had.max(has) <= -DECIDED
}

/// The grade of an error, 0 to 3. `grade` gives that of a loss between two scores.
pub fn felt(side: Color, before: Score, after: Score, grade: impl Fn(Score, Score) -> usize) -> usize {
    let is_seen = |score: Score| score.mate().is_some_and(|(_, moves)| moves <= SEEN_MATE);
    let seen = |score: Score| if is_seen(score) { score } else { Score::Cp(score.capped(GREAT_LEAD)) };
    let [whole, visible] = [grade(before, after), grade(seen(before), seen(after))];
    if !stays_decided(before, after) {
        return whole.min(visible + 1);
    }
    let least = match (before.mate_by(side), after.mate_by(side), after.mate_by(!side)) {
        (Some(1), None, _) if !after.is_crushing_for(side) => 2,
        (Some(1), None | Some(1..), _) | (Some(2), None, _) => 1,
        (.., Some(1)) if before.mate().is_none() => 1,
        _ => 0,
    };
    whole.min(visible).clamp(least, if is_seen(before) || is_seen(after) { 2 } else { 1 })
}

#[test]
fn severity_follows_what_a_player_would_feel() {
    use Score::{Cp, Mate};
    let thresholds = crate::review::Thresholds::default();
    let grade = |before: Score, after: Score| thresholds.grade(before.standard_chance() - after.standard_chance());
    for (before, after, due) in [
        (Mate(1), Cp(1500), 1),
        (Mate(1), Cp(600), 2),
        (Mate(1), Mate(3), 1),
        (Mate(2), Cp(1500), 1),
        (Mate(3), Cp(1500), 0),
        (Mate(3), Cp(600), 2),
        (Mate(3), Mate(9), 0),
        (Mate(12), Cp(900), 0),
        (Mate(12), Cp(600), 1),
        (Cp(1000), Cp(600), 1),
        (Cp(800), Cp(550), 1),
        (Cp(1500), Cp(800), 0),
        (Cp(1000), Cp(400), 2),
        (Cp(-1000), Mate(-11), 0),
        (Cp(-1000), Mate(-2), 1),
        (Cp(-1500), Mate(-2), 0),
        (Cp(-1500), Mate(-1), 1),
        (Mate(-12), Mate(-1), 0),
        (Cp(-600), Mate(-2), 2),
        (Cp(-300), Mate(-11), 3),
        (Mate(-2), Mate(-1), 0),
        (Cp(0), Cp(-200), 2),
    ] {
        assert_eq!(felt(Color::White, before, after, grade), due, "{before} to {after}");
    }
}
