//! The lengths of search that doubts can ask for.

use std::fmt;

use super::{Effort, Search};
use crate::engine::is_leela;
use crate::judge::{Care, Rung};
use crate::review::Rules;
use crate::search::{EngineError, Limit};

/// Plies from one rung to the next, which makes a search about five times as long. Smaller steps repeat more work.
const STEP: u8 = 3;

/// Under an effort each rung is deeper than the last. Under a limit all rungs are that limit.
pub struct Ladder(Search);

impl Ladder {
    pub fn new(search: Option<Search>, rules: Rules) -> Ladder {
        Ladder(search.unwrap_or(match rules {
            Rules::Plain => Search::Limit(Limit { depth: Some(15), movetime: Some(1000), nodes: None }),
            _ => Search::Effort(Effort::Standard),
        }))
    }

    pub fn ends(&self) -> bool {
        self.limit(0).ends()
    }

    pub fn ensure_suits(&self, engine: &str) -> Result<(), EngineError> {
        let why = format!("efforts count depth and nodes as Stockfish does, and {engine} does not; give it a limit");
        let refusal = EngineError::Setup(format!("{why} such as --nodes 800 or --movetime 500"));
        if self.is_effort() && is_leela(engine) { Err(refusal) } else { Ok(()) }
    }

    pub fn is_effort(&self) -> bool {
        matches!(self.0, Search::Effort(_))
    }

    pub fn limit(&self, rung: Rung) -> Limit {
        // The node limit reins in positions, and engines, for which a depth is unusually dear.
        let (first, nodes) = match self.0 {
            Search::Limit(limit) => return limit,
            Search::Effort(Effort::Fast | Effort::Standard) => (7, 400_000),
            Search::Effort(Effort::Deep) => (10, 1_500_000),
        };
        Limit { depth: Some(first + STEP * rung), nodes: Some(nodes), movetime: None }
    }

    /// Each zeal is set so that the effort costs what docs/performance.md says.
    pub fn care(&self) -> Care {
        match self.0 {
            Search::Limit(_) => Care { top: 1, zeal: 0.0, praise: 0, sacrifice: 0, mate_nodes: 0 },
            Search::Effort(Effort::Fast) => Care { top: 6, zeal: 0.8, praise: 1, sacrifice: 1, mate_nodes: 30_000 },
            Search::Effort(Effort::Standard) => {
                Care { top: 6, zeal: 4.3, praise: 1, sacrifice: 2, mate_nodes: 400_000 }
            }
            Search::Effort(Effort::Deep) => Care { top: 6, zeal: 20.0, praise: 1, sacrifice: 2, mate_nodes: 1_500_000 },
        }
    }

    /// Under an effort the searches are short, and the table is cleared often.
    pub fn hash_mb(&self) -> u32 {
        if self.is_effort() { 16 } else { 64 }
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Search::Limit(limit) => limit.fmt(f),
            Search::Effort(effort) => write!(f, "{} effort", ["fast", "standard", "deep"][effort as usize]),
        }
    }
}
