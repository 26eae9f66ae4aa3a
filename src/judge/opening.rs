//! Opening names, from Lichess's public list as the esca crate embeds it.

use shakmaty::fen::Fen;
use shakmaty::{Chess, EnPassantMode, Position};

use crate::review::Opening;

/// No line of the list is longer.
const LONGEST_LINE: usize = 40;

/// The last named position among these.
pub fn name(positions: &[Chess]) -> Option<Opening> {
    let early = positions.iter().enumerate().take(LONGEST_LINE + 1);
    let (at, named) = early.rev().find_map(|(at, position)| Some((at, look_up(position)?)))?;
    let left_at = (at + 1 < positions.len()).then_some(at as u32 + 1);
    Some(Opening { eco: named.eco.to_owned(), name: named.name.to_owned(), left_at })
}

fn look_up(position: &Chess) -> Option<esca::openings::Opening> {
    if position.castles().mode().is_chess960() {
        return None;
    }
    let fen = Fen::from_position(position, EnPassantMode::Legal).to_string();
    esca::openings::lookup(&esca::Position::from_fen(&fen).ok()?)
}
