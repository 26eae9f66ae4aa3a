//! All searching: turns what the judge wants to know into searches, and stores their results.

mod analyst;
mod chunk;
pub mod puzzles;
mod settings;
mod store;
mod survey;
#[cfg(test)]
mod tests;

pub use analyst::Analyst;
pub use settings::{Effort, Search, Settings};
pub use store::Store;
pub use survey::Survey;
