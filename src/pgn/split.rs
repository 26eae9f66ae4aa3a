//! Cuts a stream into games without parsing them.

use std::io::{self, Read};
use std::sync::Arc;

use memchr::{memchr2, memchr3};

use super::window::Window;
use super::{MAX_BYTES, Origin, RawGame, syntax, tag_names};

/// How far to look for the end of a comment in which a line begins with a tag.
const QUOTED_TAG_REACH: usize = 16 << 10;

/// The games of a stream of UTF-8, in order. An error ends it, and takes with it the game that it cut short.
pub struct Games<R> {
    window: Window<R>,
    file: Arc<str>,
    count: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    /// Only white space so far.
    #[default]
    Nothing,
    Preamble,
    Tags,
    Moves,
    /// After the result.
    Trailer,
}

/// How far the current game has come.
#[derive(Default)]
struct Scan {
    part: Part,
    /// Line breaks since the last thing that was not blank.
    breaks: usize,
    /// One bit for each tag of the roster that has been seen.
    roster: u8,
    /// A FEN has stood on a line by itself.
    has_fen: bool,
    depth: usize,
}

impl<R: Read> Games<R> {
    pub fn new(reader: R, file: &str) -> Self {
        Self { window: Window::new(reader), file: file.into(), count: 0 }
    }

    /// Moves to the end of the game. Returns the part in which it ended, and whether the stream ended too.
    fn scan(&mut self) -> (Part, bool) {
        let mut scan = Scan { breaks: 1, ..Scan::default() };
        loop {
            let rest = self.window.rest();
            let Some(&byte) = rest.first() else {
                // No game follows, so a footer belongs to this one.
                self.window.forget_mark();
                return (scan.part, true);
            };
            if let Some(len) = syntax::blank(rest) {
                scan.breaks += usize::from(syntax::is_break(byte) && !rest.starts_with(b"\r\n"));
                self.window.advance(len);
            } else if self.step(&mut scan, byte) {
                scan.breaks = 0;
            } else {
                return (scan.part, false);
            }
            if self.window.past_mark().is_some_and(|len| len > MAX_BYTES) {
                return (scan.part, false);
            }
        }
    }

    /// Passes one thing that is not blank. False if it belongs to the next game.
    fn step(&mut self, scan: &mut Scan, byte: u8) -> bool {
        match scan.part {
            Part::Nothing => scan.part = Part::Preamble,
            // Comments directly under the result are about that game; other lines introduce the next.
            Part::Trailer if scan.breaks > usize::from(matches!(byte, b'{' | b';')) => self.window.mark(),
            _ => {}
        }
        let between_games = self.window.past_mark().is_some();
        let rest = self.window.rest();
        let len = match (byte, scan.part) {
            (b'{', _) => return self.pass_comment(),
            (b';', _) => syntax::line_len(rest),
            (b'%', _) if scan.breaks > 0 => syntax::line_len(rest),
            (b'[', Part::Moves | Part::Trailer) if syntax::opens_tag(rest) => return false,
            (b'[', Part::Preamble | Part::Tags)
                if let Some(name) = syntax::tag_name(rest)
                    && (scan.part == Part::Tags || syntax::opens_tag(rest)) =>
            {
                let is_named = |tag: &&str| tag.as_bytes().eq_ignore_ascii_case(&rest[name.clone()]);
                let bit = tag_names::ROSTER.iter().position(is_named).map_or(0, |place| 1 << place);
                // A game that is nothing but tags ends where they start over.
                if scan.breaks > 1 && scan.roster & bit != 0 {
                    return false;
                }
                (scan.part, scan.roster) = (Part::Tags, scan.roster | bit);
                syntax::tag_value(rest, name.end).1
            }
            _ if scan.breaks > 0
                && let Some(fen) = syntax::fen(rest) =>
            {
                if matches!(scan.part, Part::Moves | Part::Trailer) || std::mem::replace(&mut scan.has_fen, true) {
                    return false;
                }
                fen.end
            }
            (_, Part::Trailer) => match syntax::result(rest) {
                Some((_, len)) if !between_games => len,
                _ if syntax::opens_moves(rest) => return false,
                _ => syntax::prose_len(rest),
            },
            (_, Part::Preamble) if !syntax::opens_moves(rest) => syntax::prose_len(rest),
            (b'1', Part::Moves) if scan.breaks > 1 && scan.depth == 0 && syntax::opens_first_move(rest) => {
                return false;
            }
            _ => scan.movetext(rest),
        };
        self.window.advance(len);
        true
    }

    /// False if the comment was never closed and has run into the next game's tags.
    fn pass_comment(&mut self) -> bool {
        loop {
            let rest = self.window.rest();
            let Some(at) = memchr3(b'}', b'\n', b'\r', rest) else {
                let len = rest.len();
                self.window.advance(len);
                if len == 0 || self.window.past_mark().is_some() {
                    return true;
                }
                continue;
            };
            let closed = rest[at] == b'}';
            self.window.advance(at + 1);
            if closed || self.window.past_mark().is_some_and(|len| len > MAX_BYTES) {
                return true;
            }
            let rest = self.window.rest();
            if syntax::opens_plain_tag(&rest[syntax::skip_blanks(rest, 0)..]) {
                let ahead = self.window.peek(QUOTED_TAG_REACH);
                let Some(end) = memchr2(b'{', b'}', ahead).filter(|&at| ahead[at] == b'}') else { return false };
                self.window.advance(end);
            }
        }
    }
}

impl Scan {
    /// Follows one word or sign of movetext, and returns its length.
    fn movetext(&mut self, text: &[u8]) -> usize {
        self.part = Part::Moves;
        match text[0] {
            b'(' => self.depth += 1,
            b')' => self.depth = self.depth.saturating_sub(1),
            _ if self.depth == 0
                && let Some((_, len)) = syntax::result(text) =>
            {
                self.part = Part::Trailer;
                return len;
            }
            _ => {}
        }
        text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count().max(1)
    }
}

impl<R: Read> Iterator for Games<R> {
    type Item = io::Result<RawGame>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.window.line();
        let (part, at_end) = self.scan();
        let cutting = self.window.cut();
        let has_result = part == Part::Trailer;
        if at_end
            && !has_result
            && let Some(error) = self.window.error.take()
        {
            return Some(Err(error));
        }
        (part != Part::Nothing).then(|| {
            self.count += 1;
            Ok(RawGame { origin: Origin { file: self.file.clone(), line, game: self.count }, cutting, has_result })
        })
    }
}
