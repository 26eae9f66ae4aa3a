//! Checks that the records which are read back add up to whole runs, each game once.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::records::Record;
use super::stamp::{Provenance, Stamp};

const MOST_LISTED: usize = 12;

#[derive(Default)]
pub(super) struct Audit {
    /// By id and number of shards.
    runs: BTreeMap<(String, u64), ShardedRun>,
    /// Files with no records, as a shard with no games leaves.
    empty_files: usize,
    /// The latest index, with a digest of each game that had it. Merging brings copies together.
    latest: (u64, HashSet<u64>),
    hasher: RandomState,
    doubled: BTreeSet<String>,
    places: Indexes,
}

#[derive(Default)]
struct ShardedRun {
    /// With the checksum of its input, once its last record has come.
    shards: BTreeMap<u64, Option<u32>>,
    indexes: Indexes,
    is_unfiltered: bool,
    /// All its shards were there from the start, so that its records can pass for those of an unsharded run.
    is_whole: bool,
}

/// A bit for each index, since a dump has many millions.
#[derive(Default)]
struct Indexes {
    words: HashMap<u64, u64>,
    highest: u64,
}

impl Indexes {
    fn contains(&self, index: u64) -> bool {
        self.words.get(&(index / 64)).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// False if it was there already.
    fn insert(&mut self, index: u64) -> bool {
        let is_new = !self.contains(index);
        *self.words.entry(index / 64).or_default() |= 1 << (index % 64);
        self.highest = self.highest.max(index);
        is_new
    }
}

impl Audit {
    /// Takes the first record of each file that is about to be merged.
    pub fn expect<'a>(&mut self, firsts: impl Iterator<Item = Option<&'a Record>>) {
        for first in firsts {
            self.empty_files += usize::from(first.is_none());
            first.and_then(|record| self.run_of(record.run.as_deref()?));
        }
        for (&(_, count), run) in &mut self.runs {
            run.is_whole = (run.shards.len() + self.empty_files) as u64 >= count;
        }
    }

    /// Where the record comes from, unless it is a second copy.
    pub fn admit(&mut self, record: &Record) -> Option<Provenance> {
        let (index, stamp) = (record.index, record.run.as_deref());
        if self.latest.0 != index {
            self.latest = (index, HashSet::new());
        }
        let game = record.json.split_once("\"tags\"").map_or(record.json.as_str(), |(_, game)| game);
        let is_new = self.latest.1.insert(self.hasher.hash_one((stamp.map(|stamp| &stamp.id), game)));
        let run = stamp.and_then(|stamp| self.run_of(stamp));
        let is_whole = run.as_ref().is_some_and(|run| run.is_whole);
        if !(run.is_none_or(|run| run.indexes.insert(index)) && is_new) {
            let what = stamp.and_then(|stamp| Some(format!("shard {} of run {}", stamp.shard?, stamp.id)));
            let what = what.unwrap_or("a review".to_owned());
            self.doubled.insert(format!("{}: {what} is there twice; its games count once", record.origin.file));
            return None;
        }
        let unsharded = stamp.filter(|_| is_whole).map(|stamp| Arc::new(stamp.unsharded()));
        Some(Provenance { index, run: unsharded.or(record.run.clone()) })
    }

    /// That index, or a new one if another game has it.
    pub fn place(&mut self, index: u64) -> u64 {
        let place = if self.places.contains(index) { self.places.highest.saturating_add(1) } else { index };
        self.places.insert(place);
        place
    }

    /// A message for each shard that is doubled, and for each run that lacks some.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        let lack = |((id, count), run): (&(String, u64), &ShardedRun)| {
            let mut absent: BTreeSet<u64> = (1..=*count).filter(|k| !run.shards.contains_key(k)).take(10_000).collect();
            if (run.shards.len() + self.empty_files) as u64 >= *count {
                absent.clear();
            }
            let gaps =
                (1..run.indexes.highest).take_while(|_| run.is_unfiltered).filter(|&at| !run.indexes.contains(at));
            absent.extend(gaps.take(10_000).map(|index| (index - 1) % count + 1));
            absent.extend(run.shards.iter().filter(|(_, input)| input.is_none()).map(|(&k, _)| k));
            if run.shards.values().flatten().collect::<BTreeSet<_>>().len() > 1 {
                return Some(format!("the shards of run {id} were made from different inputs"));
            }
            let name = |k: &u64| format!("{k}/{count}{}", if run.shards.contains_key(k) { " (in part)" } else { "" });
            let names: Vec<String> = absent.iter().take(MOST_LISTED).map(name).collect();
            let more = if absent.len() > MOST_LISTED { " and more" } else { "" };
            let shards = if absent.len() > 1 { "shards" } else { "shard" };
            (!absent.is_empty()).then(|| format!("run {id} is missing {shards} {}{more}", names.join(", ")))
        };
        self.doubled.iter().cloned().chain(self.runs.iter().filter_map(lack))
    }

    fn run_of(&mut self, stamp: &Stamp) -> Option<&mut ShardedRun> {
        let shard = stamp.shard?;
        let run = self.runs.entry((stamp.id.clone(), shard.count)).or_default();
        let input = run.shards.entry(shard.number).or_default();
        *input = input.or(stamp.input);
        run.is_unfiltered = stamp.is_unfiltered();
        Some(run)
    }
}
