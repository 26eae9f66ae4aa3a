//! The lines that a verdict is explained by.
//!
//! A search that knows nothing of the game gives the same line wherever its position occurs, and so the same reason.
//! It is preferred as long as it bears out the score that the game's own searches agree on, and the first move of any
//! that was much longer.

use shakmaty::uci::UciMove;

use super::{Judge, Ply, SearchTask};
use crate::chance::{Points, Score};
use crate::search::Variation;

/// How near that score it must come with another first move, and with the same.
const AGREES: [Points; 2] = [Points(3.0), Points(15.0)];
const ENOUGH_PLIES: usize = 5;

impl Judge<'_> {
    /// The best play from position `at`.
    pub fn best_line(&self, at: Ply) -> Vec<UciMove> {
        let (Some(own), Some(value)) = (self.evidence[at].best(), self.estimates.before(at)) else { return Vec::new() };
        let off = |score: Score| {
            (self.estimates.normalization.apply(score).standard_chance() - value.standard_chance()).abs()
        };
        let shows = |line: &Variation| line.score.mate() == value.mate();
        let proof = self.evidence[at].result(SearchTask::Proof);
        let bears_out = |line: &&Variation| {
            let (is_same, is_outsearched) =
                (line.moves[0] == own.best.moves[0], proof.is_some_and(|it| own.nodes > 2 * it.nodes));
            let is_whole = line.moves.len() >= own.best.moves.len().min(ENOUGH_PLIES);
            is_whole && shows(line) && (is_same || !is_outsearched) && off(line.score) <= AGREES[usize::from(is_same)]
        };
        if let Some(line) = proof.and_then(|it| it.best.as_ref()).filter(bears_out) {
            return line.moves.clone();
        }
        // The game may have shown what the searches of this position overlooked.
        let is_carried_back = (!shows(own.best) || off(own.best.score) > self.config.params.conflict)
            && self.estimates.after(at).is_some_and(|after| after.before_move_by(self.line[at].mover()) == value);
        match self.line[at].play.filter(|_| is_carried_back) {
            Some(_) => [vec![self.line[at].uci()], self.best_line(at + 1)].concat(),
            None => own.best.moves.clone(),
        }
    }

    /// What should have been played instead of the error `at`.
    pub fn better_line(&self, at: Ply) -> Vec<UciMove> {
        let is_other = |line: &Vec<UciMove>| line.first() != Some(&self.line[at].uci());
        [self.best_line(at), self.evidence[at].line().to_vec()].into_iter().find(is_other).unwrap_or_default()
    }
}
