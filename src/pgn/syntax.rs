//! The small shapes on which the splitter and the parser must agree.
//!
//! They work on the bytes of UTF-8. Each function looks at the start of its text, and no further than the line's end.

use std::ops::Range;

use memchr::{memchr_iter, memchr2};
use shakmaty::{Color, KnownOutcome, Outcome};

use super::{notation, tag_names};

/// What web pages and chat programs leave around a pasted game.
const MARKUP: [&str; 8] = ["<br>", "<br/>", "<br />", "&nbsp;", "[pgn]", "[/pgn]", "```pgn", "```"];

/// The length of one piece of white space, invisible character or markup.
#[inline]
pub fn blank(text: &[u8]) -> Option<usize> {
    match text {
        // A terminal's colour code.
        [0x1b, b'[', code @ ..] => {
            let len = code.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b';')).count();
            Some(if code.get(len) == Some(&b'm') { len + 3 } else { 1 })
        }
        [..=b' ' | 0x7f, ..] => Some(1),
        [b'<' | b'&' | b'[' | b'`', ..] => MARKUP
            .iter()
            .find(|markup| text.get(..markup.len()).is_some_and(|start| start.eq_ignore_ascii_case(markup.as_bytes())))
            .map(|markup| markup.len()),
        [0xc2, 0x85 | 0xa0 | 0xad, ..] => Some(2),
        [0xe2, 0x80, 0x80..=0x8f | 0xa8..=0xaf, ..]
        | [0xe2, 0x81, 0x9f..=0xa9, ..]
        | [0xe3, 0x80, 0x80, ..]
        | [0xef, 0xbb, 0xbf, ..] => Some(3),
        _ => None,
    }
}

/// Whether the text is a page or a message with games in it, rather than PGN alone.
pub fn has_markup(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["[pgn]", "```", "<html", "<!doctype", "<?xml"].iter().any(|markup| text.trim_start().starts_with(markup))
}

pub fn is_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// The offset of the first thing from `at` on that is not blank, or else of the line's end.
pub fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    while let Some(len) = blank(&text[at..]).filter(|_| !is_break(text[at])) {
        at += len;
    }
    at
}

