//! Piece letters in the main European languages.

use shakmaty::san::San;
use shakmaty::{File, Role};

use super::notation::{Step, Word};

const ROLES: [Role; 6] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
pub const FIGURINES: &str = "♔♕♖♗♘";

pub struct Language {
    pub name: &'static str,
    /// Of the languages that use these letters, as in ISO 639.
    pub codes: &'static [&'static str],
    /// In the order of `ROLES`.
    pub letters: &'static str,
}

pub const ENGLISH: Language = Language { name: "English", codes: &["en"], letters: "KQRBN" };

/// The Scandinavian languages share German's letters, and Italian shares Spanish's.
pub const OTHERS: [Language; 12] = [
    Language { name: "English with P for a pawn", codes: &[], letters: "KQRBNP" },
    Language { name: "German", codes: &["de", "da", "no", "sv"], letters: "KDTLS" },
    Language { name: "French", codes: &["fr"], letters: "RDTFC" },
    Language { name: "Spanish", codes: &["es", "it"], letters: "RDTAC" },
    Language { name: "Portuguese", codes: &["pt"], letters: "RDTBC" },
    Language { name: "Dutch", codes: &["nl"], letters: "KDTLP" },
    Language { name: "Polish", codes: &["pl"], letters: "KHWGS" },
    Language { name: "Czech", codes: &["cs"], letters: "KDVSJ" },
    Language { name: "Hungarian", codes: &["hu"], letters: "KVBFH" },
    Language { name: "Finnish", codes: &["fi"], letters: "KDTLR" },
    Language { name: "Romanian", codes: &["ro"], letters: "RDTNC" },
    Language { name: "Russian", codes: &["ru"], letters: "♔ФЛСК" },
];

/// Whether a move has a letter that no slip in English explains, as one for a wrong file would.
pub fn is_foreign(word: Word) -> bool {
    let Word::Step(step) = word else { return false };
    let lead = step.lead.filter(|&lead| File::from_char(lead).is_none());
    lead.into_iter().chain(step.promotion).any(|letter| ENGLISH.role(letter).is_none())
}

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
        self.letters.chars().zip(ROLES).chain(FIGURINES.chars().zip(ROLES)).find(|&(it, _)| it == letter).map(|it| it.1)
    }
}

/// The file that the first letter names, as in `exd5` and `g1f3`. In `bb5` it can only be a piece in lower case.
fn origin_file(step: Step) -> Option<File> {
    let file = File::from_char(step.lead?)?;
    (step.file.is_none() && (step.rank.is_some() || file.distance(step.to.file()) == 1)).then_some(file)
}
