//! The causes of errors, from comparing the reply, the better line and the threat. A false cause is worse than none.

use shakmaty::Position;

use super::case::{Case, is_drawn};
use super::choice::choose;
use super::value::{Cause, Explanation, Stance};
use super::{material, position};
use crate::chance::Score;
use crate::judge::Ply;
use crate::tactics::Pv;

const LEAST_WEIGHT: i32 = 4;
/// Beyond this many moves, the material lost on the way to a mate is what a player sees.
const SEEN_MATE: i32 = 6;

pub fn explain(case: &Case) -> Explanation {
    let unexplained = || Explanation::new(Stance::Allowed, Cause::Assessment, &case.reply, 0);
    let has_lines = !case.reply.moves.is_empty() && !case.other.moves.is_empty();
    let mut candidates = if has_lines { material::of_error(case) } else { Vec::new() };
    let costs_piece = candidates.iter().any(|it| it.weight >= material::PIECE);
    let longest_mate = if costs_piece { SEEN_MATE } else { i32::MAX };
    let ending = allowed_mate(case, longest_mate)
        .or_else(|| allowed_draw(case))
        .or_else(|| missed_mate(case, longest_mate))
        .or_else(|| missed_draw(case));
    let weightiest = || {
        candidates.extend((has_lines && !costs_piece).then(|| position::of_error(case)).into_iter().flatten());
        choose(candidates, LEAST_WEIGHT)
    };
    ending.or_else(weightiest).or_else(|| wrong_capture(case)).unwrap_or_else(unexplained)
}

fn allowed_mate(case: &Case, longest: i32) -> Option<Explanation> {
    let moves = case.verdict.score.mate_by(!case.side).filter(|&moves| moves <= longest)?;
    let was_there = case.threat.as_ref().is_some_and(|(_, score)| score.mate_by(!case.side).is_some());
    let stance = if was_there && moves > 1 { case.reply_stance() } else { Stance::Allowed };
    (case.other_score.mate_by(case.side) != Some(1)).then(|| Explanation::mate(stance, moves, &case.reply))
}

fn missed_mate(case: &Case, longest: i32) -> Option<Explanation> {
    // Throwing the whole game away is the larger story.
    let is_point = |&moves: &i32| moves <= 2 || case.verdict.score.winner() != Some(!case.side) && moves <= longest;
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

fn wrong_capture(case: &Case) -> Option<Explanation> {
    case.takes_same().then(|| Explanation::new(Stance::Missed, Cause::WrongCapture { trade: None }, &case.other, 1))
}
