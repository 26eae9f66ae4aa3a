//! Finding, starting and talking to UCI engines: the [`Searcher`](crate::search::Searcher) that users run.
//!
//! Three layers: `process` moves lines, `protocol` gives them meaning, and `uci`, `watchdog` and `pool` hold the policy.

mod find;
mod pool;
mod process;
mod protocol;
mod setup;
mod transcript;
mod uci;
mod watchdog;

pub use pool::Pool;
pub use protocol::is_leela;
pub use setup::Setup;
