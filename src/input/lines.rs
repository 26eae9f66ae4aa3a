//! A file of positions, one a line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::error::describe;
use super::packing::{Packing, decompressed};
use crate::pgn::{Decoded, unix_lines};

/// A file with no line end must not fill the memory.
const LONGEST: u64 = 16 << 20;

/// Each line with its number, but for blank ones and `#` comments.
pub type Lines = Box<dyn Iterator<Item = io::Result<(u64, String)>> + Send>;

/// Of that file, which may be compressed, or else of standard input.
pub fn lines(path: Option<&Path>) -> io::Result<Lines> {
    let bytes = match path.map(|path| File::open(path).and_then(decompressed)) {
        None => Box::new(io::stdin()),
        Some(Ok((Packing::None, bytes))) => bytes,
        Some(Ok(_)) => return Err(io::Error::other("this is not a text of positions")),
        Some(Err(error)) => return Err(io::Error::other(describe(&error))),
    };
    let mut text = BufReader::new(Decoded::new(bytes, None));
    let read = move || {
        let mut line = Vec::new();
        match text.by_ref().take(LONGEST).read_until(b'\n', &mut line) {
            Ok(0) => None,
            // What ends in a line feed may hold several lines that end in a carriage return.
            Ok(_) => Some(unix_lines(&String::from_utf8_lossy(&line)).lines().map(|it| Ok(it.to_owned())).collect()),
            Err(error) => Some(vec![Err(io::Error::other(describe(&error)))]),
        }
    };
    let lines = std::iter::from_fn(read).flatten().zip(1..);
    let lines = lines.map(|(line, number)| line.map(|line| (number, line.replace('\u{feff}', "").trim().to_owned())));
    Ok(Box::new(lines.filter(|line| !line.as_ref().is_ok_and(|(_, line)| line.is_empty() || line.starts_with('#')))))
}
