//! A cause as a value, with its pieces, squares, amounts and the moves that prove it.

use shakmaty::{Role, Square};

use crate::judge::line::Claim;
use crate::pgn::Quote;
use crate::tactics::{Motif, Sacrifice, Trade};

/// Whose chance a cause tells of.
#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    /// The opponent's, after an error.
    Allowed,
    /// The mover's own, which an error overlooked.
    Missed,
    /// The mover's own, which a praised move took.
    Played,
}

pub enum Cause<'a> {
    Mate {
        stance: Stance,
        moves: i32,
        back_rank: bool,
        line: Quote,
    },
    Stalemate {
        line: Quote,
    },
    Draw(Claim),
    Promotion {
        stance: Stance,
        line: Quote,
    },
    Hanging {
        stance: Stance,
        role: Role,
        square: Square,
        trade: Trade,
        line: Quote,
    },
    Recapture {
        line: Quote,
    },
    Tactic {
        stance: Stance,
        motif: Motif,
        trade: Trade,
        line: Quote,
    },
    Material {
        stance: Stance,
        trade: Trade,
        line: Quote,
    },
    Sacrifice {
        offer: &'a Sacrifice,
        temporary: bool,
        mate: Option<(i32, bool)>,
    },
    OnlyMove,
    /// Nothing concrete is proven.
    Fall {
        returns_gift: bool,
    },
    Rise {
        runner_up: Quote,
    },
}
