//! What a praised move does.

use shakmaty::Role;

use super::case::{Case, is_drawn};
use super::choice::{Candidate, choose};
use super::value::Stance::Played;
use super::value::{Cause, Explanation, Man};
use super::{material, position};
use crate::tactics::idea::{Idea, Shown};
use crate::tactics::{Pv, plan, threat};

/// The first that applies is the cause.
const PREDICATES: [fn(&Case) -> Option<Explanation>; 7] =
    [sacrifice, mate, perpetual, immune, wins_material, on_the_board, only_move];

pub fn explain(case: &Case) -> Explanation {
    let found = PREDICATES.iter().find_map(|predicate| predicate(case));
    found.unwrap_or_else(|| Explanation::new(Played, Cause::Assessment, &case.other, 1))
}

fn weightiest(line: &Pv) -> Option<Shown> {
    plan::find(line).reduce(|best, other| if other.weight > best.weight { other } else { best })
}

fn offered(case: &Case) -> Option<Man> {
    case.verdict.offer.map(|offer| Man(offer.accept.capture().unwrap_or(Role::Pawn), offer.accept.to()))
}

fn sacrifice(case: &Case) -> Option<Explanation> {
    let offer = case.verdict.offer.filter(|offer| case.judge.is_sacrifice(case.at, offer))?;
    let (line, score) = case.judge.accepted_line(case.at, offer);
    let mate = case.verdict.score.mate_by(case.side).map(|moves| moves + 1);
    let idea =
        weightiest(&line).filter(|it| it.weight >= 6 && !matches!(it.idea, Idea::Takes { .. })).map(|it| it.idea);
    let cause = Cause::Sacrifice { trade: offer.trade, left: offered(case).filter(|_| offer.is_left), mate, idea };
    let only_if_taken = mate.is_none() && score.is_some_and(|score| score.mate_by(case.side).is_some());
    (!only_if_taken).then(|| Explanation::new(Played, cause, &line, 3))
}

fn mate(case: &Case) -> Option<Explanation> {
    // Nobody calculates a longer one.
    let moves = case.verdict.score.mate_by(case.side).filter(|&moves| moves < 9)?;
    Some(Explanation::mate(Played, moves + 1, &case.played))
}

fn perpetual(case: &Case) -> Option<Explanation> {
    (is_drawn(case.verdict.score) && case.played.is_perpetual())
        .then(|| Explanation::new(Played, Cause::Perpetual, &case.played, 1))
}

fn wins_material(case: &Case) -> Option<Explanation> {
    let before = case.played.board(0);
    let haul = [Pv::haul, Pv::outcome].iter().find_map(|find| find(&case.played, before));
    let haul = haul.or_else(|| case.played.grab(before, &case.other))?;
    let size =
        if case.verdict.offer.is_some() { haul.points } else { haul.points - case.other.gains(before)[0].max(0) };
    let is_outdone = haul.points == 1 && weightiest(&case.played).is_some_and(|it| it.weight >= 8);
    if is_outdone || case.verdict.offer.is_none() && !material::is_proven(case, &case.played, &haul, size) {
        return None;
    }
    Some(material::gain(Played, &case.played, before, &haul))
}

fn immune(case: &Case) -> Option<Explanation> {
    let (man, before) = (offered(case)?, case.played.board(0));
    let (line, score) = case.judge.accepted_line(case.at, case.verdict.offer?);
    let haul = case.played.haul(before);
    // A trick with a name says more.
    let is_named = haul.as_ref().is_some_and(|haul| material::has_trick(&case.played, haul));
    let prize = haul.as_ref().map(|haul| haul.trade);
    let cause = Cause::Immune { man, prize, mates: score.is_some_and(|score| score.mate_by(case.side).is_some()) };
    let is_taken = line.moves.len() > 2 && line.moves[1].to() == man.1;
    (is_taken && !is_named).then(|| Explanation::new(Played, cause, &line, 3))
}

fn on_the_board(case: &Case) -> Option<Explanation> {
    let ideas = position::ideas(&case.played, case.verdict.score);
    let ideas = ideas.map(|it| position::candidate(Played, &case.played, &it, it.weight));
    choose(defence(case).into_iter().chain(ideas).collect(), 1)
}

fn defence(case: &Case) -> Option<Candidate> {
    let (threat, score) = case.threat.as_ref().filter(|(threat, _)| !threat.moves.is_empty())?;
    let is_mate = score.mate_by(!case.side).is_some();
    let is_real = is_mate || threat.haul(threat.board(0)).is_some();
    // It is the point if the next best move runs into it too.
    let is_point = case.other.moves.get(1) == threat.moves.first() || threat::threatens_mate(&case.played.positions[0]);
    if is_real && is_point && !case.played.is_check(0) {
        return Some(Candidate { found: Explanation::new(Played, Cause::Parries { is_mate }, threat, 1), weight: 8 });
    }
    let found = Explanation::new(Played, Cause::Prevention(threat.quote(1)), &case.played, 1);
    position::stops(&case.played, threat)
        .then_some(Candidate { found, weight: if is_point || is_real { 5 } else { 2 } })
}

fn only_move(case: &Case) -> Option<Explanation> {
    let (other, before) = (Some(&case.other).filter(|other| other.moves.len() > 1)?, case.played.board(0));
    let is_mated = case.other_score.mate_by(!case.side).is_some();
    let haul =
        other.after(1).haul(before).filter(|haul| !is_mated && haul.points + case.played.gains(before)[0].min(0) > 1);
    let is_needed = (haul.is_some() || is_mated) && case.other_score.winner() != Some(case.side);
    is_needed.then(|| Explanation::new(Played, Cause::OnlyMove { otherwise: haul.map(|it| it.trade) }, other, 2))
}
