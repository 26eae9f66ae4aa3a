//! Puts a game's verdicts and figures together as a review.

use shakmaty::uci::UciMove;
use shakmaty::{ByColor, Color, Position};

use super::accuracy::{Step, accuracy, average_loss};
use super::config::USUAL_START;
use super::verdict::Verdict;
use super::{Evidence, Judge, JudgeConfig, Line, Ply, cause, story};
use crate::chance::{Phase, Score, tenths};
use crate::pgn::{self, Commands, Tags, eboard};
use crate::review::{Alternative, Class, Figures, Method, MoveReview, PhaseFigures, Reason, Review, Start};
use crate::tactics::Pv;

/// Plies of a better line that are shown.
const SHOWN: usize = 10;

/// The review of a game. `search` says in words where the evidence came from.
pub fn review(
    tags: &Tags,
    line: &Line,
    commands: &[Commands],
    evidence: &Evidence,
    config: &JudgeConfig,
    search: String,
) -> Review {
    let judge = Judge::new(line, evidence, config);
    let (moves, steps) = review_moves(&judge, Ply(0), commands);
    if let Some(last) = moves.last().filter(|last| story::is_placed_king(last, tags)) {
        let why = eboard::left_out(last.quote(&[last.san]));
        let shorter = Line::new(
            line[Ply(0)].position.clone(),
            Ply::each(&(Ply(0)..Ply::before(last.ply))).map(|at| line[at].play),
        );
        return Review { left_out: vec![why], ..self::review(tags, &shorter, commands, evidence, config, search) };
    }
    let (start, score) = (&line[Ply(0)].position, judge.estimates.before(Ply(0)));
    let ByColor { white, black } = figures(&moves, &steps, config);
    Review {
        tags: tags.clone(),
        engine: evidence.engine.clone(),
        method: Method {
            search,
            rules: config.rules,
            curve: config.curve,
            thresholds: config.thresholds,
            variations: false,
        },
        start: Start {
            fen: pgn::fen(start),
            chess960: start.castles().mode().is_chess960(),
            score,
            win_chance: score.map(|score| white_chance(&judge, Ply(0), score)),
        },
        opening: line.opening().cloned(),
        division: line.division(),
        turning_point: story::turning_point(score, &moves),
        white,
        black,
        left_out: Vec::new(),
        moves,
    }
}

/// The moves of a branch, from where its evidence begins.
pub fn review_variation(
    line: &Line,
    commands: &[Commands],
    evidence: &Evidence,
    config: &JudgeConfig,
) -> Vec<MoveReview> {
    review_moves(&Judge::within(line, evidence, config, evidence.positions()), evidence.positions().start, commands).0
}

/// The evidence with its moves' reasons, for the store.
pub fn with_reasons(line: &Line, mut evidence: Evidence, config: &JudgeConfig) -> Evidence {
    let judge = Judge::within(line, &evidence, config, evidence.positions());
    let labelled = |at: Ply| judge.verdict(at).filter(|verdict| verdict.label.is_some());
    let reasons = Ply::each(&evidence.positions()).map(|at| labelled(at).map(|it| cause::reason(&judge, at, &it)));
    evidence.set_reasons(reasons.collect());
    evidence
}

fn review_moves(judge: &Judge, first: Ply, commands: &[Commands]) -> (Vec<MoveReview>, Vec<Step>) {
    let (steps, moves) = (steps(judge, first), Ply::each(&(first..judge.line.end())).enumerate());
    (moves.map(|(nth, at)| review_move(judge, at, steps.get(nth), &commands[nth])).collect(), steps)
}

