//! The scores that a game's findings support when they are read together.
//!
//! Each search is a noisy measurement. Along best moves the positions share one value, so their searches are pooled,
//! each by its weight of evidence, and what one of them proves holds for the others.

use std::ops::Range;

use super::{Finding, Probe, Replay, lichess};
use crate::chance::{Curve, Phase, Score, Stage};
use crate::review::Rules;

/// Searches that should agree and differ by more points than this are not both nearly right: one has missed something.
pub const CONFLICT: f64 = 6.0;
/// From here on centipawns only say "won", and there is nothing to average.
const DECIDED: i32 = 1500;
/// Plies over which values are pooled. A neighbour's weight halves with each.
pub const POOL_REACH: usize = 5;

/// A position's value and how far off it may be. Points are those of the standard curve, whatever the user's.
#[derive(Clone, Copy)]
struct Estimate {
    score: Score,
    /// In points; 0 for what is proven.
    spread: f64,
    depth: u32,
}

impl Estimate {
    fn certain(score: Score) -> Estimate {
        Estimate { score, spread: 0.0, depth: u32::MAX }
    }

    fn of(probe: &Probe, score: Score) -> Estimate {
        let nodes = probe.nodes.max(300) as f64;
        let (low, high) = probe
            .trail
            .iter()
            .map(|&score| points(score))
            .fold((100.0, 0.0), |(low, high), p| (p.min(low), p.max(high)));
        let lead = ((points(score) - 50.0).abs() / 15.0).min(1.0);
        // Fitted to how far searches of real games lay from searches of two million nodes: more in lopsided positions,
        // less with more nodes, and more where the score was still moving.
        let spread = (1.0 + lead) * (nodes / 1e4).powf(-0.3) + 0.2 * (high - low).max(0.0);
        Estimate { score, spread: if score.mate().is_some() { 0.0 } else { spread }, depth: probe.depth.unwrap_or(0) }
    }

    fn agrees_with(self, other: Estimate) -> bool {
        (points(self.score) - points(other.score)).abs() <= CONFLICT
    }

    fn is_open(self) -> bool {
        self.spread > 0.0 && self.score.capped(DECIDED).abs() < DECIDED
    }
}

/// A brief search's score as a long search would put it. An advantage grows as a search sees more of what it leads to:
/// by about 5% for ten times the nodes.
pub fn calibrated(probe: &Probe) -> Score {
    match probe.score {
        Score::Cp(cp) if probe.brief && cp.abs() < DECIDED => {
            let shortfall = (2e6 / probe.nodes.clamp(5_000, 2_000_000) as f64).ln();
            Score::Cp((f64::from(cp) * (1.0 + 0.02 * shortfall)).round() as i32)
        }
        score => score,
    }
}

pub fn points(score: Score) -> f64 {
    Curve::Standard.chance(score, Stage::without_board(Phase::Middlegame))
}

pub fn score_of(points: f64) -> Score {
    let points = points.clamp(0.1, 99.9);
    Score::Cp((400.0 * (points / (100.0 - points)).ln()).round() as i32)
}

/// Estimates for a window of a game's positions.
pub struct Estimates<'a> {
    replay: &'a Replay,
    findings: &'a [Finding],
    window: Range<usize>,
    values: Vec<Option<Estimate>>,
}

