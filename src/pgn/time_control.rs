//! How much time the players had.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::commands::number;

const DAY: f64 = 86_400.0;

#[derive(Clone, Debug, PartialEq)]
pub struct TimeControl {
    /// Never empty. The last one repeats.
    periods: Vec<Period>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Period {
    /// `None` is the rest of the game.
    moves: Option<u32>,
    seconds: f64,
    increment: f64,
}

impl TimeControl {
    pub(super) fn from_tag(text: &str) -> Option<Self> {
        let standard: Option<Vec<Period>> = text.split(':').map(standard_period).collect();
        // `1:30:00` is not three periods: all but the last must end.
        let standard = standard.filter(|periods| periods.iter().rev().skip(1).all(|period| period.moves.is_some()));
        standard.or_else(|| wordy_periods(text)).map(|periods| Self { periods })
    }

    /// The seconds on each clock at the start.
    pub fn base(&self) -> f64 {
        self.periods[0].seconds
    }

    /// The seconds that a player gains by making that move: the increment, and the next period if it ends one.
    pub fn added_after(&self, move_number: u32) -> f64 {
        let mut left = move_number;
        for (place, period) in self.periods.iter().enumerate() {
            let Some(moves) = period.moves else { return period.increment };
            let next = self.periods.get(place + 1);
            if left <= moves || next.is_none() {
                let ends = left > 0 && left.is_multiple_of(moves);
                return period.increment + if ends { next.unwrap_or(period).seconds } else { 0.0 };
            }
            left -= moves;
        }
        0.0
    }

    /// Both sites go by the time for 40 moves. Chess.com's blitz reaches further, and it has no classical.
    pub(super) fn speed(&self, chesscom: bool) -> Speed {
        match self.base() + 40.0 * self.periods[0].increment {
            ..180.0 => Speed::Bullet,
            ..480.0 => Speed::Blitz,
            ..600.0 if chesscom => Speed::Blitz,
            ..1500.0 => Speed::Rapid,
            ..DAY if chesscom => Speed::Rapid,
            ..21_600.0 => Speed::Classical,
            _ => Speed::Correspondence,
        }
    }
}

/// `300`, `180+2`, `40/7200` or `*60`, in seconds.
fn standard_period(text: &str) -> Option<Period> {
    let (moves, time) = match text.split_once('/') {
        Some((moves, time)) => (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), time),
        None => (None, text.trim_start_matches('*')),
    };
    let (seconds, increment) = time.split_once('+').unwrap_or((time, "0"));
    Some(Period { moves, seconds: number(seconds.trim())?, increment: number(increment.trim())? })
}

/// `15 min + 10 s per move`, `90'/40 + 30' + 30"`, `3 days per move` and the like.
fn wordy_periods(text: &str) -> Option<Vec<Period>> {
    let text = text.to_lowercase();
    let mut periods: Vec<Period> = Vec::new();
    let (mut increment, mut moves_ahead, mut after_hours) = (None, None, false);
    for (before, amount, unit) in quantities(&text) {
        let starts = |units: &[&str]| units.iter().any(|start| unit.starts_with(start));
        let is_moves = starts(&["mov", "/"]) || before.ends_with('/') && !unit.starts_with(char::is_alphabetic);
        let scale = if starts(&["s", "\"", "''", "″"]) {
            1.0
        } else if starts(&["m", "'", "′", "’"]) && !starts(&["mov"]) {
            60.0
        } else if starts(&["h"]) {
            3600.0
        } else if starts(&["day"]) {
            DAY
        } else if before.ends_with('+') && !is_moves {
            1.0
        } else {
            let moves = Some(amount as u32).filter(|&moves| is_moves && moves > 0);
            match periods.last_mut() {
                Some(last) if last.moves.is_none() => last.moves = moves,
                _ => moves_ahead = moves,
            }
            continue;
        };
        match periods.last_mut() {
            Some(_) if scale == 1.0 => increment = increment.or(Some(amount)),
            Some(last) if after_hours && before.is_empty() => last.seconds += amount * scale,
            _ => {
                let moves = moves_ahead.take().or((scale == DAY).then_some(1));
                periods.push(Period { moves, seconds: amount * scale, increment: 0.0 });
            }
        }
        after_hours = scale == 3600.0;
    }
    periods.iter_mut().for_each(|period| period.increment = increment.unwrap_or(0.0));
    (!periods.is_empty()).then_some(periods)
}

/// Each number, with the signs just before it and the text after it.
fn quantities(text: &str) -> impl Iterator<Item = (&str, f64, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (before, from) = rest.split_at(rest.find(|c: char| c.is_ascii_digit())?);
        let (digits, after) = from.split_at(from.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(from.len()));
        rest = after;
        Some((before.trim().trim_start_matches(char::is_alphabetic), number(digits)?, after.trim_start()))
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

impl Speed {
    pub const ALL: [Self; 5] = [Self::Bullet, Self::Blitz, Self::Rapid, Self::Classical, Self::Correspondence];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bullet => "bullet",
            Self::Blitz => "blitz",
            Self::Rapid => "rapid",
            Self::Classical => "classical",
            Self::Correspondence => "correspondence",
        }
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_lowercase();
        let known = Self::ALL.into_iter().find(|speed| speed.name() == name);
        known
            .or((name == "daily").then_some(Self::Correspondence))
            .ok_or_else(|| format!("expected one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
