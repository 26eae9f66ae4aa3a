//! An engine's line, played out.

use std::cell::OnceCell;

use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Board, Chess, Color, Move, Position};

use super::material::{balance, played, quiesce};
use crate::pgn::{MoveNumber, Quote};

/// Move `i` leads from position `i` to position `i + 1`; the side that starts plays the even ones.
pub struct Pv {
    pub positions: Vec<Chess>,
    pub moves: Vec<Move>,
    /// For each position, worked out when first asked for.
    settled: Vec<OnceCell<Board>>,
}

impl Pv {
    /// As much of `moves` as is legal.
    pub fn new(start: &Chess, moves: &[UciMove]) -> Pv {
        let mut line =
            Pv { positions: vec![start.clone()], moves: Vec::new(), settled: vec![OnceCell::new(); moves.len() + 1] };
        for uci in moves {
            let Ok(play) = uci.to_move(line.end()) else { break };
            line.positions.push(played(line.end(), play));
            line.moves.push(play);
        }
        line
    }

    pub fn side(&self) -> Color {
        self.positions[0].turn()
    }

    pub fn end(&self) -> &Chess {
        &self.positions[self.moves.len()]
    }

    pub fn san(&self, at: usize) -> SanPlus {
        SanPlus::from_move(self.positions[at].clone(), self.moves[at])
    }

    pub fn sans(&self) -> Vec<SanPlus> {
        (0..self.moves.len()).map(|at| self.san(at)).collect()
    }

    /// Its first moves, as many of those as it has.
    pub fn quote(&self, plies: usize) -> Quote {
        Quote {
            first: MoveNumber::of(&self.positions[0]),
            moves: (0..plies.min(self.moves.len())).map(|at| self.san(at)).collect(),
        }
    }

    /// The first move by which the starting side makes a queen that it keeps.
    pub fn promotion(&self) -> Option<usize> {
        let queens = |board: &Board| (board.queens() & board.by_color(self.side())).count();
        let at = (0..self.moves.len().min(Pv::TRUSTED)).step_by(2).find(|&at| self.moves[at].is_promotion())?;
        (queens(&self.settled(at + 1)) > queens(self.positions[at].board())).then_some(at)
    }

    /// The board after so many plies and the captures that are then pending.
    pub fn settled(&self, plies: usize) -> Board {
        let at = plies.min(self.moves.len());
        self.settled[at].get_or_init(|| quiesce(&self.positions[at])).clone()
    }

    /// The starting side's lead in material at the two horizons that we trust, the smaller first.
    pub fn leads(&self) -> [i32; 2] {
        let [near, far] = [Pv::TRUSTED - 2, Pv::TRUSTED].map(|plies| balance(&self.settled(plies), self.side()));
        [near.min(far), near.max(far)]
    }

    /// The earliest board with the lead that the starting side is sure of, so that later trades do not muddle it.
    pub fn outcome(&self) -> Board {
        let [kept, _] = self.leads();
        let mut boards = (1..Pv::TRUSTED).step_by(2).map(|plies| self.settled(plies));
        boards.find(|board| balance(board, self.side()) == kept).unwrap_or_else(|| self.settled(Pv::TRUSTED))
    }

    /// Plies of a line that count as proof. Its tail was hardly searched.
    pub const TRUSTED: usize = 7;
}
