//! Files, archives and standard input.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use encoding_rs::{Encoding, UTF_8};
use zip::ZipArchive;

use super::error::describe;
use super::packing::{Bytes, Packing, decompressed, holds_games, is_hidden, is_jsonl, peek};
use super::records::{self, Records};
use super::{Content, InputError, Meter, Stream, failed, or_else};
use crate::pgn::{Decoded, Games};

#[derive(Clone)]
pub(super) struct Local {
    pub meter: Meter,
    /// Of PGN that has no byte order mark; by default it is guessed.
    pub encoding: Option<&'static Encoding>,
}

impl Local {
    pub fn stream(&self, bytes: impl Read + Send + 'static, name: &str) -> Stream<'static> {
        named(name, self.outermost(Box::new(bytes), name))
    }

    pub fn file(&self, path: &Path) -> Stream<'static> {
        let name = path.display().to_string();
        let open = || {
            let file = File::open(path)?;
            if !file.metadata()?.is_file() {
                return self.outermost(Box::new(file), &name);
            } else if Packing::of(&peek(&file)?.0) == Packing::Zip {
                return self.zip(file, name.clone());
            }
            let bytes: Bytes = match is_jsonl(path) {
                true => Box::new(Reopened { path: path.to_owned(), offset: 0 }),
                false => (&file).rewind().map(|()| Box::new(file))?,
            };
            self.outermost(Box::new(self.meter.count_stored(bytes)), &name)
        };
        named(&name, open())
    }

    fn outermost(&self, bytes: Bytes<'static>, name: &str) -> io::Result<Stream<'static>> {
        match decompressed(bytes)? {
            (Packing::Tar, bytes) => self.tar(bytes, name.to_owned()),
            other => self.games(other, name),
        }
    }

    fn member<'a>(&self, bytes: io::Result<impl Read + Send + 'a>, name: &str) -> Stream<'a> {
        named(name, bytes.and_then(decompressed).and_then(|bytes| self.games(bytes, name)))
    }

    fn games<'a>(&self, (packing, bytes): (Packing, Bytes<'a>), name: &str) -> io::Result<Stream<'a>> {
        match packing {
            Packing::None => {}
            Packing::Other(what) => return Err(io::Error::other(format!("this is {what}"))),
            _ => return Err(io::Error::other("this archive can only be read as a file of its own")),
        }
        let jsonl = is_jsonl(Path::new(name));
        let text = Decoded::new(bytes, if jsonl { Some(UTF_8) } else { self.encoding });
        let (start, text) = peek(self.meter.count_unpacked(text))?;
        // An empty file of records is what an empty shard leaves.
        if jsonl || records::begin(&start) {
            return Ok(Box::new(Records::new(text, name).map(|record| record.map(Content::Record))));
        }
        let source = name.to_owned();
        let content =
            move |game: io::Result<_>| game.map(Content::Pgn).map_err(|it| InputError::new(&source, describe(&it)));
        Ok(or_else(Box::new(Games::new(text, name).map(content)), InputError::new(name, "no games in it")))
    }

    fn zip(&self, file: File, name: String) -> io::Result<Stream<'static>> {
        let unreadable = |error| io::Error::other(format!("the zip archive is damaged or cut short ({error})"));
        let mut archive = ZipArchive::new(BufReader::new(self.meter.count_stored(file))).map_err(unreadable)?;
        let mut members: Vec<(String, usize)> = (0..archive.len())
            .filter_map(|index| Some((archive.name_for_index(index)?.ok()?.into_owned(), index)))
            .filter(|(member, _)| is_wanted(member))
            .collect();
        members.sort();
        self.archive(name, move |take| {
            let is_heard = |(member, index): (String, usize)| {
                take(&member, archive.by_index(index).map(|file| Box::new(file) as Bytes).map_err(io::Error::other))
            };
            members.into_iter().all(is_heard);
            Ok(())
        })
    }

    fn tar(&self, bytes: Bytes<'static>, name: String) -> io::Result<Stream<'static>> {
        self.archive(name, move |take| {
            for entry in tar::Archive::new(bytes).entries()? {
                let mut entry = entry?;
                let member = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                if entry.header().entry_type().is_file() && is_wanted(&member) {
                    // A member's reader is tied to this thread, and does not notice if the archive ends inside it.
                    let mut copy = tempfile::tempfile()?;
                    if io::copy(&mut entry, &mut copy)? < entry.size() {
                        return Err(io::ErrorKind::UnexpectedEof.into());
                    } else if !take(&member, copy.rewind().map(|()| Box::new(copy) as Bytes)) {
                        break;
                    }
                }
            }
            Ok(())
        })
    }

    /// A member's reader borrows its archive, so a thread holds both. `walk` hands over each member for as long as
    /// the stream is wanted.
    fn archive(
        &self,
        name: String,
        walk: impl FnOnce(&dyn Fn(&str, io::Result<Bytes>) -> bool) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Stream<'static>> {
        let ((sender, receiver), local) = (mpsc::sync_channel(4), self.clone());
        let nothing = InputError::new(&name, "no PGN files in this archive");
        thread::Builder::new().spawn(move || {
            let walked = walk(&|member, bytes| {
                local.member(bytes, &format!("{name}/{member}")).all(|content| sender.send(content).is_ok())
            });
            walked.map_err(|error| sender.send(Err(InputError::new(&name, describe(&error)))).is_ok())
        })?;
        Ok(or_else(Box::new(receiver.into_iter()), nothing))
    }
}

fn is_wanted(member: &str) -> bool {
    holds_games(Path::new(member)) && !member.ends_with('/') && !member.split('/').any(is_hidden)
}

fn named<'a>(name: &str, stream: io::Result<Stream<'a>>) -> Stream<'a> {
    stream.unwrap_or_else(|error| failed(InputError::new(name, describe(&error))))
}

/// A file that is open only while it is being read from, since thousands of shards are merged at once.
struct Reopened {
    path: PathBuf,
    offset: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&len| self.offset += len as u64)
    }
}
