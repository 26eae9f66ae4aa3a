//! Opening names, from Lichess's public list as the esca crate embeds it.

use shakmaty::{Chess, Position};

use crate::review::Opening;

/// No line of the list has more plies.
pub const LONGEST_LINE: usize = 40;

/// The last named one among positions that come with their plies, in a game of `plies`.
pub fn name<'a>(positions: impl DoubleEndedIterator<Item = (usize, &'a Chess)>, plies: usize) -> Option<Opening> {
    let mut early = positions.rev().filter(|&(at, _)| at <= LONGEST_LINE);
    let (at, named) = early.find_map(|(at, position)| Some((at, look_up(position)?)))?;
    Some(Opening {
        eco: named.eco.to_owned(),
        name: named.name.to_owned(),
        left_at: (at < plies).then_some(at as u32 + 1),
    })
}

fn look_up(position: &Chess) -> Option<esca::openings::Opening> {
    if position.castles().mode().is_chess960() {
        return None;
    }
    let fen = crate::pgn::fen(position);
    esca::openings::lookup(&esca::Position::from_fen(&fen).ok()?)
}
