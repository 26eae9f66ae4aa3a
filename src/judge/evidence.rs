//! What is known of a line's positions, kept as it came. Every estimate and label is derived from this anew.

use std::ops::{Index, Range};

use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;

use super::Ply;
use crate::chance::Score;
use crate::review::Reason;
use crate::search::{Answer, Variation};

/// Plies of a line that are kept: enough for any reason that we give.
const KEPT_PLIES: usize = 14;
const KEPT_TRAIL: usize = 4;

/// A step in the schedule of ever longer searches, from 0.
pub type Level = u8;

/// A search of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SearchTask {
    /// Of all moves.
    All(Level),
    /// The same, once this move has been searched by itself, so that the engine cannot pass over it.
    Including(UciMove, Level),
    /// Of all moves but the one played.
    Excluding(Level),
    /// What a player sees without calculating.
    Shallow,
    /// Of the position alone, by an engine that knows nothing of the game, for the line that explains a label.
    Proof,
    /// The same after this move, where the line that begins with it was cut short.
    Sequel(UciMove),
    /// The same for the position after a pass, and after the move's offer has been accepted.
    Threat,
    Accepted,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SearchResult {
    pub task: SearchTask,
    /// `None` if there was nothing to search, or the engine cannot leave a move out.
    pub best: Option<Variation>,
    pub nodes: u64,
    /// The scores of the last few depths.
    pub trail: Vec<Score>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PositionAnalysis {
    /// An evaluation that came with the game, and its depth. Such a position is not searched.
    pub given: Option<(Score, Option<u32>)>,
    pub searches: Vec<SearchResult>,
    /// That of the move played here, once all searches are done. Its sieges take longer than all else that is derived.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
}

/// The latest of a position's searches of one kind.
#[derive(Clone, Copy)]
pub struct Latest<'a> {
    pub best: &'a Variation,
    pub level: Level,
    /// Of all of them, since each drew on those before.
    pub nodes: u64,
    pub trail: &'a [Score],
}

/// For a run of positions. Of any other, nothing is known.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    /// The engine's name, if anything was searched.
    pub engine: Option<String>,
    first: Ply,
    positions: Vec<PositionAnalysis>,
}

impl SearchResult {
    pub fn new(task: SearchTask, Answer { lines, nodes, mut trail }: Answer) -> SearchResult {
        let mut best = lines.into_iter().next();
        best.iter_mut().for_each(|best| best.moves.truncate(KEPT_PLIES));
        SearchResult { task, best, nodes, trail: trail.split_off(trail.len().saturating_sub(KEPT_TRAIL)) }
    }
}

impl PositionAnalysis {
    pub fn given(given: Option<(Score, Option<u32>)>) -> PositionAnalysis {
        PositionAnalysis { given, ..PositionAnalysis::default() }
    }

    pub fn is_unknown(&self) -> bool {
        self.given.is_none() && self.best().is_none()
    }

    /// Of all moves.
    pub fn best(&self) -> Option<Latest<'_>> {
        self.latest(|task| {
            if let SearchTask::All(level) | SearchTask::Including(_, level) = task { Some(level) } else { None }
        })
    }

    /// Of all moves but the one played.
    pub fn other(&self) -> Option<Latest<'_>> {
        self.latest(|task| if let SearchTask::Excluding(level) = task { Some(level) } else { None })
    }

    pub fn result(&self, task: SearchTask) -> Option<&SearchResult> {
        self.searches.iter().find(|result| result.task == task)
    }

    pub fn found(&self, task: SearchTask) -> Option<&Variation> {
        self.result(task)?.best.as_ref()
    }

    pub fn choice(&self) -> Option<UciMove> {
        self.line().first().copied()
    }

    pub fn line(&self) -> &[UciMove] {
        self.best().map_or(&[], |latest| &latest.best.moves)
    }

    fn latest(&self, level: impl Fn(SearchTask) -> Option<Level>) -> Option<Latest<'_>> {
        let results = self.searches.iter().filter_map(|result| Some((level(result.task)?, result)));
        let (nodes, (level, last)) = (results.clone().map(|(_, result)| result.nodes).sum(), results.last()?);
        Some(Latest { best: last.best.as_ref()?, level, nodes, trail: &last.trail })
    }
}

impl Evidence {
    pub fn new(engine: Option<String>, first: Ply, positions: Vec<PositionAnalysis>) -> Evidence {
        Evidence { engine, first, positions }
    }

    pub fn positions(&self) -> Range<Ply> {
        self.first..self.first + self.positions.len()
    }

    /// What a branch from position `at` begins with: all that is known there whichever move is played, and then `rest`.
    pub fn branch(&self, at: Ply, rest: impl IntoIterator<Item = PositionAnalysis>) -> Evidence {
        let mut start = PositionAnalysis { reason: None, ..self[at].clone() };
        start.searches.retain(|result| !matches!(result.task, SearchTask::Excluding(_) | SearchTask::Accepted));
        Evidence::new(self.engine.clone(), at, std::iter::once(start).chain(rest).collect())
    }

    /// A copy of what is known of these positions.
    pub fn part(&self, range: &Range<Ply>) -> Evidence {
        Evidence::new(self.engine.clone(), range.start, Ply::each(range).map(|at| self[at].clone()).collect())
    }

    /// Takes one for each position in turn.
    pub fn set_reasons(&mut self, reasons: Vec<Option<Reason>>) {
        self.positions.iter_mut().zip(reasons).for_each(|(position, reason)| position.reason = reason);
    }

    pub fn add(&mut self, at: Ply, result: SearchResult) {
        self.positions[at.0 - self.first.0].searches.push(result);
    }
}

impl Index<Ply> for Evidence {
    type Output = PositionAnalysis;

    fn index(&self, at: Ply) -> &PositionAnalysis {
        static NOTHING: PositionAnalysis = PositionAnalysis { given: None, searches: Vec::new(), reason: None };
        at.back(self.first.0).and_then(|at| self.positions.get(at.0)).unwrap_or(&NOTHING)
    }
}

#[test]
fn a_branch_inherits_no_search_that_depends_on_the_move_played() {
    use SearchTask::*;
    let mut evidence = Evidence::new(None, Ply(3), vec![PositionAnalysis::default(); 3]);
    for task in [All(0), Excluding(0), Accepted, Threat] {
        evidence.add(Ply(4), SearchResult { task, best: None, nodes: 1, trail: Vec::new() });
    }
    let branch = evidence.branch(Ply(4), [PositionAnalysis::default()]);
    assert_eq!(branch.positions(), Ply(4)..Ply(6));
    assert_eq!(branch[Ply(4)].searches.iter().map(|result| result.task).collect::<Vec<_>>(), [All(0), Threat]);
}
