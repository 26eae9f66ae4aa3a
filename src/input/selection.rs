//! Which games are wanted.

use std::fmt;
use std::str::FromStr;

use deunicode::deunicode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shakmaty::Color;

use super::{Entry, Squad};
use crate::pgn::{Date, Reading, Speed, Tags};

/// How many games an account is asked for when nothing says otherwise.
const ACCOUNT_DEFAULT: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub squad: Squad,
    pub since: Option<Date>,
    pub until: Option<Date>,
    pub speeds: Vec<Speed>,
    /// Part of the Event tag.
    pub event: Option<String>,
    pub round: Option<String>,
    /// Only games that bring all their evaluations.
    pub evaluated: bool,
    /// Only this many, the most recent. Variants, which would not be reviewed, are passed over.
    pub last: Option<usize>,
    pub games: Option<GameRange>,
    pub shard: Option<Shard>,
}

impl Selection {
    pub(super) fn filters_by_tags(&self) -> bool {
        let by_date = self.since.is_some() || self.until.is_some();
        !self.squad.is_empty() || by_date || !self.speeds.is_empty() || self.event.is_some() || self.round.is_some()
    }

    /// A partial date passes if any of its days does. A game that does not say what a filter asks about fails it.
    pub(super) fn matches(&self, tags: &Tags, clocks: impl FnOnce() -> Vec<Reading>) -> bool {
        let is_member = |color| self.squad.member(tags.player(color)).is_some();
        (self.squad.is_empty() || Color::ALL.into_iter().any(is_member))
            && self.event.as_ref().is_none_or(|event| tags.known("Event").is_some_and(|tag| names(event, tag)))
            && self.round.as_ref().is_none_or(|round| tags.known("Round").is_some_and(|tag| is_within(round, tag)))
            && self.since.is_none_or(|since| tags.date().is_some_and(|date| date.last_day() >= since.first_day()))
            && self.until.is_none_or(|until| tags.date().is_some_and(|date| date.first_day() <= until.last_day()))
            && (self.speeds.is_empty() || tags.speed(clocks).is_some_and(|speed| self.speeds.contains(&speed)))
            && (self.last.is_none() || tags.is_chess())
    }

    pub(super) fn is_in_shard(&self, entry: &Entry) -> bool {
        self.shard.is_none_or(|Shard { number, count }| entry.provenance.index % count == number % count)
    }

    /// The filters that are set, apart from the shard, as a JSON object.
    pub fn filters(&self) -> Value {
        let filters = [
            ("player", json!(self.squad.specs())),
            ("since", json!(self.since.map(|date| date.to_string()))),
            ("until", json!(self.until.map(|date| date.to_string()))),
            ("speed", json!(self.speeds)),
            ("event", json!(self.event)),
            ("round", json!(self.round)),
            ("evals", json!(self.evaluated.then_some("only"))),
            ("last", json!(self.last)),
            ("games", json!(self.games.map(|range| (range.first, range.last)))),
        ];
        filters.into_iter().filter(|(_, value)| !value.is_null() && *value != json!([])).collect()
    }

    /// How many matching games to take from each account.
    pub(super) fn account_limit(&self) -> Option<usize> {
        match self.games {
            Some(range) => range.last.map(|last| last as usize),
            None => self.last.or(self.since.is_none().then_some(ACCOUNT_DEFAULT)),
        }
    }
}

/// Whether the text is part of the tag, whatever the letter case, accents and spacing.
fn names(text: &str, tag: &str) -> bool {
    let plain = |text: &str| deunicode(text).to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    plain(tag).contains(&plain(text))
}

/// Round `6` has the boards `6.1` and `06.2`, but not `60`.
fn is_within(round: &str, tag: &str) -> bool {
    let parts =
        |text: &str| text.split('.').map(|part| part.trim().trim_start_matches('0').to_lowercase()).collect::<Vec<_>>();
    parts(tag).starts_with(&parts(round.trim_end_matches('.')))
}

/// Places in the input, from 1 and inclusive: `7`, `5-10`, `5-` or `-10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameRange {
    pub first: u64,
    pub last: Option<u64>,
}

impl GameRange {
    pub(super) fn contains(self, index: u64) -> bool {
        index >= self.first && self.last.is_none_or(|last| index <= last)
    }
}

impl FromStr for GameRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bound = |text: &str| match text.trim() {
            "" => Ok(None),
            text => text.parse().map(Some).map_err(|_| "expected a number or a range, such as 7, 5-10 or 5-"),
        };
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        match (bound(first)?, bound(last)?) {
            (None, None) => Err("expected a number or a range, such as 7, 5-10 or 5-".to_owned()),
            (Some(0), _) | (_, Some(0)) => Err("games count from 1".to_owned()),
            (Some(first), Some(last)) if first > last => Err(format!("the range runs backwards; try {last}-{first}")),
            (first, last) => Ok(Self { first: first.unwrap_or(1), last }),
        }
    }
}

/// `K/N`: games K, K + N, K + 2N and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    pub(super) number: u64,
    pub(super) count: u64,
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            Some(_) => Err("in K/N, K runs from 1 to N".to_owned()),
            None => Err("expected K/N, such as 2/8 for the second of eight shards".to_owned()),
        }
    }
}
