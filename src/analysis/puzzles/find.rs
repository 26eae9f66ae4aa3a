//! Which errors are candidates, and how far their solutions go.

use futures_util::future::try_join_all;
use shakmaty::{ByColor, Chess, Move, Position};

use super::check::{Only, only_move};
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
    pub wrong: Move,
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

struct Candidate<'a> {
    played: &'a MoveReview,
    position: Chess,
    wrong: Move,
}

/// The fate of each error of these sides that might make a puzzle, in the order played.
pub async fn find(
    analyst: &Analyst,
    game: &Game,
    review: &Review,
    sides: ByColor<bool>,
    levels: &[u64],
) -> Result<Vec<Fate>, EngineError> {
    let moves = review.moves.iter().zip(game.positions()).zip(&game.main.moves);
    let candidates: Vec<Candidate> = (moves.filter(|((played, _), _)| *sides.get(played.side)))
        .filter_map(|((played, position), node)| Candidate::new(played, position, node.play?))
        .collect();
    let checks = candidates.iter().map(|error| only_move(analyst, &error.position, Some(error.wrong), levels));
    let checked = try_join_all(checks).await?;
    let mut answers = Vec::new();
    let fates = candidates.into_iter().zip(checked).map(|(candidate, checked)| {
        // A shot that was missed for several moves running is one puzzle.
        let answer = checked.as_ref().ok().map(|only| (candidate.played.side, only.play));
        let is_known = answers.contains(&answer);
        answers.push(answer);
        async move {
            Ok(match checked {
                Err(place) => Fate::Fell(place),
                Ok(_) if is_known => Fate::Duplicate,
                Ok(first) => Fate::Sound(Box::new(candidate.solve(analyst, first, levels).await?)),
            })
        }
    });
    try_join_all(fates).await
}

impl<'a> Candidate<'a> {
    /// Any error where there was a choice. Its label does not tell: in a decided game a lost rook is an inaccuracy.
    fn new(played: &'a MoveReview, position: Chess, wrong: Move) -> Option<Candidate<'a>> {
        (played.is_error() && position.legal_moves().len() > 1).then_some(Candidate { played, position, wrong })
    }

    /// Follows the best defence for as long as the solver has one right move.
    async fn solve(self, analyst: &Analyst, first: Only, levels: &[u64]) -> Result<Puzzle, EngineError> {
        let Candidate { played, position, wrong } = self;
        let uci = |play: Move| play.to_uci(position.castles().mode());
        let (runner_up, mut moves, mut last) = (first.runner_up, vec![uci(first.play)], first);
        for found in 1..MOVES_TO_MATE {
            let goes_on = found < MOVES || last.score.mate_by(played.side).is_some();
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
        let score = Score::finished(line.end()).unwrap_or(last.score.after_move_by(played.side));
        Ok(Puzzle { ply: played.ply, wrong, line, score, runner_up })
    }
}
