//! A run of a game's positions that one engine searches with its memory kept.

use std::ops::Range;

use shakmaty::Position;

use super::ladder::Ladder;
use crate::chance::Normalization;
use crate::judge::{self, Doubt, Finding, Probe, Question, Replay, Rung, Scale};
use crate::review::Rules;
use crate::search::{Answer, EngineError, Limit, Request, Searcher, Session};

/// Longer pieces reuse more of the engine's memory; shorter ones share a single game among more cores.
const POSITIONS: usize = 12;
/// Plies of a line that are kept: enough for any reason that we give.
const KEPT_PLIES: usize = 14;
const KEPT_TRAIL: usize = 4;
/// What a player sees without calculating.
const GLANCE_DEPTH: u8 = 6;

/// Divides so many positions evenly, unless they must be searched in one go.
pub fn divide(positions: usize, whole: bool) -> Vec<Range<usize>> {
    let count = if whole { 1 } else { positions.div_ceil(POSITIONS) };
    (0..count).map(|index| index * positions / count..(index + 1) * positions / count).collect()
}

pub struct Piece<'a> {
    pub replay: &'a Replay,
    /// Those of the whole game, as the round began.
    pub findings: &'a [Finding],
    pub range: Range<usize>,
    pub scale: Scale,
    pub ladder: &'a Ladder,
    pub searcher: &'a dyn Searcher,
}

impl Piece<'_> {
    pub fn is_in_doubt(&self) -> bool {
        self.next_doubt(self.findings).is_some()
    }

    fn next_doubt(&self, findings: &[Finding]) -> Option<Doubt> {
        judge::next_doubt(self.replay, findings, self.scale, self.ladder.care(), self.range.clone())
    }

    pub async fn run(&self) -> Result<Vec<(usize, Finding)>, EngineError> {
        let mut session = self.searcher.session().await?;
        self.ladder.ensure_suits(self.searcher.name().await?)?;
        // Only its neighbours matter to a piece, and a copy of all would make the work grow with the square of a game.
        let near =
            self.range.start.saturating_sub(judge::REACH)..(self.range.end + judge::REACH).min(self.findings.len());
        let mut findings = vec![Finding::default(); near.end];
        findings[near.clone()].clone_from_slice(&self.findings[near]);
        while let Some(doubt) = self.next_doubt(&findings) {
            self.settle(doubt, &mut findings[doubt.at], &mut *session).await.map_err(|error| match error {
                EngineError::Fault(what) => EngineError::Fault(format!("{what} {}", self.replay.describe(doubt.at))),
                error => error,
            })?;
        }
        Ok(self.range.clone().zip(findings.drain(self.range.clone())).collect())
    }

    async fn settle(&self, doubt: Doubt, finding: &mut Finding, session: &mut dyn Session) -> Result<(), EngineError> {
        let (start, moves) = self.replay.history(doubt.at);

        if let Question::Despite(capture, rung) = doubt.question {
            let after = Request::new(start.clone(), [&moves[..], &[capture]].concat(), self.ladder.limit(rung));
            if !after.position().is_game_over() {
                session.search(&after).await?;
            }
        }
        let request = |limit| Request::new(start, moves, limit);
        match doubt.question {
            Question::Best(rung) | Question::Despite(_, rung) => {
                let answer = session.search(&request(self.ladder.limit(rung))).await?;
                finding.best = self.probe(answer, rung, finding.best.take()).await?;
            }
            Question::Other(rung) => {
                let request = Request { exclude: self.replay.plays[doubt.at], ..request(self.ladder.limit(rung)) };
                let answer = session.search(&request).await?;
                finding.other = self.probe(answer, rung, finding.other.take()).await?;
                finding.other_rung = Some(rung);
            }
            Question::Glance => {
                let request = Request { afresh: true, ..request(Limit::depth(GLANCE_DEPTH)) };
                finding.glance = Some(session.search(&request).await?.lines[0].moves[0]);
            }
        }
        Ok(())
    }

    async fn probe(&self, answer: Answer, rung: Rung, earlier: Option<Probe>) -> Result<Option<Probe>, EngineError> {
        let name = self.searcher.name().await?;
        let scale =
            if self.scale.rules == Rules::Standard { Normalization::of(name) } else { Normalization::default() };
        let Some(mut best) = answer.lines.into_iter().next() else { return Ok(None) };
        best.moves.truncate(KEPT_PLIES);
        Ok(Some(Probe {
            score: scale.apply(best.score),
            engine_score: Some(best.score),
            line: best.moves,
            depth: Some(best.depth),
            rung,
            nodes: answer.nodes.saturating_add(earlier.map_or(0, |probe| probe.nodes)),
            brief: self.ladder.is_effort(),
            trail: answer.trail[answer.trail.len().saturating_sub(KEPT_TRAIL)..]
                .iter()
                .map(|&it| scale.apply(it))
                .collect(),
        }))
    }
}
