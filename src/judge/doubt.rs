//! Which search is worth doing next.

use std::ops::Range;

use shakmaty::uci::UciMove;
use shakmaty::{Move, Position, Role};

use super::estimate::{CONFLICT, POOL_REACH, points, score_of};
use super::verdict::Bench;
use super::{Finding, Probe, Replay, Rung, Scale};
use crate::chance::{Assessment, for_side};
use crate::review::{Label, Rules};

/// With this win chance, a position next to a forced mate is often a mate that the search has not yet seen.
const NEARLY_MATE: f64 = 79.0;
/// What a point of error in the chart is worth, in wrong labels.
const CHART_WORTH: f64 = 0.025;

/// How far doubts are followed.
#[derive(Clone, Copy, Debug)]
pub struct Care {
    /// The last rung.
    pub top: Rung,
    /// How much search a wrong label is worth. With none, a position is searched again only after a conflict.
    pub zeal: f64,
    /// Praise is given only from this rung up,
    pub praise: Rung,
    /// and sacrifices, brilliant moves and a game's last move are judged only from this one.
    pub sacrifice: Rung,
    /// How many nodes are spent looking for a mate before a move is said to have lost or allowed one.
    pub mate_nodes: u64,
}

/// A search that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// The position.
    pub at: usize,
    pub question: Question,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// What is the best move worth?
    Best(Rung),
    /// The same, once this move has been searched by itself, so that the engine cannot pass over it.
    Despite(Move, Rung),
    /// What is the best move worth, other than the one played?
    Other(Rung),
    /// Does a shallow search find the move played?
    Glance,
}

/// The search to do next among these positions, if any. Rungs only rise, so the doubts come to an end.
pub fn next_doubt(
    replay: &Replay,
    findings: &[Finding],
    scale: Scale,
    care: Care,
    range: Range<usize>,
) -> Option<Doubt> {
    let open = || range.clone().filter(|&at| replay.finished[at].is_none());
    let mut unseen = open().filter(|&at| findings[at].best.is_none());
    // Going backwards, each search finds in the engine's memory what the move played led to. That can also plant a
    // false score, which only a deeper search puts right.
    let first = if scale.rules == Rules::Plain || care.zeal == 0.0 { unseen.next() } else { unseen.next_back() };
    if let Some(at) = first {
        return Some(Doubt { at, question: Question::Best(0) });
    }
    let window = range.start.saturating_sub(POOL_REACH + 1)..(range.end + POOL_REACH + 1).min(findings.len());
    let doubter = Doubter { bench: Bench::within(replay, findings, scale, window), care };
    let deeper = open().filter_map(|at| Some((doubter.deepen(at)?, at)));
    let deeper = deeper.min_by_key(|&(rung, at)| (rung, std::cmp::Reverse(at)));
    if let Some((rung, at)) = deeper {
        let capture = doubter.declined_capture(at).filter(|_| rung == care.sacrifice);
        return Some(Doubt {
            at,
            question: capture.map_or(Question::Best(rung), |capture| Question::Despite(capture, rung)),
        });
    }
    let praise = open().rev().filter_map(|at| Some(Doubt { at, question: doubter.praise(at)? }));
    // A glance wipes the engine's memory, so it waits until the end.
    praise.min_by_key(|doubt| doubt.question == Question::Glance)
}

struct Doubter<'a> {
    bench: Bench<'a>,
    care: Care,
}

