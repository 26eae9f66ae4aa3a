//! How a file of PGN is saved, so that it can be saved that way again.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::packing::{Packing, extension, peek};
use super::records;
use crate::pgn::{self, Decoded};

#[derive(Clone, Copy)]
pub struct TextForm {
    encoding: &'static Encoding,
    has_mark: bool,
    line_end: &'static str,
}

impl TextForm {
    /// An error, which says why, unless the file is plain PGN whose text gives back its very bytes.
    pub fn of(path: &Path, named: Option<&'static Encoding>) -> io::Result<TextForm> {
        let refuse = |why: &str| Err(io::Error::other(why));
        // Looking into a pipe would take away its first bytes.
        let (extension, packed) = extension(path);
        if !path.metadata()?.is_file() || packed || extension == "jsonl" {
            return refuse("it is not plain PGN");
        }
        let (start, mut bytes) = peek(BufReader::new(File::open(path)?))?;
        let marked = Encoding::for_bom(&start);
        io::copy(&mut bytes.by_ref().take(marked.map_or(0, |(_, len)| len as u64)), &mut io::sink())?;
        let mut form = TextForm { encoding: UTF_8, has_mark: marked.is_some(), line_end: "" };
        let (mut text, mut line) = (BufReader::new(Decoded::new(File::open(path)?, named)), String::new());
        while text.read_line(&mut line)? > 0 {
            let is_first = form.line_end.is_empty();
            if Packing::of(&start) != Packing::None || is_first && records::begin(line.as_bytes()) {
                return refuse("it is not plain PGN");
            } else if line.contains('\0') || pgn::has_markup(&line) {
                return refuse("it is a document with games in it, not plain PGN");
            } else if let Some(at) = line.find(['\r', '\n']).filter(|_| is_first) {
                form.line_end = ["\r\n", "\r"].into_iter().find(|end| line[at..].starts_with(end)).unwrap_or("\n");
            }
            form.encoding = marked.map_or(text.get_ref().encoding(), |(encoding, _)| encoding);
            let again = form.encode_exactly(&line).unwrap_or_default();
            let mut original = vec![0; again.len()];
            if again.is_empty() || bytes.read_exact(&mut original).is_err() || original != again {
                let name = form.encoding.name();
                return refuse(&format!("not all of it is {name}, and --encoding may name what it is"));
            }
            line.clear();
        }
        Ok(TextForm { line_end: if form.line_end.is_empty() { "\n" } else { form.line_end }, ..form })
    }

    /// Whether it can hold any text.
    pub fn is_unicode(self) -> bool {
        self.encoding.output_encoding() == UTF_8
    }

    /// What the file begins with.
    pub fn mark(self) -> Vec<u8> {
        self.encode_exactly(if self.has_mark { "\u{feff}" } else { "" }).unwrap_or_default()
    }

    pub fn encode(self, text: &str) -> io::Result<Vec<u8>> {
        let bytes = self.encode_exactly(&pgn::unix_lines(text).replace('\n', self.line_end));
        bytes.ok_or_else(|| io::Error::other(format!("{} cannot hold the annotated text", self.encoding.name())))
    }

    fn encode_exactly(self, text: &str) -> Option<Vec<u8>> {
        if let Some(place) = [UTF_16LE, UTF_16BE].iter().position(|&it| it == self.encoding) {
            return Some(text.encode_utf16().flat_map([u16::to_le_bytes, u16::to_be_bytes][place]).collect());
        }
        let (bytes, _, is_lossy) = self.encoding.encode(text);
        (!is_lossy).then(|| bytes.into_owned())
    }
}
