//! The label of one move under each set of rules.

use shakmaty::Position;
use shakmaty::uci::UciMove;

use super::estimate::Estimates;
use super::tactics::sacrifice::{self, Sacrifice};
use super::tactics::{Line, is_obvious};
use super::{Finding, Probe, Replay, Scale, lichess};
use crate::chance::{Assessment, Score};
use crate::review::{Label, Rules};

/// A sound sacrifice is within this many points of the best move,
pub const SOUND_WITHIN: f64 = 2.0;
/// leaves its player at least this chance,
const SOUND_KEEPS: f64 = 45.0;
/// and is not played in a game that the best other move wins with this chance anyway.
const WON_ANYWAY: f64 = 85.0;

/// A game with the scores that its findings support.
pub struct Bench<'a> {
    pub replay: &'a Replay,
    pub findings: &'a [Finding],
    pub scale: Scale,
    pub estimates: Estimates,
}

pub struct Verdict<'a> {
    pub swing: f64,
    pub label: Option<Label>,
    /// The score and line that the swing is measured against.
    pub against: (Score, &'a [UciMove]),
    pub sacrifice: Option<Sacrifice>,
}

/// A move that could be praised if the other moves turn out to be worse.
pub struct Candidate {
    pub sacrifice: Option<Sacrifice>,
    obvious: bool,
}

impl<'a> Bench<'a> {
    pub fn new(replay: &'a Replay, findings: &'a [Finding], scale: Scale) -> Bench<'a> {
        Bench { replay, findings, scale, estimates: Estimates::new(replay, findings, scale.rules) }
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
        self.findings[at].choice() == Some(self.replay.uci(at))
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
        let forced = || self.replay.positions[at].legal_moves().len() == 1;
        Some(match self.scale.rules {
            Rules::Plain => Verdict { label: self.scale.thresholds.label(swing), ..jump },
            Rules::Lichess if self.is_engines_choice(at) => jump,
            Rules::Lichess if before.mate().or(after.mate()).is_some() => Verdict {
                label: lichess::mate_advice(self.replay.mover(at), before, after).filter(|_| !forced()),
                ..jump
            },
            Rules::Lichess => Verdict { label: error.filter(|_| !forced()), ..jump },
            Rules::Standard if self.is_engines_choice(at) || (error.is_some() && forced()) => {
                self.praise(at, after).unwrap_or(Verdict { swing: 0.0, ..jump })
            }
            Rules::Standard if error.is_some() => Verdict { label: error, ..jump },
            Rules::Standard => self.praise(at, after).unwrap_or(Verdict { swing: swing.min(0.0), ..jump }),
        })
    }

    /// Move `at`, unless it is too poor, too obvious or too late for praise.
    pub fn candidate(&self, at: usize) -> Option<Candidate> {
        let (before, after) = self.scores(at)?;
        let (position, play, side) = (&self.replay.positions[at], self.replay.plays[at]?, self.replay.mover(at));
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
        let obvious = is_obvious(position, play, self.replay.previous(at));
        (sacrifice.is_some() || !obvious).then_some(Candidate { sacrifice, obvious })
    }

    /// The material that move `at` really gives up, sound or not.
    pub fn sacrifice(&self, at: usize) -> Option<Sacrifice> {
        let offered = |at: usize| sacrifice::offered(&self.replay.positions[at], self.replay.plays[at]?);
        let offer = offered(at)?;
        // A piece that stays on offer is sacrificed once.
        let standing = at >= 2
            && offer.left.is_some()
            && offered(at - 2).is_some_and(|earlier| earlier.square() == offer.square());
        let reply = Line::new(&self.replay.positions[at + 1], self.findings[at + 1].line());
        (!standing && !offer.is_regained(&self.replay.positions[at], &reply)).then_some(offer)
    }

    fn praise(&self, at: usize, after: Score) -> Option<Verdict<'a>> {
        let other = self.runner_up(at).filter(|other| !other.line.is_empty())?;
        let otherwise = self.chance(at, other.score);
        let swing = self.chance(at, after) - otherwise;
        let candidate = self.candidate(at)?;
        let sacrifice = candidate.sacrifice.filter(|_| otherwise < WON_ANYWAY);
        let hidden = self.findings[at].glance.is_some_and(|glance| glance != self.replay.uci(at));
        let grade = match (self.scale.thresholds.grade(swing), &sacrifice) {
            (grade, Some(_)) => grade + 1,
            (_, None) if candidate.obvious => return None,
            (grade, None) => grade.min(if hidden { 3 } else { 2 }),
        };
        let label = Some(Label::praise(grade)?);
        Some(Verdict { swing, label, against: (other.score, &other.line), sacrifice })
    }
}
