//! What a deep search says of a game's moves, and how near a review comes to it.

use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;

use crate::chance::Score;
use crate::judge::{Line, Ply};

#[derive(Clone, Serialize, Deserialize)]
pub struct Reference {
    /// For each move, the mover's loss in points; 0 for the engine's choice.
    loss: Vec<f64>,
    /// White's chance after it.
    chance: Vec<f64>,
}

impl Reference {
    /// `found` gives the score and best move of each position that does not end the game.
    pub(super) fn new(line: &Line, found: impl Fn(Ply) -> Option<(Score, UciMove)>) -> Reference {
        let chance = |at: Ply| line[at].finished.or(found(at).map(|(score, _)| score)).unwrap_or(Score::Cp(0)).standard_chance();
        let loss = |at: Ply| match found(at).is_some_and(|(_, best)| best == line[at].uci()) {
            true => 0.0,
            false => (chance(at).for_side(line[at].mover()) - chance(at + 1).for_side(line[at].mover())).0,
        };
        let moves = Ply::each(&(Ply(0)..line.end()));
        Reference { loss: moves.clone().map(loss).collect(), chance: moves.map(|at| chance(at + 1).0).collect() }
    }
}
