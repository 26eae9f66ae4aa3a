//! How much time the players had.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::commands::{number, seconds};

pub(super) const DAY: f64 = 86_400.0;
/// No period is longer, in minutes.
const MOST_MINUTES: f64 = 300.0;

#[derive(Clone, Debug, PartialEq)]
pub struct TimeControl {
    /// Never empty. The last one repeats.
    periods: Vec<Period>,
    /// The increment only gives back time that was used, as a simple or a Bronstein delay does.
    is_delay: bool,
    unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Period {
    /// `None` is the rest of the game.
    moves: Option<u32>,
    seconds: f64,
    increment: f64,
}

/// What the text says of the unit of its periods. Until it is known, they are held as the smaller.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Unit {
    Known,
    /// `90`
    SecondsOrMinutes,
    /// `1:30`
    MinutesOrHours,
}

impl TimeControl {
    pub(super) fn from_tag(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        standard(&text).or_else(|| wordy(&text))
    }

    /// The standard asks for seconds, but arbiters write minutes.
    pub(super) fn may_be_minutes(&self) -> bool {
        self.unit != Unit::Known && self.base() <= MOST_MINUTES && self.allowance().is_none()
    }

    /// In the unit that an early clock proves, or else in the one in which people play such a control.
    pub(super) fn settled(mut self, clock: Option<f64>, by_program: bool) -> Self {
        let Period { seconds: base, increment, .. } = self.periods[0];
        let is_minutes = match clock.map(|clock| clock - 2.0 * increment) {
            _ if !self.may_be_minutes() => false,
            Some(clock) if clock <= base + 1.0 => false,
            Some(clock) if clock > 8.0 * base => true,
            _ if by_program || base > 150.0 || base.fract() > 0.0 || increment.fract() > 0.0 => false,
            _ if self.unit == Unit::MinutesOrHours && increment == 0.0 => true,
            _ => base < 30.0 || increment >= 5.0 || self.periods.len() > 1,
        };
        let unitless = self.periods.iter_mut().filter(|period| is_minutes && period.seconds <= MOST_MINUTES);
        unitless.for_each(|period| period.seconds *= 60.0);
        Self { unit: Unit::Known, ..self }
    }

    /// Half the time and no increment.
    pub(super) fn berserk(self) -> Self {
        Self { periods: vec![Period { moves: None, seconds: self.base() / 2.0, increment: 0.0 }], ..self }
    }

    /// The seconds on the clock at the start.
    pub fn base(&self) -> f64 {
        self.periods[0].seconds
    }

    /// The seconds for each move, if that is all there is to the control.
    pub(super) fn allowance(&self) -> Option<f64> {
        matches!(self.periods[..], [Period { moves: Some(1), .. }]).then(|| self.base())
    }

    /// The increment or delay of that move.
    pub(super) fn increment(&self, move_number: u32) -> f64 {
        self.period_of(move_number).0.increment
    }

    pub(super) fn delay(&self, move_number: u32) -> Option<f64> {
        Some(self.increment(move_number)).filter(|&delay| self.is_delay && delay > 0.0)
    }

    /// The seconds of the next period, if that move ends one.
    pub(super) fn period_after(&self, move_number: u32) -> Option<f64> {
        let (period, played) = self.period_of(move_number);
        played.is_multiple_of(period.moves?).then(|| self.period_of(move_number.saturating_add(1)).0.seconds)
    }

    /// The period of a move, and the move's number within it.
    fn period_of(&self, mut number: u32) -> (Period, u32) {
        let mut periods = &self.periods[..];
        while let [Period { moves: Some(moves), .. }, _, ..] = *periods
            && number > moves
        {
            (number, periods) = (number - moves, &periods[1..]);
        }
        (periods[0], number)
    }

