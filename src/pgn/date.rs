//! Dates, of which PGN often knows only a part.

use std::fmt;
use std::str::FromStr;

use jiff::civil;

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
];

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
        let text = without_time(text);
        let numbers: Vec<&str> = runs(&text, |c| c.is_ascii_digit() || c == '?').collect();
        let small = |number: &str| number.parse::<u8>().ok();
        if let Some(packed) = numbers.first().filter(|number| matches!(number.len(), 8 | 14)) {
            return Self::new(&packed[..4], small(&packed[4..6]), small(&packed[6..8])).filter(|d| d.day.is_some());
        }
        let place = numbers.iter().position(|number| number.len() == 4)?;
        let named = runs(&text, char::is_alphabetic).find_map(month_named);
        let (month, day) = match (place, &numbers[..]) {
            _ if named.is_some() => (named, numbers.iter().find(|number| number.len() <= 2).and_then(|day| small(day))),
            (0, [_, month, day, ..]) => (small(month), small(day)),
            // Beside a word, the one number may be the day of a month that we cannot read.
            (0, [_, month]) | (1, [month, _]) if !text.contains(char::is_alphabetic) => (small(month), None),
            (2, [first, second, ..]) => match (small(first), small(second)) {
                (month, day) if day > Some(12) => (month, day),
                // Those who write points put the day first.
                (day, month) if text.contains('.') || day > Some(12) || day == month => (month, day),
                _ => (None, None),
            },
            _ => (None, None),
        };
        Self::new(numbers[place], month, day)
    }

    /// Leaves out a month or day that the calendar does not have.
    fn new(year: &str, month: Option<u8>, day: Option<u8>) -> Option<Self> {
        let year = year.parse().ok().filter(|&year| year > 0)?;
        let parts = [(month, day.filter(|_| month.is_some())), (month, None), (None, None)];
        parts.into_iter().map(|(month, day)| Self { year, month, day }).find(|date| date.first().is_some())
    }

    fn first(self) -> Option<civil::Date> {
        let part = |part: Option<u8>| part.unwrap_or(1).try_into().ok();
        civil::Date::new(self.year.try_into().ok()?, part(self.month)?, part(self.day)?).ok()
    }

    /// The days from 1970-01-01 to the first day that this may be.
    pub fn first_day(self) -> i64 {
        self.first().map_or(0, days_since_1970)
    }

    /// The days from 1970-01-01 to the last day that this may be.
    pub fn last_day(self) -> i64 {
        let last = |first: civil::Date| match (self.month, self.day) {
            (None, _) => first.last_of_year(),
            (_, None) => first.last_of_month(),
            _ => first,
        };
        self.first().map(last).map_or(0, days_since_1970)
    }

    pub(super) fn contains(self, other: Self) -> bool {
        self.first_day() <= other.first_day() && other.last_day() <= self.last_day()
    }
}

fn days_since_1970(date: civil::Date) -> i64 {
    date.duration_since(civil::date(1970, 1, 1)).as_hours() / 24
}

/// In lower case, and without the time of day and its zone, whose numbers would pass for a date's.
fn without_time(text: &str) -> String {
    let words = text.split_whitespace().filter(|word| !word.starts_with(['+', '-']));
    let words =
        words.map(|word| word.split_once(':').map_or(word, |(to_hour, _)| to_hour.trim_end_matches(char::is_numeric)));
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

fn runs(text: &str, within: fn(char) -> bool) -> impl Iterator<Item = &str> {
    text.split(move |c| !within(c)).filter(|run| !run.is_empty())
}

fn month_named(word: &str) -> Option<u8> {
    (1..).zip(MONTHS).find(|(_, name)| word.len() >= 3 && name.starts_with(word)).map(|(month, _)| month)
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
