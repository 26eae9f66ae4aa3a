//! The scores that a line's evidence supports when it is read together.
//!
//! Each search is a noisy measurement. Along best moves the positions share one value, so their searches are
//! pooled, each by its weight of evidence, and what one of them proves holds for the others.

use std::ops::Range;

use shakmaty::Position;

use super::evidence::Latest;
use super::params::Pooling;
use super::reading::{DECIDED, Reading};
use super::{Evidence, JudgeConfig, Line, Ply};
use crate::chance::{Chance, Normalization, Score};

/// Plies over which values are pooled.
pub const POOL_REACH: usize = 4;

/// A position's value and how far off it may be.
#[derive(Clone, Copy)]
struct Estimate {
    score: Score,
    /// In points of the standard curve, whatever the user's; 0 for what is proven.
    spread: f64,
    depth: u32,
}

impl Estimate {
    fn certain(score: Score) -> Estimate {
        Estimate { score, spread: 0.0, depth: u32::MAX }
    }

    fn is_open(self) -> bool {
        self.spread > 0.0 && self.score.capped(DECIDED).abs() < DECIDED
    }
}

/// Estimates for a window of a line's positions.
pub struct Estimates<'a> {
    line: &'a Line,
    evidence: &'a Evidence,
    config: &'a JudgeConfig,
    pub normalization: Normalization,
    window: Range<Ply>,
    values: Vec<Option<Estimate>>,
}

