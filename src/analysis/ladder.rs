//! The lengths of search that doubts can ask for.

use std::fmt;

use super::{Effort, Search};
use crate::engine::Limit;
use crate::judge::{Care, Rung, knob};
use crate::review::Rules;

/// Under an effort each rung is a few plies deeper than the last. Under a limit all rungs are that limit.
#[derive(Debug)]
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

    pub fn is_effort(&self) -> bool {
        matches!(self.0, Search::Effort(_))
    }

    pub fn limit(&self, rung: Rung) -> Limit {
        match self.0 {
            Search::Limit(limit) => limit,
            Search::Effort(_) => Limit {
                depth: Some(knob("d0", 7.0) as u8 + knob("step", 3.0) as u8 * rung),
                nodes: Some(knob("cap", 400.0) as u64 * 1000),
                movetime: None,
            },
        }
    }

    pub fn care(&self) -> Care {
        match self.0 {
            Search::Limit(_) => Care { top: 1, zeal: 0.0, praise: 0, sacrifice: 0, mate_nodes: 0 },
            Search::Effort(_) => Care {
                top: 6,
                zeal: knob("zeal", 10.0),
                praise: knob("pr", 1.0) as u8,
                sacrifice: knob("sac", 2.0) as u8,
                mate_nodes: knob("mate", 400.0) as u64 * 1000,
            },
        }
    }

    pub fn hash_mb(&self) -> u32 {
        if self.is_effort() { knob("hash", 16.0) as u32 } else { 64 }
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
