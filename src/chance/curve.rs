//! From a score to White's share of the result, 0 to 100.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use shakmaty::Board;

use super::{Chance, Score, Wdl};

/// How a score becomes a win chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Curve {
    /// +1.0 is 56%
    #[default]
    Standard,
    /// Fitted to rated games on Lichess: +1.0 is 59%
    Lichess,
    /// Four pawns make the odds ten to one: +1.0 is 64%
    Pawn,
    /// Steeper as the game goes on: +1.0 is 60% to 66%
    Phase,
    /// Stockfish against itself: +1.0 is 75%
    Stockfish,
}

/// A part of the game, as Lichess divides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Until the pieces have developed or mixed
    Opening,
    /// Between the other two
    Middlegame,
    /// Six pieces or fewer, besides kings and pawns
    Endgame,
}

impl Phase {
    pub(crate) const ALL: [Phase; 3] = [Phase::Opening, Phase::Middlegame, Phase::Endgame];

    pub(crate) fn name(self) -> &'static str {
        ["opening", "middlegame", "endgame"][self as usize]
    }
}

/// All that a curve knows of the board.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub phase: Phase,
    /// In pawns, both sides together.
    pub material: u32,
}

impl Stage {
    pub fn of(board: &Board, phase: Phase) -> Stage {
        let minors = board.knights() | board.bishops();
        let material =
            board.pawns().count() + 3 * minors.count() + 5 * board.rooks().count() + 9 * board.queens().count();
        Stage { phase, material: material as u32 }
    }

    pub fn without_board(phase: Phase) -> Stage {
        Stage { phase, material: Wdl::USUAL_MATERIAL }
    }
}

impl Curve {
    pub(crate) fn name(self) -> &'static str {
        ["standard", "lichess", "pawn", "phase", "stockfish"][self as usize]
    }

    /// White's win chance.
    pub(crate) fn chance(self, score: Score, stage: Stage) -> Chance {
        let slope = match self {
            Curve::Standard => 1.0 / 400.0,
            Curve::Lichess => 0.003_682_08,
            Curve::Pawn => std::f64::consts::LN_10 / 400.0,
            Curve::Phase => 1.0 / [250.0, 200.0, 150.0][stage.phase as usize],
            Curve::Stockfish => return Chance(Wdl::model(score, stage.material).chance()),
        };
        Chance(match score {
            Score::Cp(cp) => 100.0 / (1.0 + (-slope * f64::from(cp)).exp()),
            _ => f64::from(50 + score.capped(50)),
        })
    }
}

impl Score {
    /// White's chance on the standard curve, which is how searches are compared whatever the user's curve.
    pub(crate) fn standard_chance(self) -> Chance {
        Curve::Standard.chance(self, Stage::without_board(Phase::Middlegame))
    }

    pub(crate) fn of_standard_chance(chance: Chance) -> Score {
        let chance = chance.0.clamp(0.1, 99.9);
        Score::Cp((400.0 * (chance / (100.0 - chance)).ln()).round() as i32)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Color, KnownOutcome};

    use super::*;

    #[test]
    fn curves_give_their_published_figures() {
        for (curve, phase, cp, chance) in [
            (Curve::Standard, Phase::Opening, 1000, 92.4),
            (Curve::Standard, Phase::Opening, 600, 81.8),
            (Curve::Lichess, Phase::Opening, 100, 59.1),
            (Curve::Lichess, Phase::Opening, 300, 75.1),
            (Curve::Pawn, Phase::Opening, 100, 64.0),
            (Curve::Pawn, Phase::Opening, 400, 90.9),
            (Curve::Phase, Phase::Middlegame, 50, 56.2),
            (Curve::Phase, Phase::Endgame, 250, 84.1),
            (Curve::Stockfish, Phase::Opening, 100, 75.0),
        ] {
            let white = |cp| curve.chance(Score::Cp(cp), Stage::without_board(phase));
            assert_eq!(white(cp).tenths(), chance, "{curve:?} {cp}");
            assert_eq!(white(-cp).for_side(Color::Black).tenths(), chance, "{curve:?} -{cp}");
        }
    }

    #[test]
    fn mates_and_draws_are_certain_on_every_curve() {
        for curve in Curve::value_variants() {
            let scores = [Score::Mate(30), Score::Mate(-1), Score::Result(KnownOutcome::Draw)];
            assert_eq!(
                scores.map(|score| curve.chance(score, Stage::without_board(Phase::Endgame)).0),
                [100.0, 0.0, 50.0]
            );
        }
    }
}
