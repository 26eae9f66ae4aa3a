//! A cause as a value, with its pieces, squares, amounts and the moves that prove it.

use shakmaty::{Role, Square};

use crate::judge::line::Claim;
use crate::pgn::Quote;
use crate::tactics::Trade;
use crate::tactics::harm::Harm;
use crate::tactics::idea::Idea;
use crate::tactics::motif::Motif;

pub struct Explanation {
    pub stance: Stance,
    pub cause: Cause,
    /// The line as far as it takes to show the cause.
    pub proof: Quote,
    /// Every trick in that line, the plainest first.
    pub motifs: Vec<Motif>,
    /// A second cause, where this one is not the whole story.
    pub aside: Option<Box<Explanation>>,
}

/// Whose chance a cause tells of.
#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    /// The opponent's, which an error made.
    Allowed,
    /// The opponent's, which was there before the error.
    Ignored,
    /// The mover's own, which an error overlooked.
    Missed,
    /// The mover's own, which a praised move took.
    Played,
}

impl Stance {
    pub fn is_own(self) -> bool {
        matches!(self, Stance::Missed | Stance::Played)
    }
}

#[derive(Clone, Copy)]
pub struct Man(pub Role, pub Square);

pub enum Cause {
    Mate {
        moves: i32,
        back_rank: bool,
    },
    Stalemate,
    Perpetual,
    Draw(Claim),
    /// A man can simply be taken.
    Capture {
        man: Man,
        how: Exposure,
        trade: Trade,
        /// It is a rook, and costs a minor piece.
        is_exchange: bool,
    },
    /// The error takes something, and gives more for it.
    BadTrade(Trade),
    /// The better move takes the same man.
    WrongCapture {
        trade: Option<Trade>,
    },
    Promotion,
    /// Material is won, or with no trade given a trick is played that is likely to.
    Combination {
        trade: Option<Trade>,
        means: Means,
    },
    Idea(Idea),
    /// With what the reply then does.
    Harm(Harm, Option<Idea>),
    /// The proof's move stops this one of the opponent's.
    Prevention(Quote),
    /// `left` is a piece that did not move.
    Sacrifice {
        trade: Trade,
        left: Option<Man>,
        purpose: Option<Purpose>,
    },
    /// A piece seems to hang, and the proof shows why it does not.
    Immune {
        man: Man,
        prize: Option<Trade>,
        mates: bool,
        /// What the answer to its capture does.
        idea: Option<Idea>,
    },
    /// Nothing else stops the opponent's threat, which is the proof.
    Parries {
        is_mate: bool,
    },
    /// The proof is the next best move and its answer, which costs that or leads to mate.
    OnlyMove {
        otherwise: Option<Trade>,
    },
    /// Nothing concrete is proven.
    Assessment,
}

/// How a combination works.
#[derive(Clone, Copy, PartialEq)]
pub enum Means {
    /// The first of the motifs, which that move of the proof shows.
    Trick { at: usize },
    /// What the last move of the proof does.
    Idea(Idea),
    /// The proof is all that there is to show.
    Line,
}

/// What a sacrifice is for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Mate(i32),
    Perpetual,
    Removes(Man),
    Idea(Idea),
}

/// How a man came to be there for the taking.
#[derive(Clone, Copy, PartialEq)]
pub enum Exposure {
    Put,
    Left,
    /// By the move of that man, which had guarded it.
    Unguarded(Role),
    Uncovered,
}
