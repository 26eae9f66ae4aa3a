//! The judge, and what it reads off the evidence before any verdict.

use std::ops::Range;

use super::estimate::Estimates;
use super::evidence::Latest;
use super::{Evidence, JudgeConfig, Line, Ply};
use crate::chance::{Chance, Score};

/// A line with the scores that its evidence supports.
pub struct Judge<'a> {
    pub line: &'a Line,
    pub evidence: &'a Evidence,
    pub config: &'a JudgeConfig,
    pub estimates: Estimates<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(line: &'a Line, evidence: &'a Evidence, config: &'a JudgeConfig) -> Judge<'a> {
        Judge::within(line, evidence, config, line.positions())
    }

    /// Knows the scores of these positions only.
    pub fn within(line: &'a Line, evidence: &'a Evidence, config: &'a JudgeConfig, window: Range<Ply>) -> Judge<'a> {
        Judge { line, evidence, config, estimates: Estimates::new(line, evidence, config, window) }
    }

    /// The win chance of a score for the player of move `at`. Both sides of a swing share that move's stage.
    pub fn chance(&self, at: Ply, score: Score) -> Chance {
        self.config.curve.chance(score, self.line[at].stage()).for_side(self.line[at].mover())
    }

    /// The scores on both sides of move `at`, if it can be judged.
    pub fn scores(&self, at: Ply) -> Option<(Score, Score)> {
        self.line[at].play?;
        self.estimates.before(at).zip(self.estimates.after(at))
    }

    pub fn is_engines_choice(&self, at: Ply) -> bool {
        self.estimates.is_engines_choice(at)
    }

    /// The search that found the best move other than the one played.
    pub fn runner_up(&self, at: Ply) -> Option<Latest<'a>> {
        if self.is_engines_choice(at) { self.evidence[at].other() } else { self.evidence[at].best() }
    }
}
