//! All that can be chosen about a review.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::chance::Curve;
use crate::engine::{Limit, Setup};
use crate::review::{Rules, Thresholds};

/// How games are searched and judged. Start from the default and change fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Any UCI engine; by default Stockfish, wherever it is installed.
    pub engine: Option<PathBuf>,
    /// UCI options, as names and values.
    pub options: Vec<(String, String)>,
    /// Engines side by side; by default one a core.
    pub jobs: Option<NonZeroUsize>,
    /// By default the standard effort, or under plain rules depth 15 or one second.
    pub search: Option<Search>,
    /// What a swing is measured against.
    pub rules: Rules,
    /// How scores become chances. Lichess's rules ignore it.
    pub curve: Curve,
    /// The scale of labels. Lichess's rules ignore it.
    pub thresholds: Thresholds,
    /// Judge a game that has `[%eval]` comments from them alone.
    pub reuse_evals: bool,
    /// The folder of the store of finished analysis; by default nothing is stored.
    pub cache: Option<PathBuf>,
}

/// How the search is spread over a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// Where a label is in doubt.
    Effort(Effort),
    /// Every position alike.
    Limit(Limit),
}

/// How much doubt is worth a longer search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Effort {
    /// A first look at many games
    Fast,
    /// Labels as right as depth 15 gives, in far less time
    Standard,
    /// For games that matter
    Deep,
}

impl Settings {
    pub(crate) fn engine_setup(&self, hash_mb: u32) -> Setup {
        Setup { path: self.engine.clone(), options: self.options.clone(), jobs: self.jobs, hash_mb, show_wdl: false }
    }
}
