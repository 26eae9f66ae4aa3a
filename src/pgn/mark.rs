//! The mark that tells our notes from the author's: `[%kib ...]` at the end of our comment.
//!
//! This is a stored format, described in docs/output.md. A mark vouches for what is ours by its content, so it survives
//! programs that rewrap or merge comments, and whatever the author edits becomes theirs.

use pgn_reader::Nag;
use shakmaty::uci::UciMove;

use super::{Line, Note};

const OPENING: &str = "[%kib";

/// What a mark vouches for, besides the words before it.
pub enum Claim {
    /// A NAG and a variation of its move, by its digest; 0 for none.
    Verdict { nag: Nag, line: String },
    /// Before the first move. A digest of how a search judged the game, or 0, and the `[%eval]` that we gave each move.
    Game { method: String, evals: Vec<Option<String>> },
}

/// A mark that was found, with its words unless they have been edited.
pub struct Mark {
    pub words: Option<String>,
    pub claim: Claim,
}

impl Claim {
    pub fn verdict(nag: Option<Nag>, variation: Option<&Line>) -> Claim {
        Claim::Verdict { nag: nag.unwrap_or(Nag(0)), line: variation.and_then(line_digest).unwrap_or("0".to_owned()) }
    }
}

/// Our comment, with its mark. The text must hold no brace or bracket.
pub fn comment(text: &str, claim: &Claim) -> Note {
    let words: Vec<&str> = text.split_whitespace().collect();
    let (version, rest) = match claim {
        Claim::Verdict { nag, line } => (1, format!("{},{line}", nag.0)),
        Claim::Game { method, evals } => {
            let evals: Vec<&str> = evals.iter().map(|eval| eval.as_deref().unwrap_or("_")).collect();
            (2, format!("{method},{}", evals.join(" ").trim_end_matches([' ', '_'])))
        }
    };
    let text = words.join(" ");
    Note::Comment(
        format!("{text} {OPENING} {version},{},{},{rest}]", words.len(), digest(&text)).trim_start().to_owned(),
    )
}

/// Takes out of one move's notes all that an earlier run put there and the author has not changed since, apart from
/// evaluations. Returns the marks, and our variation.
pub fn remove_ours(notes: &mut Vec<Note>) -> (Vec<Mark>, Option<Line>) {
    let (mut marks, mut ours) = (Vec::new(), None);
    notes.retain_mut(|note| {
        let Note::Comment(text) = note else { return true };
        let count = marks.len();
        if text.contains(OPENING) {
            *text = unmarked(text, &mut marks);
        }
        marks.len() == count || !text.is_empty()
    });
    for mark in &marks {
        let Claim::Verdict { nag, line: digest } = &mark.claim else { continue };
        let mut remove = |is_ours: &dyn Fn(&Note) -> bool| notes.iter().position(is_ours).map(|at| notes.remove(at));
        remove(&|note| nag.0 != 0 && *note == Note::Nag(*nag));
        let is_ours = |note: &Note| matches!(note, Note::Variation(line) if line_digest(line).as_ref() == Some(digest));
        if let Some(Note::Variation(line)) = remove(&is_ours) {
            ours = Some(line);
        }
    }
    (marks, ours)
}

impl Line {
    /// The line as annotating finds it, without our comments, NAGs and better lines at any depth.
    pub fn authors(&self) -> Line {
        fn strip(line: &mut Line) {
            for node in &mut line.moves {
                remove_ours(&mut node.notes);
                node.variations_mut().for_each(strip);
            }
        }
        let mut line = self.clone();
        line.arrange();
        strip(&mut line);
        line
    }

    pub fn has_authors_variations(&self) -> bool {
        let has_any = |line: &Line| line.moves.iter().any(|node| node.variations().next().is_some());
        // Most games have none at all, and need no copy.
        has_any(self) && has_any(&self.authors())
    }
}

/// The comment without our marks and the words that they vouch for.
fn unmarked(comment: &str, marks: &mut Vec<Mark>) -> String {
    let mut parts = comment.split(OPENING);
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let Some(((count, text, claim), rest)) =
            part.split_once(']').and_then(|(fields, rest)| Some((parse(fields)?, rest)))
        else {
            kept.extend([OPENING, part]);
            continue;
        };
        let mut start = kept.trim_end().len();
        for _ in 0..count {
            start = kept[..start].trim_end().trim_end_matches(|c: char| !c.is_whitespace()).len();
        }
        let words = (digest(&kept[start..]) == text).then(|| kept.split_off(start));
        kept.truncate(kept.trim_end().len());
        kept += if kept.is_empty() { rest.trim_start() } else { rest };
        marks.push(Mark { words, claim });
    }
    kept
}

fn parse(fields: &str) -> Option<(u8, &str, Claim)> {
    let [version, words, text, fourth, fifth] = fields.split(',').map(str::trim).collect::<Vec<_>>()[..] else {
        return None;
    };
    let evals = || fifth.split_whitespace().map(|eval| (eval != "_").then(|| eval.to_owned())).collect();
    let claim = match version {
        "1" => Claim::Verdict { nag: Nag(fourth.parse().ok()?), line: fifth.to_owned() },
        "2" => Claim::Game { method: fourth.to_owned(), evals: evals() },
        _ => return None,
    };
    Some((words.parse().ok()?, text, claim))
}

/// `None` once anything has been said about the line, which makes it the author's.
fn line_digest(line: &Line) -> Option<String> {
    let bare = line.notes.is_empty() && line.moves.iter().all(|node| node.notes.is_empty());
    let moves = line.moves.iter().map(|node| node.play.map_or(UciMove::Null, UciMove::from_chess960).to_string());
    bare.then(|| digest(&moves.collect::<String>()))
}

/// The low 24 bits of the CRC-32 of the text without its white space.
pub fn digest(text: &str) -> String {
    let mut crc = flate2::Crc::new();
    text.split_whitespace().for_each(|word| crc.update(word.as_bytes()));
    format!("{:06x}", crc.sum() & 0xff_ffff)
}
