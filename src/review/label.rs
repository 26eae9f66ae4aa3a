//! The six labels and the scale that gives them.

use std::ops::Index;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::chance::Points;

/// A verdict on a move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Label {
    /// `??`
    Blunder,
    /// `?`
    Mistake,
    /// `?!`
    Inaccuracy,
    /// Praise that has no mark.
    Good,
    /// `!`
    Excellent,
    /// `!!`
    Brilliant,
}

impl Label {
    pub(crate) const ALL: [Label; 6] =
        [Label::Blunder, Label::Mistake, Label::Inaccuracy, Label::Good, Label::Excellent, Label::Brilliant];

    /// The error of that grade, 1 to 3.
    pub(crate) fn error(grade: usize) -> Option<Label> {
        (grade > 0).then(|| Label::ALL[3 - grade.min(3)])
    }

    /// The praise of that grade, 1 to 3.
    pub(crate) fn praise(grade: usize) -> Option<Label> {
        (grade > 0).then(|| Label::ALL[2 + grade.min(3)])
    }

    /// Whether this is a blunder, a mistake or an inaccuracy.
    pub fn is_error(self) -> bool {
        self < Label::Good
    }

    /// The label's word, in lower case.
    pub fn name(self) -> &'static str {
        ["blunder", "mistake", "inaccuracy", "good", "excellent", "brilliant"][self as usize]
    }

    /// What follows the move in print.
    pub fn mark(self) -> &'static str {
        ["??", "?", "?!", "", "!", "!!"][self as usize]
    }
}

/// How many moves got each label; index it by [`Label`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabelCounts {
    blunder: u32,
    mistake: u32,
    inaccuracy: u32,
    good: u32,
    excellent: u32,
    brilliant: u32,
}

impl Index<Label> for LabelCounts {
    type Output = u32;

    fn index(&self, label: Label) -> &u32 {
        [&self.blunder, &self.mistake, &self.inaccuracy, &self.good, &self.excellent, &self.brilliant][label as usize]
    }
}

impl FromIterator<Label> for LabelCounts {
    fn from_iter<I: IntoIterator<Item = Label>>(labels: I) -> LabelCounts {
        let mut counts = [0; 6];
        labels.into_iter().for_each(|label| counts[label as usize] += 1);
        let [blunder, mistake, inaccuracy, good, excellent, brilliant] = counts;
        LabelCounts { blunder, mistake, inaccuracy, good, excellent, brilliant }
    }
}

/// The three swings, in points of win chance, at which labels begin. Parse one from text such as `5,10,20`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thresholds(pub(crate) [f64; 3]);

impl Default for Thresholds {
    fn default() -> Thresholds {
        Thresholds([5.0, 10.0, 20.0])
    }
}

impl Thresholds {
    /// How many thresholds these points reach.
    pub(crate) fn grade(self, points: Points) -> usize {
        self.0.iter().filter(|&&threshold| points.0 >= threshold).count()
    }

    pub(crate) fn label(self, swing: Points) -> Option<Label> {
        Label::error(self.grade(-swing)).or(Label::praise(self.grade(swing)))
    }
}

impl FromStr for Thresholds {
    type Err = String;

    fn from_str(text: &str) -> Result<Thresholds, String> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[a, b, c]) if 0.0 < a && a < b && b < c && c <= 100.0 => Ok(Thresholds([a, b, c])),
            _ => Err("give three rising numbers above 0 and up to 100, such as 5,10,20".to_owned()),
        }
    }
}

#[test]
fn each_label_starts_at_its_threshold() {
    let swings = [-20.0, -19.9, -10.0, -9.9, -5.0, -4.9, 4.9, 5.0, 10.0, 19.9, 20.0];
    let labels = swings.map(|swing| Thresholds::default().label(Points(swing)).map_or("-", Label::name));
    assert_eq!(
        labels.join(" "),
        "blunder mistake mistake inaccuracy inaccuracy - - good excellent excellent brilliant"
    );
    assert!(["5,10", "10,5,20", "0,1,2", "5,10,nan"].iter().all(|text| text.parse::<Thresholds>().is_err()));
}
