//! The ways in which people and programs spell a move, apart from the language of its piece letters.

use shakmaty::{CastlingSide, File, Rank, Square};

/// A move as written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    Null,
    Castle(CastlingSide),
    Step(Step),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The first letter, if it is not the destination's: a piece in some language, or a file.
    pub lead: Option<char>,
    pub file: Option<File>,
    pub rank: Option<Rank>,
    pub capture: bool,
    pub to: Square,
    pub promotion: Option<char>,
}

/// More characters than any move has.
const LONGEST: usize = 12;

/// The one character for all that look like it.
pub fn fold(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '×' | '✕' | 'х' => 'x',
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        'О' | 'Ο' | 'о' => 'O',
        '♚' => '♔',
        '♛' => '♕',
        '♜' => '♖',
        '♝' => '♗',
        '♞' => '♘',
        _ => c,
    }
}

/// Characters that say nothing inside a move: the invisible ones, and the figurines of pawns.
fn is_mute(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '♙' | '♟')
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || ('♔'..='♘').contains(&c)
}

/// The move at the start of the text, and its length. Check marks and the like are left for the caller.
pub fn read(text: &str) -> Option<(Word, usize)> {
    let (mut chars, mut ends, mut count) = ([' '; LONGEST], [0; LONGEST], 0);
    for (at, c) in text.char_indices().take(2 * LONGEST).filter(|(_, c)| !is_mute(*c)) {
        if c == ' ' && is_inside_move(&chars[..count], &text[at..]) {
            continue;
        } else if count == LONGEST || c.is_whitespace() {
            break;
        }
        // Russian has a king of two letters.
        if c == 'р' && chars[..count] == ['К'] {
            (chars[0], ends[0]) = ('♔', at + c.len_utf8());
            continue;
        }
        (chars[count], ends[count]) = (fold(c), at + c.len_utf8());
        count += 1;
    }
    let chars = &chars[..count];
    let (word, len) = step(chars).or_else(|| null(chars)).or_else(|| castle(chars))?;
    // Of letters, only these can follow directly: `ep`, `e.p.`, `ch`, `mate`, and `N` or `TN` for a novelty.
    let ends_here = match chars[len..] {
        ['e', 'p' | '.', ..] | ['c', 'h', ..] | ['m', 'a', 't', 'e', ..] | ['N', ..] | ['T', 'N', ..] => true,
        [next, ..] => !next.is_alphanumeric(),
        [] => true,
    };
    ends_here.then_some((word, ends[len - 1]))
}

/// Whether a space is one of those that books put round the sign in `e2 - e4`.
fn is_inside_move(before: &[char], after: &str) -> bool {
    let mut after = after.trim_start_matches(' ').chars().map(fold);
    match before {
        [.., '1'..='8' | 'O' | '0', '-' | 'x'] => true,
        [_, ..] => matches!((after.next(), after.next()), (Some('-' | 'x'), Some(' '))),
        [] => false,
    }
}

fn null(chars: &[char]) -> Option<(Word, usize)> {
    match chars {
        ['-', '-', '-' | '+', ..] => None,
        ['-', '-', ..] | ['Z', '0', ..] | ['<', '>', ..] => Some((Word::Null, 2)),
        ['0', '0', '0', '0', ..] | ['@', '@', '@', '@', ..] => Some((Word::Null, 4)),
        _ => None,
    }
}

fn castle(chars: &[char]) -> Option<(Word, usize)> {
    let is_o = |at: usize| matches!(chars.get(at), Some('O' | 'o' | '0'));
    let (mut count, mut len) = (0, 0);
    while let Some(at) = Some(len + usize::from(count > 0 && chars.get(len) == Some(&'-'))).filter(|&at| is_o(at)) {
        (count, len) = (count + 1, at + 1);
    }
    matches!(count, 2 | 3).then(|| (Word::Castle(CastlingSide::from_king_side(count == 2)), len))
}

fn file(c: char) -> Option<File> {
    File::from_char(c.to_ascii_lowercase())
}

fn step(chars: &[char]) -> Option<(Word, usize)> {
    // The destination is the last square, with at most four characters before it, as in `Ng1-f3`.
    let (mut step, at) = (0..chars.len().saturating_sub(1).min(5)).rev().find_map(|at| {
        let to = Square::from_coords(file(chars[at])?, Rank::from_char(chars[at + 1])?);
        Some((approach(&chars[..at], to)?, at))
    })?;
    // In `BXC3` and `Exd5` the capital says nothing.
    if chars[at].is_ascii_uppercase() || step.lead == Some('E') {
        step.lead = step.lead.map(|lead| lead.to_ascii_lowercase());
    }
    let mut len = at + 2;
    let may_be_pawn = step.lead.is_none_or(|lead| ('a'..='h').contains(&lead) || lead == 'P');
    if may_be_pawn && matches!(step.to.rank(), Rank::First | Rank::Eighth) {
        let promotion = match chars[len..] {
            ['(', piece, ')', ..] => Some((piece, 3)),
            ['=' | '/', piece, ..] => Some((piece, 2)),
            [piece, ..] => Some((piece, 1)),
            [] => None,
        };
        if let Some((piece, extra)) = promotion.filter(|(piece, _)| is_letter(*piece)) {
            step.promotion = Some(piece);
            len += extra;
        }
    }
    Some((Word::Step(step), len))
}

/// Reads all that precedes the destination.
fn approach(chars: &[char], to: Square) -> Option<Step> {
    let mut chars = chars.iter().copied().peekable();
    let step = Step {
        lead: chars.next_if(|&c| is_letter(c)),
        file: chars.next_if(|&c| file(c).is_some()).and_then(file),
        rank: chars.next_if(|c| ('1'..='8').contains(c)).and_then(Rank::from_char),
        capture: chars.next_if(|c| matches!(c, 'x' | 'X' | ':' | '-')).is_some_and(|sign| sign != '-'),
        to,
        promotion: None,
    };
    (chars.next().is_none() && (step.lead.is_some() || step.rank.is_none() && !step.capture)).then_some(step)
}
