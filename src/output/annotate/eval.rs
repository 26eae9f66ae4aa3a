//! `[%eval]` commands. A move keeps one that is not ours, and then gets no second.

use shakmaty::KnownOutcome;

use crate::chance::Score;
use crate::pgn::{self, Note};

/// The value as Lichess writes it, which gives a mating move none.
pub fn spell(score: Score) -> Option<String> {
    match score {
        Score::Cp(cp) => Some(format!("{:?}", f64::from(cp) / 100.0)),
        Score::Mate(moves) => Some(format!("#{moves}")),
        Score::Result(KnownOutcome::Draw) => spell(Score::Cp(0)),
        Score::Result(_) => None,
    }
}

/// The values of the move's commands.
pub fn values(notes: &[Note]) -> impl Iterator<Item = &str> {
    let comments = notes.iter().filter_map(|note| if let Note::Comment(text) = note { Some(text) } else { None });
    comments.flat_map(|text| pgn::evals(text)).map(|(value, _)| value)
}

/// Gives a move its score, unless it has one from someone else. `old` and the result are the value that is ours.
pub fn renew(notes: &mut Vec<Note>, old: Option<&str>, score: Option<Score>) -> Option<String> {
    let new = score.and_then(spell);
    if old.is_some_and(|old| replace(notes, old, new.as_deref())) {
        return new;
    }
    new.filter(|_| values(notes).next().is_none()).inspect(|new| insert(notes, new))
}

/// Puts the new value in place of our old one, and tells whether that was there.
fn replace(notes: &mut Vec<Note>, old: &str, new: Option<&str>) -> bool {
    for at in 0..notes.len() {
        let Note::Comment(text) = &mut notes[at] else { continue };
        let Some((_, span)) = pgn::evals(text).find(|(value, _)| *value == old) else { continue };
        let (before, after) = (&text[..span.start], &text[span.end..]);
        *text = match new {
            Some(new) => format!("{before}[%eval {new}]{after}"),
            None => format!("{before}{}", after.trim_start()).trim_end().to_owned(),
        };
        if text.is_empty() {
            notes.remove(at);
        }
        return true;
    }
    false
}

/// It joins the move's other commands.
fn insert(notes: &mut Vec<Note>, value: &str) {
    let at = notes.iter().position(|note| !matches!(note, Note::Nag(_))).unwrap_or(notes.len());
    match notes.get_mut(at) {
        Some(Note::Comment(text)) if text.starts_with("[%") => text.insert_str(0, &format!("[%eval {value}] ")),
        _ => notes.insert(at, Note::Comment(format!("[%eval {value}]"))),
    }
}
