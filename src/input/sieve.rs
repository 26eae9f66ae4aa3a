//! Applies a selection to games as they come, holding back only those whose fate depends on later ones.

use std::collections::{BTreeMap, VecDeque};

use shakmaty::Color;

use super::roll_call::RollCall;
use super::{Entry, Selection};
use crate::pgn::{Date, Tags};

pub(super) struct Sieve {
    selection: Selection,
    roll_call: RollCall,
    /// How many games the input has had, and how many of them passed the filters.
    count: u64,
    matched: u64,
    /// How many had no date for a filter that asks for one.
    pub undated: u64,
    /// How many passed the other filters, but would have needed an engine.
    pub unevaluated: u64,
    /// Games that wait until it is known whom a surname means.
    waiting: Vec<Entry>,
    /// Under `last`, the most recent games so far, by when they were played and then read.
    recent: BTreeMap<(Option<Date>, Option<u32>, u64), Entry>,
    pub selected: VecDeque<Entry>,
}

impl Sieve {
    pub fn new(selection: Selection) -> Self {
        let (roll_call, (waiting, recent, selected)) = (RollCall::new(&selection.squad), Default::default());
        Self { selection, roll_call, count: 0, matched: 0, undated: 0, unevaluated: 0, waiting, recent, selected }
    }

    pub fn offer(&mut self, entry: Entry) {
        self.count += 1;
        if self.selection.games.is_some_and(|range| !range.contains(entry.provenance.index)) {
            return;
        } else if self.roll_call.is_complete() {
            return self.filter(entry);
        }
        let tags = entry.content.tags();
        if Color::ALL.map(|side| self.roll_call.hear(tags.player(side))).contains(&true) {
            self.waiting.push(entry);
        }
        if !self.roll_call.is_in_doubt() {
            self.release();
        }
    }

    fn release(&mut self) {
        std::mem::take(&mut self.waiting).into_iter().for_each(|entry| self.filter(entry));
    }

    fn filter(&mut self, entry: Entry) {
        let last = self.selection.last;
        // Every shard must agree on which games are the most recent, so `last` comes first.
        if last.is_none() && !self.selection.is_in_shard(&entry) {
            return;
        }
        let needs_tags = self.selection.filters_by_tags() || last.is_some();
        let tags = if needs_tags { entry.content.tags() } else { Tags::default() };
        if !self.selection.matches(&tags, || entry.content.readings()) {
            self.undated += u64::from(self.selection.since.or(self.selection.until).is_some() && tags.date().is_none());
            return;
        }
        if self.selection.evaluated && !entry.content.is_evaluated() {
            self.unevaluated += 1;
            return;
        }
        Color::ALL.into_iter().for_each(|side| self.roll_call.note_selected(tags.player(side)));
        self.matched += 1;
        let Some(last) = last else { return self.selected.push_back(entry) };
        let (date, time) = tags.moment();
        self.recent.insert((date, time, self.matched), entry);
        if self.recent.len() > last {
            self.recent.pop_first();
        }
    }

    /// Lets go of all that was held back, and names what was asked for and not found.
    pub fn end(&mut self) -> Vec<String> {
        self.roll_call.close();
        self.release();
        let mut recent: Vec<_> = std::mem::take(&mut self.recent).into_iter().collect();
        recent.sort_by_key(|((.., place), _)| *place);
        self.selected.extend(recent.into_iter().map(|(_, entry)| entry).filter(|it| self.selection.is_in_shard(it)));
        // A shard cannot know what the others have found, and empty sources have had their own errors.
        if self.selection.shard.is_some() && !self.roll_call.is_in_doubt() || self.count == 0 {
            return Vec::new();
        }
        let games = if self.count == 1 { "1 game".to_owned() } else { format!("{} games", self.count) };
        let missing = self.roll_call.missing();
        match self.selection.games {
            Some(range) if self.matched == 0 && range.first > self.count => {
                vec![format!("there is no game {}: the input has {games}", range.first)]
            }
            _ if self.matched == 0 && missing.is_empty() => {
                vec![format!("no game passes the filters, out of {games} read")]
            }
            _ => missing,
        }
    }
}
