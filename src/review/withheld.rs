//! An error as it is told to someone who is still looking for the better move.

use super::{MoveReview, Reason};

impl MoveReview {
    /// With so many plies of its refutation, and nothing that names the answer: no better line, and no word of what it
    /// missed.
    pub(crate) fn without_answer(&self, plies: usize) -> MoveReview {
        let is_miss = self.reason.as_ref().is_some_and(|reason| reason.missed);
        // After what a move allows, a second clause tells what was better.
        let lead = |reason: Reason| Reason { text: reason.brief.unwrap_or(reason.text), brief: None, ..reason };
        MoveReview {
            reason: self.reason.clone().filter(|_| !is_miss).map(lead),
            // Where the chance is still there after the reply, the line goes on to take it.
            refutation: self.refutation.iter().copied().take(if is_miss { 1 } else { plies }).collect(),
            against: None,
            best: None,
            class: None,
            ..self.clone()
        }
    }
}
