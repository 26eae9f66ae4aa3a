//! A game's tag pairs.

use std::collections::HashSet;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shakmaty::{Color, Outcome};

use super::{Date, Reading, Speed, TimeControl, commands, fen, syntax};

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

    /// That side's time control, in the unit that the game's clocks show.
    pub(super) fn time_control(&self, side: Color, readings: &[Reading]) -> Option<TimeControl> {
        let control = self.written_control(side)?;
        let own = readings.iter().filter(|reading| reading.side == side);
        let clock = own.chain(readings).find_map(|reading| reading.clock);
        // Servers and match runners keep to seconds. A simul's host on Lichess may well have sixty times as many.
        let lichess = self.played_on_lichess();
        let by_program = lichess
            || self.played_on_chesscom()
            || self.says("Site", "freechess")
            || self.get("GameDuration").is_some();
        Some(control.settled(clock.filter(|_| !lichess), by_program))
    }

    fn written_control(&self, side: Color) -> Option<TimeControl> {
        let names = [side.fold_wb("WhiteTimeControl", "BlackTimeControl"), "TimeControl"];
        TimeControl::from_tag(names.into_iter().find_map(|name| self.known(name))?)
    }

    /// The speed of the side with more time. The clocks are asked for only if the tags leave a doubt.
    pub(crate) fn speed(&self, readings: impl FnOnce() -> Vec<Reading>) -> Option<Speed> {
        let in_doubt = |side| self.written_control(side).is_some_and(|control| control.may_be_minutes());
        let lichess = self.played_on_lichess();
        let readings = if !lichess && Color::ALL.into_iter().any(in_doubt) { readings() } else { Vec::new() };
        let controls = Color::ALL.into_iter().filter_map(|side| self.time_control(side, &readings));
        controls.map(|control| control.speed(self.played_on_chesscom())).max().or_else(|| {
            // Lichess gives such games no time control.
            (self.says("Event", "correspondence") || lichess && self.get("TimeControl") == Some("-"))
                .then_some(Speed::Correspondence)
        })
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
