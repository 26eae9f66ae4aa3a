//! Accounts for every character of a game's movetext, since pgn-reader drops what it does not know without a word.

use std::borrow::Cow;

use pgn_reader::Nag;
use shakmaty::Outcome;

use super::error::{Fault, excerpt};
use super::notation::{self, Word};
use super::{MAX_NESTING, MAX_PLIES, MAX_TOKENS, syntax};

pub struct Movetext<'a> {
    /// Parentheses are balanced.
    pub tokens: Vec<Token<'a>>,
    pub result: Option<Outcome>,
    /// What ended the tokens before the end of the text.
    pub fault: Option<Fault>,
}

pub struct Token<'a> {
    pub kind: Kind<'a>,
    pub at: usize,
    pub end: usize,
}

pub enum Kind<'a> {
    Number(u32),
    /// With its spelling.
    Move(Word, &'a str),
    Nag(Nag),
    Comment(&'a str),
    Open,
    Close,
    /// A word that means nothing here.
    Unknown(&'a str),
}

/// What a sign or word other than a move stands for.
#[derive(Clone, Copy)]
enum Meaning {
    Glyph(u8),
    /// Nothing that the moves do not say already.
    Redundant,
    /// Kept as a comment.
    Remark,
}

/// Where one sign begins with another, the longer comes first.
#[rustfmt::skip]
const SIGNS: &[(&str, Meaning)] = {
    use Meaning::{Glyph, Redundant, Remark};
    &[
        ("!!", Glyph(3)), ("??", Glyph(4)), ("!?", Glyph(5)), ("?!", Glyph(6)), ("!", Glyph(1)), ("?", Glyph(2)),
        ("‼", Glyph(3)), ("⁇", Glyph(4)), ("⁉", Glyph(5)), ("⁈", Glyph(6)),
        ("+--", Glyph(20)), ("--+", Glyph(21)), ("+-", Glyph(18)), ("-+", Glyph(19)),
        ("+/-", Glyph(16)), ("-/+", Glyph(17)), ("±", Glyph(16)), ("∓", Glyph(17)),
        ("+/=", Glyph(14)), ("=/+", Glyph(15)), ("+=", Glyph(14)),
        ("=+", Glyph(15)), ("⩲", Glyph(14)), ("⩱", Glyph(15)),
        ("+", Redundant), ("#", Redundant), ("†", Redundant), ("‡", Redundant), ("…", Redundant), (":", Redundant),
        ("=/∞", Glyph(44)), ("=∞", Glyph(44)), ("=", Glyph(10)), ("∞", Glyph(13)), ("~", Glyph(13)), ("□", Glyph(7)),
        ("⨀", Glyph(22)), ("⊙", Glyph(22)), ("○", Glyph(26)), ("⟳", Glyph(32)), ("↑", Glyph(36)), ("→", Glyph(40)),
        ("⇆", Glyph(132)), ("⇄", Glyph(132)), ("⊕", Glyph(138)),
        ("⨁", Glyph(138)), ("∆", Glyph(140)), ("Δ", Glyph(140)),
        ("⌓", Glyph(142)), ("N", Glyph(146)), ("TN", Glyph(146)),
        ("e.p.", Redundant), ("e. p.", Redundant), ("e.p", Redundant), ("ep", Redundant), ("(e.p.)", Redundant),
        ("(ep)", Redundant), ("ch", Redundant), ("mate", Redundant), ("checkmate", Redundant), ("\u{fe0f}", Redundant),
        ("White resigns", Remark), ("Black resigns", Remark), ("resigns", Remark), ("Resigns", Remark),
        ("stalemate", Remark), ("(=)", Remark), ("[#]", Remark),
    ]
};

/// Reads the text from `start` on. The Result tag helps with results that PGN has no sign for, such as `0-0`.
pub fn read<'a>(text: &'a str, start: usize, result_tag: Option<&str>) -> Movetext<'a> {
    let mut lexer = Lexer {
        text: text.trim_end(),
        at: start,
        line_start: start == 0,
        odd_result: result_tag.filter(|tag| syntax::result(tag.as_bytes()).is_none()),
        open: Vec::new(),
        plies: 0,
        movetext: Movetext { tokens: Vec::with_capacity(256), result: None, fault: None },
    };
    let mut read_all = || {
        while lexer.at < lexer.text.len() {
            lexer.at += lexer.step()?;
        }
        lexer.open.last().map_or(Ok(()), |&at| Err(Fault::new(at, "a variation opens with ( and is never closed")))
    };
    lexer.movetext.fault = read_all().err();
    lexer.movetext.tokens.retain(|token| lexer.open.first().is_none_or(|&open| token.at < open));
    lexer.movetext
}

