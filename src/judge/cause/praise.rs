//! What a praised move does.

use shakmaty::{Position, Rank, Role};

use super::case::{Case, is_drawn};
use super::choice::{Candidate, choose};
use super::gain::Gain;
use super::position;
use super::value::Stance::Played;
use super::value::{Cause, Explanation, Man, Means, Purpose};
use crate::tactics::idea::{Idea, Shown};
use crate::tactics::{Pv, Siege, balance, plan, threat};

/// The first that applies is the cause.
const PREDICATES: [fn(&Case) -> Option<Explanation>; 6] =
    [sacrifice, mate, perpetual, immune, wins_material, on_the_board];

pub fn explain(case: &Case) -> Explanation {
    let found = PREDICATES.iter().find_map(|predicate| predicate(case));
    found.unwrap_or_else(|| Explanation::new(Played, Cause::Assessment, &case.other, 1))
}

fn weightiest(line: &Pv) -> Option<Shown> {
    plan::find(line).reduce(Shown::weightier)
}

fn offered(case: &Case) -> Option<Man> {
    case.verdict.offer.map(|offer| Man(offer.accept.capture().unwrap_or(Role::Pawn), offer.accept.to()))
}

fn sacrifice(case: &Case) -> Option<Explanation> {
    let offer = case.verdict.offer.filter(|offer| case.judge.is_sacrifice(case.at, offer))?;
    let (line, score) = case.judge.accepted_line(case.at, offer);
    let mate = case.verdict.score.mate_by(case.side).map(|moves| moves + 1);
    let rest = Some(&line).filter(|line| line.moves.len() > 2).map(|line| line.after(2));
    let had = balance(line.board(0), case.side);
    let is_regained = |siege: Siege| siege.lead >= had && siege.line.moves.len() <= 4;
    if mate.is_none() && rest.as_ref().and_then(Siege::new).is_some_and(is_regained) {
        return None;
    }
    let checks = |rest: &Pv| is_drawn(case.verdict.score) && (rest.is_perpetual() || rest.keeps_checking());
    let idea = weightiest(&line).filter(|it| it.weight >= 6 && !matches!(it.idea, Idea::Takes { .. }));
    let purpose = match mate {
        Some(moves) => Some(Purpose::Mate(moves)),
        None if rest.as_ref().is_some_and(checks) => Some(Purpose::Perpetual),
        None => idea.map(|it| Purpose::Idea(it.idea)).or_else(|| intruder(case).map(Purpose::Removes)),
    };
    let cause = Cause::Sacrifice { trade: offer.trade, left: offered(case).filter(|_| offer.is_left), purpose };
    let only_if_taken = mate.is_none() && score.is_some_and(|score| score.mate_by(case.side).is_some());
    (!only_if_taken).then(|| Explanation::new(Played, cause, &line, 3))
}

