//! The label of one move under each set of rules.

use shakmaty::uci::UciMove;
use shakmaty::{Position, Role};
use std::ops::Range;

use super::estimate::{Estimates, calibrated};
use super::tactics::Line;
use super::tactics::sacrifice::Sacrifice;
use super::{Finding, Probe, Replay, Scale, lichess};
use crate::chance::{Assessment, Score};
use crate::review::{Label, Rules};

/// A sound sacrifice is within this many points of the best move,
const SOUND_WITHIN: f64 = 3.0;
/// leaves its player at least this chance,
const SOUND_KEEPS: f64 = 45.0;
/// and is not played in a game that the best other move wins with this chance anyway.
const WON_ANYWAY: f64 = 85.0;
/// In a game that is won anyway, only a mate in at most this many moves is worth praise.
const QUICK_MATE: i32 = 4;

/// A game with the scores that its findings support.
pub struct Bench<'a> {
    pub replay: &'a Replay,
    pub findings: &'a [Finding],
    pub scale: Scale,
    pub estimates: Estimates<'a>,
}

pub struct Verdict<'a> {
    pub swing: f64,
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

impl<'a> Bench<'a> {
    pub fn new(replay: &'a Replay, findings: &'a [Finding], scale: Scale) -> Bench<'a> {
        Bench::within(replay, findings, scale, 0..findings.len())
    }

    /// Knows the scores of these positions only.
    pub fn within(replay: &'a Replay, findings: &'a [Finding], scale: Scale, window: Range<usize>) -> Bench<'a> {
        Bench { replay, findings, scale, estimates: Estimates::new(replay, findings, scale.rules, window) }
    }

    pub fn chance(&self, at: usize, score: Score) -> f64 {
        self.scale.movers_chance(self.replay, at, score)
    }

    /// The scores on both sides of move `at`, if it can be judged.
    pub fn scores(&self, at: usize) -> Option<(Score, Score)> {
        self.replay.plays[at]?;
        self.estimates.before(at).zip(self.estimates.after(at))
    }

    pub fn is_engines_choice(&self, at: usize) -> bool {
        self.estimates.is_engines_choice(at)
    }

    /// The search that found the best move other than the one played.
    pub fn runner_up(&self, at: usize) -> Option<&'a Probe> {
        let finding = &self.findings[at];
        if self.is_engines_choice(at) { finding.other.as_ref() } else { finding.best.as_ref() }
    }

    pub fn verdict(&self, at: usize) -> Option<Verdict<'a>> {
        let (before, after) = self.scores(at)?;
        let swing = self.chance(at, after) - self.chance(at, before);
        let jump = Verdict { swing, label: None, against: (before, self.findings[at].line()), sacrifice: None };
        let error = Label::error(self.scale.thresholds.grade(-swing));
        let forced = || self.replay.is_forced(at);
        Some(match self.scale.rules {
            Rules::Plain => Verdict { label: self.scale.thresholds.label(swing), ..jump },
            Rules::Lichess if self.is_engines_choice(at) => jump,
            Rules::Lichess if before.mate().or(after.mate()).is_some() => Verdict {
                label: lichess::mate_advice(self.replay.mover(at), before, after).filter(|_| !forced()),
                ..jump
            },
            Rules::Lichess => Verdict { label: error.filter(|_| !forced()), ..jump },
            Rules::Standard if self.is_mopping_up(at, before, after) => Verdict { swing: 0.0, ..jump },
            Rules::Standard if self.is_engines_choice(at) || (error.is_some() && forced()) => {
                self.praise(at, after).unwrap_or(Verdict { swing: 0.0, ..jump })
            }
            Rules::Standard if error.is_some() => Verdict { label: error, ..jump },
            Rules::Standard => self.praise(at, after).unwrap_or(Verdict { swing: swing.min(0.0), ..jump }),
        })
    }

    /// Whether a bare king is lost both before and after the move. Engines give such a position a mate or a modest
    /// score as their horizon happens to fall, and neither side's moves change anything.
    fn is_mopping_up(&self, at: usize, before: Score, after: Score) -> bool {
        let winner = Assessment::of(before).winner().filter(|&winner| Assessment::of(after).winner() == Some(winner));
        winner.is_some_and(|winner| !self.replay.positions[at].board().by_color(!winner).more_than_one())
    }

    /// Move `at`, unless it is too poor, too obvious or too late for praise.
    pub fn candidate(&self, at: usize) -> Option<Candidate<'a>> {
        let (before, after) = self.scores(at)?;
        let side = self.replay.mover(at);
        self.findings[at].choice()?;
        let best = self.is_engines_choice(at);
        let poor = !best && self.chance(at, before) - self.chance(at, after) > SOUND_WITHIN;
        let lost = Assessment::of(after).winner() == Some(!side);
        if poor
            || lost
            || self.replay.is_theory(at)
            || self.replay.finished[at + 1].is_some_and(|end| end.mate().is_some())
        {
            return None;
        }
        let sacrifice = self.sacrifice(at).filter(|_| self.chance(at, after) >= SOUND_KEEPS);
        // A piece that has just stepped into range is loose, however it seems guarded, if taking it costs nothing for good.
        let takes_arrival = self.replay.previous(at).zip(self.replay.plays[at]).is_some_and(|(previous, play)| {
            play.capture().is_some_and(|role| role != Role::Pawn) && play.to() == previous.to()
        });
        if takes_arrival && sacrifice.is_none_or(|sacrifice| self.is_temporary(at, sacrifice)) {
            return None;
        }
        // The praise for a forced mate goes to the move that starts it.
        let mating = |at: usize| self.estimates.after(at).is_some_and(|score| score.mate_by(side).is_some());
        let obvious = self.replay.is_obvious(at) || (at >= 2 && mating(at - 2) && mating(at));
        (sacrifice.is_some() || !obvious).then_some(Candidate { sacrifice, obvious })
    }

    /// The material that move `at` really gives up, sound or not.
    fn sacrifice(&self, at: usize) -> Option<&'a Sacrifice> {
        let offer = self.replay.offer(at)?;
        // A piece that stays on offer is sacrificed once.
        let earlier = at.checked_sub(2).and_then(|at| self.replay.offer(at));
        let standing = offer.left.is_some() && earlier.is_some_and(|earlier| earlier.square == offer.square);
        (!standing).then_some(offer)
    }

    /// Whether the sacrifice of move `at` is a loan: a combination wins the material back.
    pub fn is_temporary(&self, at: usize, sacrifice: &Sacrifice) -> bool {
        let reply = Line::new(&self.replay.positions[at + 1], self.findings[at + 1].line());
        self.estimates.after(at).is_some_and(|score| score.mate().is_none())
            && sacrifice.is_temporary(&self.replay.positions[at], &reply)
    }

    /// Whether move `at` looks unsound but was played like a sacrifice, which short searches are slow to believe.
    pub fn is_doubtful_sacrifice(&self, at: usize) -> bool {
        let Some((before, after)) = self.scores(at) else { return false };
        let (had, keeps) = (self.chance(at, before), self.chance(at, after));
        let forcing =
            self.replay.plays[at].is_some_and(|play| play.is_capture()) || self.replay.positions[at + 1].is_check();
        let has_play = keeps >= SOUND_KEEPS - if forcing { 15.0 } else { 0.0 };
        had - keeps > SOUND_WITHIN
            && has_play
            && self.replay.offer(at).is_some_and(|offer| forcing || offer.left.is_none())
    }

    fn praise(&self, at: usize, after: Score) -> Option<Verdict<'a>> {
        let other = self.runner_up(at).filter(|other| !other.line.is_empty())?;
        let score = calibrated(other);
        let otherwise = self.chance(at, score);
        let swing = self.chance(at, after) - otherwise;
        // Most moves end here, before the dearer question of whether they were obvious.
        if !self.is_engines_choice(at) && self.scale.thresholds.grade(swing) == 0 && self.replay.offer(at).is_none() {
            return None;
        }
        let candidate = self.candidate(at)?;
        let quick_mate = after.mate_by(self.replay.mover(at)).is_some_and(|moves| moves < QUICK_MATE);
        let sacrifice = candidate.sacrifice.filter(|_| otherwise < WON_ANYWAY && swing >= -SOUND_WITHIN);
        let hidden = self.findings[at].glance.is_some_and(|glance| glance != self.replay.uci(at));
        let grade = match (self.scale.thresholds.grade(swing), sacrifice) {
            (grade, Some(sacrifice)) if self.is_temporary(at, sacrifice) => (grade + 1).min(2),
            (grade, Some(_)) => grade + 1,
            (_, None) if candidate.obvious || (otherwise >= WON_ANYWAY && !quick_mate) => return None,
            (grade, None) => grade.min(if hidden { 3 } else { 2 }),
        };
        let label = Label::praise(grade);
        if label.is_none() && !self.is_engines_choice(at) {
            return None;
        }
        let swing = if self.is_engines_choice(at) { swing.max(0.0) } else { swing };
        Some(Verdict { swing, label, against: (score, &other.line), sacrifice })
    }
}