/// Why a word is no move.
pub fn explain(word: &str) -> String {
    match word.split_once('@').is_some_and(|(piece, to)| piece.len() < 2 && notation::read(to).is_some()) {
        true => format!("{} drops a piece, as in Crazyhouse: only chess and Chess960 are supported", excerpt(word)),
        false if syntax::is_descriptive(word) => format!("{word} is in descriptive notation, which is not read"),
        false => format!("\"{}\" is not a move; remarks belong in {{braces}}", excerpt(word)),
    }
}

/// A comment with line ends as the rest of the program has them.
pub fn unix_lines(comment: &str) -> Cow<'_, str> {
    if comment.contains('\r') { comment.replace("\r\n", "\n").replace('\r', "\n").into() } else { comment.into() }
}

struct Lexer<'a, 't> {
    text: &'a str,
    at: usize,
    line_start: bool,
    odd_result: Option<&'t str>,
    /// Where the variations began that are still open.
    open: Vec<usize>,
    plies: usize,
    movetext: Movetext<'a>,
}

impl<'a> Lexer<'a, '_> {
    /// Reads one thing, and returns its length.
    fn step(&mut self) -> Result<usize, Fault> {
        let rest = &self.text[self.at..];
        let bytes = rest.as_bytes();
        if let Some(len) = syntax::blank(bytes) {
            self.line_start |= syntax::is_break(bytes[0]);
            return Ok(len);
        }
        let line_start = std::mem::take(&mut self.line_start);
        let (kind, len) = match bytes[0] {
            b'{' => {
                let end = rest.find('}').ok_or_else(|| self.fault("a comment opens with { and is never closed"))?;
                (Some(Kind::Comment(rest[1..end].trim())), end + 1)
            }
            mark @ (b';' | b'%') if mark == b';' || line_start => {
                let end = syntax::line_len(bytes);
                (Some(Kind::Comment(rest[1..end].trim())), end)
            }
            _ if self.movetext.result.is_some() => self.after_result(rest)?,
            b'.' | b',' => (None, 1),
            _ => self.word(rest)?,
        };
        if let Some(kind) = kind {
            if self.movetext.tokens.len() == MAX_TOKENS {
                return Err(self.fault(format!("it has more than {MAX_TOKENS} moves, numbers and annotations")));
            }
            self.movetext.tokens.push(Token { kind, at: self.at, end: self.at + len });
        }
        Ok(len)
    }

    fn word(&mut self, rest: &'a str) -> Result<(Option<Kind<'a>>, usize), Fault> {
        if self.odd_result == Some(rest) {
            return Ok((None, rest.len()));
        }
        if let Some((result, len)) = syntax::result(rest.as_bytes()) {
            // Inside a variation, it is how some other game ended.
            if !self.open.is_empty() {
                return Ok((Some(Kind::Comment(&rest[..len])), len));
            }
            self.movetext.result = Some(result);
            return Ok((None, len));
        }
        if let Some((number, len)) = number(rest) {
            let bracket = self.open.is_empty() && rest[len..].starts_with(')');
            return Ok((Some(Kind::Number(number)), len + usize::from(bracket)));
        }
        if let Some((word, len)) = notation::read(rest) {
            self.plies += usize::from(self.open.is_empty());
            if self.plies > MAX_PLIES {
                return Err(self.fault(format!("it is longer than {MAX_PLIES} plies")));
            }
            return Ok((Some(Kind::Move(word, &rest[..len])), len));
        }
        if let Some((nag, len)) = nag(rest) {
            return Ok((Some(Kind::Nag(nag)), len));
        }
        let kind = match (sign(rest), rest.as_bytes()[0]) {
            // In `2. N f3`, it is a knight that has come adrift.
            (Some((Meaning::Glyph(_), _)), b'N') if !self.follows_move() => return Ok(unknown(rest)),
            (Some((Meaning::Glyph(glyph), len)), _) => return Ok((Some(Kind::Nag(Nag(glyph))), len)),
            (Some((Meaning::Remark, len)), _) => return Ok((Some(Kind::Comment(&rest[..len])), len)),
            (Some((Meaning::Redundant, len)), _) => return Ok((None, len)),
            (None, b'(') if self.open.len() == MAX_NESTING => {
                return Err(self.fault(format!("its variations are nested more than {MAX_NESTING} deep")));
            }
            (None, b'(') => {
                self.open.push(self.at);
                Kind::Open
            }
            (None, b')') => self.open.pop().map(|_| Kind::Close).ok_or_else(|| self.fault(") closes no variation"))?,
            (None, b'}') => return Err(self.fault("} closes no comment")),
            (None, _) => return Ok(unknown(rest)),
        };
        Ok((Some(kind), 1))
    }

    /// Free text is allowed after the result, and kept as a comment.
    fn after_result(&self, rest: &'a str) -> Result<(Option<Kind<'a>>, usize), Fault> {
        let bytes = rest.as_bytes();
        if let Some((result, len)) = syntax::result(bytes) {
            return Ok(((Some(result) != self.movetext.result).then(|| Kind::Comment(&rest[..len])), len));
        }
        let text = &rest[..syntax::prose_len(bytes)];
        if syntax::opens_moves(bytes) {
            return Err(self.fault(format!("moves follow the result: \"{}\"", excerpt(text))));
        }
        Ok((Some(Kind::Comment(text.trim())), text.len()))
    }

    fn follows_move(&self) -> bool {
        self.movetext.tokens.last().is_some_and(|token| matches!(token.kind, Kind::Move(..) | Kind::Nag(_)))
    }

    fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.at, message)
    }
}

