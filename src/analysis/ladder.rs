//! The lengths of search that doubts can ask for.

use std::fmt;

use super::{Effort, Search};
use crate::engine::Limit;
use crate::judge::{Care, Rung};
use crate::review::Rules;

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

    pub fn limit(&self, _rung: Rung) -> Limit {
        match self.0 {
            Search::Limit(limit) => limit,
            Search::Effort(_) => Limit::depth(11),
        }
    }

    pub fn care(&self) -> Care {
        Care { top: 0 }
    }

    pub fn hash_mb(&self) -> u32 {
        if matches!(self.0, Search::Effort(_)) { 16 } else { 64 }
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
