//! What searches have found, as plain data.

use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;

use crate::chance::Score;

/// A step on the ladder of ever longer searches, from 0.
pub type Rung = u8;

/// All that is known of one position.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Finding {
    /// The latest search of all moves.
    pub best: Option<Probe>,
    /// The latest search of all moves but the one played.
    pub other: Option<Probe>,
    /// The rung of that search, which an engine may have been unable to do.
    pub other_rung: Option<Rung>,
    /// What a shallow search chooses.
    pub glance: Option<UciMove>,
}

/// The result of one search.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Probe {
    pub score: Score,
    /// What the engine said, on its own scale.
    #[serde(default)]
    pub engine_score: Option<Score>,
    /// Empty for an evaluation that came with the game.
    pub line: Vec<UciMove>,
    pub depth: Option<u32>,
    pub rung: Rung,
    /// Of all searches of this position so far.
    pub nodes: u64,
    /// Its length was our choice rather than the user's, so its score may be corrected for being short.
    pub brief: bool,
    /// The scores of the last few depths.
    pub trail: Vec<Score>,
}

impl Finding {
    /// An evaluation that came with the game.
    pub fn given(score: Score, depth: Option<u32>) -> Finding {
        let probe = Probe {
            score,
            engine_score: None,
            line: Vec::new(),
            depth,
            rung: 0,
            nodes: 0,
            brief: false,
            trail: Vec::new(),
        };
        Finding { best: Some(probe), ..Finding::default() }
    }

    pub fn choice(&self) -> Option<UciMove> {
        self.line().first().copied()
    }

    pub fn line(&self) -> &[UciMove] {
        self.best.as_ref().map_or(&[], |probe| &probe.line)
    }
}
