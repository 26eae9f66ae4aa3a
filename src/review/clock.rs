//! What a review's tags and clocks together say about time.

use shakmaty::Color;

use super::Review;
use crate::pgn::{Reading, Setting, Speed};

impl Review {
    pub(crate) fn readings(&self) -> Vec<Reading> {
        self.moves
            .iter()
            .map(|played| Reading { side: played.side, number: played.number, clock: played.clock })
            .collect()
    }

    pub(crate) fn speed(&self) -> Option<Speed> {
        self.tags.speed(|| self.readings())
    }

    /// The seconds with which that side began.
    pub(crate) fn starting_time(&self, side: Color) -> Option<f64> {
        Setting::new(&self.tags, side, &self.readings()).start
    }
}
