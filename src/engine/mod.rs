//! Installing, finding, starting and talking to UCI engines: the [`Searcher`](crate::search::Searcher) that users run.
//!
//! Three layers: `process` moves lines, `protocol` gives them meaning, and `uci`, `watchdog` and `pool` hold the policy.

mod family;
mod find;
mod pool;
mod process;
mod protocol;
pub mod release;
mod setup;
mod transcript;
mod uci;
mod watchdog;

pub use find::{Found, Place, find, stockfishes};
pub use pool::Pool;
pub use protocol::is_leela;
pub use setup::Setup;
