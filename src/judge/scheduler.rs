//! Which search is worth doing next.

use std::cmp::Reverse;
use std::ops::Range;

use shakmaty::uci::UciMove;
use shakmaty::{Position, Role};

use super::estimate::POOL_REACH;
use super::evidence::{Level, SearchTask};
use super::params::Risk;
use super::severity::stays_decided;
use super::verdict::Verdict;
use super::{Evidence, Judge, JudgeConfig, Line, Ply, ScheduleParams};
use crate::chance::{Chance, Curve, Score};
use crate::review::Label;
use crate::search::Variation;

/// The positions whose evidence bears on what these need.
pub fn surroundings(line: &Line, chunk: &Range<Ply>) -> Range<Ply> {
    let all = line.positions();
    chunk.start.back(POOL_REACH + 1).unwrap_or_default().max(all.start)..(chunk.end + POOL_REACH + 1).min(all.end)
}

/// The search to do next among these positions, if any. Levels only rise, so the searches come to an end.
pub fn next_task(
    line: &Line,
    evidence: &Evidence,
    config: &JudgeConfig,
    chunk: &Range<Ply>,
) -> Option<(Ply, SearchTask)> {
    let open = Ply::each(chunk).filter(|&at| line[at].finished.is_none());
    let mut unseen = open.clone().filter(|&at| evidence[at].is_unknown());
    // Going backwards, each search finds in the engine's memory what the move played led to. That can also plant a
    // false score, which only a deeper search puts right.
    let backwards = config.params.is_effort() && config.policy().in_one_go.is_none();
    if let Some(at) = if backwards { unseen.next_back() } else { unseen.next() } {
        return Some((at, SearchTask::All(0)));
    }
    let scheduler =
        Scheduler { judge: Judge::within(line, evidence, config, surroundings(line, chunk)), params: &config.params };
    let deeper = open.clone().filter_map(|at| Some((scheduler.deepen(at)?, at)));
    if let Some((level, at)) = deeper.min_by_key(|&(level, at)| (level, Reverse(at))) {
        let capture = scheduler.declined_capture(at).filter(|_| level == config.params.sacrifice_level);
        return Some((at, capture.map_or(SearchTask::All(level), |capture| SearchTask::Including(capture, level))));
    }
    // The others wipe the engine's memory, so they wait until the end.
    let runner_up = open.clone().rev().find_map(|at| Some((at, scheduler.runner_up(at)?)));
    runner_up.or_else(|| open.rev().find_map(|at| Some((at, scheduler.explanation(at)?))))
}

struct Scheduler<'a> {
    judge: Judge<'a>,
    params: &'a ScheduleParams,
}

