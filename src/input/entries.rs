//! The selected games of all sources, one after another.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use encoding_rs::Encoding;
use flate2::Crc;

use super::audit::Audit;
use super::local::Local;
use super::merge::Merge;
use super::sieve::Sieve;
use super::sites::Client;
use super::stamp::{Provenance, Stamp};
use super::{Content, Entry, InputError, Meter, Selection, Source, Stream, failed, packing, source};

/// What to read.
#[derive(Clone, Default)]
pub struct Input {
    pub sources: Vec<Source>,
    pub selection: Selection,
    /// Of local PGN that has no byte order mark; by default it is guessed.
    pub encoding: Option<&'static Encoding>,
    /// How the games will be reviewed, for their records.
    pub options: serde_json::Value,
}

/// Input that has not been opened yet.
enum Pending {
    /// A path here is that of one file.
    Source(Source),
    /// Files of records, which are read side by side.
    Shards(Vec<PathBuf>),
    Error(InputError),
}

/// Blocks while it reads. After an error, it goes on with the rest of the input.
pub struct Entries {
    pending: VecDeque<Pending>,
    stream: Option<Stream<'static>>,
    selection: Selection,
    options: serde_json::Value,
    client: Client,
    local: Local,
    count: u64,
    stamp: Option<Arc<Stamp>>,
    /// Of the PGN so far, in a sharded run in which nothing has broken.
    checksum: Option<Crc>,
    audit: Audit,
    sieve: Sieve,
    /// What is left to say once the input has ended.
    ending: Option<VecDeque<InputError>>,
}

impl Entries {
    pub fn open(input: Input) -> Self {
        Self::with_client(input, Client::from_environment())
    }

    pub(super) fn with_client(Input { sources, selection, encoding, options }: Input, client: Client) -> Self {
        let pending = plan(sources);
        let local = Local { meter: Meter::default(), encoding };
        local.meter.reading().size = pending.iter().map(Pending::size).sum();
        local.meter.reading().most = most(&pending, &selection);
        let (sieve, (stream, count, stamp, audit, ending)) = (Sieve::new(selection.clone()), Default::default());
        let checksum = selection.shard.map(|_| Crc::new());
        Self { checksum, pending, stream, selection, options, client, local, count, stamp, audit, sieve, ending }
    }

    pub fn meter(&self) -> Meter {
        self.local.meter.clone()
    }

    /// Sets who is told of delays and omissions that are no errors.
    pub fn on_notice(&mut self, listener: impl Fn(&str) + Send + 'static) {
        self.client.listener = Some(Arc::new(Mutex::new(listener)));
    }

