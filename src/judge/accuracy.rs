//! Lichess's accuracy and centipawn loss.

use shakmaty::{ByColor, Color};

use crate::chance::{Curve, Phase, Score, Stage};

/// Lichess counts no advantage as larger than this.
const CAP: i32 = 1000;

/// A move and the scores on both sides of it, where it can be judged.
#[derive(Clone, Copy)]
pub struct Step {
    side: Color,
    /// White's win chance before and after.
    chances: [Option<f64>; 2],
    pub accuracy: Option<f64>,
    pub cp_loss: Option<u32>,
}

impl Step {
    pub fn new(side: Color, before: Option<Score>, after: Option<Score>) -> Step {
        let cps = [before, after].map(|score| score.map(|score| score.capped(CAP)));
        let chance = |cp| Curve::Lichess.chance(Score::Cp(cp), Stage::without_board(Phase::Opening)).0;
        let chances = cps.map(|cp| cp.map(chance));
        let sign = side.fold_wb(1, -1);
        let cp_loss = cps[0].zip(cps[1]).map(|(before, after)| (sign * (before - after)).max(0) as u32);
        let accuracy =
            chances[0].zip(chances[1]).map(|(before, after)| move_accuracy(f64::from(sign) * (before - after)));
        Step { side, chances, accuracy, cp_loss }
    }
}

fn move_accuracy(loss: f64) -> f64 {
    if loss <= 0.0 {
        return 100.0;
    }
    // The last term is Lichess's allowance for the engine's own uncertainty.
    (103.166_810_071_164_9 * (-0.043_544_153_867_539_51 * loss).exp() - 3.166_924_740_191_411 + 1.0).clamp(0.0, 100.0)
}

/// Each side's accuracy over consecutive moves: the mean of a harmonic mean and of one that weights sharp passages.
pub fn accuracy(steps: &[Step]) -> Option<ByColor<f64>> {
    let chances: Vec<Option<f64>> =
        std::iter::once(steps.first()?.chances[0]).chain(steps.iter().map(|step| step.chances[1])).collect();
    let size = (steps.len() / 10).clamp(2, 8);
    let of = |side| {
        let (mut count, mut weights, mut weighted, mut reciprocals) = (0.0, 0.0, 0.0, 0.0);
        for (index, step) in steps.iter().enumerate().filter(|(_, step)| step.side == side) {
            let window = &chances[(index + 2).saturating_sub(size)..][..size];
            let Some((accuracy, deviation)) = step.accuracy.zip(deviation(window)) else { continue };
            let weight = deviation.clamp(0.5, 12.0);
            count += 1.0;
            weights += weight;
            weighted += accuracy * weight;
            reciprocals += 1.0 / accuracy.max(1.0);
        }
        (count > 0.0).then(|| f64::midpoint(weighted / weights, count / reciprocals))
    };
    Some(ByColor { white: of(Color::White)?, black: of(Color::Black)? })
}

fn deviation(window: &[Option<f64>]) -> Option<f64> {
    let count = window.len() as f64;
    let mean = window.iter().copied().sum::<Option<f64>>()? / count;
    Some((window.iter().flatten().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt())
}

pub fn average_loss(steps: &[Step], side: Color) -> Option<u32> {
    let losses = steps.iter().filter(|step| step.side == side).filter_map(|step| step.cp_loss);
    let (count, sum) = losses.fold((0, 0), |(count, sum), loss| (count + 1, sum + loss));
    (2 * sum + count).checked_div(2 * count)
}

#[test]
fn accuracy_matches_worked_examples() {
    let game = |evals: &[i32]| {
        let scores: Vec<_> = [15].iter().chain(evals).map(|&cp| Some(Score::Cp(cp))).collect();
        let step = |at: usize| Step::new(Color::from_white(at.is_multiple_of(2)), scores[at], scores[at + 1]);
        accuracy(&(0..evals.len()).map(step).collect::<Vec<_>>())
            .map(|both| format!("{:.4} {:.4}", both.white, both.black))
    };
    assert_eq!(game(&[15]), None);
    assert_eq!(game(&[-900, 0]).unwrap(), "10.6641 11.4590");
    assert_eq!(game(&[[15; 21].as_slice(), &[900]].concat()).unwrap(), "100.0000 49.3880");
    assert_eq!(game(&[-135, 15].repeat(50)).unwrap(), "55.0007 55.0007");
}