impl<'a> Estimates<'a> {
    pub fn new(line: &'a Line, evidence: &'a Evidence, config: &'a JudgeConfig, window: Range<Ply>) -> Estimates<'a> {
        let (normalization, each) = (config.normalization(evidence.engine.as_deref()), Ply::each(&window));
        let mut estimates = Estimates { line, evidence, config, normalization, values: Vec::new(), window };
        let found = |at: Ply| {
            let start = config.policy().start.filter(|_| at == Ply(0) && !evidence[at].is_unknown());
            let certain = line[at].finished.or(start).or(evidence[at].given.map(|(score, _)| score));
            certain.map(Estimate::certain).or_else(|| Some(estimates.measured(at, evidence[at].best()?)))
        };
        estimates.values = each.map(found).collect();
        if config.policy().corrects && Ply::each(&estimates.window).any(|at| evidence[at].choice().is_some()) {
            estimates.count_mates_down();
            estimates.carry_back();
            estimates.pool();
        }
        estimates
    }

    fn reading<'b>(&'b self, at: Ply, search: Latest<'b>) -> Reading<'b> {
        Reading { search, board: self.line[at].position.board(), scale: self.normalization }
    }

    /// The score of a search of position `at` on our scale, and as a long search would put it.
    pub fn corrected(&self, at: Ply, search: Latest) -> Score {
        match self.config.policy().corrects {
            true => self.reading(at, search).score(&self.config.params.bias),
            false => search.best.score,
        }
    }

    fn measured(&self, at: Ply, search: Latest) -> Estimate {
        let spread = self.reading(at, search).spread(&self.config.params.noise);
        Estimate { score: self.corrected(at, search), spread, depth: search.best.depth }
    }

    /// The value of the position before move `at`.
    pub fn before(&self, at: Ply) -> Option<Score> {
        self.value(at).map(|estimate| estimate.score)
    }

    /// The value of move `at`.
    pub fn after(&self, at: Ply) -> Option<Score> {
        self.arrival(at + 1).map(|estimate| estimate.score)
    }

    /// How many points the value of position `at` may be off.
    pub fn spread(&self, at: Ply) -> f64 {
        self.value(at).map_or(0.0, |estimate| estimate.spread)
    }

    pub fn is_engines_choice(&self, at: Ply) -> bool {
        self.evidence[at].choice() == Some(self.line[at].uci())
    }

    fn value(&self, at: Ply) -> Option<Estimate> {
        *self.values.get(at.back(self.window.start.0)?.0)?
    }

    fn set(&mut self, at: Ply, estimate: Estimate) {
        self.values[at.0 - self.window.start.0] = Some(estimate);
    }

    /// What it is worth to arrive at a position: a draw if one can be claimed there, whatever playing on is worth.
    fn arrival(&self, at: Ply) -> Option<Estimate> {
        let claimable = || self.line[at].claim.is_some() && self.evidence[at].given.is_none();
        self.value(at).map(|estimate| if claimable() { Estimate::certain(Score::Cp(0)) } else { estimate })
    }

    /// The estimates on both sides of a searched move.
    fn pair(&self, at: Ply) -> Option<(Estimate, Estimate)> {
        self.line[at].play.and(self.evidence[at].choice())?;
        self.value(at).zip(self.arrival(at + 1))
    }

    fn agree(&self, one: Estimate, other: Estimate) -> bool {
        (one.score.standard_chance() - other.score.standard_chance()).abs() <= self.config.params.conflict
    }

    /// Whether move `at` keeps the position's value: the engine chose it, or it has turned out at least as good.
    fn keeps_value(&self, at: Ply, before: Estimate, after: Estimate) -> bool {
        let side = self.line[at].mover();
        self.is_engines_choice(at) || after.score.before_move_by(side).rank(side) >= before.score.rank(side)
    }

    /// A mate that has been found stays found, whatever the loser plays and while the winner follows the engine.
    fn count_mates_down(&mut self) {
        for at in Ply::each(&self.window) {
            let Some((before, after)) = self.pair(at).filter(|_| self.line[at + 1].claim.is_none()) else { continue };
            let Some((winner, moves)) = before.score.mate() else { continue };
            let mating = winner == self.line[at].mover();
            let left = moves - i32::from(mating);
            let score = Score::mate_for(winner, left);
            let slower = after.score.rank(winner) < score.rank(winner) && self.line[at + 1].finished.is_none();
            if left > 0 && slower && (!mating || self.is_engines_choice(at)) {
                self.set(at + 1, Estimate::certain(score));
            }
        }
    }

    /// Where two searches conflict, the one that saw further is right; that is the later unless it was much shorter.
    fn carry_back(&mut self) {
        for at in Ply::each(&self.window).rev() {
            let Some((before, after)) = self.pair(at).filter(|&(before, after)| self.keeps_value(at, before, after))
            else {
                continue;
            };
            let (side, is_mate) = (self.line[at].mover(), before.score.mate().is_some());
            let holds = match after.score.mate() {
                // That one defence is mated does not prove that all are.
                Some((winner, _)) => winner == side || is_mate || self.line[at].is_forced(),
                None if is_mate || (self.agree(before, after) && before.is_open() && after.is_open()) => false,
                None => after.depth.saturating_add(2) >= before.depth,
            };
            if holds {
                self.set(at, Estimate { score: after.score.before_move_by(side), ..after });
            }
        }
    }

    /// Whether the searches on both sides of move `at` measure the same value.
    fn is_tied(&self, at: Ply) -> bool {
        self.pair(at).is_some_and(|(before, after)| {
            before.is_open() && after.is_open() && self.keeps_value(at, before, after) && self.agree(before, after)
        })
    }

    /// Averages each value with those that best moves tie it to, the nearer and the surer counting for more.
    fn pool(&mut self) {
        let Pooling { decay, slack } = self.config.params.pooling;
        let tied: Vec<bool> = Ply::each(&self.window).map(|at| self.is_tied(at)).collect();
        let own = |it: &Option<Estimate>| it.map_or((0.0, 0.0), |it| (it.score.standard_chance().0, it.spread.powi(2)));
        let own: Vec<(f64, f64)> = self.values.iter().map(own).collect();
        for (index, value) in self.values.iter_mut().enumerate() {
            let [earlier, later] = [
                tied[..index].iter().rev().take(POOL_REACH).take_while(|&&it| it).count(),
                tied[index..].iter().take(POOL_REACH).take_while(|&&it| it).count(),
            ];
            let Some(value) = value.as_mut().filter(|_| earlier + later > 0) else { continue };
            let (sum, weights) = (index - earlier..=index + later).fold((0.0, 0.0), |(sum, weights), other| {
                let ((chance, variance), moves) = (own[other], other.abs_diff(index) as i32);
                let weight = decay.powi(moves) / (variance + f64::from(moves) * slack * slack);
                (sum + weight * chance, weights + weight)
            });
            value.score = Score::of_standard_chance(Chance(sum / weights));
        }
    }
}
