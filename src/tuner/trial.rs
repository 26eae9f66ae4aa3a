//! What a schedule costs on recorded games, and how right its labels are.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use anyhow::Result;

use super::Quality;
use super::replay::Replay;
use crate::analysis::Analyst;
use crate::judge::{Evidence, Judge, JudgeConfig, Ply, PositionAnalysis, SearchTask};
use crate::search::Searcher;

#[derive(Default)]
pub struct Trial {
    pub quality: Quality,
    /// By what they were spent on.
    nodes: BTreeMap<&'static str, u64>,
    /// What searching each position to the baseline's depth took in the recording.
    baseline: u64,
}

/// The depth of the plain loop that efforts are measured against.
const BASELINE_DEPTH: u32 = 15;

impl Trial {
    /// On the recordings themselves, unless there is an engine.
    pub async fn run(games: &[Arc<Replay>], config: JudgeConfig, engine: Option<&Arc<dyn Searcher>>) -> Result<Trial> {
        let mut trial = Trial::default();
        for game in games {
            let analyst = Analyst::with_config(config, engine.cloned().unwrap_or_else(|| game.clone()));
            let unknown = Evidence::new(None, Ply(0), vec![PositionAnalysis::default(); game.line.end().0 + 1]);
            let evidence = analyst.evidence(&game.line, &unknown).await?;
            trial.add(game, &Judge::new(&game.line, &evidence, &config));
        }
        Ok(trial)
    }

    fn add(&mut self, Replay { game, line, .. }: &Replay, judge: &Judge) {
        let verdicts = Ply::each(&(Ply(0)..line.end())).map(|at| judge.verdict(at));
        self.quality.add(
            &game.reference,
            verdicts.map(|it| it.map_or((None, 50.0), |it| (it.label, it.score.standard_chance().0))),
        );
        for result in Ply::each(&line.positions()).flat_map(|at| &judge.evidence[at].searches) {
            let purpose = match result.task {
                SearchTask::All(0) => "first pass",
                SearchTask::All(_) | SearchTask::Including(..) => "doubts",
                SearchTask::Excluding(_) | SearchTask::Shallow | SearchTask::Accepted => "praise",
                SearchTask::Proof | SearchTask::Threat => "reasons",
            };
            *self.nodes.entry(purpose).or_default() += result.nodes;
        }
        let last = game.positions.iter().filter_map(|it| it.all.iter().rfind(|it| it.depth <= BASELINE_DEPTH));
        self.baseline += last.map(|it| it.nodes).sum::<u64>();
    }

    /// As a share of searching each position alone to the baseline's depth.
    pub fn cost(&self) -> f64 {
        self.nodes.values().sum::<u64>() as f64 / self.baseline as f64
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cost {:.3}  {}  nodes a move:", self.cost(), self.quality)?;
        self.nodes
            .iter()
            .try_for_each(|(purpose, nodes)| write!(f, "  {purpose} {}", nodes / self.quality.moves as u64))
    }
}
