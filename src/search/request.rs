//! What is asked of an engine, and what it answers.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};
use tokio::sync::mpsc::UnboundedSender;

use crate::chance::{Score, Wdl};
use crate::pgn;

/// When a search ends: at whichever limit comes first. With none, or a zero, it is refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limit {
    /// In plies.
    pub depth: Option<u8>,
    /// Positions visited.
    pub nodes: Option<u64>,
    /// In milliseconds.
    pub movetime: Option<u32>,
}

impl Limit {
    /// To that depth.
    pub fn depth(depth: u8) -> Limit {
        Limit { depth: Some(depth), ..Limit::default() }
    }

    /// To that many nodes.
    pub fn nodes(nodes: u64) -> Limit {
        Limit { nodes: Some(nodes), ..Limit::default() }
    }

    /// Engines read a zero as no limit at all.
    pub(crate) fn ends(self) -> bool {
        self != Limit::default() && self.depth != Some(0) && self.nodes != Some(0) && self.movetime != Some(0)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = [
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
            self.movetime.map(|ms| format!("{ms} ms")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" or "))
    }
}

/// A search of the position after `moves`, which must have a legal move that is not excluded.
#[derive(Clone, Debug)]
pub struct Request {
    pub start: Chess,
    /// The history, without which an engine cannot see repetitions.
    pub moves: Vec<Move>,
    pub limit: Limit,
    /// How many best lines are wanted.
    pub lines: usize,
    /// Look at every move but this one.
    pub exclude: Option<Move>,
    /// The engine first forgets the session so far.
    pub afresh: bool,
    /// Is sent the answer so far whenever a depth is complete. No part of the question.
    pub watch: Option<UnboundedSender<Answer>>,
}

impl Request {
    pub fn new(start: Chess, moves: Vec<Move>, limit: Limit) -> Request {
        Request { start, moves, limit, lines: 1, exclude: None, afresh: false, watch: None }
    }

    pub fn position(&self) -> Chess {
        let mut position = self.start.clone();
        self.moves.iter().for_each(|&play| position.play_unchecked(play));
        position
    }
}

/// As it stands in the keys of the store and of recordings.
impl Serialize for Request {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Request { start, moves, limit, lines, exclude, afresh, watch: _ } = self;
        let moves: Vec<UciMove> = moves.iter().copied().map(UciMove::from_chess960).collect();
        let (chess960, exclude) = (start.castles().mode().is_chess960(), exclude.map(UciMove::from_chess960));
        (pgn::fen(start), chess960, moves, limit, lines, exclude, afresh).serialize(serializer)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    /// Best first. Empty only if a move was excluded and the engine cannot leave one out.
    pub lines: Vec<Variation>,
    pub nodes: u64,
    /// The best line's score at each depth on the way, bounds included.
    pub trail: Vec<Score>,
}

/// A line of at least one move, all of them legal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variation {
    pub score: Score,
    pub depth: u32,
    pub wdl: Option<Wdl>,
    pub moves: Vec<UciMove>,
}
