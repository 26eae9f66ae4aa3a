//! A game's tag pairs.

use std::collections::HashSet;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shakmaty::{Color, Outcome};

use super::{Date, Speed, TimeControl, commands, fen, syntax};

/// The seven tags that the standard asks of every game.
pub(super) const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
/// The tags without which the moves would mean something else.
pub(super) const SETUP: [&str; 3] = ["FEN", "SetUp", "Variant"];
#[rustfmt::skip]
const WELL_KNOWN: [&str; 29] = [
    "WhiteElo", "BlackElo", "WhiteTitle", "BlackTitle", "WhiteTeam", "BlackTeam", "WhiteFideId", "BlackFideId",
    "WhiteRatingDiff", "BlackRatingDiff", "ECO", "Opening", "Variation", "SubVariation", "TimeControl", "Termination",
    "UTCDate", "UTCTime", "Time", "StartTime", "EndDate", "EndTime", "EventDate", "Annotator", "PlyCount", "Board",
    "Mode", "Link", "GameURL",
];

/// A well-known tag name in its usual letter case.
pub(super) fn usual_name(name: &str) -> Option<&'static str> {
    ROSTER.iter().chain(&SETUP).chain(&WELL_KNOWN).copied().find(|usual| usual.eq_ignore_ascii_case(name))
}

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

    pub(crate) fn date(&self) -> Option<Date> {
        let (local, utc) = (self.date_in("Date"), self.date_in("UTCDate"));
        local.filter(|date| date.day.is_some()).or(utc).or(local)
    }

    /// When the game began, as a date and the seconds into it, for putting games in order.
    pub(crate) fn moment(&self) -> (Option<Date>, Option<u32>) {
        let time = |name| self.known(name).and_then(|time| commands::seconds(&clock_time(time))).map(|s| s as u32);
        match (self.date_in("UTCDate"), time("UTCTime")) {
            (Some(date), Some(time)) => (Some(date), Some(time)),
            (_, utc) => (self.date(), time("Time").or_else(|| time("StartTime")).or(utc)),
        }
    }

    pub(crate) fn time_control(&self) -> Option<TimeControl> {
        TimeControl::from_tag(self.known("TimeControl")?)
    }

    pub(crate) fn speed(&self) -> Option<Speed> {
        let says = |name, word| self.get(name).is_some_and(|value| value.to_ascii_lowercase().contains(word));
        match self.time_control() {
            Some(control) => Some(control.speed(says("Site", "chess.com") || says("Link", "chess.com"))),
            // Lichess gives such games no time control.
            None => (says("Event", "correspondence")
                || says("Site", "lichess") && self.get("TimeControl") == Some("-"))
            .then_some(Speed::Correspondence),
        }
    }

    /// Whether the game is chess or Chess960, and no other variant.
    pub(crate) fn is_chess(&self) -> bool {
        fen::is_chess960(self).is_ok()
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
