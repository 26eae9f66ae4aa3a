//! A card on the board: what solves it, and what a move in it amounts to.

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};

use crate::analysis::puzzles::Puzzle;
use crate::chance::Score;
use crate::judge::Line;
use crate::pgn::Game;
use crate::review::{MoveReview, Review};
use crate::search::Variation;
use crate::tactics::Pv;

/// A mate is played out if it takes no more plies than this, from the card's position.
const LONGEST_MATE: usize = 9;

/// The position before an error, in its game.
pub struct Exercise<'a> {
    game: &'a Game,
    pub error: &'a MoveReview,
    pub position: Chess,
    /// The review's better line, as far as it is to be played.
    answer: Vec<Move>,
    /// Where the error was to forget the repertoire: its moves, and no others, are right.
    pub prepared: Vec<Move>,
}

impl<'a> Exercise<'a> {
    /// `None` unless that move is an error with a better line.
    pub fn new(game: &'a Game, review: &'a Review, ply: u32) -> Option<Exercise<'a>> {
        let error = review.at(ply)?;
        let position = game.positions().nth(ply as usize - 1)?;
        let answer = to_its_end(&position, &error.better_moves(&position), error.against.as_ref()?.score, 0).moves;
        (!answer.is_empty()).then_some(Exercise { game, error, position, answer, prepared: Vec::new() })
    }

    /// For a move that passed over those of the repertoire. `None` if there are none.
    pub fn lapse(game: &'a Game, review: &'a Review, ply: u32, prepared: Vec<Move>) -> Option<Exercise<'a>> {
        let (answer, error) = (vec![*prepared.first()?], review.at(ply)?);
        Some(Exercise { game, error, position: game.positions().nth(ply as usize - 1)?, answer, prepared })
    }

    /// The game as far as the card, and then those moves.
    pub fn path(&self, moves: &[Move]) -> Vec<Option<Move>> {
        let before = self.game.main.moves[..self.error.ply as usize - 1].iter().map(|node| node.play);
        before.chain(moves.iter().copied().map(Some)).collect()
    }

    /// Whether these moves are the error itself.
    pub fn repeats(&self, moves: &[Move]) -> bool {
        moves.len() == 1 && self.error.uci.to_move(&self.position).ok() == Some(moves[0])
    }

    /// The solution that begins with those moves. It ends on a move of the solver's, unless the game ends sooner.
    /// `best_play` is asked once they have left the review's line.
    pub async fn solution<E, F: Future<Output = Result<Variation, E>>>(
        &self,
        moves: &[Move],
        best_play: impl FnOnce(Line) -> F,
    ) -> Result<Vec<Move>, E> {
        if self.answer.starts_with(moves) {
            return Ok(self.answer.clone());
        } else if !self.prepared.is_empty() {
            return Ok(moves.to_vec());
        }
        let line = Line::new(self.game.start.clone(), self.path(moves));
        if line[line.end()].position.is_game_over() || line[line.end()].claim.is_some() {
            return Ok(moves.to_vec());
        }
        let best = best_play(line).await?;
        let all: Vec<UciMove> = moves.iter().copied().map(UciMove::from_chess960).chain(best.moves).collect();
        Ok(to_its_end(&self.position, &all, best.score, moves.len()).moves)
    }

    pub fn into_puzzle(self) -> Option<Puzzle> {
        let Exercise { error, position, answer, .. } = self;
        let line = Pv::new(&position, &answer.into_iter().map(UciMove::from_chess960).collect::<Vec<_>>());
        let score = Score::finished(line.end()).or(error.against.as_ref().map(|better| better.score))?;
        Some(Puzzle { ply: error.ply, wrong: error.uci.to_move(&position).ok(), line, score, runner_up: None })
    }
}

/// The line up to its mate, or to the move that collects what it wins by force, or else to the solver's next move.
fn to_its_end(start: &Chess, moves: &[UciMove], score: Score, played: usize) -> Pv {
    let line = Pv::new(start, moves);
    let mates = score.mate_by(start.turn()).is_some() && line.end().is_checkmate();
    let end = match line.moves.len() {
        plies @ ..=LONGEST_MATE if mates => plies,
        // After a quiet move, what the other side gives away in a line is no tactic.
        _ => line.haul(start.board()).filter(|_| line.is_forcing(0)).map_or(0, |haul| haul.at + 1),
    };
    Pv::new(start, &moves[..end.max(played | 1).min(line.moves.len())])
}

#[test]
fn a_tactic_is_played_to_its_end_and_a_quiet_move_alone() {
    let end = |fen: &str, moves: &str, score, played| {
        let moves: Vec<UciMove> = moves.split(' ').map(|uci| uci.parse().unwrap()).collect();
        to_its_end(&crate::pgn::position(fen).unwrap(), &moves, score, played).quote(usize::MAX).to_string()
    };
    let (fork, line) = ("r3k3/7p/8/3N4/8/8/P7/4K3 w", "d5c7 e8d7 c7a8 d7c6 a2a4 c6b7 e1e2");
    assert_eq!(end(fork, line, Score::Cp(400), 0), "1. Nc7+ Kd7 2. Nxa8");
    assert_eq!(end(fork, line, Score::Cp(400), 4), "1. Nc7+ Kd7 2. Nxa8 Kc6 3. a4");
    assert_eq!(end(fork, "e1e2 e8d7 a2a4", Score::Cp(-200), 0), "1. Ke2");
    assert_eq!(end("7k/8/8/8/8/8/R7/1R2K3 w", "a2a7 h8g8 b1b8", Score::Mate(2), 0), "1. Ra7 Kg8 2. Rb8#");
}
