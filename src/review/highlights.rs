//! The few moves that a reader of the game must see.

use std::cmp::Reverse;

use super::{Label, MoveReview, Review};
use crate::chance::Score;

/// More notes than these would bury the game.
const MOST: usize = 8;

impl MoveReview {
    /// Whether it is an error after which the game is not just as won or lost as before.
    pub(crate) fn matters(&self) -> bool {
        self.against.as_ref().filter(|_| self.is_error()).is_some_and(|best| {
            best.score.winner().is_none_or(|winner| self.score.and_then(Score::winner) != Some(winner))
        })
    }

    /// Whether it has a `!`, or is a mistake or worse that matters.
    pub(crate) fn is_notable(&self) -> bool {
        self.label.is_some_and(|label| label >= Label::Excellent || label <= Label::Mistake && self.matters())
    }
}

impl Review {
    /// The turning point, and then the notable moves with the weightiest first.
    pub(crate) fn highlights(&self) -> Vec<&MoveReview> {
        let is_turn = |played: &MoveReview| self.turning_point == Some(played.ply);
        let mut moves: Vec<&MoveReview> = self.moves.iter().filter(|it| is_turn(it) || it.is_notable()).collect();
        let swing = |played: &MoveReview| (10.0 * played.swing.unwrap_or_default().abs()) as u32;
        moves.sort_by_key(|played| Reverse((is_turn(played), played.label == Some(Label::Brilliant), swing(played))));
        // A long defence has only moves by the dozen, and for the same reason.
        let mut praised = Vec::new();
        moves.retain(|played| {
            let Some(reason) = played.reason.as_ref().filter(|_| !played.is_error()) else { return true };
            let is_new = !praised.contains(&(played.side, reason.kind));
            praised.push((played.side, reason.kind));
            is_new || played.label == Some(Label::Brilliant)
        });
        moves.truncate(MOST);
        moves
    }
}
