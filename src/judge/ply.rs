use std::ops::{Add, Range};

use serde::{Deserialize, Serialize};

/// The position after so many plies of a game, and the move that is played from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ply(pub usize);

impl Ply {
    /// The position before the move that a review counts as `ply`, from 1.
    pub fn before(ply: u32) -> Ply {
        Ply(ply as usize - 1)
    }

    pub fn back(self, plies: usize) -> Option<Ply> {
        self.0.checked_sub(plies).map(Ply)
    }

    pub fn each(range: &Range<Ply>) -> impl DoubleEndedIterator<Item = Ply> + Clone + use<> {
        (range.start.0..range.end.0).map(Ply)
    }
}

impl Add<usize> for Ply {
    type Output = Ply;

    fn add(self, plies: usize) -> Ply {
        Ply(self.0 + plies)
    }
}