/// The man that the move takes in its own half of the board.
fn intruder(case: &Case) -> Option<Man> {
    let (role, square) = (case.play().capture()?, case.play().to());
    let limit = if role == Role::Pawn { Rank::Third } else { Rank::Fourth };
    (case.side.relative_rank(square.rank()) <= limit).then_some(Man(role, square))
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

fn won(case: &Case) -> Option<Gain> {
    let before = case.played.board(0);
    let anyway = if case.verdict.offer.is_some() { 0 } else { case.other.gains(before)[0].max(0) };
    let grabbed = || Gain::grabbed(&case.played, &case.other, before).filter(|it| it.size > anyway);
    // What is only won later must show in the score too.
    let lead = case.verdict.score.capped(1000) * case.side.fold_wb(1, -1);
    let is_felt = |it: &Gain| {
        it.haul.at == 0 || lead != 0 && (it.haul.points > 1 || lead > 0 && (it.haul.at == 2 || it.has_deed()))
    };
    Gain::proven(case, &case.played, before, -anyway).filter(is_felt).or_else(grabbed)
}

fn wins_material(case: &Case) -> Option<Explanation> {
    let is_outdone = |gain: &Gain| gain.haul.points == 1 && weightiest(&case.played).is_some_and(|it| it.weight >= 8);
    let found = won(case).filter(|gain| !is_outdone(gain))?.explain(Played, case.played.board(0));
    // "Wins material" alone does not say what the move does.
    let is_bare = matches!(found.cause, Cause::Combination { means: Means::Line, .. }) && found.proof.moves.len() == 1;
    is_bare.then(|| on_the_board(case)).flatten().or(Some(found))
}

fn immune(case: &Case) -> Option<Explanation> {
    let (man, gain) = (offered(case)?, won(case).filter(|gain| gain.is_sure));
    let (line, score) = case.judge.accepted_line(case.at, case.verdict.offer?);
    // A trick with a name says more.
    let is_named = gain.as_ref().is_some_and(Gain::has_trick);
    let prize = gain.map(|gain| gain.haul.trade);
    let mates = score.is_some_and(|score| score.mate_by(case.side).is_some());
    // A man that is simply guarded is not on offer.
    let is_taken = line.moves.len() > 2 && line.moves[1].to() == man.1 && (mates || line.moves[2].to() != man.1);
    let idea = || weightiest(&line.after(2)).filter(|it| it.weight >= 7 && it.plies == 1).map(|it| it.idea);
    (is_taken && !is_named)
        .then(|| Explanation::new(Played, Cause::Immune { man, prize, mates, idea: idea() }, &line, 3))
}

fn on_the_board(case: &Case) -> Option<Explanation> {
    let ideas = position::ideas(case, &case.played, case.verdict.score);
    let ideas = ideas.map(|it| position::candidate(Played, &case.played, &it, it.weight));
    choose([defence, only_move, prevention].iter().filter_map(|find| find(case)).chain(ideas).collect(), 1)
}

fn defence(case: &Case) -> Option<Candidate> {
    let (threat, score) = case.threat.as_ref().filter(|(threat, _)| !threat.moves.is_empty())?;
    let is_mate = score.mate_by(!case.side).is_some();
    let is_real = is_mate || threat.haul(threat.board(0)).is_some();
    // It is the point if the next best move runs into it too.
    let is_point = case.other.moves.get(1) == threat.moves.first() || threat::threatens_mate(&case.played.positions[0]);
    let is_met = case.played.moves.get(1) != threat.moves.first();
    if is_real && is_point && is_met && !case.played.is_check(0) {
        return Some(Candidate { found: Explanation::new(Played, Cause::Parries { is_mate }, threat, 1), weight: 8 });
    }
    let found = Explanation::new(Played, Cause::Prevention(threat.quote(1)), &case.played, 1);
    position::stops(&case.played, threat)
        .then_some(Candidate { found, weight: if is_point || is_real { 5 } else { 2 } })
}

fn only_move(case: &Case) -> Option<Candidate> {
    let (other, before) = (Some(&case.other).filter(|other| other.moves.len() > 1)?, case.played.board(0));
    let is_mated = case.other_score.mate_by(!case.side).is_some();
    let lost = Gain::proven(case, &other.after(1), before, case.played.gains(before)[1]).filter(|it| it.is_sure);
    let weight = match lost.as_ref().map(|it| it.size) {
        _ if case.other_score.winner() == Some(case.side) => return None,
        // A move that wins does more than hold.
        _ if case.verdict.score.winner() == Some(case.side) && !other.positions[0].is_check() => return None,
        None if !is_mated => return None,
        Some(1) if !is_mated => 2,
        // In check, getting out of it is all that the move is for.
        _ => 5 + 3 * i32::from(other.positions[0].is_check()),
    };
    let otherwise = lost.filter(|_| !is_mated).map(|it| it.haul.trade);
    Some(Candidate { found: Explanation::new(Played, Cause::OnlyMove { otherwise }, other, 2), weight })
}

/// The move keeps the king from where the next best would have let it go.
fn prevention(case: &Case) -> Option<Candidate> {
    let answer = Some(&case.other).filter(|other| other.moves.len() > 1 && !other.is_check(0))?.after(1);
    let is_walk = answer.moves[0].role() == Role::King && !answer.moves[0].is_capture();
    let found = Explanation::new(Played, Cause::Prevention(answer.quote(1)), &case.played, 1);
    (is_walk && position::stops(&case.played, &answer)).then_some(Candidate { found, weight: 5 })
}