impl Doubter<'_> {
    fn probe(&self, at: usize) -> Option<&Probe> {
        self.bench.findings.get(at)?.best.as_ref()
    }

    /// The rung to which position `at` should be searched next.
    fn deepen(&self, at: usize) -> Option<Rung> {
        let probe = self.probe(at).filter(|probe| probe.rung < self.care.top && !probe.line.is_empty())?;
        let moves =
            || [at.checked_sub(1), Some(at)].into_iter().flatten().filter(|&at| at < self.bench.replay.plays.len());
        let standard = self.bench.scale.rules == Rules::Standard;
        let needed = || {
            moves().any(|played| {
                self.lags_in_conflict(played, at)
                    || probe.rung < self.rung_for(played)
                    || (probe.nodes < self.care.mate_nodes && self.may_hide_mate(played, at))
            })
        };
        let worth = || {
            let labels: f64 = moves().map(|played| self.risk(played, at)).sum();
            let gain = labels + CHART_WORTH * self.bench.estimates.spread(at);
            // A search costs about as much as all before it, but the longer ones also settle more.
            gain * self.care.zeal > (probe.nodes.max(300) as f64 / 1e4).powf(0.8)
        };
        (worth() || (standard && needed())).then_some(probe.rung + 1)
    }

    /// The spread of position `at` on the user's curve.
    fn spread(&self, played: usize, at: usize) -> f64 {
        let spread = self.bench.estimates.spread(at);
        let centre = self.bench.estimates.before(at).map_or(50.0, points);
        let [low, high] = [-spread, spread].map(|off| self.bench.chance(played, score_of(centre + off)));
        ((high - low).abs() / 2.0).max(spread / 2.0)
    }

    /// Roughly the chance that a move's label is wrong through the fault of position `at`, on one side of it.
    fn risk(&self, played: usize, at: usize) -> f64 {
        let Some((before, after)) = self.bench.scores(played) else { return 0.0 };
        let best = self.bench.is_engines_choice(played);
        let loss =
            if best { 0.0 } else { (self.bench.chance(played, before) - self.bench.chance(played, after)).max(0.0) };
        let variance = [played, played + 1].map(|at| self.spread(played, at).powi(2));
        let total = variance[0] + variance[1] + f64::EPSILON;
        // A large loss is less sure than a small one, and a label that is only just earned is the likeliest to fall.
        let (noise, centre) = (total + (loss / 4.0).powi(2), loss - 1.0);
        // Searches miss whole tactics, so the tails are far heavier than a bell curve's.
        let crossing = |threshold: f64| (1.0 + (centre - threshold).powi(2) / noise).powi(-2);
        let risk: f64 = self.bench.scale.thresholds.0.map(crossing).iter().sum();
        risk * variance[at - played] / total * if best { 0.2 } else { 1.0 }
    }

    /// Whether the searches on both sides of a move contradict each other, and position `at` is the one to ask again.
    fn lags_in_conflict(&self, played: usize, at: usize) -> bool {
        let (Some(before), Some(after)) = (self.probe(played), self.probe(played + 1)) else { return false };
        let replay = self.bench.replay;
        if replay.plays[played].is_none() || replay.claims[played + 1].is_some() {
            return false;
        }
        let gain = replay.mover(played).fold_wb(1.0, -1.0) * (points(after.score) - points(before.score));
        let conflict = gain > CONFLICT || (gain < -CONFLICT && self.bench.is_engines_choice(played));
        // The earlier search gets the last word, since it can then draw on the later one.
        let lags = if at == played { before.rung <= after.rung } else { after.rung + 1 < before.rung };
        conflict && lags && (at != played || before.rung <= self.care.sacrifice)
    }

    /// Whether a move is an error only because position `at`, on one side of it, lacks the mate found on the other.
    fn may_hide_mate(&self, played: usize, at: usize) -> bool {
        let Some((before, after)) = self.bench.scores(played) else { return false };
        let (here, there) = if at == played { (before, after) } else { (after, before) };
        let nearly = there.mate().is_some_and(|(winner, moves)| {
            let long = moves > 4 && Assessment::of(here).winner() == Some(winner);
            long || for_side(winner, points(here)) >= NEARLY_MATE
        });
        nearly
            && here.mate().is_none()
            && self.bench.verdict(played).is_some_and(|verdict| verdict.label.is_some_and(Label::is_error))
    }

    /// The rung that both sides of a move must reach before its verdict is believed.
    fn rung_for(&self, played: usize) -> Rung {
        let Some(verdict) = self.bench.verdict(played) else { return 0 };
        // Other verdicts are checked by how the game went on.
        if played + 1 == self.bench.replay.plays.len() && self.bench.estimates.spread(played + 1) > 0.0 {
            return self.care.sacrifice;
        }
        let screened = self.bench.runner_up(played).is_some_and(|other| other.rung >= self.care.praise);
        match verdict.label {
            Some(Label::Brilliant) if screened => self.care.sacrifice,
            Some(label) if !label.is_error() && screened => self.care.praise,
            _ if self.bench.is_doubtful_sacrifice(played) => self.care.sacrifice,
            _ => 0,
        }
    }

    /// In a game's last position, a capture of the piece that has just moved, if the engine would not make it.
    /// Captures that seem to lose are the last moves that a search looks into, and here no later move can show it up.
    fn declined_capture(&self, at: usize) -> Option<Move> {
        let replay = self.bench.replay;
        let play = replay.previous(at).filter(|play| at == replay.plays.len() && play.role() != Role::Pawn)?;
        let declines = self.bench.findings[at].choice().and_then(UciMove::to) != Some(play.to());
        replay.positions[at].capture_moves().into_iter().find(|capture| declines && capture.to() == play.to())
    }

    /// What must still be known of the engine's own choice to praise it, or not to.
    fn praise(&self, at: usize) -> Option<Question> {
        let bench = &self.bench;
        if bench.scale.rules != Rules::Standard || at >= bench.replay.plays.len() {
            return None;
        }
        bench.candidate(at)?;
        let (finding, verdict) = (&bench.findings[at], bench.verdict(at)?);
        let [good, _, brilliant] = bench.scale.thresholds.0;
        if bench.is_engines_choice(at) {
            let Some(rung) = finding.other_rung else { return Some(Question::Other(0)) };
            let wanted = match verdict.label {
                Some(label) if verdict.sacrifice.is_some() || label > Label::Good => self.care.sacrifice,
                _ if verdict.label.is_some() || verdict.swing >= good => self.care.praise,
                _ => 0,
            };
            if rung < wanted {
                return Some(Question::Other(rung + 1));
            }
        }
        (verdict.swing >= brilliant && verdict.sacrifice.is_none() && finding.glance.is_none())
            .then_some(Question::Glance)
    }
}
