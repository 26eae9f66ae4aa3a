//! Which errors are candidates, and how far their solutions go.

use futures_util::future::try_join_all;
use shakmaty::{ByColor, Chess, Move, Position};

use super::check::{Levels, Only, only_move};
use crate::analysis::Analyst;
use crate::chance::Score;
use crate::pgn::Game;
use crate::review::{MoveReview, Review};
use crate::search::EngineError;
use crate::tactics::Pv;

/// The most moves that a solver must find, and the most where they lead to mate.
const MOVES: usize = 3;
const MOVES_TO_MATE: usize = 5;

pub struct Puzzle {
    /// The error.
    pub ply: u32,
    /// The move that the solver must better. `None` if it has been played, and the solver must punish it.
    pub wrong: Option<Move>,
    /// The solution. It ends on a move of the solver's, each of which is the only right one.
    pub line: Pv,
    /// After the solution.
    pub score: Score,
    /// The score of the second-best first move.
    pub runner_up: Option<Score>,
}

/// What became of one error.
pub enum Fate {
    Sound(Box<Puzzle>),
    /// At the level in that place.
    Fell(usize),
    Duplicate,
}

/// A position before or after an error that has one right move.
struct Start {
    ply: u32,
    position: Chess,
    wrong: Option<Move>,
    first: Only,
}

/// The fate of each error of these sides that might make a puzzle, in the order played.
pub async fn find(
    analyst: &Analyst,
    game: &Game,
    review: &Review,
    sides: ByColor<bool>,
    levels: &Levels,
) -> Result<Vec<Fate>, EngineError> {
    let moves = review.moves.iter().zip(game.positions()).zip(&game.main.moves);
    let errors = moves.filter(|((played, position), _)| {
        *sides.get(played.side) && played.is_error() && position.legal_moves().len() > 1
    });
    let checks = errors
        .filter_map(|((played, position), node)| Some(Start::find(analyst, played, position, node.play?, levels)));
    let starts = try_join_all(checks).await?;
    // A shot that was there for several moves running is one puzzle: the first at which it was missed, if it was.
    let claim = |start: &Start| ((start.position.turn(), start.first.play), (start.wrong.is_none(), start.ply));
    let claims: Vec<_> = starts.iter().flatten().map(claim).collect();
    let is_known = |(answer, rank)| claims.iter().any(|other| other.0 == answer && other.1 < rank);
    let fates = starts.into_iter().map(|start| async {
        Ok(match start {
            Err(place) => Fate::Fell(place),
            Ok(start) if is_known(claim(&start)) => Fate::Duplicate,
            Ok(start) => Fate::Sound(Box::new(start.solve(analyst, levels).await?)),
        })
    });
    try_join_all(fates).await
}

impl Start {
    /// The position before the error, or else the one after it, or else the place of the last level that either reached.
    async fn find(
        analyst: &Analyst,
        played: &MoveReview,
        mut position: Chess,
        wrong: Move,
        levels: &Levels,
    ) -> Result<Result<Start, usize>, EngineError> {
        let ply = played.ply;
        let fell = match only_move(analyst, &position, Some(wrong), levels).await? {
            Ok(first) => return Ok(Ok(Start { ply, position, wrong: Some(wrong), first })),
            Err(place) => place,
        };
        // Many moves avoid hanging a piece, but one takes it. After other errors, an only move is mostly a recapture.
        let allows_tactic = played.reason.as_ref().is_some_and(|reason| !reason.missed && reason.kind.is_tactical());
        position.play_unchecked(wrong);
        if !allows_tactic || position.is_game_over() || position.legal_moves().len() == 1 {
            return Ok(Err(fell));
        }
        let reply = only_move(analyst, &position, None, levels).await?;
        Ok(reply.map(|first| Start { ply, position, wrong: None, first }).map_err(|place| place.max(fell)))
    }

    /// Follows the best defence for as long as the solver has one right move.
    async fn solve(self, analyst: &Analyst, levels: &Levels) -> Result<Puzzle, EngineError> {
        let Start { ply, position, wrong, first } = self;
        let solver = position.turn();
        let uci = |play: Move| play.to_uci(position.castles().mode());
        let (runner_up, mut moves, mut last) = (first.runner_up, vec![uci(first.play)], first);
        for found in 1..MOVES_TO_MATE {
            let goes_on = found < MOVES || last.score.mate_by(solver).is_some();
            let Some(reply) = last.reply.filter(|_| goes_on) else { break };
            let next = Pv::new(&position, &[&moves[..], &[uci(reply)]].concat());
            if next.end().is_game_over() {
                break;
            }
            let Ok(only) = only_move(analyst, next.end(), None, levels).await? else { break };
            moves.extend([reply, only.play].map(uci));
            last = only;
        }
        let line = Pv::new(&position, &moves);
        let score = Score::finished(line.end()).unwrap_or(last.score.after_move_by(solver));
        Ok(Puzzle { ply, wrong, line, score, runner_up })
    }
}