    /// Both sites go by the time for 40 moves. Chess.com's blitz reaches further, and it has no classical.
    pub(super) fn speed(&self, chesscom: bool) -> Speed {
        let time = self.allowance().map_or(self.base(), |each| 40.0 * each) + 40.0 * self.increment(1);
        match time {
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

/// `300`, `180+2`, `2700d5`, `40/7200` or `*60`, and several of them with colons between.
fn standard(text: &str) -> Option<TimeControl> {
    let period = |text: &str| {
        let (moves, time) = match text.split_once('/') {
            Some((moves, time)) => (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), time),
            None => (None, text.trim_start_matches('*')),
        };
        let (seconds, increment) = time.split_once(['+', 'd']).unwrap_or((time, "0"));
        Some(Period { moves, seconds: number(seconds.trim())?, increment: number(increment.trim())? })
    };
    let periods: Vec<Period> = text.split(':').map(period).collect::<Option<_>>()?;
    // `1:30:00` and `40/2:00` are one period each.
    let are_periods = periods.windows(2).all(|pair| pair[0].moves.is_some() && pair[1].seconds > 0.0);
    are_periods.then(|| TimeControl { periods, is_delay: text.contains('d'), unit: Unit::SecondsOrMinutes })
}

/// `15 min + 10 s per move`, `90'/40 + 30' + 30"`, `40/90, SD/30;d5`, `1:30:00+30`, `3 days per move` and the like.
fn wordy(text: &str) -> Option<TimeControl> {
    const DELAY: [&str; 4] = ["d", "b", "delay", "bronstein"];
    const INCREMENT: [&str; 5] = ["+", "|", "i", "inc", "increment"];
    const MINUTES: [&str; 4] = ["g", "game", "sd", "|"];
    let tokens = tokens(text);
    let has = |words: &[&str]| tokens.iter().any(|token| words.contains(token));
    let token = |at: usize| tokens.get(at).copied().unwrap_or_default();
    let mut periods: Vec<Period> = Vec::new();
    let (mut increment, mut increment_from, mut moves_ahead, mut unit) = (None, 1, None, Unit::Known);
    for (at, digits) in tokens.iter().enumerate().filter(|(_, token)| is_number(token)) {
        // The colon in `30:1800` is between periods, and the standard's form did not fit.
        if digits.split(':').skip(1).any(|part| part.len() != 2) {
            return None;
        }
        let (amount, colons) = (seconds(digits)?, digits.matches(':').count());
        let (before, after) = (token(at.wrapping_sub(1)), token(at + 1));
        // `G/45` is `G45`, and `game in 45` too.
        let lead = if ["/", "in", ":"].contains(&before) { token(at.wrapping_sub(2)) } else { before };
        let scale = if colons == 2 { Some(1.0) } else { unit_of_time(after) };
        let is_per_move = scale.map_or(DELAY.contains(&lead) || INCREMENT.contains(&lead), |scale| scale == 1.0);
        let is_count = after.starts_with("mov")
            || after == "/" && is_number(token(at + 2))
            || before == "/" && unit_of_time(lead).is_some();
        match periods.last_mut() {
            _ if scale.is_none() && before == "move" => increment_from = amount as u32,
            Some(last) if scale.is_none() && is_count && last.moves.is_none() => last.moves = Some(amount as u32),
            _ if scale.is_none() && is_count => moves_ahead = Some(amount as u32),
            Some(_) if is_per_move && colons < 2 => increment = increment.or(Some(amount)),
            Some(last) if unit_of_time(before) == Some(3600.0) => last.seconds += amount * 60.0,
            _ => {
                let scale = match scale {
                    Some(scale) => scale,
                    None if amount > MOST_MINUTES && has(&MINUTES) => 1.0,
                    // `40/2, SD/1`
                    None if amount < 3.0 && has(&["sd"]) => 3600.0,
                    None if has(&MINUTES) => 60.0,
                    None if colons == 1
                        || moves_ahead.is_some()
                        || DELAY.contains(&after)
                        || INCREMENT.contains(&after) =>
                    {
                        unit = if colons == 1 { Unit::MinutesOrHours } else { Unit::SecondsOrMinutes };
                        1.0
                    }
                    None => continue,
                };
                periods.push(Period { moves: moves_ahead.take(), seconds: amount * scale, increment: 0.0 });
            }
        }
    }
    let mut first_move = 1_u32;
    for period in &mut periods {
        period.increment = increment.filter(|_| first_move >= increment_from).unwrap_or(0.0);
        first_move = first_move.saturating_add(period.moves.unwrap_or(0));
    }
    if let ([only], None) = (&mut periods[..], increment)
        && (only.seconds >= DAY || text.ends_with("move"))
    {
        only.moves = only.moves.or(Some(1));
    }
    let is_whole = !periods.is_empty() && periods.iter().all(|period| period.moves != Some(0));
    is_whole.then(|| TimeControl { periods, is_delay: has(&DELAY), unit })
}

/// The seconds in a unit of time.
fn unit_of_time(unit: &str) -> Option<f64> {
    let starts = |starts: &[&str]| starts.iter().any(|start| unit.starts_with(start));
    match unit {
        "s" | "\"" | "''" | "″" => Some(1.0),
        "m" | "mn" | "'" | "′" | "’" => Some(60.0),
        _ if starts(&["se"]) => Some(1.0),
        _ if starts(&["min"]) => Some(60.0),
        _ if starts(&["h"]) => Some(3600.0),
        _ => starts(&["day"]).then_some(DAY),
    }
}

fn is_number(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

/// Numbers such as `1.5` and `1:30`, words and signs.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let goes_on = |(at, c): &(usize, char)| match first {
            '0'..='9' => c.is_ascii_digit() || ".:".contains(*c) && is_number(&text[at + 1..]),
            _ => *c == first || first.is_alphabetic() && c.is_alphabetic(),
        };
        let (token, rest) = text.split_at(text.char_indices().find(|c| !goes_on(c)).map_or(text.len(), |(at, _)| at));
        tokens.extend((!first.is_whitespace() && first != '.').then_some(token));
        text = rest;
    }
    tokens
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
