//! Lichess's advice where a mate is involved.

use shakmaty::Color;

use crate::chance::Score;
use crate::review::Label;

/// What Lichess takes every game's first position to be worth.
pub const START: Score = Score::Cp(15);

/// The label for a move with a mate on either side of it. A slower mate is not judged.
pub fn mate_advice(side: Color, before: Score, after: Score) -> Option<Label> {
    let by_lead = |lead: i64| match lead {
        1000.. => Label::Inaccuracy,
        701.. => Label::Mistake,
        _ => Label::Blunder,
    };
    let mates = |score: Score| score.mate().map(|(winner, _)| winner == side);
    match (mates(before), mates(after)) {
        (None, Some(false)) => Some(by_lead(-before.rank(side))),
        (Some(true), None) => Some(by_lead(after.rank(side))),
        (Some(true), Some(false)) => Some(Label::Blunder),
        _ => None,
    }
}
