//! kibitzer reviews chess games with a UCI engine: games in, reviews out.
//!
//! ```
//! use kibitzer::{Label, Reviewer, Settings};
//!
//! let pgn = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
//! let reviewer = Reviewer::new(&Settings::default())?;
//! for review in reviewer.review(pgn.as_bytes()) {
//!     let review = review?;
//!     let blunder = review.moves.iter().find(|played| played.label == Some(Label::Blunder)).unwrap();
//!     assert_eq!(blunder.to_string(), "3... Nf6??");
//!     assert_eq!(blunder.reason.as_ref().unwrap().text, "Allows mate in 1 with 4. Qxf7#.");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod analysis;
mod batch;
mod chance;
#[doc(hidden)]
pub mod cli;
mod engine;
mod folders;
mod input;
mod judge;
mod library;
mod openings;
mod output;
mod pgn;
#[cfg(feature = "python")]
mod python;
mod report;
mod review;
mod search;
mod server;
mod stats;
mod tactics;
mod trainer;
#[doc(hidden)]
pub mod tuner;
#[cfg(test)]
mod typescript;

pub use analysis::{Effort, Search, Settings};
pub use batch::{Error, Reviewer};
pub use chance::{Curve, Phase, Score};
pub use pgn::Tags;
pub use review::{
    Alternative, Class, Division, Drift, Figures, Label, LabelCounts, Method, MoveReview, Opening, PhaseFigures,
    Reason, ReasonKind, Review, Rules, Shape, Start, Thresholds,
};
pub use search::Limit;
/// The types of moves and colours in a review.
pub use shakmaty;
#[doc(hidden)]
pub use stats::strength;
