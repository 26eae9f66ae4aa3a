//! A player's errors as cards: which are due, what solves one, and whether the errors are getting rarer.

mod deck;
mod exercise;
mod schedule;
mod trend;

pub use deck::{Choice, Deck, DeckSummary};
pub use exercise::Exercise;
pub use schedule::due;
pub use trend::{Trend, trends};