fn unknown(text: &str) -> (Option<Kind<'_>>, usize) {
    let word = text.split(|c: char| c.is_whitespace() || "(){};".contains(c)).next().unwrap_or(text);
    let len = word.len().max(text.ceil_char_boundary(1));
    (Some(Kind::Unknown(&text[..len])), len)
}

fn digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

/// A move number without its dots. A score such as `1.35` is none, and `00` is castling.
fn number(text: &str) -> Option<(u32, usize)> {
    let digits = digits(text);
    let number = digits.parse().ok().filter(|&number| number > 0 || text.starts_with("0."))?;
    let fraction = text[digits.len()..].strip_prefix('.').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_score =
        fraction.is_some_and(|rest| notation::read(rest).is_none() && syntax::result(rest.as_bytes()).is_none());
    (!is_score).then_some((number, digits.len()))
}

fn nag(text: &str) -> Option<(Nag, usize)> {
    let digits = digits(text.strip_prefix('$')?);
    Some((Nag(digits.parse().ok()?), 1 + digits.len()))
}

fn sign(text: &str) -> Option<(Meaning, usize)> {
    let first = notation::fold(text.chars().next()?);
    SIGNS.iter().filter(|(sign, _)| sign.starts_with(first)).find_map(|&(sign, meaning)| {
        let mut chars = text.chars();
        let found = sign.chars().all(|wanted| chars.next().map(notation::fold) == Some(wanted));
        let goes_on = chars.as_str().starts_with(|c: char| c.is_alphanumeric() || c == '@');
        let inside_word = goes_on && sign.ends_with(char::is_alphabetic);
        (found && !inside_word).then_some((meaning, text.len() - chars.as_str().len()))
    })
}
