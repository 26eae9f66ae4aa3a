//! The one way to search: a position with its history goes in, and lines come out. Knows nothing of games or labels.

mod absent;
mod error;
#[cfg(test)]
mod recording;
mod request;
mod searcher;

pub use absent::NoEngine;
pub use error::EngineError;
#[cfg(test)]
pub use recording::Recording;
pub use request::{Answer, Limit, Request, Variation};
pub use searcher::{Searcher, Session};
