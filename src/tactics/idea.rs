//! What a line can achieve when it wins no material.

use shakmaty::{File, Role, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Idea {
    ThreatensMate,
    /// By checks, or by bringing a piece up to the king before them.
    Attacks,
    /// That piece is given up to lay the king open.
    Strips(Role),
    JoinsAttack(Role),
    Storms,
    Forks([Role; 2]),
    Skewers([Role; 2]),
    Uncovers(Role),
    Pins(Role, Square),
    HitsPinned(Role, Square),
    ShutsIn(Role, Square),
    Hits(Role, Square),
    Guards(Role, Square),
    StopsCastling,
    OpensKing,
    PushesPasser(File),
    MakesPasser(File),
    PawnEnding,
    TradesQueens,
    DoublesPawns(File),
    IsolatesPawn(Square),
    WinsBishopPair,
    RemovesIntruder(Role, Square),
    Drives(Role, Square),
    /// A check sends the king there.
    DrivesKing(Square),
    CentreBreak,
    TakesCentre,
    /// A pawn goes against the one on that square.
    Lever(Square),
    Castles,
    Develops(Role),
    Outpost(Square),
    Invades(Role),
    Activates(Role),
    TakesFile(File),
    Opposition,
    KingMarch,
    /// The king goes on to take the pawn there.
    Raids(Square),
}

impl Idea {
    /// Whether it can be the point for a side that is left with that rank of assessment.
    pub fn suits(self, rank: i32) -> bool {
        match self {
            Idea::Attacks | Idea::Strips(_) | Idea::JoinsAttack(_) | Idea::Storms | Idea::OpensKing => rank >= 0,
            Idea::TradesQueens => rank != 1,
            _ => true,
        }
    }
}

/// An idea that a line shows within so many plies. Its weight is how much of a game such an idea tends to decide.
pub struct Shown {
    pub idea: Idea,
    pub plies: usize,
    pub weight: i32,
}

pub(super) fn shown(idea: Idea, plies: usize, weight: i32) -> Option<Shown> {
    Some(Shown { idea, plies, weight })
}
