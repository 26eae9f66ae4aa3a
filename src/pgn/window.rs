//! A sliding view of a stream, which keeps the current game unless it grows too large.

use std::io::{self, Read};

use super::{MAX_BYTES, syntax};

const CHUNK: usize = 32 << 10;
/// How much of an oversized game is kept, for the sake of its tags.
const HEAD: usize = 8 << 10;

/// The text of one game.
#[derive(Clone, Debug)]
pub struct Cutting {
    /// Only the beginning, if the game is oversized.
    pub text: String,
    pub oversized: bool,
}

pub struct Window<R> {
    reader: R,
    chunk: Vec<u8>,
    buffer: Vec<u8>,
    /// Where the current game begins in the buffer, and on which line of the stream that is.
    start: usize,
    line: u64,
    cursor: usize,
    /// Up to here, the buffer holds whole lines.
    whole: usize,
    /// Where the current game ends if another follows.
    mark: Option<usize>,
    /// The beginning of the current game, once the rest is being discarded.
    head: Option<Vec<u8>>,
    ended: bool,
    /// An error ends the stream, but the games before it are still good.
    pub error: Option<io::Error>,
}

impl<R: Read> Window<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            chunk: vec![0; CHUNK],
            buffer: Vec::new(),
            start: 0,
            line: 1,
            cursor: 0,
            whole: 0,
            mark: None,
            head: None,
            ended: false,
            error: None,
        }
    }

    /// The line on which the next game begins.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What follows the cursor: at least the rest of its line, if that would fit in a game. Empty at the end.
    #[inline]
    pub fn rest(&mut self) -> &[u8] {
        while self.cursor >= self.whole && !self.ended && self.buffer.len() - self.cursor <= MAX_BYTES {
            self.read();
        }
        &self.buffer[self.cursor..]
    }

    /// The next `len` bytes, or all that are left.
    pub fn peek(&mut self, len: usize) -> &[u8] {
        while !self.ended && self.buffer.len() - self.cursor < len {
            self.read();
        }
        &self.buffer[self.cursor..self.buffer.len().min(self.cursor + len)]
    }

    pub fn advance(&mut self, len: usize) {
        self.cursor += len;
    }

    /// Notes that the game ends at the cursor, unless an earlier place has been noted.
    pub fn mark(&mut self) {
        self.mark.get_or_insert(self.cursor);
    }

    pub fn past_mark(&self) -> Option<usize> {
        self.mark.map(|mark| self.cursor - mark)
    }

    pub fn forget_mark(&mut self) {
        self.mark = None;
    }

    /// Hands over the game up to the mark or the cursor, where the next then begins.
    pub fn cut(&mut self) -> Cutting {
        self.cursor = self.mark.take().unwrap_or(self.cursor);
        self.discard_if_oversized();
        let oversized = self.head.is_some();
        let bytes = self.head.take().unwrap_or_else(|| self.buffer[self.start..self.cursor].to_vec());
        self.release();
        let text =
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        Cutting { text, oversized }
    }

    fn discard_if_oversized(&mut self) {
        if self.mark.is_none() && self.cursor - self.start > MAX_BYTES {
            self.head.get_or_insert_with(|| self.buffer[self.start..][..HEAD].to_vec());
            self.release();
        }
    }

    fn release(&mut self) {
        self.line += syntax::line_breaks(&self.buffer[self.start..], self.cursor - self.start);
        self.start = self.cursor;
    }

    fn read(&mut self) {
        self.discard_if_oversized();
        // Sliding only when half is spent keeps the copying linear.
        if self.start > self.buffer.len() / 2 {
            let spent = std::mem::take(&mut self.start);
            self.buffer.drain(..spent);
            self.cursor -= spent;
            self.whole = self.whole.saturating_sub(spent);
            self.mark = self.mark.map(|mark| mark - spent);
        }
        match self.reader.read(&mut self.chunk) {
            Ok(0) => self.ended = true,
            Ok(len) => {
                let from = self.buffer.len().saturating_sub(1);
                self.buffer.extend_from_slice(&self.chunk[..len]);
                // A CR at the very end may be half of a CR LF.
                let fresh = self.buffer[from..].strip_suffix(b"\r").unwrap_or(&self.buffer[from..]);
                if let Some(at) = memchr::memrchr2(b'\n', b'\r', fresh) {
                    self.whole = from + at + 1;
                }
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => (self.ended, self.error) = (true, Some(error)),
        }
    }
}
