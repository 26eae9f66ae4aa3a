//! All that can be chosen about a review.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::chance::Curve;
use crate::engine::Setup;
use crate::judge::{JudgeConfig, Policy, ScheduleParams};
use crate::review::{Rules, Thresholds};
use crate::search::Limit;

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
    /// Take the scores that a game brings in `[%eval]` comments, and search only the positions that have none.
    pub reuse_evals: bool,
    /// Judge the author's variations too, to any depth.
    pub variations: bool,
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
    /// All that bears on a review, apart from which engine it is.
    pub(crate) fn describe(&self) -> serde_json::Value {
        let JudgeConfig { rules, curve, thresholds, .. } = self.config();
        serde_json::json!({
            "search": self.chosen_search().to_string(),
            "rules": rules,
            "curve": curve,
            "thresholds": thresholds,
            "reuse_evals": self.reuse_evals,
            "variations": self.variations,
            "engine_options": self.options,
        })
    }

    pub(crate) fn chosen_search(&self) -> Search {
        self.search.or(Policy::of(self.rules).in_one_go.map(Search::Limit)).unwrap_or(Search::Effort(Effort::Standard))
    }

    pub(crate) fn config(&self) -> JudgeConfig {
        let params = match self.chosen_search() {
            Search::Limit(limit) => ScheduleParams::fixed(limit),
            Search::Effort(Effort::Fast) => ScheduleParams::FAST,
            Search::Effort(Effort::Standard) => ScheduleParams::STANDARD,
            Search::Effort(Effort::Deep) => ScheduleParams::DEEP,
        };
        JudgeConfig::new(self.rules, self.curve, self.thresholds, params)
    }

    pub(crate) fn engine_setup(&self, hash_mb: u32) -> Setup {
        Setup { path: self.engine.clone(), options: self.options.clone(), jobs: self.jobs, hash_mb, show_wdl: false }
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Search::Limit(limit) => limit.fmt(f),
            Search::Effort(effort) => write!(f, "{} effort", ["fast", "standard", "deep"][effort as usize]),
        }
    }
}
