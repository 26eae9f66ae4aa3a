//! The mark that tells our notes from the author's: `[%kib 1,WORDS,TEXT,NAG,LINE]` at the end of our comment.
//!
//! This is a stored format, described in docs/output.md. It vouches for the words before it, a NAG and a variation by
//! their content, so it survives programs that rewrap or merge comments, and whatever the author edits becomes theirs.

use pgn_reader::Nag;
use shakmaty::uci::UciMove;

use crate::output::ink::harmless;
use crate::pgn::{Line, Note};

const OPENING: &str = "[%kib";
const VERSION: &str = "1";

struct Mark<'a> {
    words: usize,
    text: &'a str,
    nag: Nag,
    line: &'a str,
}

/// Our comment, with a mark that also claims the NAG and the variation that come with it.
pub fn comment(text: &str, nag: Option<Nag>, variation: Option<&Line>) -> Note {
    let text = harmless(text);
    let words: Vec<&str> = text.split_whitespace().collect();
    let (nag, line) = (nag.map_or(0, |nag| nag.0), variation.and_then(line_digest).unwrap_or_else(|| "0".to_owned()));
    let text = words.join(" ");
    Note::Comment(format!("{text} {OPENING} {VERSION},{},{},{nag},{line}]", words.len(), digest(&text)))
}

/// Takes out of one move's notes all that an earlier run put there and the author has not changed since.
pub fn remove_ours(notes: &mut Vec<Note>) {
    let mut claimed: Vec<(Nag, String)> = Vec::new();
    notes.retain_mut(|note| {
        let Note::Comment(text) = note else { return true };
        let marks = claimed.len();
        *text = unmarked(text, &mut claimed);
        claimed.len() == marks || !text.is_empty()
    });
    for (nag, digest) in claimed {
        let mut remove = |is_ours: &dyn Fn(&Note) -> bool| notes.iter().position(is_ours).map(|at| notes.remove(at));
        remove(&|note| nag.0 != 0 && *note == Note::Nag(nag));
        remove(&|note| matches!(note, Note::Variation(line) if line_digest(line).as_ref() == Some(&digest)));
    }
}

/// The comment without our marks and the words that they vouch for.
fn unmarked(comment: &str, claimed: &mut Vec<(Nag, String)>) -> String {
    let mut parts = comment.split(OPENING);
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let Some((mark, rest)) = part.split_once(']').and_then(|(fields, rest)| Some((parse(fields)?, rest))) else {
            kept.extend([OPENING, part]);
            continue;
        };
        let mut start = kept.trim_end().len();
        for _ in 0..mark.words {
            start = kept[..start].trim_end().trim_end_matches(|c: char| !c.is_whitespace()).len();
        }
        let ours = digest(&kept[start..]) == mark.text;
        kept.truncate(kept[..if ours { start } else { kept.len() }].trim_end().len());
        kept += if kept.is_empty() { rest.trim_start() } else { rest };
        claimed.push((mark.nag, mark.line.to_owned()));
    }
    kept
}

fn parse(fields: &str) -> Option<Mark<'_>> {
    match fields.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [VERSION, words, text, nag, line] => {
            Some(Mark { words: words.parse::<u8>().ok()?.into(), text, nag: Nag(nag.parse().ok()?), line })
        }
        _ => None,
    }
}

/// `None` once anything has been said about the line, which makes it the author's.
fn line_digest(line: &Line) -> Option<String> {
    let bare = line.notes.is_empty() && line.moves.iter().all(|node| node.notes.is_empty());
    let moves = line.moves.iter().map(|node| node.play.map_or(UciMove::Null, UciMove::from_chess960).to_string());
    bare.then(|| digest(&moves.collect::<String>()))
}

/// The low 24 bits of the CRC-32 of the text without its white space.
fn digest(text: &str) -> String {
    let mut crc = flate2::Crc::new();
    text.split_whitespace().for_each(|word| crc.update(word.as_bytes()));
    format!("{:06x}", crc.sum() & 0xff_ffff)
}
