//! The one question: what is this move worth in this position?

use shakmaty::uci::UciMove;
use shakmaty::{Color, Position};

use super::config::Labelling;
use super::praise::Praise;
use super::{Judge, Ply, severity};
use crate::chance::{Points, Score};
use crate::review::Label;
use crate::tactics::Offer;

pub struct Verdict<'a> {
    /// After the move.
    pub score: Score,
    pub swing: Points,
    pub label: Option<Label>,
    /// The score and line that the swing is measured against.
    pub against: (Score, &'a [UciMove]),
    /// A piece that a praised move gives up, or seems to.
    pub offer: Option<&'a Offer>,
}

impl Verdict<'_> {
    pub fn is_error(&self) -> bool {
        self.label.is_some_and(Label::is_error)
    }
}

impl<'a> Judge<'a> {
    /// The verdict on move `at`, unless it is a null move or lacks a score on either side.
    pub fn verdict(&self, at: Ply) -> Option<Verdict<'a>> {
        let (before, score) = self.scores(at)?;
        let swing = self.chance(at, score) - self.chance(at, before);
        // A raw jump can blame the engine's own choice, which is no alternative to itself.
        let better = if self.is_engines_choice(at) { &[] } else { self.evidence[at].line() };
        let jump = Verdict { score, swing, label: None, against: (before, better), offer: None };
        Some(match self.config.policy().labelling {
            Labelling::AgainstBestOther => self.against_best_other(at, jump),
            Labelling::RawJump => Verdict { label: self.config.thresholds.label(swing), ..jump },
            Labelling::LichessAdvice => self.lichess_advice(at, jump),
        })
    }

    fn against_best_other(&self, at: Ply, jump: Verdict<'a>) -> Verdict<'a> {
        let (before, is_best) = (jump.against.0, self.is_engines_choice(at));
        if self.is_mopping_up(at, before, jump.score) {
            return Verdict { swing: Points::ZERO, ..jump };
        }
        let grade = |before, after| self.config.thresholds.grade(self.chance(at, before) - self.chance(at, after));
        let grade = if is_best { 0 } else { severity::felt(self.line[at].mover(), before, jump.score, grade) };
        let is_forced = grade > 0 && self.line[at].is_forced();
        // A gambit that has a name is a choice of opening, and no inaccuracy.
        if grade > 0 && !is_forced && (grade > 1 || !self.line.is_theory(at)) {
            return Verdict { label: Label::error(grade), ..jump };
        }
        match self.praise(at, jump.score).filter(|praise| praise.grade > 0 || is_best) {
            Some(Praise { grade, swing, against, offer }) => Verdict {
                swing: if is_best { swing.gain() } else { swing },
                label: Label::praise(grade),
                against,
                offer,
                ..jump
            },
            None => Verdict { swing: if is_best || is_forced { Points::ZERO } else { -(-jump.swing).gain() }, ..jump },
        }
    }

    fn lichess_advice(&self, at: Ply, jump: Verdict<'a>) -> Verdict<'a> {
        let label = match (jump.against.0, jump.score) {
            _ if self.is_engines_choice(at) => None,
            (before, after) if before.mate().or(after.mate()).is_some() => {
                mate_advice(self.line[at].mover(), before, after)
            }
            _ => Label::error(self.config.thresholds.grade(-jump.swing)),
        };
        Verdict { label: label.filter(|_| !self.line[at].is_forced()), ..jump }
    }

    /// Whether a bare king is lost both before and after the move. Engines give such a position a mate or a modest
    /// score as their horizon happens to fall, and no move changes anything, short of one that mates.
    fn is_mopping_up(&self, at: Ply, before: Score, after: Score) -> bool {
        let winner = before
            .winner()
            .filter(|&winner| after.winner() == Some(winner) && before.mate_by(self.line[at].mover()) != Some(1));
        winner.is_some_and(|winner| !self.line[at].position.board().by_color(!winner).more_than_one())
    }
}

/// Lichess's label for a move with a mate on either side of it. A slower mate is not judged.
fn mate_advice(side: Color, before: Score, after: Score) -> Option<Label> {
    let by_lead = |lead: i64| match lead {
        1000.. => Label::Inaccuracy,
        701.. => Label::Mistake,
        _ => Label::Blunder,
    };
    let mates = |score: Score| score.mate().map(|(winner, _)| winner == side);
    match (mates(before), mates(after)) {
        (None, Some(false)) => Some(by_lead(-before.rank(side))),
        (Some(true), None) => Some(by_lead(after.rank(side))),
        (Some(true), Some(false)) => Some(Label::Blunder),
        _ => None,
    }
}
