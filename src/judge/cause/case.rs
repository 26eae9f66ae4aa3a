//! All that a cause is found from: a labelled move, and the lines on either side of it.

use shakmaty::{Board, Color, Position};

use crate::chance::Score;
use crate::judge::verdict::Verdict;
use crate::judge::{Judge, Ply};
use crate::tactics::{Pv, Trade, balance};

pub struct Case<'a> {
    pub judge: &'a Judge<'a>,
    pub at: Ply,
    pub verdict: &'a Verdict<'a>,
    pub side: Color,
    pub board: &'a Board,
    /// The engine's line after the move.
    pub reply: Pv,
    /// The move that it was measured against.
    pub other: Pv,
    pub other_score: Score,
}

/// Material that a line wins, counted from before the move.
pub struct Gain {
    /// In pawns.
    pub points: i32,
    pub board: Board,
    pub trade: Trade,
}

impl<'a> Case<'a> {
    pub fn new(judge: &'a Judge, at: Ply, verdict: &'a Verdict) -> Case<'a> {
        let (node, (other_score, other)) = (&judge.line[at], verdict.against);
        let other = Pv::new(&node.position, other);
        let reply = Pv::new(&judge.line[at + 1].position, judge.evidence[at + 1].line());
        Case { judge, at, verdict, side: node.mover(), board: node.position.board(), reply, other, other_score }
    }

    /// What the line's starting side has won at its end.
    pub fn gain(&self, line: &Pv) -> Gain {
        let (board, side) = (line.outcome(), line.side());
        Gain {
            points: balance(&board, side) - balance(self.board, side),
            trade: Trade::new(self.board, &board, !side),
            board,
        }
    }
}
