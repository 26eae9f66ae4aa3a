//! What is written into a game, and in which letters.

use shakmaty::ByColor;

use crate::output::ink::harmless;
use crate::pgn::Note;
use crate::pgn::mark::{self, Claim};

#[derive(Clone, Copy)]
pub struct Style {
    /// Those whose moves get labels. Every move gets its score.
    pub sides: ByColor<bool>,
    /// For a file that cannot hold every letter.
    pub ascii: bool,
}

impl Style {
    pub const FULL: Style = Style { sides: ByColor { white: true, black: true }, ascii: false };

    pub(super) fn comment(self, text: &str, claim: &Claim) -> Note {
        let text = if self.ascii { harmless(&deunicode::deunicode(text)) } else { harmless(text) };
        mark::comment(&text, claim)
    }
}
