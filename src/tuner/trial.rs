//! What a schedule costs on recorded games, and how right its labels are.

use std::collections::BTreeMap;
use std::fmt;

use super::Quality;
use super::replay::Replay;
use crate::judge::{Evidence, Judge, JudgeConfig, Ply, SearchTask};

/// The depth of the plain loop that efforts are measured against.
const BASELINE_DEPTH: u32 = 15;

#[derive(Default)]
pub struct Trial {
    quality: Quality,
    /// By what they were spent on.
    nodes: BTreeMap<&'static str, u64>,
    /// What searching each position to the baseline's depth took in the recording.
    baseline: u64,
}

impl Trial {
    pub fn add(&mut self, Replay { game, line, .. }: &Replay, evidence: &Evidence, config: &JudgeConfig) {
        let judge = Judge::new(line, evidence, config);
        for at in Ply::each(&(Ply(0)..line.end())) {
            let Some(verdict) = judge.verdict(at) else { continue };
            self.quality.add(&game.reference, at.0, verdict.label, verdict.swing.0, verdict.score.standard_chance().0);
        }
        for at in Ply::each(&line.positions()) {
            for result in &evidence[at].searches {
                let purpose = match result.task {
                    SearchTask::All(0) => "first pass",
                    SearchTask::All(_) | SearchTask::Including(..) => "doubts",
                    SearchTask::Excluding(_) | SearchTask::Shallow | SearchTask::Accepted => "praise",
                    SearchTask::Proof | SearchTask::Sequel(_) | SearchTask::Threat => "reasons",
                };
                *self.nodes.entry(if line.is_theory(at) { "book" } else { purpose }).or_default() += result.nodes;
            }
        }
        let last = game.positions.iter().filter_map(|it| it.all.iter().rfind(|it| it.depth <= BASELINE_DEPTH));
        self.baseline += last.map(|it| it.nodes).sum::<u64>();
    }

    /// As a share of searching each position alone to the baseline's depth.
    fn cost(&self) -> f64 {
        self.nodes.values().sum::<u64>() as f64 / self.baseline as f64
    }

    /// What a fit makes least. `price` is the baseline's whole cost, in wrong labels a thousand.
    pub fn loss(&self, price: f64) -> f64 {
        self.quality.loss() + price * self.cost()
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cost {:.3}  {}  loss {:.1}  nodes a move:", self.cost(), self.quality, self.quality.loss())?;
        let moves = self.quality.moves.max(1) as u64;
        self.nodes.iter().try_for_each(|(purpose, nodes)| write!(f, "  {purpose} {}", nodes / moves))
    }
}
