//! What programs embed in comments: `[%eval 0.35]`, `[%clk 0:05:00]` and `[%emt 0:00:12]`.

use std::ops::Range;

use super::Node;

/// ChessBase writes a mate as this many centipawns, less the plies to it.
const CHESSBASE_MATE: i32 = 32_767;
const CHESSBASE_LONGEST_MATE: i32 = 1_000;

/// A stored score, from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    Cp(i32),
    /// In moves; 0 on the move that mates.
    Mate(i32),
}

/// The first readable command of each kind on a move. Times are in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Commands {
    pub eval: Option<Eval>,
    pub depth: Option<u32>,
    /// Left after the move.
    pub clock: Option<f64>,
    /// Spent on the move.
    pub elapsed: Option<f64>,
}

impl Node {
    /// The commands as they were written.
    pub fn commands(&self) -> Commands {
        let mut found = Commands::default();
        for (name, value, _) in self.comments().flat_map(commands) {
            match name {
                "eval" if found.eval.is_none() => {
                    (found.eval, found.depth) = eval(value).map_or((None, None), |(eval, depth)| (Some(eval), depth))
                }
                "clk" if found.clock.is_none() => found.clock = seconds(value),
                "emt" if found.elapsed.is_none() => found.elapsed = seconds(value),
                _ => {}
            }
        }
        found
    }

    pub(super) fn values(&self, command: &str) -> impl Iterator<Item = &str> {
        self.comments().flat_map(commands).filter(move |(name, ..)| *name == command).map(|(_, value, _)| value)
    }
}

/// The value of each `[%eval ...]` in a comment, and where it stands with its brackets.
pub fn evals(comment: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    commands(comment).filter(|(name, ..)| *name == "eval").map(|(_, value, span)| (value, span))
}

/// The text with every command taken out.
pub fn without_commands(text: &str) -> String {
    let (mut words, mut from) = (String::new(), 0);
    for (.., span) in commands(text) {
        words += text[from..span.start].trim_end_matches(' ');
        from = span.end;
    }
    words + &text[from..]
}

/// The name, value and place of each command.
fn commands(comment: &str) -> impl Iterator<Item = (&str, &str, Range<usize>)> {
    let mut open = None;
    memchr::memchr2_iter(b'[', b']', comment.as_bytes()).filter_map(move |at| {
        if comment.as_bytes()[at] == b'[' {
            open = Some(at);
            return None;
        }
        let start = open.take()?;
        let body = comment[start + 1..at].trim_ascii().strip_prefix('%')?;
        let (name, value) = body.split_at(body.bytes().take_while(u8::is_ascii_alphabetic).count());
        Some((name, value.trim(), start..at + 1))
    })
}

/// A score, and perhaps its depth.
pub(super) fn eval(value: &str) -> Option<(Eval, Option<u32>)> {
    let (score, depth) =
        value.split_once([',', '/']).map_or((value, None), |(score, depth)| (score.trim(), Some(depth)));
    let (sign, size) = score.strip_prefix(['-', '−']).map_or((1, score.trim_start_matches('+')), |size| (-1, size));
    let eval = if let Some(moves) = size.strip_prefix(['#', 'M']) {
        Eval::Mate(sign * i32::from(moves.parse::<i16>().ok()?))
    } else {
        // Only a whole number before a comma is in centipawns.
        let scale = if value.contains(',') && !size.contains('.') { 1.0 } else { 100.0 };
        let cp = (number(size)? * scale).round().min(1e6) as i32;
        match CHESSBASE_MATE - cp {
            plies @ 0..CHESSBASE_LONGEST_MATE => Eval::Mate(sign * ((plies + 1) / 2).max(1)),
            _ => Eval::Cp(sign * cp),
        }
    };
    Some((eval, depth.and_then(|depth| depth.trim().parse().ok())))
}

/// From `h:mm:ss`, `m:ss` or plain seconds.
pub(super) fn seconds(value: &str) -> Option<f64> {
    value.split(':').try_fold(0.0, |total, part| Some(total * 60.0 + number(part.trim())?)).filter(|s| s.is_finite())
}

/// Digits with perhaps a point: no sign, exponent or `inf`.
pub(super) fn number(text: &str) -> Option<f64> {
    let plain = text.len() < 20 && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    plain.then(|| text.parse().ok())?
}
