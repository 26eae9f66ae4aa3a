//! Moves with their numbers, as people read them.

use std::fmt::{self, Display, Formatter};

use shakmaty::san::{San, SanPlus, Suffix};
use shakmaty::{Chess, Color, Move, Position};

/// `12.` or `12...`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveNumber {
    pub number: u32,
    pub side: Color,
}

/// `12... Nf6 13. e5 Nd5`
#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub first: MoveNumber,
    pub moves: Vec<SanPlus>,
}

/// A legal or null move as it is written. Unlike shakmaty's own, it looks for mate only after a check.
pub fn san(position: &Chess, play: impl Into<Option<Move>>) -> SanPlus {
    let Some(play) = play.into() else { return SanPlus { san: San::Null, suffix: None } };
    let checked = super::after(position, Some(play)).filter(Chess::is_check);
    SanPlus { san: San::from_move(position, play), suffix: checked.as_ref().and_then(Suffix::from_position) }
}

impl MoveNumber {
    /// Of the move about to be played.
    pub fn of(position: &Chess) -> MoveNumber {
        MoveNumber { number: position.fullmoves().get(), side: position.turn() }
    }

    pub fn next(self) -> MoveNumber {
        MoveNumber { number: self.number.saturating_add(self.side.is_black().into()), side: !self.side }
    }

    /// This one and all that follow.
    pub fn onwards(self) -> impl Iterator<Item = MoveNumber> {
        std::iter::successors(Some(self), |number| Some(number.next()))
    }

    /// The move, with its number unless it is Black's and `follows` White's directly.
    pub fn on(self, san: impl Display, follows: bool) -> impl Display {
        fmt::from_fn(move |f| if follows && self.side.is_black() { san.fmt(f) } else { write!(f, "{self} {san}") })
    }

    pub fn quote(self, moves: &[SanPlus]) -> Quote {
        Quote { first: self, moves: moves.to_vec() }
    }
}

impl Quote {
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// At most so many plies of it.
    pub fn beginning(&self, plies: usize) -> Quote {
        self.first.quote(&self.moves[..plies.min(self.moves.len())])
    }
}

impl Display for MoveNumber {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}{}", self.number, self.side.fold_wb(".", "..."))
    }
}

impl Display for Quote {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut moves = self.first.onwards().zip(&self.moves).enumerate();
        moves.try_for_each(|(at, (number, san))| {
            write!(f, "{}{}", if at > 0 { " " } else { "" }, number.on(san, at > 0))
        })
    }
}
