//! The order of a move's notes that every reader takes whole: NAGs, comments, variations, comments.
//!
//! In any other order, a Lichess study ends the game at that move without a word.

use super::{Line, Note};

impl Line {
    /// Puts the notes of every move in that order, moving as little as it can.
    pub fn arrange(&mut self) {
        for node in &mut self.moves {
            let mut rest = std::mem::take(&mut node.notes);
            node.notes.extend(rest.extract_if(.., |note| matches!(note, Note::Nag(_))));
            let (mut variations, mut comments) = (Vec::new(), Vec::new());
            for note in rest {
                match note {
                    Note::Comment(_) if variations.is_empty() => node.notes.push(note),
                    Note::Comment(_) => comments.push(note),
                    mut variation => {
                        if let Note::Variation(line) = &mut variation {
                            // Words between two variations lead into the second. A command is about the move itself.
                            let is_prose =
                                |note: &mut Note| matches!(note, Note::Comment(text) if !text.contains("[%"));
                            let prose = comments.extract_if(.., |note| !line.moves.is_empty() && is_prose(note));
                            line.notes = prose.chain(std::mem::take(&mut line.notes)).collect();
                            line.arrange();
                        }
                        variations.push(variation);
                    }
                }
            }
            node.notes.extend(variations.into_iter().chain(comments));
        }
    }
}