pub fn line_len(text: &[u8]) -> usize {
    memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// How many lines end before `end`, whether in LF, CR LF or CR.
pub fn line_breaks(text: &[u8], end: usize) -> u64 {
    let lone_returns = memchr_iter(b'\r', &text[..end]).filter(|at| text.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', &text[..end]).count() + lone_returns.count()) as u64
}

/// The length of free text such as a title, which runs to the end of its line or to a tag.
pub fn prose_len(text: &[u8]) -> usize {
    (1..text.len()).find(|&at| is_break(text[at]) || opens_tag(&text[at..])).unwrap_or(text.len())
}

fn dash(text: &[u8]) -> Option<usize> {
    match text {
        [b'-' | b':', ..] => Some(1),
        [0xe2, 0x80, 0x90..=0x95, ..] | [0xe2, 0x88, 0x92, ..] => Some(3),
        _ => None,
    }
}

fn quote(text: &[u8]) -> bool {
    matches!(text, [b'"' | b'\'', ..] | [0xe2, 0x80, 0x98..=0x9e, ..] | [0xc2, 0xab, ..])
}

/// One player's score in half points, and its length.
fn score(text: &[u8]) -> Option<(u8, usize)> {
    match text {
        [b'1', b'/', b'2', ..] | [b'0', b'.' | b',', b'5', ..] => Some((1, 3)),
        [0xc2, 0xbd, ..] => Some((1, 2)),
        [b'1', ..] => Some((2, 1)),
        [b'0', ..] => Some((0, 1)),
        _ => None,
    }
}

/// A game's result in any usual spelling, and its length.
pub fn result(text: &[u8]) -> Option<(Outcome, usize)> {
    if text.starts_with(b"*") {
        return (!text.starts_with(b"**")).then_some((Outcome::Unknown, 1));
    }
    let (white, len) = score(text)?;
    let both = || {
        let at = skip_blanks(text, len);
        let at = skip_blanks(text, at + dash(&text[at..])?);
        score(&text[at..]).filter(|(black, _)| white + black == 2).map(|(_, len)| at + len)
    };
    let len = both().or((white == 1 && !text.starts_with(b"0")).then_some(len))?;
    let outcome = match white {
        1 => KnownOutcome::Draw,
        _ => KnownOutcome::Decisive { winner: Color::from_white(white == 2) },
    };
    (!text.get(len).is_some_and(u8::is_ascii_alphanumeric)).then_some((Outcome::Known(outcome), len))
}

/// Whether a line outside any game is movetext rather than a title such as `1. Bundesliga`.
pub fn opens_moves(text: &[u8]) -> bool {
    let line = &text[..text.len().min(120)];
    let line = &line[..line_len(line)];
    if let Some((_, len)) = result(line) {
        return skip_blanks(line, len) == line.len();
    }
    if matches!(line, [b'$', b'0'..=b'9', ..]) {
        return true;
    }
    let line = String::from_utf8_lossy(line);
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = unnumbered.len() < line.len() && unnumbered.starts_with(['.', '…', ')', ':']);
    let is_separator = |c: char| c.is_whitespace() || ".…):".contains(c);
    let words = || unnumbered.split(is_separator).filter(|word| !word.is_empty());
    let is_move = |word: &&str| notation::read(word).is_some_and(|(word, _)| word != notation::Word::Null);
    let moves = words().filter(is_move).count();
    match (words().next(), words().nth(1)) {
        (None, _) => numbered,
        (Some(first), _) if numbered => moves > 0 || first == "--" || first.starts_with('{') || is_descriptive(first),
        (Some(first), second) if is_move(&first) => {
            second.is_none_or(|second| moves > 1 || !second.starts_with(char::is_alphabetic))
        }
        // A title may name an opening, but a game behind a label must not pass for one.
        _ => moves > 7 || moves > 1 && words().next_back().is_some_and(|last| result(last.as_bytes()).is_some()),
    }
}

/// Such as `P-K4` and `N-KB3`.
pub fn is_descriptive(word: &str) -> bool {
    let square = ["P-", "N-", "Kt-"].iter().find_map(|man| word.strip_prefix(man));
    square.is_some_and(|square| square.starts_with(['K', 'Q']) && square.ends_with(|c: char| c.is_ascii_digit()))
}

/// Whether this is White's first move with its number, as opposed to Black's or a later one.
pub fn opens_first_move(text: &[u8]) -> bool {
    text.starts_with(b"1.") && text.get(skip_blanks(text, 2)).is_some_and(u8::is_ascii_alphabetic)
}

/// Where a bare FEN stands, after any quote or short label such as `FEN:`.
pub fn fen(text: &[u8]) -> Option<Range<usize>> {
    let first_rank =
        memchr::memchr(b'/', &text[..text.len().min(30)]).filter(|&slash| slash <= line_len(&text[..slash]))?;
    let start = text[..first_rank].iter().rposition(|byte| !byte.is_ascii_alphanumeric()).map_or(0, |at| at + 1);
    let label = text[..start].trim_ascii_end().strip_suffix(b"\"").unwrap_or(&text[..start]).trim_ascii_end();
    if !(label.is_empty() || label.ends_with(b":") || label.eq_ignore_ascii_case(b"fen")) || opens_moves(label) {
        return None;
    }
    let field = |at: usize, signs: &[u8]| at + text[at..].iter().take_while(|byte| signs.contains(byte)).count();
    let mut end = field(start, b"pnbrqkPNBRQK12345678/");
    if memchr_iter(b'/', &text[start..end]).count() < 5 {
        return None;
    }
    for signs in ["wb", "-KQkqABCDEFGHabcdefgh", "-abcdefgh36", "0123456789", "0123456789"] {
        let from = skip_blanks(text, end);
        let to = field(from, signs.as_bytes());
        if from == to || text.get(to).is_some_and(|&next| next != b'"' && blank(&text[to..]).is_none()) {
            break;
        }
        end = to;
    }
    Some(start..end + usize::from(text.get(end) == Some(&b'"')))
}

/// Where the name stands in `[Name ...`.
pub fn tag_name(text: &[u8]) -> Option<Range<usize>> {
    if !text.starts_with(b"[") {
        return None;
    }
    let start = skip_blanks(text, 1);
    text.get(start).filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())?;
    let ends = |&at: &usize| match text[at] {
        b'[' | b']' | b'"' | b'\'' | ..=b' ' => true,
        0xc2 | 0xe2 => blank(&text[at..]).is_some() || quote(&text[at..]),
        _ => false,
    };
    Some(start..(start..text.len()).find(ends).unwrap_or(text.len())).filter(|name| !name.is_empty())
}

/// Whether this is surely a tag, and not some other text in brackets.
pub fn opens_tag(text: &[u8]) -> bool {
    tag_name(text).is_some_and(|name| {
        let value = &text[skip_blanks(text, name.end)..];
        let is_known = || str::from_utf8(&text[name]).ok().and_then(tag_names::usual_name).is_some();
        (quote(value) && !value.starts_with(b"'s ")) || (!value.starts_with(b"]") && is_known())
    })
}

/// Whether this is a tag just as the standard has it.
pub fn opens_plain_tag(text: &[u8]) -> bool {
    let name = text.iter().skip(1).take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
    text.starts_with(b"[") && name > 0 && matches!(text[1 + name..], [b' ', b'"', ..] | [b'"', ..])
}

/// Where the value of a tag stands, with its quotes, and the length of the whole tag.
/// There is no value if the tag is not closed on its line.
pub fn tag_value(text: &[u8], name_end: usize) -> (Option<Range<usize>>, usize) {
    let start = skip_blanks(text, name_end);
    let quoted = text.get(start) == Some(&b'"');
    let mut at = start + usize::from(quoted);
    while let Some(&byte) = text.get(at).filter(|byte| !is_break(**byte)) {
        match byte {
            b']' if !quoted => return (Some(start..at), at + 1),
            b'\\' if matches!(text.get(at + 1), Some(b'"' | b'\\')) => at += 1,
            // A quote that no bracket follows is part of the value, escaped or not.
            b'"' => {
                let bracket = skip_blanks(text, at + 1);
                if text.get(bracket) == Some(&b']') {
                    return (Some(start..at + 1), bracket + 1);
                }
            }
            _ => {}
        }
        at += 1;
    }
    let end = start + text[start..at].trim_ascii_end().len();
    match text[start..end] {
        [.., b']'] => (Some(start..end - 1), at),
        [_, .., b'"'] => (Some(start..end), at),
        _ => (None, at),
    }
}
