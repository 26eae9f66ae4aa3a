//! Which searches could still change a label.

use std::ops::Range;

use super::verdict::Bench;
use super::{Finding, Replay, Rung, Scale};
use crate::review::Rules;

/// How far doubts are followed.
#[derive(Clone, Copy, Debug)]
pub struct Care {
    pub top: Rung,
}

/// A search that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// The position.
    pub at: usize,
    pub question: Question,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// What is the best move worth?
    Best(Rung),
    /// What is the best move worth, other than the one played?
    Other(Rung),
    /// Does a shallow search find the move played?
    Glance,
}

/// The searches to do next among these positions, in order.
pub fn doubts(replay: &Replay, findings: &[Finding], scale: Scale, care: Care, range: Range<usize>) -> Vec<Doubt> {
    let open = || range.clone().filter(|&at| replay.finished[at].is_none());
    let first: Vec<Doubt> =
        open().filter(|&at| findings[at].best.is_none()).map(|at| Doubt { at, question: Question::Best(0) }).collect();
    if !first.is_empty() || scale.rules != Rules::Standard {
        return first;
    }
    let bench = Bench::new(replay, findings, scale);
    let wanted = |&at: &usize| {
        at < replay.plays.len()
            && findings[at].other_rung.is_none()
            && bench.is_engines_choice(at)
            && bench.candidate(at).is_some()
    };
    open().filter(wanted).map(|at| Doubt { at, question: Question::Other(care.top) }).collect()
}
