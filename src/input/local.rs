//! Files and standard input, compressed or not.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use zip::ZipArchive;

use super::records::{self, Records};
use super::{InputError, Item, Meter, Stream, failed, or_else};
use crate::pgn::{self, Games};

type Bytes<'a> = Box<dyn Read + Send + 'a>;
type Rewound<R> = io::Chain<Cursor<Vec<u8>>, R>;

/// Enough to recognise a format by.
const SIGNATURE: u64 = 32;
/// Lichess's dumps need windows beyond zstd's default. This is the most that it supports.
const ZSTD_WINDOW_LOG: u32 = if cfg!(target_pointer_width = "64") { 31 } else { 30 };

/// Told by the first bytes, since browsers unpack files without renaming them and pipes have no names.
#[derive(Clone, Copy, PartialEq)]
enum Packing {
    None,
    Gzip,
    Bzip2,
    Zstd,
    Zip,
}

impl Packing {
    fn of(start: &[u8]) -> Self {
        match start {
            [0x1f, 0x8b, ..] => Self::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Bzip2,
            // The second is a skippable frame, with which pzstd begins.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Self::Zstd,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            _ => Self::None,
        }
    }
}

/// The extension under any that marks compression, in lower case, and whether there was such a one.
fn extension(path: &Path) -> (String, bool) {
    let of = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match of(path) {
        outer if matches!(outer.as_str(), "gz" | "bz2" | "zst") => (of(&path.with_extension("")), true),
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
    name.starts_with('.') || name == "__MACOSX"
}

pub(super) fn is_jsonl(path: &Path) -> bool {
    extension(path).0 == "jsonl"
}

/// Whether a file holds uncompressed PGN, so that PGN may be written in its place.
pub fn is_plain(path: &Path) -> bool {
    let (extension, packed) = extension(path);
    // Looking into a pipe would take away its first bytes.
    let start = path.is_file().then(|| File::open(path).and_then(peek).ok()).flatten();
    let other_content = start.is_some_and(|(start, _)| Packing::of(&start) != Packing::None || records::begin(&start));
    !(packed || other_content || extension == "zip" || extension == "jsonl")
}

pub(super) fn stdin(meter: &Meter) -> Stream<'static> {
    let name = "standard input";
    unpacked(io::stdin(), name, false, meter).unwrap_or_else(|error| failed(InputError::new(name, describe(&error))))
}

pub(super) fn file(path: &Path, meter: &Meter) -> Stream<'static> {
    let name = path.display().to_string();
    let open = || {
        let (start, file) = peek(File::open(path)?)?;
        match Packing::of(&start) {
            Packing::Zip => zip(file.into_inner().1, name.clone(), meter.clone()),
            _ => unpacked(meter.count_stored(file), &name, is_jsonl(path), meter),
        }
    };
    open().unwrap_or_else(|error| failed(InputError::new(&name, describe(&error))))
}

/// The first bytes, and a reader that still begins with them.
fn peek<R: Read>(mut reader: R) -> io::Result<(Vec<u8>, Rewound<R>)> {
    let mut start = Vec::new();
    reader.by_ref().take(SIGNATURE).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(reader)))
}

fn unpacked<'a>(reader: impl Read + Send + 'a, name: &str, jsonl: bool, meter: &Meter) -> io::Result<Stream<'a>> {
    let (start, reader) = peek(reader)?;
    let reader: Bytes = match Packing::of(&start) {
        Packing::None => Box::new(reader),
        Packing::Gzip => Box::new(flate2::read::MultiGzDecoder::new(reader)),
        Packing::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(reader)),
        Packing::Zstd => {
            let mut decoder = zstd::Decoder::new(reader)?;
            decoder.window_log_max(ZSTD_WINDOW_LOG)?;
            Box::new(decoder)
        }
        Packing::Zip => return Err(io::Error::other("a zip archive can only be read as a file of its own")),
    };
    let (start, reader) = peek(meter.count_unpacked(pgn::transcoded(reader)))?;
    // An empty file of records is what an empty shard leaves.
    if jsonl || records::begin(&start) {
        return Ok(Box::new(Records::new(reader, name)));
    }
    let source = name.to_owned();
    let games = Games::new(reader, name);
    let items = games.map(move |game| game.map(Item::Game).map_err(|error| InputError::new(&source, describe(&error))));
    Ok(or_else(Box::new(items), InputError::new(name, "no games in it")))
}

/// A member's reader borrows its archive, so a thread holds both. It ends when the stream is dropped.
fn zip(file: File, name: String, meter: Meter) -> io::Result<Stream<'static>> {
    let unreadable = |error| io::Error::other(format!("the zip archive is damaged or cut short ({error})"));
    let mut archive = ZipArchive::new(BufReader::new(meter.count_stored(file))).map_err(unreadable)?;
    let mut members: Vec<(String, usize)> = (0..archive.len())
        .filter_map(|index| Some((archive.name_for_index(index)?.ok()?.into_owned(), index)))
        .filter(|(member, _)| holds_games(Path::new(member)) && !member.ends_with('/'))
        .filter(|(member, _)| !member.split('/').any(|part| is_hidden(part) && !matches!(part, "." | "..")))
        .collect();
    members.sort();
    if members.is_empty() {
        return Err(io::Error::other("no PGN files in this archive"));
    }
    let (sender, receiver) = mpsc::sync_channel(4);
    thread::Builder::new().spawn(move || {
        members.into_iter().try_for_each(|(member, index)| {
            let name = format!("{name}/{member}");
            let reader = archive.by_index(index).map_err(io::Error::other);
            let stream = reader.and_then(|reader| unpacked(reader, &name, is_jsonl(Path::new(&member)), &meter));
            let mut stream = stream.unwrap_or_else(|error| failed(InputError::new(&name, describe(&error))));
            stream.try_for_each(|item| sender.send(item).ok())
        })
    })?;
    Ok(Box::new(receiver.into_iter()))
}

pub(super) fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        io::ErrorKind::UnexpectedEof => "the file is cut short".to_owned(),
        _ => error.to_string(),
    }
}
