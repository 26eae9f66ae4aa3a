//! The one question: what is this move worth in this position?

use std::ops::Range;

use shakmaty::uci::UciMove;
use shakmaty::{Color, Position, Role};

use super::config::Labelling;
use super::estimate::Estimates;
use super::evidence::{Latest, SearchTask};
use super::{Evidence, JudgeConfig, Line, Ply};
use crate::chance::{Chance, Points, Score};
use crate::review::Label;
use crate::tactics::{Pv, Sacrifice};

/// A sound sacrifice is within this of the best move, and leaves its player at least that.
const SOUND_WITHIN: Points = Points(3.0);
const SOUND_KEEPS: Chance = Chance(45.0);
/// Where any move would crush, only a mate in at most this many moves is worth praise.
const QUICK_MATE: i32 = 4;

/// A line with the scores that its evidence supports.
pub struct Judge<'a> {
    pub line: &'a Line,
    pub evidence: &'a Evidence,
    pub config: &'a JudgeConfig,
    pub estimates: Estimates<'a>,
}

pub struct Verdict<'a> {
    /// After the move.
    pub score: Score,
    pub swing: Points,
    pub label: Option<Label>,
    /// The score and line that the swing is measured against.
    pub against: (Score, &'a [UciMove]),
    pub sacrifice: Option<&'a Sacrifice>,
}

/// A move that could be praised if the other moves turn out to be worse.
pub struct Candidate<'a> {
    sacrifice: Option<&'a Sacrifice>,
    obvious: bool,
}

impl Verdict<'_> {
    pub fn is_error(&self) -> bool {
        self.label.is_some_and(Label::is_error)
    }
}

