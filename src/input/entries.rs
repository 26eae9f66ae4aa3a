//! The selected games of all sources, one after another.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::records::Merge;
use super::sites::Client;
use super::squad::RollCall;
use super::{InputError, Item, Meter, Selection, Source, Stream, failed, local, source};
use crate::pgn::{Date, Origin, RawGame};
use crate::review::Review;

#[derive(Clone, Debug)]
pub struct Entry {
    /// The place in the whole input, from 1, before any filter or shard. A record keeps the one it was written with.
    pub index: u64,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Pgn(RawGame),
    /// A line of JSON that `review` wrote.
    Record {
        origin: Origin,
        json: String,
    },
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
    client: Client,
    meter: Meter,
    /// How many games the input has had, and how many of them passed the filters.
    count: u64,
    matched: u64,
    roll_call: RollCall,
    /// Under `last`, the most recent games so far, by when they were played and then read.
    recent: BTreeMap<(Option<Date>, Option<u32>, u64), Entry>,
    /// What is left to hand out once the input has ended.
    ending: Option<VecDeque<Result<Entry, InputError>>>,
}

impl Entries {
    pub fn open(sources: Vec<Source>, selection: Selection) -> Self {
        Self::with_client(sources, selection, Client::from_environment())
    }

    pub(super) fn with_client(sources: Vec<Source>, selection: Selection, client: Client) -> Self {
        let pending = plan(sources);
        let meter = Meter::default();
        meter.reading().size = pending.iter().map(Pending::size).sum();
        meter.reading().most = most(&pending, &selection);
        let roll_call = RollCall::new(&selection.squad);
        let (stream, recent, ending) = (None, BTreeMap::new(), None);
        Self { pending, stream, selection, client, meter, count: 0, matched: 0, roll_call, recent, ending }
    }

    pub fn meter(&self) -> Meter {
        self.meter.clone()
    }

    /// Sets who is told of delays and omissions that are no errors.
    pub fn on_notice(&mut self, listener: impl Fn(&str) + Send + 'static) {
        self.client.listener = Some(Arc::new(Mutex::new(listener)));
    }

    fn start(&self, pending: Pending) -> Stream<'static> {
        let Self { meter, client, selection, .. } = self;
        match pending {
            Pending::Source(Source::Path(path)) => local::file(&path, meter),
            Pending::Source(Source::Stdin) => local::stdin(meter),
            Pending::Source(Source::Site(site)) => site.open(client, selection),
            Pending::Shards(paths) => Box::new(Merge::new(paths.iter().map(|path| local::file(path, meter)).collect())),
            Pending::Error(error) => failed(error),
        }
    }

    fn next_item(&mut self) -> Option<Result<Item, InputError>> {
        loop {
            if let Some(item) = self.stream.as_mut().and_then(Iterator::next) {
                return Some(item);
            }
            // One request at a time: the last must be closed before the next is made.
            self.stream = None;
            let pending = self.pending.pop_front()?;
            self.stream = Some(self.start(pending));
        }
    }

    /// The entry, if it is selected and need not wait for the end of the input.
    fn select(&mut self, item: Item) -> Option<Entry> {
        self.count += 1;
        let Selection { squad, last, games, shard, .. } = &self.selection;
        let (index, size) = match &item {
            Item::Game(game) => (self.count, game.size()),
            Item::Record(record) => (record.index, record.json.len()),
        };
        self.meter.reading().used += size as u64;
        // Nothing later can be in range, unless it is a record with an index of its own.
        if matches!(item, Item::Game(_)) && games.is_some_and(|range| range.last == Some(index)) {
            self.stream = None;
            self.pending.retain(|pending| matches!(pending, Pending::Shards(_) | Pending::Error(_)));
        }
        // Every shard must agree on which games are the most recent, so `last` comes first.
        let in_shard = last.is_some() || shard.is_none_or(|shard| shard.contains(index));
        if !in_shard || games.is_some_and(|range| !range.contains(index)) {
            return None;
        }
        let needs_tags = self.selection.filters_by_tags() || last.is_some();
        let (tags, content) = match item {
            Item::Game(game) => (if needs_tags { game.tags() } else { Default::default() }, Content::Pgn(game)),
            Item::Record(record) => (record.tags, Content::Record { origin: record.origin, json: record.json }),
        };
        let matches = self.selection.matches(&tags, || match &content {
            Content::Pgn(game) => game.readings(),
            Content::Record { json, .. } => {
                serde_json::from_str(json).as_ref().map(Review::readings).unwrap_or_default()
            }
        });
        self.roll_call.note(squad, &tags, matches);
        self.matched += u64::from(matches);
        let entry = matches.then_some(Entry { index, content })?;
        let Some(last) = *last else { return Some(entry) };
        let (date, time) = tags.moment();
        self.recent.insert((date, time, self.count), entry);
        if self.recent.len() > last {
            self.recent.pop_first();
        }
        None
    }

    fn end(&mut self) -> VecDeque<Result<Entry, InputError>> {
        let mut recent: Vec<_> = std::mem::take(&mut self.recent).into_iter().collect();
        recent.sort_by_key(|((.., place), _)| *place);
        recent.retain(|(_, entry)| self.selection.shard.is_none_or(|shard| shard.contains(entry.index)));
        let mut reading = self.meter.reading();
        (reading.entries, reading.ended) = (reading.entries + recent.len() as u64, true);
        recent.into_iter().map(|(_, entry)| Ok(entry)).chain(self.shortfall().into_iter().map(Err)).collect()
    }

    /// What was asked for and not found. A shard cannot know, and empty sources have had their own errors.
    fn shortfall(&self) -> Vec<InputError> {
        if self.selection.shard.is_some() || self.count == 0 {
            return Vec::new();
        }
        let games = if self.count == 1 { "1 game".to_owned() } else { format!("{} games", self.count) };
        let missing = self.roll_call.missing(&self.selection.squad);
        match self.selection.games {
            Some(range) if self.matched == 0 && range.first > self.count => {
                vec![InputError(format!("there is no game {}: the input has {games}", range.first))]
            }
            _ if self.matched == 0 && missing.is_empty() => {
                vec![InputError(format!("no game passes the filters, out of {games} read"))]
            }
            _ => missing,
        }
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(ending) = &mut self.ending {
                return ending.pop_front();
            }
            match self.next_item() {
                Some(Ok(item)) => {
                    if let Some(entry) = self.select(item) {
                        self.meter.reading().entries += 1;
                        return Some(Ok(entry));
                    }
                }
                Some(Err(error)) => return Some(Err(error)),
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
                Ok(path) if local::is_jsonl(&path) => {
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
