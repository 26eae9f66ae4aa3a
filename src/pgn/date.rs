//! Dates, of which PGN often knows only a part.

use std::fmt;
use std::str::FromStr;

/// A day, a month or a year. A day is never known without its month.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    pub year: u16,
    pub month: Option<u8>,
    pub day: Option<u8>,
}

impl Date {
    /// As much as a tag says beyond doubt: `01/02/2024` gives only the year.
    pub(super) fn from_tag(text: &str) -> Option<Self> {
        let text = text.split(['T', ' ']).next()?;
        let parts: Vec<&str> = text.split(['.', '-', '/']).take(3).collect();
        let small = |part: Option<&&str>| part?.parse::<u8>().ok();
        let (year, month, day) = match parts[..] {
            [year, ..] if year.len() == 4 => (year, small(parts.get(1)), small(parts.get(2))),
            [first, second, year] if year.len() == 4 => match (small(Some(&first)), small(Some(&second))) {
                (day, month) if text.contains('.') || day > Some(12) || day == month => (year, month, day),
                (month, day) if day > Some(12) => (year, month, day),
                _ => (year, None, None),
            },
            _ => return None,
        };
        let year = year.parse().ok().filter(|&year| year > 0)?;
        let month = month.filter(|month| (1..=12).contains(month));
        let day = day.filter(|day| month.is_some_and(|month| (1..=days_in(year, month)).contains(day)));
        Some(Self { year, month, day })
    }

    /// The days from 1970-01-01 to the first day that this may be.
    pub fn first_day(self) -> i64 {
        days_since_1970(self.year, self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    /// The days from 1970-01-01 to the last day that this may be.
    pub fn last_day(self) -> i64 {
        let month = self.month.unwrap_or(12);
        days_since_1970(self.year, month, self.day.unwrap_or(days_in(self.year, month)))
    }
}

fn days_in(year: u16, month: u8) -> u8 {
    match month {
        2 => 28 + u8::from(year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

fn days_since_1970(year: u16, month: u8, day: u8) -> i64 {
    let before = |year: i64| 365 * (year - 1) + (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
    let months: i64 = (1..month).map(|month| i64::from(days_in(year, month))).sum();
    before(year.into()) - before(1970) + months + i64::from(day) - 1
}

impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts: Vec<&str> = text.trim().split(['.', '-', '/']).collect();
        let well_formed = parts[0].len() == 4 && parts.iter().all(|part| part.parse::<u16>().is_ok());
        let complete = |date: &Date| 1 + date.month.iter().chain(&date.day).count() == parts.len();
        Self::from_tag(text.trim())
            .filter(|date| well_formed && complete(date))
            .ok_or_else(|| "expected a real date with the year first, such as 2024, 2024-05 or 2024-05-17".to_owned())
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        self.month.iter().chain(&self.day).try_for_each(|part| write!(f, "-{part:02}"))
    }
}
