//! What a line can achieve when it wins no material.

use shakmaty::{File, Role, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Idea {
    ThreatensMate(Square),
    /// By checks, or by bringing a piece up to the king before them.
    Attacks,
    /// That piece is given up to lay the king open.
    Strips(Role),
    JoinsAttack(Role),
    Storms,
    Forks([Role; 2]),
    /// That man would fork from there next.
    ThreatensFork(Role, Square),
    /// Two men are attacked, though not by the same one.
    AttacksBoth([(Role, Square); 2]),
    Skewers([Role; 2]),
    Uncovers(Role),
    Pins(Role, Square),
    HitsPinned(Role, Square),
    ShutsIn(Role, Square),
    /// The same while it is attacked, and it is then taken.
    Traps(Role, Square),
    Hits(Role, Square),
    Takes {
        role: Role,
        square: Square,
        checks: bool,
    },
    Guards(Role, Square),
    Saves {
        role: Role,
        checks: bool,
    },
    Unpins(Role, Square),
    StopsPasser(File),
    Shelters,
    SupportsPasser(File),
    OpensFile(File),
    StopsCastling,
    OpensKing,
    Promotes,
    PushesPasser(File),
    MakesPasser(File),
    PawnEnding,
    TradesQueens,
    /// The last pair of such pieces comes off, with the queens gone.
    TradesDown(Role),
    DoublesPawns(File),
    IsolatesPawn(Square),
    WinsBishopPair,
    RemovesIntruder(Role, Square),
    Drives(Role, Square),
    /// A check sends the king there.
    DrivesKing(Square),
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
    /// The king goes on to that square in the other half, by this move or thanks to it.
    KingEnters {
        square: Square,
        is_moving: bool,
    },
    /// The king goes on to take the pawn there.
    Raids(Square),
}

/// Two ideas with one aim are much the same thing said twice.
#[derive(PartialEq)]
pub enum Aim {
    King,
    Men,
    Defence,
    Position,
}

impl Idea {
    pub fn aim(self) -> Aim {
        use Idea::*;
        match self {
            ThreatensMate(_) | Attacks | Strips(_) | JoinsAttack(_) | Storms | OpensKing | StopsCastling => Aim::King,
            Forks(_) | AttacksBoth(_) | Skewers(_) | Uncovers(_) | Pins(..) | HitsPinned(..) | ShutsIn(..) => Aim::Men,
            ThreatensFork(..) | Traps(..) | Hits(..) | Drives(..) | DrivesKing(_) | Lever(_) => Aim::Men,
            Guards(..) | Saves { .. } | Unpins(..) | StopsPasser(_) | Shelters | Castles => Aim::Defence,
            _ => Aim::Position,
        }
    }

    /// Whether it can be the way in which material is won.
    pub fn wins_material(self) -> bool {
        use Idea::*;
        let is_blow = matches!(self, ThreatensMate(_) | Attacks | Promotes | PushesPasser(_) | MakesPasser(_));
        is_blow || self.aim() == Aim::Men && !matches!(self, Lever(_) | DrivesKing(_) | Drives(..))
    }

    /// Whether it can be the point for a side that is left with that rank of assessment.
    pub fn suits(self, rank: i32) -> bool {
        match self {
            Idea::Attacks | Idea::Strips(_) | Idea::JoinsAttack(_) | Idea::Storms | Idea::OpensKing => rank >= 0,
            Idea::TradesQueens => rank != 1,
            Idea::TradesDown(_) => rank == 3,
            _ => true,
        }
    }
}

/// An idea that a line shows within so many plies. Its weight is how often in ten times such an idea is the point of a
/// labelled move; docs/judging.md says how that was counted.
pub struct Shown {
    pub idea: Idea,
    pub plies: usize,
    pub weight: i32,
}

impl Shown {
    /// The earlier of equals.
    pub fn weightier(self, other: Shown) -> Shown {
        if other.weight > self.weight { other } else { self }
    }
}

pub(super) fn shown(idea: Idea, plies: usize, weight: i32) -> Option<Shown> {
    Some(Shown { idea, plies, weight })
}