impl<'a> Estimates<'a> {
    pub fn new(replay: &'a Replay, findings: &'a [Finding], rules: Rules, window: Range<usize>) -> Estimates<'a> {
        let found = |at: usize| {
            let probe = findings[at].best.as_ref();
            let measured = |probe: &Probe| match probe.line.is_empty() {
                true => Estimate::certain(probe.score),
                false => Estimate::of(probe, if rules == Rules::Standard { calibrated(probe) } else { probe.score }),
            };
            let start = (at == 0 && rules == Rules::Lichess).then_some(lichess::START).filter(|_| probe.is_some());
            replay.finished[at].or(start).map(Estimate::certain).or(probe.map(measured))
        };
        let mut estimates = Estimates { replay, findings, values: window.clone().map(found).collect(), window };
        if rules == Rules::Standard
            && findings[estimates.window.clone()].iter().any(|finding| finding.choice().is_some())
        {
            estimates.count_mates_down();
            estimates.carry_back();
            estimates.pool();
        }
        estimates
    }

    /// The value of the position before move `at`.
    pub fn before(&self, at: usize) -> Option<Score> {
        self.value(at).map(|estimate| estimate.score)
    }

    /// The value of move `at`.
    pub fn after(&self, at: usize) -> Option<Score> {
        self.arrival(at + 1).map(|estimate| estimate.score)
    }

    /// How many points the value of position `at` may be off.
    pub fn spread(&self, at: usize) -> f64 {
        self.value(at).map_or(0.0, |estimate| estimate.spread)
    }

    fn value(&self, at: usize) -> Option<Estimate> {
        *self.values.get(at.checked_sub(self.window.start)?)?
    }

    fn set(&mut self, at: usize, estimate: Estimate) {
        self.values[at - self.window.start] = Some(estimate);
    }

    /// What it is worth to arrive at a position: a draw if one can be claimed there, whatever playing on is worth.
    fn arrival(&self, at: usize) -> Option<Estimate> {
        let claimable = self.replay.claims[at].is_some() && self.findings[at].choice().is_some();
        self.value(at).map(|estimate| if claimable { Estimate::certain(Score::Cp(0)) } else { estimate })
    }

    /// The estimates on both sides of a searched move.
    fn pair(&self, at: usize) -> Option<(Estimate, Estimate)> {
        self.replay.plays.get(at)?.and(self.findings[at].choice())?;
        self.value(at).zip(self.arrival(at + 1))
    }

    pub fn is_engines_choice(&self, at: usize) -> bool {
        self.findings[at].choice() == Some(self.replay.uci(at))
    }

    /// Whether move `at` keeps the position's value: the engine chose it, or it has turned out at least as good.
    fn keeps_value(&self, at: usize, before: Estimate, after: Estimate) -> bool {
        let side = self.replay.mover(at);
        self.is_engines_choice(at) || after.score.rank(side) >= before.score.rank(side)
    }

    /// A mate that has been found stays found, whatever the loser plays and while the winner follows the engine.
    fn count_mates_down(&mut self) {
        for at in self.window.clone() {
            let Some((before, after)) = self.pair(at).filter(|_| self.replay.claims[at + 1].is_none()) else {
                continue;
            };
            let Some((winner, moves)) = before.score.mate() else { continue };
            let mating = winner == self.replay.mover(at);
            let left = moves - i32::from(mating);
            let score = Score::mate_for(winner, left);
            let slower = after.score.rank(winner) < score.rank(winner) && self.replay.finished[at + 1].is_none();
            if left > 0 && slower && (!mating || self.is_engines_choice(at)) {
                self.set(at + 1, Estimate::certain(score));
            }
        }
    }

    /// Where two searches conflict, the one that saw further is right; that is the later unless it was much shorter.
    fn carry_back(&mut self) {
        for at in self.window.clone().rev() {
            let Some((before, after)) = self.pair(at).filter(|&(before, after)| self.keeps_value(at, before, after))
            else {
                continue;
            };
            let side = self.replay.mover(at);
            let agree = before.agrees_with(after);
            let holds = match after.score.mate() {
                // That one defence is mated does not prove that all are.
                Some((winner, _)) => winner == side || before.score.mate().is_some() || self.replay.is_forced(at),
                None if before.score.mate().is_some() || (agree && before.is_open() && after.is_open()) => false,
                None => after.depth.saturating_add(2) >= before.depth,
            };
            if holds {
                self.set(at, Estimate { score: after.score.before_move_by(side), ..after });
            }
        }
    }

    /// Averages each value with those that best moves tie it to, the nearer and the surer counting for more.
    fn pool(&mut self) {
        let is_tied = |at: usize| {
            self.pair(at).is_some_and(|(before, after)| {
                before.is_open() && after.is_open() && self.keeps_value(at, before, after) && before.agrees_with(after)
            })
        };
        let tied: Vec<bool> = self.window.clone().map(is_tied).collect();
        let mut start = 0;
        for run in tied.split_inclusive(|&tied| !tied) {
            let values = &mut self.values[start..start + run.len()];
            let own: Vec<Estimate> = values.iter().flatten().copied().collect();
            for (index, value) in values.iter_mut().flatten().enumerate().filter(|_| run.len() > 1) {
                let near = own.iter().enumerate().take(index + POOL_REACH + 1).skip(index.saturating_sub(POOL_REACH));
                let (sum, weights) = near.fold((0.0, 0.0), |(sum, weights), (other, estimate)| {
                    let weight = 0.5f64.powi(other.abs_diff(index) as i32) / estimate.spread.powi(2);
                    (sum + weight * points(estimate.score), weights + weight)
                });
                value.score = score_of(sum / weights);
            }
            start += run.len();
        }
    }
}
