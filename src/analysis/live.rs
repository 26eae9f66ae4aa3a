//! Single moves and positions, as a player asks about them at a board.

use shakmaty::Move;
use tokio::sync::mpsc;

use super::Analyst;
use crate::chance::Chance;
use crate::judge::{Evidence, Line, Ply, PositionAnalysis};
use crate::pgn::Game;
use crate::review::{MoveReview, Review};
use crate::search::{EngineError, Limit, Request, Variation};

/// Where the top lines stop deepening, so that a board that is left open does not keep a core busy.
const DEEPEST: Limit = Limit { depth: Some(26), nodes: None, movetime: Some(30_000) };
/// Below this depth a score jumps about, and it is reached at once.
const FIRST_DEPTH: u32 = 6;
const TOP_LINES: usize = 3;
/// A search that a player waits for. The time only reins in engines that count otherwise than Stockfish.
const BRIEF: Limit = Limit { depth: Some(16), nodes: Some(150_000), movetime: Some(3000) };

impl Analyst {
    /// The searches behind a game's review, from the store if it has them. None, if it was searched in another way.
    pub async fn evidence_behind(&self, game: &Game, review: &Review) -> Result<Evidence, EngineError> {
        if review.method.search != self.search.to_string() {
            return Ok(Evidence::default());
        }
        let unknown = vec![PositionAnalysis::default(); game.main.moves.len() + 1];
        self.evidence(&Line::main(game), &Evidence::new(None, Ply(0), unknown)).await
    }

    /// The verdict on a move at the end of the line, as on an author's variation of that one move. `known` is the
    /// evidence of the game, where the line is part of it.
    pub async fn try_move(&self, line: &Line, play: Move, known: &Evidence) -> Result<MoveReview, EngineError> {
        Ok(self.verdicts(line, &[play], known.clone()).await?.remove(0))
    }

    /// The best play from the end of the line, which must not end the game.
    pub async fn best_play(&self, line: &Line) -> Result<Variation, EngineError> {
        let (start, moves) = line.history(line.end());
        Ok(self.ask(&Request::new(start, moves, BRIEF)).await?.remove(0))
    }

    /// Shows the top lines from there after each depth, with White's chance in each.
    pub async fn deepen(&self, line: &Line, show: impl Fn(Vec<(Variation, Chance)>)) -> Result<(), EngineError> {
        let ((start, moves), stage) = (line.history(line.end()), line[line.end()].stage());
        let scale = self.config.normalization(Some(self.searcher().name().await?));
        let valued = |line: Variation| {
            let score = scale.apply(line.score);
            (Variation { score, ..line }, self.config.curve.chance(score, stage))
        };
        let show = |lines: Vec<Variation>| show(lines.into_iter().map(valued).collect());
        let (watch, mut depths) = mpsc::unbounded_channel();
        let request = Request { lines: TOP_LINES, watch: Some(watch), ..Request::new(start, moves, DEEPEST) };
        let mut search = std::pin::pin!(self.searcher().search(&request));
        loop {
            tokio::select! {
                answer = &mut search => return answer.map(|answer| show(answer.lines)),
                Some(so_far) = depths.recv() => if so_far.lines.iter().any(|line| line.depth >= FIRST_DEPTH) {
                    show(so_far.lines);
                },
            }
        }
    }
}
