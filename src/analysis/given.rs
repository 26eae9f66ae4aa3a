//! What `[%eval]` comments amount to as evidence.

use crate::chance::Score;
use crate::judge::{Evidence, Line, Ply, PositionAnalysis};
use crate::pgn::{Commands, Eval};

/// For the position after each of the moves from `first` on.
pub fn after_each(line: &Line, first: Ply, commands: &[Commands]) -> impl Iterator<Item = PositionAnalysis> {
    commands.iter().zip(1..).map(move |(commands, nth)| {
        let score = commands.eval.and_then(|eval| match eval {
            Eval::Cp(cp) => Some((Score::Cp(cp), commands.depth)),
            Eval::Mate(0) => line[first + nth].finished.map(|result| (result, None)),
            Eval::Mate(moves) => Some((Score::Mate(moves), commands.depth)),
        });
        PositionAnalysis::given(score)
    })
}

/// How many positions are left for an engine.
pub fn gaps(line: &Line, evidence: &Evidence) -> usize {
    Ply::each(&evidence.positions()).filter(|&at| evidence[at].is_unknown() && line[at].finished.is_none()).count()
}
