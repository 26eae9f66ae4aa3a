//! The small parts that sentences share.

use shakmaty::Role;

use super::super::value::{Man, Stance};
use crate::pgn::Quote;

/// How each stance brings in a move.
pub fn verb(stance: Stance) -> &'static str {
    ["allows", "ignores the threat of", "misses", "forces"][stance as usize]
}

/// How a clause is brought in: as the sentence's own cause, or as a second one.
#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    Lead(Stance),
    Aside(Stance),
}

/// Those moves and what they do. A move that was played needs no naming.
pub fn with(voice: Voice, moves: &Quote, deed: &str) -> String {
    match voice {
        Voice::Lead(Stance::Played) | Voice::Aside(Stance::Played) => deed.to_owned(),
        Voice::Lead(stance) => format!("{} {moves}, which {deed}", verb(stance)),
        Voice::Aside(Stance::Missed) => format!("better was {moves}, which {deed}"),
        Voice::Aside(_) => format!("now {moves} {deed}"),
    }
}

/// All of a proof of at most so many plies, and of a longer one its first move.
pub fn head(proof: &Quote, most: usize) -> Quote {
    let plies = if proof.moves.len() <= most { most } else { 1 };
    Quote { first: proof.first, moves: proof.moves.iter().copied().take(plies).collect() }
}

pub fn nth(proof: &Quote, at: usize) -> Quote {
    Quote { first: (0..at).fold(proof.first, |number, _| number.next()), moves: vec![proof.moves[at]] }
}

pub fn name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

pub fn the(Man(role, square): Man) -> String {
    format!("the {} on {square}", name(role))
}

/// "king and rook", "two knights".
pub fn pair([first, second]: [Role; 2]) -> String {
    if first == second { format!("two {}s", name(first)) } else { format!("{} and {}", name(first), name(second)) }
}
