//! Running sums. They are whole numbers, so that no order of adding can change a figure.

use super::lead::Lead;
use super::summary::{Row, Share};
use crate::chance::tenths;
use crate::review::{Label, MoveReview};

/// How a game ended for one side.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Win,
    Draw,
    Loss,
}

/// Counts games, each once however often it is met in a row.
#[derive(Clone, Copy, Default)]
pub struct GameCount {
    pub count: u64,
    last: u64,
}

impl GameCount {
    /// `serial` counts from 1. Tells whether the game is new.
    pub fn meet(&mut self, serial: u64) -> bool {
        let is_new = std::mem::replace(&mut self.last, serial) != serial;
        self.count += u64::from(is_new);
        is_new
    }
}

/// So many out of so many.
#[derive(Clone, Copy, Default)]
pub struct Ratio {
    pub count: u64,
    pub of: u64,
}

impl Ratio {
    /// Counts one more case, if there is one.
    pub fn note(&mut self, case: Option<bool>) {
        self.add(Ratio { count: (case == Some(true)).into(), of: case.is_some().into() });
    }

    pub fn add(&mut self, other: Ratio) {
        self.count += other.count;
        self.of += other.of;
    }

    pub fn without(self, part: Ratio) -> Ratio {
        Ratio { count: self.count - part.count, of: self.of - part.of }
    }

    /// The other cases.
    pub fn rest(self) -> Ratio {
        Ratio { count: self.of - self.count, ..self }
    }

    pub fn mean(self) -> Option<f64> {
        (self.of > 0).then(|| self.count as f64 / self.of as f64)
    }

    pub fn percent(self) -> Option<f64> {
        self.mean().map(|mean| tenths(100.0 * mean))
    }

    pub fn share(self) -> Share {
        Share { count: self.count, of: self.of, percent: self.percent() }
    }
}

impl std::iter::Sum for Ratio {
    fn sum<I: Iterator<Item = Ratio>>(parts: I) -> Ratio {
        let mut sum = Ratio::default();
        parts.for_each(|part| sum.add(part));
        sum
    }
}

/// A figure with one decimal, as a whole number.
pub fn in_tenths(figure: f64) -> u64 {
    (figure * 10.0).round() as u64
}

/// One side's play over some moves of one game.
#[derive(Clone, Copy, Default)]
pub struct Play {
    pub moves: u64,
    /// Blunders, mistakes and inaccuracies.
    errors: [u64; 3],
    costly: u64,
    cp_loss: Ratio,
    /// In tenths.
    accuracy: Ratio,
}

impl Play {
    pub fn note(&mut self, played: &MoveReview, costly: bool) {
        self.moves += u64::from(played.swing.is_some());
        self.costly += u64::from(costly);
        played.label.filter(|label| label.is_error()).inspect(|&label| self.errors[label as usize] += 1);
        played.cp_loss.inspect(|&loss| self.cp_loss.add(Ratio { count: loss.into(), of: 1 }));
    }

    pub fn note_accuracy(&mut self, accuracy: Option<f64>) {
        accuracy.inspect(|&accuracy| self.accuracy.add(Ratio { count: in_tenths(accuracy), of: 1 }));
    }
}

/// Play over many games.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    games: GameCount,
    rated: GameCount,
    /// By [`Ending`].
    endings: [u64; 3],
    play: Play,
}

impl Tally {
    pub fn add(&mut self, serial: u64, play: &Play, ending: Option<Ending>) {
        self.games.meet(serial);
        if play.accuracy.of > 0 {
            self.rated.meet(serial);
        }
        ending.inspect(|&ending| self.endings[ending as usize] += 1);
        let sum = &mut self.play;
        sum.moves += play.moves;
        sum.errors.iter_mut().zip(play.errors).for_each(|(sum, count)| *sum += count);
        sum.costly += play.costly;
        sum.cp_loss.add(play.cp_loss);
        sum.accuracy.add(play.accuracy);
    }

    pub fn games(&self) -> u64 {
        self.games.count
    }

    /// Costly errors out of moves.
    pub fn costly(&self) -> Ratio {
        Ratio { count: self.play.costly, of: self.play.moves }
    }

    pub fn row(&self, name: impl Into<String>) -> Row {
        let Play { moves, errors, costly, cp_loss, accuracy } = self.play;
        let [wins, draws, losses] = self.endings;
        let [blunders, mistakes, inaccuracies] =
            [Label::Blunder, Label::Mistake, Label::Inaccuracy].map(|label| errors[label as usize]);
        let per_100 = |count| Ratio { count, of: moves }.percent();
        Row {
            name: name.into(),
            part: None,
            lead: Lead::default(),
            games: self.games(),
            wins,
            draws,
            losses,
            score: Ratio { count: 2 * wins + draws, of: 2 * (wins + draws + losses) }.percent(),
            accuracy: accuracy.mean().map(|mean| mean.round() / 10.0),
            accuracy_games: self.rated.count,
            acpl: cp_loss.mean().map(tenths),
            moves,
            inaccuracies,
            mistakes,
            blunders,
            costly,
            errors_per_100: per_100(inaccuracies + mistakes + blunders),
            blunders_per_100: per_100(blunders),
            costly_per_100: per_100(costly),
        }
    }
}
