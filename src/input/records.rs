//! Reads back the JSON Lines that `review` writes.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use serde::Deserialize;

use super::InputError;
use super::error::describe;
use super::stamp::Stamp;
use crate::pgn::{Origin, Tags};

pub const RECORD_FORMAT: u32 = 1;
const MAX_LINE: u64 = 64 << 20;

/// A line of JSON that `review` wrote.
#[derive(Clone, Debug)]
pub struct Record {
    pub origin: Origin,
    pub index: u64,
    pub run: Option<Arc<Stamp>>,
    pub tags: Tags,
    pub json: String,
}

/// All of a record that selecting needs.
#[derive(Deserialize)]
struct Head {
    format: u32,
    index: u64,
    run: Option<Arc<Stamp>>,
    tags: Tags,
}

/// Whether a text that starts like this is records. PGN can start with a brace too, but not with this key.
pub fn begin(start: &[u8]) -> bool {
    start.trim_ascii_start().strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\"format\""))
}

pub(super) struct Records<R> {
    /// Gone once there is no use in reading on.
    reader: Option<BufReader<R>>,
    origin: Origin,
}

impl<R: Read> Records<R> {
    pub fn new(reader: R, file: &str) -> Self {
        Self { reader: Some(BufReader::new(reader)), origin: Origin { file: file.into(), line: 0, game: 0 } }
    }

    /// The next line that is not blank.
    fn line(&mut self) -> Result<Option<Vec<u8>>, String> {
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() {
            let Some(reader) = &mut self.reader else { return Ok(None) };
            line.clear();
            self.origin.line += 1;
            match reader.take(MAX_LINE).read_until(b'\n', &mut line).map_err(|error| describe(&error))? as u64 {
                0 => self.reader = None,
                MAX_LINE => return Err(format!("the line is longer than {} MB", MAX_LINE >> 20)),
                _ => {}
            }
        }
        line.truncate(line.trim_ascii_end().len());
        Ok(Some(line))
    }

    fn record(&mut self, line: Vec<u8>) -> Result<Record, String> {
        let json = String::from_utf8(line).map_err(|_| "the line is not UTF-8")?;
        let Head { format, index, run, tags } = serde_json::from_str(&json).map_err(|error| match error.is_eof() {
            true => "the record is cut short".to_owned(),
            false => format!("not a record of `kibitzer review --format jsonl` ({error})"),
        })?;
        if format != RECORD_FORMAT {
            return Err(format!("the record has format {format}, and this version reads format {RECORD_FORMAT}"));
        }
        self.origin.game += 1;
        Ok(Record { origin: self.origin.clone(), index, run, tags, json })
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.line().transpose()?;
        let unreadable = line.is_err();
        let record = line.and_then(|line| self.record(line));
        // A file that does not even begin with a record is something else, and one message will do.
        if unreadable || self.origin.game == 0 {
            self.reader = None;
        }
        Some(record.map_err(|cause| InputError::new(format_args!("{}:{}", self.origin.file, self.origin.line), cause)))
    }
}
