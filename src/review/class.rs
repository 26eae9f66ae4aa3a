//! What a move is, apart from how good it is.

use serde::{Deserialize, Serialize};

/// A kind of move that players look for beside the labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Class {
    /// On the way to a named opening position.
    Book,
    /// The only legal move.
    Forced,
    /// The engine's choice.
    Best,
    /// An error that let the mover's own win or tactic go.
    Miss,
}

impl Class {
    pub(crate) const ALL: [Class; 4] = [Class::Book, Class::Forced, Class::Best, Class::Miss];

    /// The class's word, in lower case.
    pub fn name(self) -> &'static str {
        ["book", "forced", "best", "miss"][self as usize]
    }
}
