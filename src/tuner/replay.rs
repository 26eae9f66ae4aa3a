//! A recorded game in place of an engine.
//!
//! Each position was recorded alone, so a replay knows nothing of what an engine's memory carries from one position to
//! the next. It ranks schedules, and the real engine has the last word.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use shakmaty::Chess;

use super::record::{Iteration, RecordedGame};
use crate::judge::{Line, Ply};
use crate::search::{Answer, EngineError, Limit, Request, Searcher, Session, Variation};

/// The share of an earlier search's nodes that the engine's memory saves a deeper one of the same position.
const REMEMBERED: f64 = 0.6;
/// How the nodes grow with each depth beyond the recording.
const GROWTH: f64 = 1.5;

pub struct Replay {
    pub game: RecordedGame,
    pub line: Line,
    plies: HashMap<Chess, Ply>,
}

impl Replay {
    pub fn new(game: RecordedGame) -> anyhow::Result<Arc<Replay>> {
        let line = game.line()?;
        let plies = Ply::each(&line.positions()).rev().map(|at| (line[at].position.clone(), at)).collect();
        Ok(Arc::new(Replay { game, line, plies }))
    }

    fn ply(&self, request: &Request) -> Option<Ply> {
        let (position, counted) = (request.position(), Ply(request.moves.len()));
        let is_there = counted <= self.line.end() && self.line[counted].position == position;
        if is_there { Some(counted) } else { self.plies.get(&position).copied() }
    }

    /// What a search of a position off the game's path would cost.
    fn usual_nodes(&self, limit: Limit) -> u64 {
        let sample: Vec<u64> =
            self.game.positions.iter().step_by(8).filter_map(|it| Some(within(&it.all, limit)?.1)).collect();
        sample.iter().sum::<u64>() / sample.len().max(1) as u64
    }
}

/// The iterations that a search would complete, and its nodes.
fn within(all: &[Iteration], limit: Limit) -> Option<(&[Iteration], u64)> {
    let (depth, nodes) = (limit.depth.map_or(u32::MAX, u32::from), limit.nodes.unwrap_or(u64::MAX));
    let done = all.get(..all.partition_point(|it| it.depth <= depth && it.nodes <= nodes).max(1))?;
    let last = done.last()?;
    let wanted = last.nodes as f64 * GROWTH.powi(depth.saturating_sub(last.depth).min(40) as i32);
    Some((done, nodes.min(wanted as u64)))
}

impl Searcher for Replay {
    fn name(&self) -> BoxFuture<'_, Result<&str, EngineError>> {
        async { Ok(self.game.engine.as_str()) }.boxed()
    }

    fn fingerprint(&self) -> BoxFuture<'_, Result<Option<String>, EngineError>> {
        async { Ok(None) }.boxed()
    }

    fn session(&self) -> BoxFuture<'_, Result<Box<dyn Session + '_>, EngineError>> {
        async { Ok(Box::new(Memory { replay: self, searched: HashMap::new() }) as Box<dyn Session>) }.boxed()
    }

    fn size(&self) -> usize {
        1
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        async {}.boxed()
    }
}

struct Memory<'a> {
    replay: &'a Replay,
    /// The nodes of the last search of each position, with or without the move played.
    searched: HashMap<(Ply, bool), u64>,
}

impl Memory<'_> {
    fn recorded(&mut self, request: &Request) -> Option<Answer> {
        let (at, excludes) = (self.replay.ply(request)?, request.exclude.is_some());
        let position = &self.replay.game.positions[at.0];
        let (done, nodes) = within(if excludes { &position.others } else { &position.all }, request.limit)?;
        let saved = self.searched.insert((at, excludes), nodes).unwrap_or(0).min(nodes) as f64 * REMEMBERED;
        let Iteration { depth, score, moves, .. } = done.last()?.clone();
        let lines = vec![Variation { score, depth, wdl: None, moves }];
        Some(Answer { lines, nodes: nodes - saved as u64, trail: done.iter().map(|it| it.score).collect() })
    }
}

impl Session for Memory<'_> {
    fn search<'a>(&'a mut self, request: &'a Request) -> BoxFuture<'a, Result<Answer, EngineError>> {
        if request.afresh {
            self.searched.clear();
        }
        let unknown =
            |replay: &Replay| Answer { lines: Vec::new(), nodes: replay.usual_nodes(request.limit), trail: Vec::new() };
        std::future::ready(Ok(self.recorded(request).unwrap_or_else(|| unknown(self.replay)))).boxed()
    }
}