fn review_move(judge: &Judge, at: Ply, step: Option<&Step>, commands: &Commands) -> MoveReview {
    let (node, next, analysis) = (&judge.line[at], &judge.line[at + 1], &judge.evidence[at]);
    let (score, verdict) = (judge.estimates.after(at), judge.verdict(at));
    let labelled = verdict.as_ref().filter(|verdict| verdict.label.is_some());
    let error = labelled.filter(|verdict| verdict.is_error());
    let reason = labelled.map(|it| analysis.reason.clone().unwrap_or_else(|| cause::reason(judge, at, it)));
    let better = error.map(|_| judge.better_line(at)).unwrap_or_default();
    let refutation = error.map(|_| Pv::new(&next.position, &judge.best_line(at + 1)).quote(SHOWN).moves);
    MoveReview {
        class: class(judge, at, error.zip(reason.as_ref())),
        refutation: refutation.unwrap_or_default(),
        variations: Vec::new(),
        ply: at.0 as u32 + 1,
        number: node.position.fullmoves().get(),
        side: node.mover(),
        san: pgn::san(&node.position, node.play),
        uci: node.uci(),
        score,
        engine_score: judge.evidence[at + 1].best().map(|search| search.best.score),
        win_chance: score.map(|score| white_chance(judge, at + 1, score)),
        swing: verdict.as_ref().map(|verdict| tenths(verdict.swing.0)),
        label: labelled.and_then(|verdict| verdict.label),
        best: better.first().copied().or(analysis.choice()),
        depth: analysis.best().map(|search| search.best.depth).or(analysis.given.and_then(|(_, depth)| depth)),
        phase: next.phase,
        reason,
        against: labelled.map(|verdict| alternative(judge, at, verdict, &better)),
        accuracy: step.and_then(|step| step.accuracy).map(tenths),
        cp_loss: step.and_then(|step| step.cp_loss),
        clock: commands.clock.map(tenths),
        seconds: commands.elapsed.map(tenths),
    }
}

fn white_chance(judge: &Judge, position: Ply, score: Score) -> f64 {
    judge.config.curve.chance(score, judge.line[position].stage()).tenths()
}

/// The moves as Lichess counts them: from its own start score, and without one that mates unless it has an eval.
fn steps(Judge { line, evidence, config, estimates }: &Judge, first: Ply) -> Vec<Step> {
    let end = line.end();
    let mated = line[end].finished.is_some_and(|end| end.mate().is_some()) && evidence[end].is_unknown();
    let start = config.policy().start.or(line.starts_as_usual().then_some(USUAL_START));
    let step = |at| {
        let before = start.filter(|_| at == Ply(0)).or(estimates.before(at));
        Step::new(line[at].mover(), line[at].play.and(before), estimates.after(at))
    };
    Ply::each(&(first..end.back(mated.into()).unwrap_or_default())).map(step).collect()
}

fn class(judge: &Judge, at: Ply, error: Option<(&Verdict, &Reason)>) -> Option<Class> {
    let node = &judge.line[at];
    if let Some((verdict, reason)) = error {
        let wins = |score: Score| score.winner() == Some(node.mover());
        let lets_go = wins(verdict.against.0) && !wins(verdict.score) || reason.missed && reason.kind.is_tactical();
        return lets_go.then_some(Class::Miss);
    }
    node.play?;
    let classes = [
        (Class::Book, judge.line.is_theory(at)),
        (Class::Forced, node.is_forced()),
        (Class::Best, judge.is_engines_choice(at)),
    ];
    classes.into_iter().find_map(|(class, applies)| applies.then_some(class))
}

fn alternative(judge: &Judge, at: Ply, verdict: &Verdict, better: &[UciMove]) -> Alternative {
    let (score, runner_up) = verdict.against;
    let line =
        Pv::new(&judge.line[at].position, if verdict.is_error() { better } else { runner_up }).quote(SHOWN).moves;
    Alternative { score, win_chance: white_chance(judge, at, score), line }
}

fn figures(moves: &[MoveReview], steps: &[Step], config: &JudgeConfig) -> ByColor<Figures> {
    let round = config.policy().round;
    let overall = accuracy(steps);
    let phases = Phase::ALL.map(|phase| {
        let counted = &moves[..steps.len()];
        let steps = &steps[counted.partition_point(|m| m.phase < phase)..counted.partition_point(|m| m.phase <= phase)];
        (phase, steps, accuracy(steps))
    });
    ByColor::new_with(|side: Color| {
        let own = || moves.iter().filter(move |played| played.side == side);
        let of_side = |both: Option<ByColor<f64>>| both.map(|both| round(*both.get(side)));
        let in_phase = |&(phase, steps, accuracy)| {
            Some((phase, PhaseFigures { accuracy: of_side(accuracy), acpl: average_loss(steps, side)? }))
        };
        let (timed, seconds) =
            own().filter_map(|played| played.seconds).fold((0.0, 0.0), |(n, sum), s| (n + 1.0, sum + s));
        Figures {
            accuracy: of_side(overall),
            acpl: average_loss(steps, side),
            labels: own().filter_map(|played| played.label).collect(),
            classes: Class::ALL.map(|class| (class, own().filter(|it| it.class == Some(class)).count() as u32)).into(),
            phases: phases.iter().filter_map(in_phase).collect(),
            seconds_per_move: (timed > 0.0).then(|| tenths(seconds / timed)),
            drift: story::drift(moves, side, config.thresholds),
        }
    })
}
