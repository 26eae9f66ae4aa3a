//! Pure functions from a game and what searches have found to a review, and to what is still in doubt. No I/O.

mod accuracy;
mod assemble;
mod doubt;
mod estimate;
mod findings;
mod lichess;
mod opening;
mod phase;
mod reasons;
mod replay;
mod story;
pub mod tactics;
mod verdict;

pub use assemble::review;
pub use doubt::{Care, Doubt, Question, next_doubt};

pub use findings::{Finding, Probe, Rung};
pub use lichess::START as USUAL_START;
pub use replay::Replay;
pub use story::ends_with_placed_king;

/// How far from a position those lie whose findings bear on its doubts.
pub const REACH: usize = estimate::POOL_REACH + 2;

use crate::chance::Curve;
use crate::review::{Rules, Thresholds};

/// How scores become labels.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub rules: Rules,
    pub curve: Curve,
    pub thresholds: Thresholds,
}

impl Scale {
    /// Lichess's rules bring their own curve and thresholds.
    pub fn new(rules: Rules, curve: Curve, thresholds: Thresholds) -> Scale {
        match rules {
            Rules::Lichess => Scale { rules, curve: Curve::Lichess, thresholds: Thresholds::LICHESS },
            _ => Scale { rules, curve, thresholds },
        }
    }

    /// The win chance of a score for the player of move `at`. Both sides of a swing share that move's stage.
    pub fn movers_chance(&self, replay: &Replay, at: usize, score: crate::chance::Score) -> f64 {
        crate::chance::for_side(replay.mover(at), self.curve.chance(score, replay.stage(at)))
    }
}
