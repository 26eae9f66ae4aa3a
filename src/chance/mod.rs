//! Scores, and what they mean for the result.

mod assessment;
mod curve;
mod normalization;
mod score;
mod wdl;

pub use assessment::Assessment;
pub use curve::{Curve, Phase, Stage, for_side, tenths};
pub use normalization::Normalization;
pub use score::Score;
pub use wdl::Wdl;
