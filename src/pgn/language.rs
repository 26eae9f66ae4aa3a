//! Piece letters in the main European languages.

use shakmaty::san::San;
use shakmaty::{File, Role};

use super::notation::{Step, Word};

const ROLES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
const FIGURINES: [char; 5] = ['♔', '♕', '♖', '♗', '♘'];

pub struct Language {
    pub name: &'static str,
    letters: [char; 5],
}

pub const ENGLISH: Language = Language { name: "English", letters: ['K', 'Q', 'R', 'B', 'N'] };

/// The Scandinavian languages share German's letters, and Italian shares Spanish's.
pub const OTHERS: [Language; 8] = [
    Language { name: "German", letters: ['K', 'D', 'T', 'L', 'S'] },
    Language { name: "French", letters: ['R', 'D', 'T', 'F', 'C'] },
    Language { name: "Spanish", letters: ['R', 'D', 'T', 'A', 'C'] },
    Language { name: "Portuguese", letters: ['R', 'D', 'T', 'B', 'C'] },
    Language { name: "Dutch", letters: ['K', 'D', 'T', 'L', 'P'] },
    Language { name: "Polish", letters: ['K', 'H', 'W', 'G', 'S'] },
    Language { name: "Czech", letters: ['K', 'D', 'V', 'S', 'J'] },
    Language { name: "Russian", letters: ['♔', 'Ф', 'Л', 'С', 'К'] },
];

impl Language {
    /// The move in English, unless it has a letter that this language lacks.
    pub fn translate(&self, word: Word) -> Option<San> {
        let step = match word {
            Word::Null => return Some(San::Null),
            Word::Castle(side) => return Some(San::Castle(side)),
            Word::Step(step) => step,
        };
        let (role, file) = match (step.lead, origin_file(step)) {
            (Some(lead), None) => (self.role(lead)?, step.file),
            (_, file) => (Role::Pawn, file),
        };
        let promotion = match step.promotion {
            // Coordinate notation has English letters everywhere.
            Some(letter) => Some(self.role(letter).or_else(|| ENGLISH.role(letter))?),
            None => None,
        };
        Some(San::Normal { role, file, rank: step.rank, capture: step.capture, to: step.to, promotion })
    }

    fn role(&self, letter: char) -> Option<Role> {
        let letter = letter.to_ascii_uppercase();
        (0..ROLES.len()).find(|&i| letter == self.letters[i] || letter == FIGURINES[i]).map(|i| ROLES[i])
    }
}

/// The file that the first letter names, as in `exd5` and `g1f3`. In `bb5` it can only be a piece in lower case.
fn origin_file(step: Step) -> Option<File> {
    let file = File::from_char(step.lead?)?;
    (step.file.is_none() && (step.rank.is_some() || file.distance(step.to.file()) == 1)).then_some(file)
}
