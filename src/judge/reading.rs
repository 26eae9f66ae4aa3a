//! What one search says of its position: the score that a long search would give, and how far off that may be.

use serde::{Deserialize, Serialize};
use shakmaty::{Board, Color};

use super::evidence::Latest;
use crate::chance::{Normalization, Score};
use crate::tactics::balance;

/// From here on centipawns only say "won", and there is nothing to correct or to average.
pub const DECIDED: i32 = 1500;
/// The nodes of the long search.
const LONG: u64 = 2_000_000;

/// How a score changes on the way to a long search, for each factor of e in nodes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bias {
    /// An advantage grows by this share, as the search sees more of what it leads to,
    pub growth: f64,
    /// by this more once it is clear,
    pub lead: f64,
    /// and by this more as the pieces come off.
    pub ending: f64,
    /// The share of what the material does not account for that melts away.
    pub material: f64,
    /// Scores swing from one depth to the next, so the last few are averaged in with this weight.
    pub trail: f64,
}

/// The logarithm of a score's spread, in points, is the sum of these terms.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Noise {
    pub base: f64,
    /// For each factor of e in nodes over ten thousand.
    pub nodes: f64,
    /// For a clear lead, and for one that is overwhelming.
    pub lead: f64,
    pub rout: f64,
    /// For each factor of e in how far it moved over the last depths.
    pub trail: f64,
    pub ending: f64,
    /// For a dead draw.
    pub zero: f64,
}

/// A search with all that bears on how to read it.
pub struct Reading<'a> {
    pub search: Latest<'a>,
    pub board: &'a Board,
    pub scale: Normalization,
}

impl Reading<'_> {
    /// On our scale.
    pub fn score(&self, bias: &Bias) -> Score {
        let score = self.scale.apply(self.search.best.score);
        let Some(cp) = open(score).filter(|&cp| cp != 0.0) else { return score };
        let trail = self.search.trail.iter().map(|&it| open(self.scale.apply(it)).unwrap_or(cp) - cp);
        let cp = cp + bias.trail * trail.sum::<f64>().clamp(-200.0, 200.0) / self.search.trail.len().max(1) as f64;
        let shortfall = (LONG as f64 / self.search.nodes.clamp(2_000, LONG) as f64).ln();
        let lead = (cp.abs() / 250.0).min(1.0);
        let growth = bias.growth + lead * (bias.lead + bias.ending * self.ending());
        let unaccounted = (cp - 90.0 * f64::from(balance(self.board, Color::White))).clamp(-250.0, 250.0);
        // A level score stays level, whatever the material.
        Score::Cp((cp + shortfall * (growth * cp - bias.material * lead * unaccounted)).round() as i32)
    }

    /// In points of the standard curve; 0 for a mate.
    pub fn spread(&self, noise: &Noise) -> f64 {
        let chance = |score: Score| self.scale.apply(score).standard_chance().0;
        let (score, trail) = (self.search.best.score, self.search.trail.iter().map(|&it| chance(it)));
        let (low, high) = trail.fold((100.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
        let lead = (chance(score) - 50.0).abs();
        let terms = [
            noise.base,
            noise.nodes * (self.search.nodes.max(300) as f64 / 1e4).ln(),
            noise.lead * (lead / 15.0).min(1.0),
            noise.rout * (lead / 25.0 - 1.0).max(0.0),
            noise.trail * (high - low).max(0.0).ln_1p(),
            noise.ending * self.ending(),
            noise.zero * f64::from(score == Score::Cp(0)),
        ];
        if score.mate().is_some() { 0.0 } else { terms.iter().sum::<f64>().exp() }
    }

    /// From 0 with all the pieces on the board to 1 with none.
    fn ending(&self) -> f64 {
        let board = self.board;
        let pieces =
            3 * (board.knights() | board.bishops()).count() + 5 * board.rooks().count() + 9 * board.queens().count();
        1.0 - pieces.min(62) as f64 / 62.0
    }
}

fn open(score: Score) -> Option<f64> {
    if let Score::Cp(cp) = score { (cp.abs() < DECIDED).then_some(cp.into()) } else { None }
}
