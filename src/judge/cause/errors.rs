//! The causes of errors, from comparing the reply, the better line and the threat. A false cause is worse than none.

use shakmaty::Position;

use super::case::{Case, is_drawn};
use super::choice::{Candidate, choose};
use super::value::{Cause, Explanation, Stance};
use super::{material, position};
use crate::chance::Score;
use crate::judge::Ply;
use crate::tactics::Pv;

const LEAST_WEIGHT: i32 = 4;
/// Beyond this many moves, a piece that hangs on the way to a mate is what a player sees.
const SEEN_MATE: i32 = 6;

pub fn explain(case: &Case) -> Explanation {
    let unexplained = || Explanation::new(Stance::Allowed, Cause::Assessment, &case.reply, 0);
    let has_lines = !case.reply.moves.is_empty() && !case.other.moves.is_empty();
    let mut candidates = if has_lines { material::of_error(case) } else { Vec::new() };
    let plain = |is_own: bool| {
        let is_capture = |it: &Candidate| matches!(it.found.cause, Cause::Capture { .. } | Cause::BadTrade(_));
        candidates
            .iter()
            .position(|it| it.weight >= material::PIECE && is_capture(it) && it.found.stance.is_own() == is_own)
    };
    let [hung, missed] = [false, true].map(plain);
    let longest = |capture: Option<usize>| capture.map_or(i32::MAX, |_| SEEN_MATE);
    if let Some(found) = allowed_mate(case, longest(hung)).or_else(|| allowed_draw(case)) {
        return found;
    }
    if let Some(found) = missed_mate(case, longest(hung.or(missed))) {
        return Explanation { aside: hung.map(|at| Box::new(candidates.swap_remove(at).found)), ..found };
    }
    let costs_piece = candidates.iter().any(|it| it.weight >= material::PIECE);
    let loses_piece = candidates.iter().any(|it| it.weight >= material::PIECE - 1 && !it.found.stance.is_own());
    let weightiest = || {
        candidates.extend((has_lines && !costs_piece).then(|| position::of_error(case)).into_iter().flatten());
        choose(candidates, LEAST_WEIGHT)
    };
    missed_draw(case)
        .filter(|_| !loses_piece)
        .or_else(weightiest)
        .or_else(|| wrong_capture(case))
        .unwrap_or_else(unexplained)
}

fn allowed_mate(case: &Case, longest: i32) -> Option<Explanation> {
    let moves = case.verdict.score.mate_by(!case.side).filter(|&moves| moves <= longest)?;
    let was_there =
        case.threat.as_ref().is_some_and(|(_, score)| score.mate_by(!case.side).is_some_and(|it| it <= moves));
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
        _ if line.is_perpetual() || line.moves.len() > 2 && line.is_violent(0) && line.after(2).is_perpetual() => {
            Cause::Perpetual
        }
        None if score == Score::Cp(0) && line.keeps_checking() => Cause::Perpetual,
        claim => Cause::Draw(claim?),
    };
    Some(Explanation::new(stance, cause, line, 1))
}

fn wrong_capture(case: &Case) -> Option<Explanation> {
    case.takes_same().then(|| Explanation::new(Stance::Missed, Cause::WrongCapture { trade: None }, &case.other, 1))
}
