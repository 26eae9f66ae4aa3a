//! What a file is, by its first bytes and by its name.

use std::io::{self, Cursor, Read};
use std::path::Path;

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// Enough to recognise a format by.
const SIGNATURE: u64 = 512;
/// Lichess's dumps need windows beyond zstd's default. This is the most that it supports.
const ZSTD_WINDOW_LOG: u32 = if cfg!(target_pointer_width = "64") { 31 } else { 30 };

/// Told by the first bytes, since browsers unpack files without renaming them and pipes have no names.
#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    None,
    Gzip,
    Bzip2,
    Xz,
    Zstd,
    Zip,
    Tar,
    /// Something that we do not read, and what to do about it.
    Other(&'static str),
}

impl Packing {
    pub fn of(start: &[u8]) -> Self {
        match start {
            [0x1f, 0x8b, ..] => Self::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Bzip2,
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Self::Xz,
            // The second is a skippable frame, with which pzstd begins.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Self::Zstd,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            _ if matches!(start.get(257..263), Some(b"ustar\0" | b"ustar ")) && start.contains(&0) => Self::Tar,
            [b'7', b'z', 0xbc, 0xaf, ..] | [b'R', b'a', b'r', b'!', 0x1a, ..] => {
                Self::Other("a 7z or RAR archive; unpack it first")
            }
            [b'%', b'P', b'D', b'F', b'-', ..] | [b'{', b'\\', b'r', b't', b'f', ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                Self::Other("a PDF, RTF or Word document; save it as plain text")
            }
            _ if start.starts_with(b"[\n{\"format\"") => Self::Other("a review as JSON; only JSONL is read back"),
            _ => Self::None,
        }
    }
}

/// The first bytes, and a reader that still begins with them.
pub(super) fn peek<'a>(mut reader: impl Read + Send + 'a) -> io::Result<(Vec<u8>, Bytes<'a>)> {
    let mut start = Vec::new();
    let rest: Bytes = match reader.by_ref().take(SIGNATURE).read_to_end(&mut start) {
        Ok(_) => Box::new(reader),
        Err(error) if start.is_empty() => return Err(error),
        // A game may be whole before the damage.
        Err(error) => Box::new(Failing(Some(error))),
    };
    Ok((start.clone(), Box::new(Cursor::new(start).chain(rest))))
}

struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// The bytes under any compression, and what they are.
pub fn decompressed<'a>(reader: impl Read + Send + 'a) -> io::Result<(Packing, Bytes<'a>)> {
    let (start, reader) = peek(reader)?;
    let (start, reader) = match Packing::of(&start) {
        Packing::Gzip => peek(flate2::read::MultiGzDecoder::new(reader))?,
        Packing::Bzip2 => peek(bzip2::read::MultiBzDecoder::new(reader))?,
        Packing::Xz => peek(lzma_rust2::XzReader::new(io::BufReader::new(reader), true))?,
        Packing::Zstd => {
            let mut decoder = zstd::Decoder::new(reader)?;
            decoder.window_log_max(ZSTD_WINDOW_LOG)?;
            peek(decoder)?
        }
        _ => (start, reader),
    };
    Ok((Packing::of(&start), reader))
}

/// The extension under any that marks compression, in lower case, and whether there was such a one.
pub fn extension(path: &Path) -> (String, bool) {
    let of = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match of(path) {
        outer if outer == "tgz" => ("tar".to_owned(), true),
        outer if matches!(outer.as_str(), "gz" | "bz2" | "xz" | "zst") => (of(&path.with_extension("")), true),
        outer => (outer, false),
    }
}

/// Whether a file that turns up in a folder or an archive is worth reading.
pub(super) fn holds_games(path: &Path) -> bool {
    let (extension, packed) = extension(path);
    matches!(extension.as_str(), "pgn" | "jsonl" | "zip") || packed && extension.is_empty()
}

/// Such as `.git`, and what macOS adds to archives and foreign disks.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && !matches!(name, "." | "..") || name == "__MACOSX"
}

pub(super) fn is_jsonl(path: &Path) -> bool {
    extension(path).0 == "jsonl"
}
