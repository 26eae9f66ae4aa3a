//! Bytes to text, in one encoding for the whole stream.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The guess weighs this much, from the first byte that is not ASCII. A dump's end may be hours away.
const EVIDENCE: u64 = 8 << 20;
const WORDS: usize = 20_000;

/// A stream as UTF-8, with no byte order mark.
pub struct Decoded<'a> {
    reader: BufReader<Box<dyn Read + Send + 'a>>,
    /// Open for as long as all has been ASCII, which reads the same in any encoding that would be guessed.
    encoding: Option<&'static Encoding>,
    /// What cut the evidence short. It comes after the text before it.
    error: Option<io::Error>,
}

impl<'a> Decoded<'a> {
    /// A byte order mark says most, then the name, then the guess.
    pub fn new(bytes: impl Read + Send + 'a, named: Option<&'static Encoding>) -> Self {
        let mut decoded = Self { reader: BufReader::new(Box::new(bytes)), encoding: None, error: None };
        named.into_iter().for_each(|encoding| decoded.decode(Vec::new(), encoding));
        decoded
    }

    /// What was named or guessed for the text so far.
    pub fn encoding(&self) -> &'static Encoding {
        self.encoding.unwrap_or(UTF_8)
    }

    fn decode(&mut self, ahead: Vec<u8>, encoding: &'static Encoding) {
        let rest = std::mem::replace(&mut self.reader, BufReader::new(Box::new(io::empty())));
        let bytes = Cursor::new(ahead).chain(rest.take(if self.error.is_some() { 0 } else { u64::MAX }));
        let text =
            DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).strip_bom(true).build(bytes);
        self.reader = BufReader::new(Box::new(text));
        self.encoding = Some(encoding);
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.encoding.is_none() && !self.reader.fill_buf()?.is_ascii() {
            let mut evidence = Vec::new();
            self.error = self.reader.by_ref().take(EVIDENCE).read_to_end(&mut evidence).err();
            let encoding = guess(&evidence);
            self.decode(evidence, encoding);
        }
        match self.reader.read(buffer)? {
            0 => self.error.take().map_or(Ok(0), Err),
            len => Ok(len),
        }
    }
}

/// The detector takes far longer than parsing does, so it gets only the words that are not ASCII.
fn guess(evidence: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for word in evidence.split_inclusive(u8::is_ascii_whitespace).filter(|word| !word.is_ascii()).take(WORDS) {
        detector.feed(word, false);
    }
    // Without two such bytes in a row there is no Chinese or Japanese here, in which a `}` can be half of a letter.
    let has_pair = evidence.windows(2).any(|pair| pair.iter().all(|byte| !byte.is_ascii()));
    Some(detector.guess(None, Utf8Detection::Allow))
        .filter(|it| it.is_single_byte() || has_pair)
        .unwrap_or(WINDOWS_1252)
}
