//! The one way to search: a position with its history goes in, and lines come out. Knows nothing of games or labels.

mod error;
mod request;
mod searcher;

pub use error::EngineError;
pub use request::{Answer, Limit, Request, Variation};
pub use searcher::{Searcher, Session};
