//! The lines that a verdict is explained by.
//!
//! A search that knows nothing of the game gives the same line wherever its position occurs, and so the same reason.
//! It is preferred as long as it bears out the score that the game's own searches agree on, and the first move of any
//! that was much longer.

use shakmaty::Position;
use shakmaty::uci::UciMove;

use super::{Judge, Ply, SearchTask};
use crate::chance::{Points, Score};
use crate::search::Variation;
use crate::tactics::Pv;

/// How near that score it must come with another first move, and with the same.
const AGREES: [Points; 2] = [Points(3.0), Points(15.0)];
const ENOUGH_PLIES: usize = 5;

impl Judge<'_> {
    /// The best play from position `at`.
    pub fn best_line(&self, at: Ply) -> Vec<UciMove> {
        let line = self.first_line(at);
        line.first().and_then(|&first| self.sequel(at, first)).filter(|it| it.len() > line.len()).unwrap_or(line)
    }

    /// The first move of a best line that ends too soon to show what is won. An engine's memory often cuts one short.
    pub(super) fn cut_short(&self, at: Ply) -> Option<UciMove> {
        let moves = self.first_line(at);
        let line =
            Some(&moves).filter(|moves| moves.len() < Pv::TRUSTED).map(|it| Pv::new(&self.line[at].position, it))?;
        let is_unfinished = line.moves.len() < ENOUGH_PLIES || line.is_violent(line.moves.len() - 1);
        moves.first().copied().filter(|_| is_unfinished && !line.end().is_game_over())
    }

    fn first_line(&self, at: Ply) -> Vec<UciMove> {
        let (Some(own), Some(value)) = (self.evidence[at].best(), self.estimates.before(at)) else { return Vec::new() };
        if let Some(line) = self.proof(at) {
            return line;
        }
        // The game may have shown what the searches of this position overlooked.
        let is_carried_back = !self.bears_out(at, own.best.score, self.config.params.conflict)
            && self.estimates.after(at).is_some_and(|after| after.before_move_by(self.line[at].mover()) == value);
        match self.line[at].play.filter(|_| is_carried_back) {
            Some(_) => [vec![self.line[at].uci()], self.best_line(at + 1)].concat(),
            None => own.best.moves.clone(),
        }
    }

    /// The line of the position alone, if it can stand for the game's own.
    fn proof(&self, at: Ply) -> Option<Vec<UciMove>> {
        let (own, proof) = (self.evidence[at].best()?, self.evidence[at].result(SearchTask::Proof)?);
        let line = proof.best.as_ref().filter(|line| line.moves.len() >= own.best.moves.len().min(ENOUGH_PLIES))?;
        let is_same = line.moves[0] == own.best.moves[0];
        ((is_same || own.nodes <= 2 * proof.nodes) && self.bears_out(at, line.score, AGREES[usize::from(is_same)]))
            .then(|| line.moves.clone())
    }

    fn sequel(&self, at: Ply, first: UciMove) -> Option<Vec<UciMove>> {
        let Variation { score, moves, .. } = self.evidence[at].found(SearchTask::Sequel(first))?;
        let is_sound = self.bears_out(at, score.before_move_by(self.line[at].mover()), AGREES[1]);
        is_sound.then(|| [&[first], &moves[..]].concat())
    }

    /// Whether an engine's score shows the same mate as the value of position `at`, and is so near it.
    fn bears_out(&self, at: Ply, score: Score, within: Points) -> bool {
        let score = self.estimates.normalization.apply(score);
        let agrees = |value: Score| {
            score.mate() == value.mate() && (score.standard_chance() - value.standard_chance()).abs() <= within
        };
        self.estimates.before(at).is_some_and(agrees)
    }

    /// What should have been played instead of the error `at`.
    pub fn better_line(&self, at: Ply) -> Vec<UciMove> {
        let is_other = |line: &Vec<UciMove>| line.first() != Some(&self.line[at].uci());
        [self.best_line(at), self.evidence[at].line().to_vec()].into_iter().find(is_other).unwrap_or_default()
    }
}
