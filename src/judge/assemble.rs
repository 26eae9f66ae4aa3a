//! Puts a game's verdicts and figures together as a review.

use shakmaty::fen::Fen;
use shakmaty::san::{San, SanPlus, Suffix};
use shakmaty::{ByColor, Color, EnPassantMode, Position};

use super::accuracy::{Step, accuracy, average_loss};
use super::reasons::Case;
use super::tactics::Line;
use super::verdict::{Bench, Verdict};
use super::{Finding, Replay, Scale, lichess, story};
use crate::chance::{Phase, Score, tenths};
use crate::pgn::{Commands, Tags};
use crate::review::{Alternative, Figures, Label, Method, MoveReview, PhaseFigures, Reason, Review, Rules, Start};

/// Plies of a better line that are shown.
const SHOWN: usize = 10;

/// The review of a game. `search` says in words where the findings came from.
pub fn review(
    tags: &Tags,
    replay: &Replay,
    commands: &[Commands],
    findings: &[Finding],
    scale: Scale,
    (engine, search): (Option<String>, String),
) -> Review {
    let bench = Bench::new(replay, findings, scale);
    let steps = steps(&bench);
    let mut moves: Vec<MoveReview> = Vec::with_capacity(replay.plays.len());
    for at in 0..replay.plays.len() {
        let (position, step, score) = (&replay.positions[at], steps.get(at), bench.estimates.after(at));
        let verdict = bench.verdict(at);
        let labelled = verdict.as_ref().filter(|verdict| verdict.label.is_some()).zip(score);
        moves.push(MoveReview {
            ply: at as u32 + 1,
            number: position.fullmoves().get(),
            side: position.turn(),
            san: SanPlus {
                san: replay.plays[at].map_or(San::Null, |play| San::from_move(position, play)),
                suffix: Some(&replay.positions[at + 1])
                    .filter(|after| after.is_check())
                    .and_then(Suffix::from_position),
            },
            uci: replay.uci(at),
            score,
            engine_score: findings[at + 1].best.as_ref().and_then(|probe| probe.engine_score),
            win_chance: score.map(|score| white_chance(&bench, at + 1, score)),
            swing: verdict.as_ref().map(|verdict| tenths(verdict.swing)),
            label: verdict.as_ref().and_then(|verdict| verdict.label),
            best: findings[at].choice(),
            depth: findings[at].best.as_ref().and_then(|probe| probe.depth),
            phase: replay.division.phase(at as u32 + 1),
            reason: labelled.map(|(verdict, score)| reason(&bench, at, score, verdict, moves.last())),
            against: labelled.map(|(verdict, _)| alternative(&bench, at, verdict)),
            accuracy: step.and_then(|step| step.accuracy).map(tenths),
            cp_loss: step.and_then(|step| step.cp_loss),
            clock: commands[at].clock.map(tenths),
            seconds: commands[at].elapsed.map(tenths),
        });
    }
    let (start, score) = (&replay.positions[0], bench.estimates.before(0));
    let ByColor { white, black } = figures(&moves, &steps, scale);
    Review {
        tags: tags.clone(),
        engine,
        method: Method { search, rules: scale.rules, curve: scale.curve, thresholds: scale.thresholds },
        start: Start {
            fen: Fen::from_position(start, EnPassantMode::Legal).to_string(),
            chess960: start.castles().mode().is_chess960(),
            score,
            win_chance: score.map(|score| white_chance(&bench, 0, score)),
        },
        opening: replay.opening.clone(),
        division: replay.division,
        turning_point: story::turning_point(score, &moves),
        white,
        black,
        left_out: Vec::new(),
        moves,
    }
}

fn white_chance(bench: &Bench, position: usize, score: Score) -> f64 {
    tenths(bench.scale.curve.chance(score, bench.replay.stage(position)))
}

/// The moves as Lichess counts them: from its own start score, and without one that mates unless it has an eval.
fn steps(bench: &Bench) -> Vec<Step> {
    let replay = bench.replay;
    let last = replay.plays.len();
    let mated = replay.finished[last].is_some_and(|end| end.mate().is_some()) && bench.findings[last].best.is_none();
    let from_lichess_start = bench.scale.rules == Rules::Lichess || replay.starts_as_usual();
    let step = |at| {
        let before = if at == 0 && from_lichess_start { Some(lichess::START) } else { bench.estimates.before(at) };
        Step::new(replay.mover(at), replay.plays[at].and(before), bench.estimates.after(at))
    };
    (0..last.saturating_sub(mated.into())).map(step).collect()
}

fn alternative(bench: &Bench, at: usize, verdict: &Verdict) -> Alternative {
    let (score, line) = verdict.against;
    // A raw jump can blame the engine's own choice, which is no alternative to itself.
    let line = if line.first() == Some(&bench.replay.uci(at)) { &[] } else { &line[..line.len().min(SHOWN)] };
    Alternative {
        score,
        win_chance: white_chance(bench, at, score),
        line: Line::new(&bench.replay.positions[at], line).sans(),
    }
}

fn reason(bench: &Bench, at: usize, score: Score, verdict: &Verdict, previous: Option<&MoveReview>) -> Reason {
    let gift = previous.filter(|previous| previous.is_error()).and_then(|previous| previous.swing);
    let (other_score, other_line) = verdict.against;
    let is_alternative = other_line.first() != Some(&bench.replay.uci(at));
    let case = Case {
        replay: bench.replay,
        at,
        score,
        reply: bench.findings[at + 1].line(),
        other_score,
        other_line: if is_alternative { other_line } else { &[] },
        returns_gift: gift.is_some_and(|gift| verdict.swing <= gift / 2.0 && verdict.swing >= gift * 2.0),
    };
    if verdict.label.is_some_and(Label::is_error) {
        case.error()
    } else {
        case.praise(verdict.sacrifice.map(|sacrifice| (sacrifice, bench.is_temporary(at, sacrifice))))
    }
}

fn figures(moves: &[MoveReview], steps: &[Step], scale: Scale) -> ByColor<Figures> {
    // Lichess publishes whole numbers, and rounding twice would miss some of them.
    let round = if scale.rules == Rules::Lichess { f64::round } else { tenths };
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
            phases: phases.iter().filter_map(in_phase).collect(),
            seconds_per_move: (timed > 0.0).then(|| tenths(seconds / timed)),
            drift: story::drift(moves, side, scale.thresholds),
        }
    })
}
