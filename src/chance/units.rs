//! Win chances, and the differences between them.

use std::ops::{Neg, Sub};

use serde::{Deserialize, Serialize};
use shakmaty::Color;

/// A share of the result, 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Chance(pub f64);

/// What one win chance is above another.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Points(pub f64);

impl Chance {
    /// White's chance as `side` sees it.
    pub fn for_side(self, side: Color) -> Chance {
        Chance(side.fold_wb(self.0, 100.0 - self.0))
    }

    pub fn tenths(self) -> f64 {
        tenths(self.0)
    }
}

impl Points {
    pub const ZERO: Points = Points(0.0);

    pub fn abs(self) -> Points {
        Points(self.0.abs())
    }

    /// Itself if it is a gain, and otherwise zero.
    pub fn gain(self) -> Points {
        Points(self.0.max(0.0))
    }
}

impl Sub for Chance {
    type Output = Points;

    fn sub(self, other: Chance) -> Points {
        Points(self.0 - other.0)
    }
}

impl Neg for Points {
    type Output = Points;

    fn neg(self) -> Points {
        Points(-self.0)
    }
}

/// Rounds to one decimal, and never to a negative zero.
pub fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}
