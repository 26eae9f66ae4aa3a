//! Opening names, from Lichess's public list as the esca crate embeds it.

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Position};

use crate::review::Opening;

/// No line of the list has more plies.
pub const LONGEST_LINE: usize = 40;

/// The last named one among a line's positions, which come with their plies and next moves, in a game of `plies`.
pub fn name<'a>(line: impl Iterator<Item = (usize, &'a Chess, UciMove)>, plies: usize) -> Option<Opening> {
    let early = line.take_while(|(at, position, _)| *at <= LONGEST_LINE && !position.castles().mode().is_chess960());
    // For esca, playing a move takes a quarter of the time of reading a FEN.
    let names = early.scan(None, |next: &mut Option<esca::Position>, (at, position, play)| {
        let here = next.take().or_else(|| esca::Position::from_fen(&crate::pgn::fen(position)).ok());
        *next = here.as_ref().and_then(|here| after(here, play));
        Some(here.as_ref().and_then(esca::openings::lookup).map(|named| (at, named)))
    });
    let (at, named) = names.flatten().last()?;
    Some(Opening {
        eco: named.eco.to_owned(),
        name: named.name.to_owned(),
        left_at: (at < plies).then_some(at as u32 + 1),
    })
}

fn after(position: &esca::Position, play: UciMove) -> Option<esca::Position> {
    let rules = &esca::CLASSIC;
    Some(position.play(rules, position.parse_uci(rules, &play.to_string()).ok()?))
}
