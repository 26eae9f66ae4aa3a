//! What is written into a game, and in which letters.

use shakmaty::ByColor;

use crate::output::ink::harmless;
use crate::pgn::mark::{self, Claim};
use crate::pgn::{Note, Pieces};

#[derive(Clone, Copy)]
pub struct Style {
    /// Those whose moves get labels. Every move gets its score.
    pub sides: ByColor<bool>,
    /// For a file that cannot hold every letter.
    pub ascii: bool,
    /// In comments only.
    pub pieces: Pieces,
}

impl Style {
    pub const FULL: Style =
        Style { sides: ByColor { white: true, black: true }, ascii: false, pieces: Pieces::ENGLISH };

    pub(super) fn comment(self, text: &str, claim: &Claim) -> Note {
        mark::comment(&self.words(text), claim)
    }

    pub(super) fn words(self, text: &str) -> String {
        let text = self.pieces.spell(text);
        if self.ascii { harmless(&deunicode::deunicode(&text)) } else { harmless(&text) }
    }
}
