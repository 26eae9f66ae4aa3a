//! Records each depth of each position of a game, searched alone.

use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;

use super::Reference;
use crate::chance::{Normalization, Score};
use crate::judge::{Line, Ply};
use crate::pgn::{self, Game};
use crate::search::{Answer, EngineError, Limit, Request, Searcher};
use crate::tactics::Pv;

/// A runner-up is searched for this share of a position's nodes.
const RUNNER_UP_SHARE: u64 = 16;
const KEPT_PLIES: usize = 8;

/// One line of a recording.
#[derive(Serialize, Deserialize)]
pub struct RecordedGame {
    pub engine: String,
    pub fen: String,
    pub moves: Vec<UciMove>,
    #[serde(flatten)]
    pub reference: Reference,
    pub positions: Vec<RecordedPosition>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct RecordedPosition {
    pub all: Vec<Iteration>,
    /// Without the move played, where that could earn praise.
    pub others: Vec<Iteration>,
}

/// A search as it stood when a depth was complete, or at its end.
#[derive(Clone, Serialize, Deserialize)]
pub struct Iteration {
    pub depth: u32,
    pub nodes: u64,
    pub score: Score,
    pub moves: Vec<UciMove>,
}

impl RecordedGame {
    /// The ends of the searches make the reference.
    pub async fn new(game: &Game, nodes: u64, searcher: &dyn Searcher) -> Result<RecordedGame, EngineError> {
        let (line, engine) = (Line::main(game), searcher.name().await?.to_owned());
        let positions = try_join_all(Ply::each(&line.positions()).map(|at| record(&line, at, nodes, searcher))).await?;
        let scale = Normalization::of(&engine);
        let reference =
            Reference::new(&line, |at| positions[at.0].all.last().map(|last| (scale.apply(last.score), last.moves[0])));
        let moves = Ply::each(&(Ply(0)..line.end())).map(|at| line[at].uci()).collect();
        Ok(RecordedGame { engine, fen: pgn::fen(&game.start), moves, reference, positions })
    }

    pub fn line(&self) -> anyhow::Result<Line> {
        let start = pgn::position(&self.fen).map_err(anyhow::Error::msg)?;
        let line = Pv::new(&start, &self.moves);
        anyhow::ensure!(line.moves.len() == self.moves.len(), "a recorded game has an illegal or null move");
        Ok(Line::new(start, line.moves.into_iter().map(Some)))
    }
}

async fn record(line: &Line, at: Ply, nodes: u64, searcher: &dyn Searcher) -> Result<RecordedPosition, EngineError> {
    if line[at].finished.is_some() {
        return Ok(RecordedPosition::default());
    }
    let (start, moves) = line.history(at);
    let request = Request::new(start, moves, Limit { depth: Some(40), ..Limit::nodes(nodes) });
    let all = iterations(request.clone(), searcher).await?;
    let is_ever_best = all.iter().any(|found| found.depth > 4 && found.moves[0] == line[at].uci());
    if !is_ever_best || line.is_obvious(at) || line[at].is_forced() {
        return Ok(RecordedPosition { all, others: Vec::new() });
    }
    let limit = Limit { nodes: Some(nodes / RUNNER_UP_SHARE), ..request.limit };
    Ok(RecordedPosition {
        all,
        others: iterations(Request { exclude: line[at].play, limit, ..request }, searcher).await?,
    })
}

async fn iterations(request: Request, searcher: &dyn Searcher) -> Result<Vec<Iteration>, EngineError> {
    let (watch, mut seen) = tokio::sync::mpsc::unbounded_channel();
    let end = searcher.session().await?.search(&Request { watch: Some(watch), ..request }).await?;
    let iteration = |Answer { lines, nodes, .. }: Answer| {
        let mut best = lines.into_iter().next()?;
        best.moves.truncate(KEPT_PLIES);
        Some(Iteration { depth: best.depth, nodes, score: best.score, moves: best.moves })
    };
    Ok(std::iter::from_fn(|| seen.try_recv().ok()).chain([end]).filter_map(iteration).collect())
}
