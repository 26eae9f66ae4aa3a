//! The causes of errors, from comparing the reply, the better line and the threat. A false cause is worse than none.

use std::mem::discriminant;

use shakmaty::Position;

use super::case::{Case, is_drawn};
use super::material;
use super::value::{Cause, Explanation, Stance};
use crate::chance::{Assessment, Points, Score};
use crate::judge::Ply;
use crate::tactics::idea::{Idea, Shown};
use crate::tactics::{Pv, harm, plan, see, takeable};

/// A cause with no material in it is named from this weight up, and a little more is asked where the fall is great.
const LEAST_WEIGHT: i32 = 4;
/// A pawn does not explain a fall of more centipawns than this, if anything weighty does.
const PAWN_EXPLAINS: i32 = 300;
const WEIGHTY: i32 = 6;

/// The first that applies is the cause.
const PREDICATES: [fn(&Case) -> Option<Explanation>; 6] =
    [allowed_mate, allowed_draw, missed_mate, missed_draw, weightiest, wrong_capture];

pub fn explain(case: &Case) -> Explanation {
    let found = PREDICATES.iter().find_map(|predicate| predicate(case));
    found.unwrap_or_else(|| Explanation::new(Stance::Allowed, Cause::Assessment, &case.reply, 0))
}

/// A mate so far off that the material lost on the way is what a player sees.
fn is_distant(case: &Case, moves: i32) -> bool {
    moves > 6 && material::of_error(case).is_some_and(|(_, size)| size >= 3)
}

fn allowed_mate(case: &Case) -> Option<Explanation> {
    let moves = case.verdict.score.mate_by(!case.side).filter(|&moves| !is_distant(case, moves))?;
    let was_there = case.threat.as_ref().is_some_and(|(_, score)| score.mate_by(!case.side).is_some());
    let stance = if was_there && moves > 1 { case.reply_stance() } else { Stance::Allowed };
    (case.other_score.mate_by(case.side) != Some(1)).then(|| Explanation::mate(stance, moves, &case.reply))
}

fn missed_mate(case: &Case) -> Option<Explanation> {
    // Throwing the whole game away is the larger story.
    let is_point =
        |&moves: &i32| moves <= 2 || case.verdict.score.winner() != Some(!case.side) && !is_distant(case, moves);
    let moves = case.other_score.mate_by(case.side).filter(is_point)?;
    Some(Explanation::mate(Stance::Missed, moves, &case.other))
}

fn allowed_draw(case: &Case) -> Option<Explanation> {
    draw(case, Stance::Allowed, case.at + 1, &case.reply, case.verdict.score)
}

fn missed_draw(case: &Case) -> Option<Explanation> {
    draw(case, Stance::Missed, case.at, &case.other, case.other_score)
}

fn draw(case: &Case, stance: Stance, from: Ply, line: &Pv, score: Score) -> Option<Explanation> {
    if !is_drawn(score) {
        return None;
    }
    let sequel = case.judge.line.branch(from, line.moves.iter().copied().map(Some));
    let claim = Ply::each(&(from..sequel.end() + 1))
        .take(5)
        .find_map(|at| sequel[at].claim)
        .filter(|_| stance == Stance::Allowed || !line.moves.is_empty());
    let cause = match claim {
        _ if line.end().is_stalemate() && line.moves.len() <= Pv::TRUSTED => Cause::Stalemate,
        _ if line.is_perpetual() => Cause::Perpetual,
        claim => Cause::Draw(claim?),
    };
    Some(Explanation::new(stance, cause, line, 1))
}

