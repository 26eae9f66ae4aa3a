//! The scores that a game's findings support when they are read together.

use super::{Finding, Replay, lichess};
use crate::chance::Score;
use crate::review::Rules;

pub struct Estimates {
    /// What each position is worth to players who play on from it.
    values: Vec<Option<Score>>,
    /// What arriving there is worth, which differs where a draw can be claimed.
    arrivals: Vec<Option<Score>>,
}

impl Estimates {
    pub fn new(replay: &Replay, findings: &[Finding], rules: Rules) -> Estimates {
        let found = |at: usize| replay.finished[at].or(findings[at].best.as_ref().map(|probe| probe.score));
        let mut values: Vec<Option<Score>> = (0..findings.len()).map(found).collect();
        if rules == Rules::Lichess && findings[0].best.is_some() {
            values[0] = Some(lichess::START);
        }
        let claimed =
            |at: usize| (replay.claims[at].is_some() && findings[at].choice().is_some()).then_some(Score::Cp(0));
        if rules == Rules::Standard {
            for at in (0..replay.plays.len()).rev() {
                let (Some(choice), Some(before), Some(after)) =
                    (findings[at].choice(), values[at], claimed(at + 1).or(values[at + 1]))
                else {
                    continue;
                };
                let side = replay.mover(at);
                let carried = match after.mate() {
                    Some((winner, moves)) => Score::mate_for(winner, moves + i32::from(winner == side)),
                    None => Score::Cp(after.capped(i32::MAX)),
                };
                if replay.plays[at].is_some() && (choice == replay.uci(at) || carried.rank(side) > before.rank(side)) {
                    values[at] = Some(carried);
                }
            }
        }
        let arrivals = (0..values.len()).map(|at| claimed(at).or(values[at])).collect();
        Estimates { values, arrivals }
    }

    pub fn before(&self, at: usize) -> Option<Score> {
        self.values[at]
    }

    pub fn after(&self, at: usize) -> Option<Score> {
        self.arrivals[at + 1]
    }
}
