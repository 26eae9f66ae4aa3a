//! All searching: turns what the judge wants to know into searches, and stores their results.

mod analyst;
mod chunk;
mod game;
mod given;
mod live;
mod positions;
pub mod puzzles;
mod settings;
mod short_mate;
mod store;
mod survey;
#[cfg(test)]
mod tests;
mod variations;

pub use analyst::Analyst;
pub use settings::{Effort, Search, Settings};
pub use short_mate::put_short_mate_first;
pub use store::Store;
pub use survey::Survey;
