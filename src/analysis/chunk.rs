//! A run of a line's positions that one engine searches with its memory kept.

use std::ops::Range;

use shakmaty::Position;

use super::put_short_mate_first;
use crate::engine::is_leela;
use crate::judge::{self, Evidence, JudgeConfig, Line, Ply, SearchResult, SearchTask};
use crate::pgn::{self, MoveNumber};
use crate::search::{EngineError, Limit, Request, Searcher, Session};
use crate::tactics::played;
use crate::tactics::threat::passed;

/// Where a search sees a mate, one in up to so many moves is never taken for a slower one.
const PROVEN_MATE: u32 = 2;

pub struct Chunk<'a> {
    line: &'a Line,
    config: &'a JudgeConfig,
    range: Range<Ply>,
}

impl<'a> Chunk<'a> {
    /// Divides the positions evenly, unless they must be searched in one go.
    pub fn divide(line: &'a Line, config: &'a JudgeConfig, positions: Range<Ply>) -> Vec<Chunk<'a>> {
        let (first, len) = (positions.start, positions.end.0 - positions.start.0);
        let count = if config.policy().in_one_go.is_some() { 1 } else { len.div_ceil(config.params.chunk) };
        (0..count)
            .map(|nth| Chunk { line, config, range: first + nth * len / count..first + (nth + 1) * len / count })
            .collect()
    }

    pub fn next_task(&self, evidence: &Evidence) -> Option<(Ply, SearchTask)> {
        judge::next_task(self.line, evidence, self.config, &self.range)
    }

    /// Searches until the chunk needs no more, and gives what is new.
    pub async fn run(
        &self,
        evidence: &Evidence,
        searcher: &dyn Searcher,
    ) -> Result<Vec<(Ply, SearchResult)>, EngineError> {
        let (mut session, engine) = (searcher.session().await?, searcher.name().await?);
        if self.config.params.is_effort() && is_leela(engine) {
            let why = format!("efforts count depth and nodes as Stockfish does, and {engine} does not");
            return Err(EngineError::Setup(format!("{why}; give it a limit such as --nodes 800 or --movetime 500")));
        }
        let (mut near, mut new) = (evidence.part(&judge::surroundings(self.line, &self.range)), Vec::new());
        near.engine = Some(engine.to_owned());
        while let Some((at, task)) = self.next_task(&near) {
            let result = self.search(at, task, &mut *session).await.map_err(|error| match error {
                EngineError::Fault(what) => EngineError::Fault(format!("{what} {}", self.describe(at))),
                error => error,
            })?;
            near.add(at, result.clone());
            new.push((at, result));
        }
        Ok(new)
    }

    async fn search(&self, at: Ply, task: SearchTask, session: &mut dyn Session) -> Result<SearchResult, EngineError> {
        let ((start, moves), params) = (self.line.history(at), &self.config.params);
        let request = |limit| Request::new(start, moves, limit);
        let request = match task {
            SearchTask::All(level) => request(params.limit(level)),
            SearchTask::Including(uci, level) => {
                let request = request(params.limit(level));
                let mut after = request.clone();
                after.moves.extend(uci.to_move(&self.line[at].position));
                if !after.position().is_game_over() {
                    session.search(&after).await?;
                }
                request
            }
            SearchTask::Excluding(level) => Request { exclude: self.line[at].play, ..request(params.limit(level)) },
            SearchTask::Shallow => Request { afresh: true, ..request(Limit::depth(params.shallow_depth)) },
            SearchTask::Proof | SearchTask::Sequel(_) | SearchTask::Threat | SearchTask::Accepted => {
                let node = &self.line[at];
                let position = match task {
                    SearchTask::Threat => passed(&node.position),
                    SearchTask::Sequel(uci) => uci.to_move(&node.position).ok().map(|it| played(&node.position, it)),
                    SearchTask::Accepted => node.offer().map(|offer| played(&self.line[at + 1].position, offer.accept)),
                    _ => Some(node.position.clone()),
                };
                let limit = params.proof.filter(|_| task != SearchTask::Threat).unwrap_or(params.threat);
                let Some(position) = position.filter(|position| !position.is_game_over()) else {
                    return Ok(SearchResult { task, best: None, nodes: 0, trail: Vec::new() });
                };
                Request { afresh: true, ..Request::new(position, Vec::new(), limit) }
            }
        };
        let mut answer = session.search(&request).await?;
        let sees_mate = answer.lines.first().is_some_and(|line| line.score.mate().is_some());
        if sees_mate && request.exclude.is_none() && self.config.policy().corrects {
            let position = request.position();
            if answer.lines[0].score.mate_by(position.turn()).is_some() {
                put_short_mate_first(&position, &mut answer.lines, PROVEN_MATE);
            }
        }
        Ok(SearchResult::new(task, answer))
    }

    fn describe(&self, at: Ply) -> String {
        let Some((before, play)) = at.back(1).zip(self.line.previous(at)) else {
            return "in the first position".to_owned();
        };
        let before = &self.line[before].position;
        format!("after {}", MoveNumber::of(before).on(pgn::san(before, play), false))
    }
}
