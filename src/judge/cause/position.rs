//! What can be pointed at on the board after an error: in the move itself, in the reply, and in the better move.

use std::cell::LazyCell;
use std::mem::discriminant;

use shakmaty::uci::UciMove;
use shakmaty::{Move, Position};

use super::case::Case;
use super::choice::Candidate;
use super::value::{Cause, Explanation, Stance};
use crate::chance::{Assessment, Points, Score};
use crate::tactics::harm::Harm;
use crate::tactics::idea::{Aim, Idea, Shown};
use crate::tactics::{Pv, ending, harm, has_bishop_pair, plan, see, takeable};

/// An attack that wins nothing within its line is known by the score alone: so many centipawns, after such a fall.
const WINNING_ATTACK: [i32; 2] = [300, 200];

/// Both lines must have a move.
pub fn of_error(case: &Case) -> Vec<Candidate> {
    harms(case).chain(allowed(case)).chain(missed(case)).chain(prevention(case)).collect()
}

fn harms<'a>(case: &'a Case) -> impl Iterator<Item = Candidate> + 'a {
    let is_shared = |found| match found {
        Harm::GivesAway(_) => {
            let [kept, other] = [&case.played, &case.other].map(|line| line.gains(line.board(0))[1]);
            kept >= other.max(0) || case.play().from().is_some_and(|square| case.other.loses_within(4, square))
        }
        Harm::GivesUpBishopPair if !has_bishop_pair(case.other.board(4), case.side) => true,
        // A harm that shows only in the reply is none, if that comes anyway.
        Harm::GivesUpSquare(_) | Harm::IdleCheck(_) if comes_anyway(&case.reply, &case.other) => true,
        _ => harm::find(&case.other).any(|(other, _)| other == found),
    };
    let blow =
        LazyCell::new(move || ideas(case, &case.reply, case.verdict.score).filter(is_blow).reduce(Shown::weightier));
    harm::find(&case.played).filter(move |&(found, _)| !is_shared(found)).map(move |(found, weight)| {
        let idea = found.leads_to_reply().then(|| blow.as_ref().map(|it| it.idea)).flatten();
        Candidate { found: Explanation::new(Stance::Allowed, Cause::Harm(found, idea), &case.reply, 1), weight }
    })
}

/// Whether it says what a reply does to the mover, beyond giving check.
fn is_blow(shown: &Shown) -> bool {
    let is_aimed = matches!(shown.idea.aim(), Aim::Men | Aim::King) && !matches!(shown.idea, Idea::DrivesKing(_));
    is_aimed && shown.plies == 1 && shown.weight >= 3
}

fn allowed<'a>(case: &'a Case) -> impl Iterator<Item = Candidate> + 'a {
    let Case { reply, other: better, .. } = case;
    let is_recapture = case.play().is_capture() && reply.moves[0].to() == case.play().to();
    let context = i32::from(is_worse_than_passing(case)) + i32::from(case.reply_stance() == Stance::Ignored)
        - if comes_anyway(reply, better) { 4 } else { 1 };
    ideas(case, reply, case.verdict.score).filter_map(move |it| {
        let weight = match it.idea {
            // That the opponent goes on with the game is nothing that the error allowed.
            Idea::Develops(_) | Idea::Castles | Idea::Saves { .. } | Idea::Shelters => return None,
            Idea::StopsCastling if !better.end().castles().has_color(case.side) && !castles(better) => return None,
            Idea::Traps(_, square) | Idea::ShutsIn(_, square) if better.loses_within(8, square) => return None,
            Idea::KingEnters { .. } if ending::entry(&better.after(1)).is_some() => return None,
            Idea::Takes { .. } if is_recapture && it.plies == 1 => return None,
            Idea::Takes { square, .. } if better.loses_within(6, square) => return None,
            Idea::Takes { .. } => it.weight + capture_bonus(case, reply, better),
            _ => it.weight,
        };
        Some(candidate(Stance::Allowed, reply, &it, weight + context))
    })
}

