//! Finding, starting and talking to UCI engines. Knows nothing of games or labels.
//!
//! Three layers: `process` moves lines, `protocol` gives them meaning, and `session`, `watchdog` and `pool` hold the
//! policy.

mod find;
mod pool;
mod process;
mod protocol;
mod search;
mod session;
mod transcript;
mod watchdog;

pub use pool::{Job, Pool, Setup};
pub use protocol::Identity;
pub use search::{Answer, Limit, Request, Variation};
pub use session::Session;

/// Why an engine gave no answer.
#[derive(Clone, Debug, thiserror::Error)]
pub enum EngineError {
    /// No search can succeed: the engine is missing, is none, or refuses its options.
    #[error("{0}")]
    Setup(String),
    /// This engine cannot search this position.
    #[error("{0}")]
    Unsupported(String),
    /// The engine crashed, hung or talked nonsense. A fresh one may do better.
    #[error("the engine {0}")]
    Fault(String),
}
