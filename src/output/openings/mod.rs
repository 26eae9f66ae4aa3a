//! Views of a player's openings.

mod pgn;
mod text;

pub use self::pgn::pgn;
pub use self::text::text;
use crate::openings::{Deviation, Mover};

/// "The repertoire has 3. Bb5 or 3. d4."
fn expectation(Deviation { finding, expected, by }: &Deviation) -> String {
    let moves: Vec<String> = expected.iter().map(|&san| finding.quote(&[san]).to_string()).collect();
    match by {
        Mover::Player => format!("The repertoire has {}.", moves.join(" or ")),
        Mover::Opponent => format!("The repertoire covers only {}.", moves.join(", ")),
    }
}
