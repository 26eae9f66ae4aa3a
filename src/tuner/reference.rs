//! What a deep search says of a game's moves, and how near a review comes to it.

use std::fmt;

use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;

use crate::chance::{Points, Score};
use crate::judge::{Line, Ply};
use crate::review::{Label, Thresholds};

/// A label is clearly wrong if it stays so when the reference's loss moves by this many points.
const SLACK: f64 = 2.5;
/// A point of error in the chart counts as so many wrong labels a thousand.
const CHART_WORTH: f64 = 20.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Reference {
    /// For each move, the mover's loss in points; 0 for the engine's choice.
    loss: Vec<f64>,
    /// White's chance after it.
    chance: Vec<f64>,
}

impl Reference {
    /// `found` gives the score and best move of each position that does not end the game.
    pub(super) fn new(line: &Line, found: impl Fn(Ply) -> Option<(Score, UciMove)>) -> Reference {
        let chance =
            |at: Ply| line[at].finished.or(found(at).map(|(score, _)| score)).unwrap_or(Score::Cp(0)).standard_chance();
        let loss = |at: Ply| match found(at).is_some_and(|(_, best)| best == line[at].uci()) {
            true => 0.0,
            false => (chance(at).for_side(line[at].mover()) - chance(at + 1).for_side(line[at].mover())).0,
        };
        let moves = Ply::each(&(Ply(0)..line.end()));
        Reference { loss: moves.clone().map(loss).collect(), chance: moves.map(|at| chance(at + 1).0).collect() }
    }
}

/// Counts over the moves so far.
#[derive(Default)]
pub struct Quality {
    pub(super) moves: usize,
    /// Error labels that are not the reference's, clearly so, and by two steps or more.
    counts: [usize; 3],
    /// From the reference's chance, in points.
    distance: f64,
    /// Like the counts, but with no steps in it, so that a fit can tell small gains from luck.
    smooth: f64,
}

impl Quality {
    /// Takes the label and swing of move `at`, and White's chance after it.
    pub fn add(&mut self, reference: &Reference, at: usize, label: Option<Label>, swing: f64, chance: f64) {
        let (thresholds, loss) = (Thresholds::default(), reference.loss[at]);
        let grade = |loss: f64| thresholds.grade(Points(loss));
        let given = (1..=3).find(|&grade| Label::error(grade) == label).unwrap_or(0);
        let is_clear = !(grade(loss - SLACK)..=grade(loss + SLACK)).contains(&given);
        let faults = [given != grade(loss), is_clear, given.abs_diff(grade(loss)) > 1];
        self.counts.iter_mut().zip(faults).for_each(|(count, is_fault)| *count += usize::from(is_fault));
        let ramp =
            |loss: f64| thresholds.0.iter().map(|it| (0.5 + (loss - it) / (2.0 * SLACK)).clamp(0.0, 1.0)).sum::<f64>();
        let off = (ramp(-swing) - ramp(loss)).abs();
        self.smooth += off * off;
        self.distance += (chance - reference.chance[at]).abs();
        self.moves += 1;
    }

    /// In wrong labels a thousand, more or less.
    pub(super) fn loss(&self) -> f64 {
        (1000.0 * self.smooth + CHART_WORTH * self.distance) / self.moves as f64
    }

    /// Wrong, clear and gross, in 1,000 moves, and the chart's mean error.
    fn figures(&self) -> [f64; 4] {
        let [wrong, clear, gross] = self.counts.map(|count| 1000.0 * count as f64);
        [wrong, clear, gross, self.distance].map(|sum| sum / self.moves as f64)
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [wrong, clear, gross, chart] = self.figures();
        write!(f, "wrong {wrong:.1}  clear {clear:.1}  gross {gross:.1}  chart {chart:.2}")
    }
}
