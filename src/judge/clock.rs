//! The time that each move took.

use shakmaty::{ByColor, Position};

use super::Replay;
use crate::pgn::{Commands, Tags};

/// Seconds spent on each move: as recorded, or else from the clocks and what the time control added.
pub fn seconds_spent(tags: &Tags, replay: &Replay, commands: &[Commands]) -> Vec<Option<f64>> {
    let control = tags.time_control();
    let base = control.as_ref().map(|control| control.base()).filter(|_| replay.positions[0].fullmoves().get() == 1);
    let mut clocks = ByColor::new_with(|_| base);
    // Lichess starts the clocks after each side's first move, so a short clock there is a berserk, not a long think.
    let first_is_free = tags.link().is_some_and(|link| link.contains("//lichess.org/"));
    let spent = |(at, commands): (usize, &Commands)| {
        let before = std::mem::replace(clocks.get_mut(replay.mover(at)), commands.clock);
        let from_clocks = || {
            let added =
                control.as_ref().map_or(0.0, |control| control.added_after(replay.positions[at].fullmoves().get()));
            let (before, after) = before.zip(commands.clock)?;
            let unstarted = at < 2 && (first_is_free || before == after);
            Some(if unstarted { 0.0 } else { (before + added - after).max(0.0) })
        };
        commands.elapsed.or_else(from_clocks)
    };
    commands.iter().enumerate().map(spent).collect()
}