    fn start(&mut self, pending: Pending) -> Stream<'static> {
        match pending {
            Pending::Source(Source::Path(path)) => self.local.file(&path),
            Pending::Source(Source::Stdin) => self.local.stream(std::io::stdin(), "standard input"),
            #[cfg(feature = "python")]
            Pending::Source(Source::Memory { name, bytes }) => self.local.stream(std::io::Cursor::new(bytes), &name),
            Pending::Source(Source::Site(site)) => site.open(&self.client, &self.selection),
            Pending::Shards(paths) => {
                let mut streams: Vec<_> = paths.iter().map(|path| self.local.file(path).peekable()).collect();
                self.audit.expect(streams.iter_mut().filter_map(|stream| match stream.peek() {
                    Some(Ok(Content::Record(record))) => Some(Some(record)),
                    Some(_) => None,
                    None => Some(None),
                }));
                Box::new(Merge::new(streams.into_iter().map(|stream| Box::new(stream) as Stream).collect()))
            }
            Pending::Error(error) => failed(error),
        }
    }

    fn next_content(&mut self) -> Option<Result<Content, InputError>> {
        loop {
            if let Some(content) = self.stream.as_mut().and_then(Iterator::next) {
                return Some(content);
            }
            // One request at a time: the last must be closed before the next is made.
            self.stream = None;
            let pending = self.pending.pop_front()?;
            self.stream = Some(self.start(pending));
        }
    }

    fn offer(&mut self, content: Content) {
        self.count += 1;
        self.local.meter.reading().used += content.size() as u64;
        let provenance = match &content {
            Content::Record(record) => self.audit.admit(record),
            Content::Pgn(game) => {
                // Nothing later can be in range, unless it is a record with an index of its own.
                if self.selection.games.is_some_and(|range| range.last == Some(self.count)) {
                    self.stream = None;
                    self.pending.retain(|pending| matches!(pending, Pending::Shards(_) | Pending::Error(_)));
                }
                self.checksum.iter_mut().for_each(|sum| sum.update(game.text().unwrap_or_default().as_bytes()));
                self.stamp.get_or_insert_with(|| Arc::new(Stamp::new(self.options.take(), &self.selection, game)));
                Some(Provenance { index: self.count, run: self.stamp.clone() })
            }
        };
        if let Some(provenance) = provenance {
            self.sieve.offer(Entry { index: self.audit.place(provenance.index), provenance, content });
        }
    }

    fn end(&mut self) -> VecDeque<InputError> {
        let unmatched = self.sieve.end().into_iter().map(InputError::NoMatch);
        if let (Some(last), Some(stamp), Some(sum)) = (self.sieve.selected.back_mut(), &self.stamp, &self.checksum) {
            last.provenance.run = Some(Arc::new(stamp.closing(sum.sum())));
        }
        if self.sieve.undated > 0 {
            self.client.notice(&format!("games left out for want of a date that can be read: {}", self.sieve.undated));
        }
        if self.sieve.unevaluated > 0 {
            self.client.notice(&format!("games left out for want of evaluations: {}", self.sieve.unevaluated));
        }
        let mut reading = self.local.meter.reading();
        (reading.entries, reading.ended) = (reading.entries + self.sieve.selected.len() as u64, true);
        self.audit.faults().map(InputError::Broken).chain(unmatched).collect()
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            // A shard's last record says that it is the last.
            let held = usize::from(self.checksum.is_some() && self.ending.is_none());
            if let Some(entry) = (self.sieve.selected.len() > held).then(|| self.sieve.selected.pop_front()).flatten() {
                self.local.meter.reading().entries += u64::from(self.ending.is_none());
                return Some(Ok(entry));
            } else if let Some(ending) = &mut self.ending {
                return ending.pop_front().map(Err);
            }
            match self.next_content() {
                Some(Ok(content)) => self.offer(content),
                Some(Err(error)) => {
                    self.checksum.take_if(|_| matches!(error, InputError::Broken(_)));
                    return Some(Err(error));
                }
                None => self.ending = Some(self.end()),
            }
        }
    }
}

/// Expands folders, and gathers all files of records at the place of the first.
fn plan(sources: Vec<Source>) -> VecDeque<Pending> {
    let (mut pending, mut shards, mut place) = (VecDeque::new(), Vec::new(), None);
    for source in sources {
        let Source::Path(path) = source else {
            pending.push_back(Pending::Source(source));
            continue;
        };
        for found in source::expand(&path) {
            match found {
                Ok(path) if packing::is_jsonl(&path) => {
                    place.get_or_insert(pending.len());
                    shards.push(path);
                }
                Ok(path) => pending.push_back(Pending::Source(Source::Path(path))),
                Err(error) => pending.push_back(Pending::Error(error)),
            }
        }
    }
    if let Some(place) = place {
        pending.insert(place, Pending::Shards(shards));
    }
    pending
}

impl Pending {
    fn size(&self) -> Option<u64> {
        let of = |path: &PathBuf| path.metadata().map_or(Some(0), |file| file.is_file().then_some(file.len()));
        match self {
            Self::Source(Source::Path(path)) => of(path),
            Self::Source(_) => None,
            Self::Shards(paths) => paths.iter().map(of).sum(),
            Self::Error(_) => Some(0),
        }
    }
}

/// As many entries as there can be, where that is known in advance.
fn most(pending: &VecDeque<Pending>, selection: &Selection) -> Option<u64> {
    let of_source = |pending: &Pending| match pending {
        Pending::Source(Source::Site(site)) => site.most(selection).map(|most| most as u64),
        _ => None,
    };
    let of_sites = pending.iter().try_fold(0u64, |sum, pending| Some(sum.saturating_add(of_source(pending)?)));
    let of_range = selection.games.and_then(|range| Some(range.last? - range.first + 1));
    [of_sites, of_range, selection.last.map(|last| last as u64)].into_iter().flatten().min()
}
