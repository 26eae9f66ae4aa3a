//! How strong a player's moves were, as a Lichess rating. `benches/strength.rs` fits the numbers in `strength.json`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color};

use super::summary::Strength;
use crate::pgn::{self, Speed};
use crate::review::Review;

/// With fewer games the range would be too wide to tell anything.
pub const FEWEST_GAMES: u64 = 20;
/// Of a player in one game, for it to count.
const FEWEST_MOVES: usize = 10;
/// The first so many moves make each feature. Later ones added nothing to the fit.
const SPANS: [usize; 2] = [12, 30];
/// In centipawns. Losses count by their logarithm beyond this, so that one blunder does not make a game.
const SOFTENING: f64 = 50.0;
/// How far a player's style sets their errors apart from those of others with their rating. It is assumed: to fit it
/// would take many games of each of many players.
const STYLE: f64 = 150.0;
/// Standard deviations on either side, for four cases in five.
const REACH: f64 = 1.28;
const STEP: f64 = 50.0;

static FIT: LazyLock<Fit> =
    LazyLock::new(|| serde_json::from_str(include_str!("strength.json")).expect("the fit is valid"));

/// All that is fitted.
#[derive(Deserialize, Serialize)]
pub struct Fit {
    /// By the name of the speed.
    pub models: BTreeMap<String, Model>,
    /// What Lichess's evaluations add to the features that our own search gives.
    pub searched: [f64; 2],
}

/// Ratings and errors at one speed.
#[derive(Deserialize, Serialize)]
pub struct Model {
    /// The players' mean rating.
    pub mean: f64,
    /// Their standard deviation.
    pub spread: f64,
    /// With the weights, it gives a game a rating that is right on average.
    pub intercept: f64,
    /// Of the features.
    pub weights: [f64; 2],
    /// The standard deviation of that rating round the player's.
    pub noise: f64,
}

/// One side's errors in one game.
#[derive(Clone, Copy)]
pub struct Sample {
    /// The mean softened loss a move, over each span.
    pub features: [f64; 2],
    speed: Speed,
    moves: u64,
    is_searched: bool,
}

impl Sample {
    /// `None` for a short game, one from another position, and one of unknown speed.
    pub fn of(review: &Review, side: Color) -> Option<Sample> {
        let own = review.moves.iter().filter(|played| played.side == side).take(SPANS[1]);
        let losses: Vec<f64> = own.map_while(|it| Some((f64::from(it.cp_loss?) / SOFTENING).ln_1p())).collect();
        if losses.len() < FEWEST_MOVES || review.start.fen != pgn::fen(Chess::default()) {
            return None;
        }
        Some(Sample {
            features: SPANS.map(|span| losses.iter().take(span).sum::<f64>() / losses.len().min(span) as f64),
            speed: review.speed()?,
            moves: losses.len() as u64,
            is_searched: review.moves[0].engine_score.is_some(),
        })
    }

    /// The name of the game's speed.
    pub fn speed(&self) -> &'static str {
        self.speed.name()
    }
}

impl Model {
    /// What one game says by itself.
    pub fn rating(&self, features: [f64; 2]) -> f64 {
        self.intercept + self.weights[0] * features[0] + self.weights[1] * features[1]
    }

    /// From the mean `rating` of so many games. The fewer they are, the nearer it stays to the average player.
    pub fn range(&self, rating: f64, games: u64) -> [f64; 2] {
        let doubt = self.noise.powi(2) / games as f64 + STYLE.powi(2);
        let trust = self.spread.powi(2) / (self.spread.powi(2) + doubt);
        [-REACH, REACH].map(|reach| self.mean + trust * (rating - self.mean) + reach * (trust * doubt).sqrt())
    }
}

/// One player's games, moves and sum of ratings at each speed that has a model.
#[derive(Default)]
pub(super) struct Ratings(BTreeMap<Speed, (u64, u64, i64)>);

impl Ratings {
    pub fn add(&mut self, sample: &Sample) {
        let Some(model) = FIT.models.get(sample.speed()) else { return };
        let shift = if sample.is_searched { FIT.searched } else { [0.0; 2] };
        let (games, moves, sum) = self.0.entry(sample.speed).or_default();
        (*games, *moves) = (*games + 1, *moves + sample.moves);
        *sum += model.rating([0, 1].map(|at| sample.features[at] + shift[at])).round() as i64;
    }

    pub fn strengths(&self) -> Vec<Strength> {
        let strength = |(&speed, &(games, moves, sum)): (&Speed, &(u64, u64, i64))| {
            let range = FIT.models[speed.name()].range(sum as f64 / games as f64, games);
            // Lichess has no rating under 400.
            let floor = (400.0 - range[0]).max(0.0);
            let [low, high] = range.map(|rating| (((rating + floor) / STEP).round() * STEP) as u32);
            (games >= FEWEST_GAMES).then_some(Strength { speed, games, moves, low, high })
        };
        self.0.iter().filter_map(strength).collect()
    }
}