fn missed<'a>(case: &'a Case) -> impl Iterator<Item = Candidate> + 'a {
    let Case { reply, other: better, .. } = case;
    let done = LazyCell::new(|| plan::find(&case.played).map(|it| it.idea).collect::<Vec<_>>());
    ideas(case, better, case.other_score).filter_map(move |it| {
        let weight = match it.idea {
            Idea::Takes { square, role, .. } if square == case.play().to() || case.play().capture() == Some(role) => {
                return None;
            }
            Idea::Traps(_, square) | Idea::ShutsIn(_, square) if reply.loses_within(8, square) => return None,
            Idea::KingEnters { .. } if ending::entry(&case.played).is_some() => return None,
            Idea::StopsCastling => it.weight - 2,
            Idea::Takes { square, .. } if reply.loses_within(4, square) => return None,
            Idea::Takes { .. } => it.weight + capture_bonus(case, better, reply),
            Idea::Guards(_, square) if takeable(&reply.positions[0], square) == 0 => return None,
            Idea::Guards(_, square) if reply.capture_of(square, 0).is_some() => it.weight + 3,
            idea if done.contains(&idea) => return None,
            idea if done.iter().any(|done| discriminant(done) == discriminant(&idea)) => {
                it.weight.min(2).max(it.weight - 2)
            }
            _ => it.weight,
        };
        Some(candidate(Stance::Missed, better, &it, weight - i32::from(is_worse_than_passing(case))))
    })
}

fn prevention(case: &Case) -> Option<Candidate> {
    let Case { reply, other: better, .. } = case;
    let answers_move = case.played.is_check(0)
        || (reply.board(1).attacks_from(reply.moves[0].to()) | reply.moves[0].to()).contains(case.play().to());
    let is_stopped = !answers_move && stops(better, reply);
    is_stopped.then(|| Candidate {
        found: Explanation::new(Stance::Missed, Cause::Prevention(reply.quote(1)), better, 1),
        weight: if reply.is_forcing(0) { 5 } else { 2 },
    })
}

/// Whether the first move of `line` makes that of the opponent's `plan` impossible, or a loss.
pub fn stops(line: &Pv, plan: &Pv) -> bool {
    let (after, planned) = (&line.positions[1], plan.moves[0]);
    let is_spoilt = |again: Move| see(after, again) < see(&plan.positions[0], planned).min(1);
    !line.is_check(0) && UciMove::from_standard(planned).to_move(after).ok().is_none_or(is_spoilt)
}

/// Those that suit a side that ends up with that score.
pub fn ideas<'a>(case: &Case, line: &'a Pv, score: Score) -> impl Iterator<Item = Shown> + use<'a> {
    let rank = Assessment::of(score).rank(line.side());
    let lead = score.capped(1000) * line.side().fold_wb(1, -1);
    let is_winning = lead >= WINNING_ATTACK[0] && case.fall() >= WINNING_ATTACK[1];
    let weighed =
        move |it: Shown| Shown { weight: it.weight + 4 * i32::from(is_winning && it.idea == Idea::Attacks), ..it };
    plan::find(line).chain(plan::follow_up(line)).filter(move |it| it.idea.suits(rank)).map(weighed)
}

pub fn candidate(stance: Stance, line: &Pv, shown: &Shown, weight: i32) -> Candidate {
    Candidate { found: Explanation::new(stance, Cause::Idea(shown.idea), line, shown.plies), weight }
}

/// Such a move does harm itself. Any other has only failed to do something.
fn is_worse_than_passing(case: &Case) -> bool {
    case.worth_beside_passing().is_some_and(|worth| worth < Points(0.3 * case.verdict.swing.0))
}

/// Whether the first move of `line` is soon played in the `other` too, and so is not the difference between them.
fn comes_anyway(line: &Pv, other: &Pv) -> bool {
    // With check it is another move than without.
    let effect = |line: &Pv, at: usize| (line.moves[at].from(), line.moves[at].to(), line.is_check(at));
    (0..other.moves.len().min(4)).any(|at| effect(other, at) == effect(line, 0))
}

/// A capture counts for more if it gains something for good, and more than the other line does.
fn capture_bonus(case: &Case, line: &Pv, other: &Pv) -> i32 {
    let [own, others] = [line, other].map(|line| line.gains(case.played.board(0))[0]);
    2 * i32::from(own > 0) + i32::from(own + others > 0)
}

fn castles(line: &Pv) -> bool {
    line.own(usize::MAX).any(|at| line.moves[at].is_castle())
}