impl Scheduler<'_> {
    /// The level to which position `at` should be searched next.
    fn deepen(&self, at: Ply) -> Option<Level> {
        let Scheduler { judge, params } = self;
        let search = judge.evidence[at].best().filter(|search| search.level < params.top)?;
        let moves = [at.back(1), Some(at)].into_iter().flatten().filter(|&at| at < judge.line.end());
        let is_needed = |played| {
            self.lags_in_conflict(played, at)
                || self.is_contradicted(at)
                || search.level < self.level_for(played)
                || (search.nodes < params.mate_nodes && self.may_hide_mate(played, at))
        };
        let labels: f64 = moves.clone().map(|played| self.risk(played, at)).sum();
        let gain = labels + params.risk.chart * judge.estimates.spread(at);
        let cost = (search.nodes.max(300) as f64 / 1e4).powf(params.risk.cost_power)
            * (params.risk.cost_depth * (f64::from(search.best.depth) - 10.0)).exp();
        let is_worth_it = gain * params.label_worth > cost;
        (is_worth_it || (judge.config.policy().corrects && moves.clone().any(is_needed))).then_some(search.level + 1)
    }

    /// The spread of position `at` on the user's curve.
    fn spread(&self, played: Ply, at: Ply) -> f64 {
        let spread = self.judge.estimates.spread(at);
        if self.judge.config.curve == Curve::Standard {
            return spread;
        }
        let centre = self.judge.estimates.before(at).map_or(50.0, |score| score.standard_chance().0);
        let [low, high] =
            [-spread, spread].map(|off| self.judge.chance(played, Score::of_standard_chance(Chance(centre + off))));
        ((high - low).abs().0 / 2.0).max(spread / 2.0)
    }

    /// Roughly the chance that a move's label is wrong through the fault of position `at`, on one side of it.
    fn risk(&self, played: Ply, at: Ply) -> f64 {
        let Some((before, after)) = self.judge.scores(played) else { return 0.0 };
        let best = self.judge.is_engines_choice(played);
        let loss =
            if best { 0.0 } else { (self.judge.chance(played, before) - self.judge.chance(played, after)).gain().0 };
        let variance = [played, played + 1].map(|at| self.spread(played, at).powi(2));
        let total = variance[0] + variance[1] + f64::EPSILON;
        let Risk { best_move, decided, smaller, of_loss, above, tail, .. } = self.params.risk;
        let noise = total + (loss * of_loss).powi(2);
        let crossing = |threshold: f64| {
            (1.0 + (loss - above - threshold).powi(2) / noise).powf(-tail)
                * if loss > threshold { smaller } else { 1.0 }
        };
        let risk: f64 = self.judge.config.thresholds.0.map(crossing).iter().sum();
        let share = |applies: bool, share: f64| if applies { share } else { 1.0 };
        risk * variance[at.0 - played.0] / total * share(best, best_move) * share(stays_decided(before, after), decided)
    }

    /// Whether the searches on both sides of a move contradict each other, and position `at` is the one to ask again.
    fn lags_in_conflict(&self, played: Ply, at: Ply) -> bool {
        let Judge { line, evidence, estimates, .. } = &self.judge;
        let (Some(before), Some(after)) = (evidence[played].best(), evidence[played + 1].best()) else { return false };
        if line[played].play.is_none() || line[played + 1].claim.is_some() {
            return false;
        }
        let chance = |score| estimates.normalization.apply(score).standard_chance().for_side(line[played].mover());
        let (gain, limit) = (chance(after.best.score) - chance(before.best.score), self.params.conflict);
        let conflict = gain > limit || (gain < -limit && self.judge.is_engines_choice(played));
        // The earlier search gets the last word, since it can then draw on the later one.
        let lags = if at == played { before.level <= after.level } else { after.level + 1 < before.level };
        conflict && lags && (at != played || before.level <= self.params.sacrifice_level)
    }

    /// Whether the search for a proof was the longer, and saw something else.
    fn is_contradicted(&self, at: Ply) -> bool {
        let (analysis, scale) = (&self.judge.evidence[at], self.judge.estimates.normalization);
        let (Some(own), Some(proof)) = (analysis.best(), analysis.result(SearchTask::Proof)) else { return false };
        let off = |line: &Variation| {
            scale.apply(line.score).standard_chance() - scale.apply(own.best.score).standard_chance()
        };
        own.nodes < proof.nodes && proof.best.as_ref().is_some_and(|line| off(line).abs() > self.params.conflict)
    }

    /// Whether a move is an error only because position `at`, on one side of it, lacks the mate found on the other.
    fn may_hide_mate(&self, played: Ply, at: Ply) -> bool {
        let Some((before, after)) = self.judge.scores(played) else { return false };
        let (here, there) = if at == played { (before, after) } else { (after, before) };
        let nearly = there.mate().is_some_and(|(winner, moves)| {
            moves > 4 && here.winner() == Some(winner)
                || here.standard_chance().for_side(winner) >= self.params.nearly_mate
        });
        nearly && here.mate().is_none() && self.judge.verdict(played).is_some_and(|verdict| verdict.is_error())
    }

    /// The level that both sides of a move must reach before its verdict is believed.
    fn level_for(&self, played: Ply) -> Level {
        let Scheduler { judge, params } = self;
        let Some(verdict) = judge.verdict(played) else { return 0 };
        // Other verdicts are checked by how the game went on.
        if played + 1 == judge.line.end() && judge.estimates.spread(played + 1) > 0.0 {
            return params.sacrifice_level;
        }
        let screened = judge.runner_up(played).is_some_and(|other| other.level >= params.praise_level);
        match verdict.label {
            Some(Label::Brilliant) if screened => params.sacrifice_level,
            Some(label) if !label.is_error() && screened => params.praise_level,
            _ if judge.is_doubtful_sacrifice(played) => params.sacrifice_level,
            _ => 0,
        }
    }

    /// In a game's last position, a capture of the piece that has just moved, if the engine would not make it.
    /// Captures that seem to lose are the last moves that a search looks into, and here no later move can show it up.
    fn declined_capture(&self, at: Ply) -> Option<UciMove> {
        let Judge { line, evidence, .. } = self.judge;
        let play = line.previous(at).filter(|play| at == line.end() && play.role() != Role::Pawn)?;
        let declines = evidence[at].choice().and_then(UciMove::to) != Some(play.to());
        let mut captures = line[at].position.capture_moves().into_iter();
        captures.find(|capture| declines && capture.to() == play.to()).map(UciMove::from_standard)
    }

    /// What must still be known of the engine's own choice to praise it, or not to.
    fn runner_up(&self, at: Ply) -> Option<SearchTask> {
        let Scheduler { judge, params } = self;
        (judge.config.policy().corrects && judge.is_engines_choice(at)).then(|| judge.merit(at))??;
        let verdict = judge.verdict(at)?;
        let wanted = match verdict.label {
            Some(label) if verdict.offer.is_some() || label > Label::Good => params.sacrifice_level,
            _ if verdict.label.is_some() || judge.config.thresholds.grade(verdict.swing) > 0 => params.praise_level,
            _ => 0,
        };
        (0..=wanted).map(SearchTask::Excluding).find(|&task| judge.evidence[at].result(task).is_none())
    }

    /// A small search of position `at` that the label on either side of it needs for its reason or its grade.
    fn explanation(&self, at: Ply) -> Option<SearchTask> {
        let Scheduler { judge, params } = self;
        let labelled = |at: Ply| judge.verdict(at).filter(|verdict| verdict.label.is_some());
        judge.evidence[at].best().filter(|_| judge.config.policy().corrects)?;
        let (own, follows_label) = (labelled(at), at.back(1).and_then(labelled).is_some());
        let is = |test: &dyn Fn(&Verdict) -> bool| own.as_ref().is_some_and(test);
        let needs_line = params.proof.is_some() && (follows_label || is(&|verdict| verdict.is_error()));
        let tasks = [
            (SearchTask::Accepted, is(&|verdict| verdict.offer.is_some())),
            (
                SearchTask::Shallow,
                is(&|verdict| judge.config.thresholds.grade(verdict.swing) == 3 && verdict.offer.is_none()),
            ),
            (SearchTask::Proof, needs_line),
            (SearchTask::Threat, own.is_some()),
        ];
        let sequel = std::iter::once_with(|| needs_line.then(|| judge.cut_short(at)).flatten().map(SearchTask::Sequel));
        let wanted = tasks.into_iter().filter_map(|(task, is_wanted)| is_wanted.then_some(task));
        wanted.chain(sequel.flatten()).find(|&task| judge.evidence[at].result(task).is_none())
    }
}
