//! Scores, and what they mean for the result.

mod assessment;
mod curve;
mod normalization;
mod score;
mod units;
mod wdl;

pub use assessment::Assessment;
pub use curve::{Curve, Phase, Stage};
pub use normalization::Normalization;
pub use score::Score;
pub use units::{Chance, Points, tenths};
pub use wdl::Wdl;
