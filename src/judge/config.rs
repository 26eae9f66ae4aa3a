//! How scores become labels. The rules are chosen here, once.

use serde::Serialize;

use super::ScheduleParams;
use crate::chance::{Curve, Normalization, Score, tenths};
use crate::review::{Rules, Thresholds};
use crate::search::Limit;

/// What Lichess takes every game's first position to be worth.
pub const USUAL_START: Score = Score::Cp(15);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct JudgeConfig {
    pub rules: Rules,
    pub curve: Curve,
    pub thresholds: Thresholds,
    pub params: ScheduleParams,
}

/// All in which the rules differ.
pub struct Policy {
    pub labelling: Labelling,
    /// Scores are put on one scale, and read together with their neighbours. Otherwise they are the engine's own.
    pub corrects: bool,
    /// One engine searches the whole game from first move to last, by default to this limit.
    pub in_one_go: Option<Limit>,
    /// What the first position is worth, whatever it is.
    pub start: Option<Score>,
    scale: Option<(Curve, Thresholds)>,
    /// Lichess publishes whole numbers, and rounding twice would miss some of them.
    pub round: fn(f64) -> f64,
}

#[derive(Clone, Copy)]
pub enum Labelling {
    AgainstBestOther,
    RawJump,
    LichessAdvice,
}

const STANDARD: Policy = Policy {
    labelling: Labelling::AgainstBestOther,
    corrects: true,
    in_one_go: None,
    start: None,
    scale: None,
    round: tenths,
};
const PLAIN: Policy = Policy {
    labelling: Labelling::RawJump,
    corrects: false,
    in_one_go: Some(Limit { depth: Some(15), movetime: Some(1000), nodes: None }),
    ..STANDARD
};
const LICHESS: Policy = Policy {
    labelling: Labelling::LichessAdvice,
    corrects: false,
    start: Some(USUAL_START),
    scale: Some((Curve::Lichess, Thresholds([5.0, 10.0, 15.0]))),
    round: f64::round,
    ..STANDARD
};

impl Policy {
    pub fn of(rules: Rules) -> &'static Policy {
        match rules {
            Rules::Standard => &STANDARD,
            Rules::Plain => &PLAIN,
            Rules::Lichess => &LICHESS,
        }
    }
}

impl JudgeConfig {
    /// Rules that bring their own curve and thresholds keep those.
    pub fn new(rules: Rules, curve: Curve, thresholds: Thresholds, params: ScheduleParams) -> JudgeConfig {
        let (curve, thresholds) = Policy::of(rules).scale.unwrap_or((curve, thresholds));
        JudgeConfig { rules, curve, thresholds, params }
    }

    pub fn policy(&self) -> &'static Policy {
        Policy::of(self.rules)
    }

    pub fn normalization(&self, engine: Option<&str>) -> Normalization {
        engine.filter(|_| self.policy().corrects).map(Normalization::of).unwrap_or_default()
    }

    /// The usual way of judging, whose searches are always made first. So any other can build on what is stored, and
    /// still gives the same with an empty store.
    pub fn usual(&self) -> JudgeConfig {
        let rules = if self.policy().in_one_go.is_some() { self.rules } else { Rules::default() };
        JudgeConfig::new(rules, Curve::default(), Thresholds::default(), self.params)
    }
}