impl<'a> Judge<'a> {
    pub fn new(line: &'a Line, evidence: &'a Evidence, config: &'a JudgeConfig) -> Judge<'a> {
        Judge::within(line, evidence, config, line.positions())
    }

    /// Knows the scores of these positions only.
    pub fn within(line: &'a Line, evidence: &'a Evidence, config: &'a JudgeConfig, window: Range<Ply>) -> Judge<'a> {
        Judge { line, evidence, config, estimates: Estimates::new(line, evidence, config, window) }
    }

    /// The verdict on move `at`, unless it is a null move or lacks a score on either side.
    pub fn verdict(&self, at: Ply) -> Option<Verdict<'a>> {
        let (before, score) = self.scores(at)?;
        let swing = self.chance(at, score) - self.chance(at, before);
        // A raw jump can blame the engine's own choice, which is no alternative to itself.
        let better = if self.is_engines_choice(at) { &[] } else { self.evidence[at].line() };
        let jump = Verdict { score, swing, label: None, against: (before, better), sacrifice: None };
        Some(match self.config.policy().labelling {
            Labelling::AgainstBestOther => self.against_best_other(at, jump),
            Labelling::RawJump => Verdict { label: self.config.thresholds.label(swing), ..jump },
            Labelling::LichessAdvice => self.lichess_advice(at, jump),
        })
    }

    fn against_best_other(&self, at: Ply, jump: Verdict<'a>) -> Verdict<'a> {
        let error = Label::error(self.config.thresholds.grade(-jump.swing));
        if self.is_mopping_up(at, jump.against.0, jump.score) {
            Verdict { swing: Points::ZERO, ..jump }
        } else if self.is_engines_choice(at) || (error.is_some() && self.line[at].is_forced()) {
            self.praise(at, jump.score).unwrap_or(Verdict { swing: Points::ZERO, ..jump })
        } else if error.is_some() {
            Verdict { label: error, ..jump }
        } else {
            self.praise(at, jump.score).unwrap_or(Verdict { swing: -(-jump.swing).gain(), ..jump })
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

    /// The win chance of a score for the player of move `at`. Both sides of a swing share that move's stage.
    pub fn chance(&self, at: Ply, score: Score) -> Chance {
        self.config.curve.chance(score, self.line[at].stage()).for_side(self.line[at].mover())
    }

    /// The scores on both sides of move `at`, if it can be judged.
    pub fn scores(&self, at: Ply) -> Option<(Score, Score)> {
        self.line[at].play?;
        self.estimates.before(at).zip(self.estimates.after(at))
    }

    pub fn is_engines_choice(&self, at: Ply) -> bool {
        self.estimates.is_engines_choice(at)
    }

    /// The search that found the best move other than the one played.
    pub fn runner_up(&self, at: Ply) -> Option<Latest<'a>> {
        if self.is_engines_choice(at) { self.evidence[at].other() } else { self.evidence[at].best() }
    }

    /// Whether a bare king is lost both before and after the move. Engines give such a position a mate or a modest
    /// score as their horizon happens to fall, and neither side's moves change anything.
    fn is_mopping_up(&self, at: Ply, before: Score, after: Score) -> bool {
        let winner = before.winner().filter(|&winner| after.winner() == Some(winner));
        winner.is_some_and(|winner| !self.line[at].position.board().by_color(!winner).more_than_one())
    }

    /// Move `at`, unless it is too poor, too obvious or too late for praise.
    pub fn candidate(&self, at: Ply) -> Option<Candidate<'a>> {
        let ((before, after), side) = (self.scores(at)?, self.line[at].mover());
        self.evidence[at].choice()?;
        let poor = !self.is_engines_choice(at) && self.chance(at, before) - self.chance(at, after) > SOUND_WITHIN;
        let mates = self.line[at + 1].finished.is_some_and(|end| end.mate().is_some());
        if poor || mates || after.winner() == Some(!side) || self.line.is_theory(at) {
            return None;
        }
        let sacrifice = self.sacrifice(at).filter(|_| self.chance(at, after) >= SOUND_KEEPS);
        // A piece that has just stepped into range is loose, however it seems guarded, if taking it costs nothing for good.
        let takes_arrival = self.line.previous(at).zip(self.line[at].play).is_some_and(|(previous, play)| {
            play.capture().is_some_and(|role| role != Role::Pawn) && play.to() == previous.to()
        });
        if takes_arrival && sacrifice.is_none_or(|sacrifice| self.is_temporary(at, sacrifice)) {
            return None;
        }
        // The praise for a forced mate goes to the move that starts it.
        let mating = |at: Ply| self.estimates.after(at).is_some_and(|score| score.mate_by(side).is_some());
        let obvious = self.line.is_obvious(at) || (at.back(2).is_some_and(mating) && mating(at));
        (sacrifice.is_some() || !obvious).then_some(Candidate { sacrifice, obvious })
    }

    /// The material that move `at` really gives up, sound or not.
    fn sacrifice(&self, at: Ply) -> Option<&'a Sacrifice> {
        let offer = self.line[at].offer()?;
        // A piece that stays on offer is sacrificed once.
        let earlier = at.back(2).and_then(|at| self.line[at].offer());
        let standing = offer.left.is_some() && earlier.is_some_and(|earlier| earlier.square == offer.square);
        (!standing).then_some(offer)
    }

    /// Whether the sacrifice of move `at` is a loan: a combination wins the material back.
    pub fn is_temporary(&self, at: Ply, sacrifice: &Sacrifice) -> bool {
        let reply = Pv::new(&self.line[at + 1].position, self.evidence[at + 1].line());
        self.estimates.after(at).is_some_and(|score| score.mate().is_none())
            && sacrifice.is_temporary(&self.line[at].position, &reply)
    }

    /// Whether move `at` looks unsound but was played like a sacrifice, which short searches are slow to believe.
    pub fn is_doubtful_sacrifice(&self, at: Ply) -> bool {
        let Some((before, after)) = self.scores(at) else { return false };
        let (had, keeps) = (self.chance(at, before), self.chance(at, after));
        let forcing = self.line[at].play.is_some_and(|play| play.is_capture()) || self.line[at + 1].position.is_check();
        had - keeps > SOUND_WITHIN
            && SOUND_KEEPS - keeps <= Points(if forcing { 15.0 } else { 0.0 })
            && self.line[at].offer().is_some_and(|offer| forcing || offer.left.is_none())
    }

    fn praise(&self, at: Ply, score: Score) -> Option<Verdict<'a>> {
        let (other, node, thresholds) = (self.runner_up(at)?, &self.line[at], self.config.thresholds);
        let otherwise = self.estimates.corrected(other);
        let swing = self.chance(at, score) - self.chance(at, otherwise);
        // Most moves end here, before the dearer question of whether they were obvious.
        if !self.is_engines_choice(at) && thresholds.grade(swing) == 0 && node.offer().is_none() {
            return None;
        }
        let (candidate, crushes_anyway) = (self.candidate(at)?, otherwise.is_crushing_for(node.mover()));
        let quick_mate = score.mate_by(node.mover()).is_some_and(|moves| moves < QUICK_MATE);
        let sacrifice = candidate.sacrifice.filter(|_| !crushes_anyway && swing >= -SOUND_WITHIN);
        let shallow = self.evidence[at].result(SearchTask::Shallow).and_then(|result| result.best.as_ref());
        let hidden = shallow.is_some_and(|best| best.moves[0] != node.uci());
        let grade = match (thresholds.grade(swing), sacrifice) {
            (grade, Some(sacrifice)) if self.is_temporary(at, sacrifice) => (grade + 1).min(2),
            (grade, Some(_)) => grade + 1,
            (_, None) if candidate.obvious || (crushes_anyway && !quick_mate) => return None,
            (grade, None) => grade.min(if hidden { 3 } else { 2 }),
        };
        let label = Label::praise(grade);
        if label.is_none() && !self.is_engines_choice(at) {
            return None;
        }
        let swing = if self.is_engines_choice(at) { swing.gain() } else { swing };
        Some(Verdict { score, swing, label, against: (otherwise, &other.best.moves), sacrifice })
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
