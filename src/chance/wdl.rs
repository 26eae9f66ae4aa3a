//! Wins, draws and losses when engines play a position out.

use serde::{Deserialize, Serialize};

use super::Score;

/// White's results in a thousand games of engine against engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wdl {
    pub win: u32,
    pub draw: u32,
    pub loss: u32,
}

// Stockfish 18's cubics in material, highest power first.
const EVEN_ODDS: [f64; 4] = [-72.325_658_36, 185.938_320_38, -144.588_621_93, 416.449_504_46];
const SPREAD: [f64; 4] = [83.867_940_42, -136.061_129_97, 69.988_208_87, 47.629_014_33];

impl Wdl {
    /// The material at which the model is anchored.
    pub const USUAL_MATERIAL: u32 = 58;

    /// Stockfish 18's model, in which +1.00 wins half of the games.
    pub fn model(score: Score, material: u32) -> Wdl {
        let m = f64::from(material.clamp(17, 78)) / f64::from(Wdl::USUAL_MATERIAL);
        let [a, b] = [EVEN_ODDS, SPREAD].map(|cubic| cubic.iter().fold(0.0, |sum, term| sum * m + term));
        let wins = |cp: f64| (1000.0 / (1.0 + ((a - cp * a / 100.0) / b).exp())).round() as u32;
        let (win, loss) = match (score, score.mate()) {
            (Score::Cp(cp), _) => (wins(f64::from(cp)), wins(-f64::from(cp))),
            (_, Some((winner, _))) => winner.fold_wb((1000, 0), (0, 1000)),
            _ => (0, 0),
        };
        Wdl { win, draw: 1000 - win - loss, loss }
    }

    pub fn chance(self) -> f64 {
        f64::from(2 * self.win + self.draw) / 20.0
    }
}