/// Material if it is enough to explain the fall, and otherwise the weightiest thing that can be pointed at.
fn weightiest(case: &Case) -> Option<Explanation> {
    let positional = || {
        positional(case)
            .into_iter()
            .filter(|&(_, weight)| weight >= LEAST_WEIGHT + (case.fall() / 120 - 1).clamp(0, 2))
            .rev()
            .max_by_key(|&(_, weight)| weight)
    };
    match material::of_error(case) {
        Some((pawn, 1)) if case.fall() > PAWN_EXPLAINS => {
            positional().filter(|&(_, weight)| weight >= WEIGHTY).map(|(found, _)| found).or(Some(pawn))
        }
        Some((found, _)) => Some(found),
        None => positional().map(|(found, _)| found),
    }
}

fn wrong_capture(case: &Case) -> Option<Explanation> {
    case.takes_same().then(|| Explanation::new(Stance::Missed, Cause::WrongCapture { trade: None }, &case.other, 1))
}

fn positional(case: &Case) -> Vec<(Explanation, i32)> {
    let Case { reply, other: better, .. } = case;
    let (Some(&answer), Some(_)) = (reply.moves.first(), better.moves.first()) else { return Vec::new() };
    // A move that is worse than none at all does harm itself. Any other has only failed to do something.
    let worth = case.worth_beside_passing().map(|worth| worth < Points(-2.0));
    let is_ignored = case.reply_stance() == Stance::Ignored;
    let [own, theirs, missed] = match worth {
        Some(true) => [2, 1, -1],
        Some(false) => [-1, i32::from(is_ignored) - 1, 1],
        None => [1, 0, 0],
    };
    // What happens in both lines is not the difference between them.
    let soon = |line: &Pv, of: &Pv, moves: usize| {
        let first = of.quote(1).moves[0];
        line.quote(2 * moves).moves.into_iter().skip(1).step_by(2).any(|san| san == first)
    };
    let ideas = |stance, line, bonus, score: Score| {
        let fits = move |it: &Shown| it.idea.suits(Assessment::of(score).rank(Pv::side(line)));
        plan::find(line)
            .filter(fits)
            .map(move |it| (Explanation::new(stance, Cause::Idea(it.idea), line, it.plies), it.weight + bonus))
    };
    let is_shared = |found| harm::find(better).any(|(other, _)| other == found);
    let harms = harm::find(&case.played).filter(|&(found, _)| !is_shared(found));
    let mut all: Vec<_> = harms
        .map(|(found, weight)| (Explanation::new(Stance::Allowed, Cause::Harm(found), reply, 1), weight + own))
        .collect();
    // That the opponent goes on with the game is nothing that the error allowed.
    let is_routine = |found: &Explanation| {
        matches!(found.cause, Cause::Idea(Idea::Develops(_) | Idea::Activates(_) | Idea::Guards(..) | Idea::Castles))
    };
    let allowed = ideas(Stance::Allowed, reply, theirs, case.verdict.score);
    all.extend(allowed.filter(|(found, _)| !soon(better, reply, 2) && !is_routine(found)));
    let is_done_too = |found: &Explanation| {
        let is_alike =
            |it: Shown| matches!(found.cause, Cause::Idea(idea) if discriminant(&idea) == discriminant(&it.idea));
        match found.cause {
            Cause::Idea(Idea::Guards(_, square)) => takeable(&reply.positions[0], square) == 0,
            _ => plan::find(&case.played).any(is_alike),
        }
    };
    let missed = ideas(Stance::Missed, better, missed, case.other_score);
    all.extend(missed.filter(|(found, _)| !soon(reply, better, 1) && !is_done_too(found)));
    let again = shakmaty::uci::UciMove::from_standard(answer).to_move(&better.positions[1]).ok();
    let is_stopped =
        !answer.is_capture() && !better.is_violent(0) && again.is_none_or(|again| see(&better.positions[1], again) < 0);
    if is_stopped && is_ignored {
        all.push((Explanation::new(Stance::Missed, Cause::Prevention(reply.quote(1)), better, 1), 6));
    }
    all.extend(
        material::grabs(case)
            .map(|(found, size)| (found, if size == 1 && case.fall() > PAWN_EXPLAINS { 5 } else { 5 + 2 * size })),
    );
    all
}
