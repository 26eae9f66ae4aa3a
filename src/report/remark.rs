//! What a game's author says of a move: words, signs, arrows and squares.

use pgn_reader::Nag;
use serde::Serialize;

use super::shape::Shape;
use crate::pgn::Note;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remark {
    /// Without commands such as `[%clk 0:03:00]`.
    text: String,
    shapes: Vec<Shape>,
}

impl Remark {
    /// All that these notes say, apart from signs and variations that can be played.
    pub fn of(notes: &[Note]) -> Option<Remark> {
        let mut remark = Remark::default();
        remark.add(notes);
        remark.text = remark.text.split_whitespace().collect::<Vec<_>>().join(" ");
        (!remark.text.is_empty() || !remark.shapes.is_empty()).then_some(remark)
    }

    fn add(&mut self, notes: &[Note]) {
        for note in notes {
            match note {
                Note::Comment(comment) => self.add_comment(comment),
                Note::Variation(words) if words.moves.is_empty() => self.add(&words.notes),
                Note::Unread(unread) => self.add_comment(&unread.text),
                Note::Variation(_) | Note::Nag(_) => {}
            }
        }
    }

    fn add_comment(&mut self, comment: &str) {
        // ChessBase asks for a diagram with `[#]`.
        let comment = comment.replace("[#]", "");
        let mut parts = comment.split("[%");
        self.text.extend([" ", parts.next().unwrap_or_default()]);
        for part in parts {
            let (command, rest) = part.split_once(']').unwrap_or(("", part));
            let items = command.strip_prefix("cal").or(command.strip_prefix("csl"));
            self.shapes.extend(items.into_iter().flat_map(|items| items.split(',')).filter_map(Shape::authors));
            self.text.extend([" ", rest]);
        }
    }
}

/// As they follow a move in print: `!? ±`.
pub fn signs(notes: &[Note]) -> Option<String> {
    let nags = notes.iter().filter_map(|note| if let Note::Nag(Nag(code @ 1..)) = note { Some(*code) } else { None });
    let (marks, others): (Vec<u8>, Vec<u8>) = nags.partition(|&code| code <= 6);
    let others = others.into_iter().map(|code| format!("\u{a0}{}", sign(code)));
    Some(marks.into_iter().map(sign).chain(others).collect::<String>()).filter(|signs| !signs.is_empty())
}

/// The PGN standard's glyphs, and ChessBase's from 140 on, as Chess Informant prints them.
fn sign(code: u8) -> String {
    let known = match code {
        1..=6 => ["!", "?", "!!", "??", "!?", "?!"][usize::from(code) - 1],
        7 | 8 => "□",
        10..=12 => "=",
        13 => "∞",
        14..=21 => ["+=", "=+", "±", "∓", "+−", "−+", "+−", "−+"][usize::from(code) - 14],
        22 | 23 => "⨀",
        24..=29 => "○",
        30..=35 => "⟳",
        36..=39 => "↑",
        40 | 41 => "→",
        44..=47 => "=∞",
        130..=135 => "⇆",
        136..=139 => "⊕",
        140..=146 => ["Δ", "∇", "⌓", "≤", "=", "RR", "N"][usize::from(code) - 140],
        _ => return format!("${code}"),
    };
    known.to_owned()
}
