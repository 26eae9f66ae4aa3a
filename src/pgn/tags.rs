//! A game's tag pairs.

use std::collections::HashSet;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shakmaty::{Color, Outcome};

use super::tag_names::usual_name;
use super::{Date, commands, syntax};

/// Tag pairs in the order written. Names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of the first tag of that name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Like [`get`](Self::get), but PGN's placeholders (`?`, `-`, `????.??.??`) count as absent.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !value.chars().all(|c| "?-.".contains(c)))
    }

    /// Every name and value, in the order written.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(crate) fn push(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.0.push((name.into(), value.into()));
    }

    /// The name of that side's player, or `?`.
    pub fn player(&self, color: Color) -> &str {
        self.known(color.fold_wb("White", "Black")).unwrap_or("?")
    }

    /// The fullest date that agrees with `Date`: in a study, `UTCDate` is the day on which an old game was entered.
    pub(crate) fn date(&self) -> Option<Date> {
        let dates = ["Date", "UTCDate", "EndDate"].into_iter().filter_map(|name| self.date_in(name));
        dates
            .reduce(|date, other| if date.contains(other) { other } else { date })
            .or_else(|| self.date_in("EventDate"))
    }

    /// When the game began, as a date and the seconds into it, for putting games in order.
    pub(crate) fn moment(&self) -> (Option<Date>, Option<u32>) {
        let time = |name| self.known(name).and_then(|time| commands::seconds(&clock_time(time))).map(|s| s as u32);
        match (self.date_in("UTCDate"), time("UTCTime")) {
            // Time zones are less than a day apart.
            (Some(utc), Some(time))
                if self.date().is_some_and(|date| (date.first_day() - utc.first_day()).abs() <= 1) =>
            {
                (Some(utc), Some(time))
            }
            (_, utc) => (self.date(), time("Time").or_else(|| time("StartTime")).or(utc)),
        }
    }

    pub(crate) fn played_online(&self) -> bool {
        self.played_on_lichess() || self.played_on_chesscom()
    }

    /// Studies and broadcasts hold games that were played elsewhere.
    pub(super) fn played_on_lichess(&self) -> bool {
        let links = |word| ["Site", "Link", "GameURL"].into_iter().any(|name| self.says(name, word));
        links("lichess") && !links("/study/") && !links("/broadcast/")
    }

    pub(super) fn played_on_chesscom(&self) -> bool {
        self.says("Site", "chess.com") || self.says("Link", "chess.com")
    }

    /// Whether a tag has that word, in any letter case.
    pub(super) fn says(&self, name: &str, word: &str) -> bool {
        let is_word = |part: &[u8]| part.eq_ignore_ascii_case(word.as_bytes());
        self.get(name).is_some_and(|value| value.as_bytes().windows(word.len()).any(is_word))
    }

    /// The game's address on the web.
    pub fn link(&self) -> Option<&str> {
        ["Link", "GameURL", "ChapterURL", "Site"].into_iter().filter_map(|name| self.known(name)).find(|link| {
            let is_web = link.starts_with("https://") || link.starts_with("http://");
            is_web && !link.contains(|c: char| c.is_whitespace() || c.is_control() || "\"<>".contains(c))
        })
    }

    /// What the Result tag says.
    pub fn outcome(&self) -> Outcome {
        let result = self.known("Result").and_then(|result| syntax::result(result.as_bytes()));
        result.map_or(Outcome::Unknown, |(outcome, _)| outcome)
    }

    fn date_in(&self, name: &str) -> Option<Date> {
        Date::from_tag(self.known(name)?)
    }
}

/// A time of day as `h:mm:ss`, from such as `19:30`, `07:19:??` or `13:07:02 PDT`.
fn clock_time(time: &str) -> String {
    let parts = time.split(' ').next().unwrap_or(time).split(':').chain(["0", "0"]).take(3);
    parts.collect::<Vec<_>>().join(":").replace('?', "0")
}

impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Of tags with one name, the first counts, as in `get`.
        let mut seen = HashSet::with_capacity(self.0.len());
        let named = self.iter().map(|(name, value)| (usual_name(name).unwrap_or(name), value));
        serializer.collect_map(named.filter(|(name, _)| seen.insert(*name)))
    }
}

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder;

        impl<'de> Visitor<'de> for InOrder {
            type Value = Tags;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object of tags")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Tags, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Tags)
            }
        }

        deserializer.deserialize_map(InOrder)
    }
}
