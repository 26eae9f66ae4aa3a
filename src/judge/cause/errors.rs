//! The causes of errors, from what the engine's lines and the board prove. A plain reason beats a wrong one.

use shakmaty::{Board, Position, Role};

use super::case::{Case, Gain};
use super::value::{Cause, Stance};
use crate::chance::Assessment;
use crate::judge::Ply;
use crate::review::gives_back;
use crate::tactics::{Pv, balance, motif, value};

/// A promotion later in a line than this ply is too easily stopped to be named, and would muddle a count of material.
const NEAR_PROMOTION: usize = 2;

/// The first that applies is the cause.
const PREDICATES: [fn(&Case) -> Option<Cause<'static>>; 4] = [allowed_mate, allowed_draw, missed_mate, material];

pub fn cause(case: &Case) -> Cause<'static> {
    let gift = case.at.back(1).and_then(|at| case.judge.verdict(at)).filter(|previous| previous.is_error());
    let swing = case.verdict.swing.0;
    let returns_gift = gift.is_some_and(|gift| gives_back(gift.swing.0, swing) && swing >= gift.swing.0 * 2.0);
    PREDICATES.iter().find_map(|predicate| predicate(case)).unwrap_or(Cause::Fall { returns_gift })
}

fn mate(stance: Stance, moves: i32, line: &Pv) -> Cause<'static> {
    Cause::Mate { stance, moves, back_rank: motif::is_back_rank_mate(line), line: line.quote(1) }
}

fn allowed_mate(case: &Case) -> Option<Cause<'static>> {
    Some(mate(Stance::Allowed, case.verdict.score.mate_by(!case.side)?, &case.reply))
}

fn missed_mate(case: &Case) -> Option<Cause<'static>> {
    // Throwing the whole game away is the larger story.
    let moves = case
        .other_score
        .mate_by(case.side)
        .filter(|&moves| moves <= 2 || case.verdict.score.winner() != Some(!case.side));
    Some(mate(Stance::Missed, moves?, &case.other))
}

fn allowed_draw(Case { judge, at, reply, verdict, .. }: &Case) -> Option<Cause<'static>> {
    if Assessment::of(verdict.score) != Assessment::Equal {
        return None;
    } else if reply.end().is_stalemate() {
        return Some(Cause::Stalemate { line: reply.quote(reply.moves.len()) });
    }
    let sequel = judge.line.branch(*at + 1, reply.moves.iter().copied().map(Some));
    Ply::each(&(*at + 1..sequel.end() + 1)).find_map(|at| sequel[at].claim).map(Cause::Draw)
}

/// Material is the reason only where the better move would have ended with more of it.
fn material(case: &Case) -> Option<Cause<'static>> {
    let Case { reply, other: better, .. } = case;
    let first = *better.moves.first().filter(|_| !reply.moves.is_empty())?;
    let (lost, on_offer) = (case.gain(reply), case.gain(better));
    let cost = lost.points + better.leads()[1] - balance(case.board, case.side);
    // A pawn does not explain a collapse.
    let fall = (case.other_score.capped(600) - case.verdict.score.capped(600)).abs();
    if cost <= 0 || (cost == 1 && fall > 350 && (lost.trade.is_only(Role::Pawn) || lost.points <= 0)) {
        return None;
    }
    // Taking back what the opponent has just taken is no win of material.
    let is_owed = case.judge.line.previous(case.at).is_some_and(|it| it.is_capture() && it.to() == first.to());
    if lost.points > 0 && (lost.points >= 2 || lost.points >= on_offer.points) {
        let took = case.judge.line[case.at].play.and_then(|play| play.capture()).map_or(0, value);
        let hangs = |role| took < value(role) && lost.points >= value(role) / 2;
        tactic(Stance::Allowed, reply, &lost, hangs, decisive(reply, &lost.board))
    } else if is_owed {
        (first.is_capture() && lost.points + on_offer.points >= 2).then(|| Cause::Recapture { line: better.quote(1) })
    } else if on_offer.points > 0 && lost.points + on_offer.points > 0 {
        tactic(Stance::Missed, better, &on_offer, |_| on_offer.points >= 2, 0)
    } else {
        None
    }
}

fn tactic(stance: Stance, line: &Pv, gain: &Gain, hangs: impl Fn(Role) -> bool, upto: usize) -> Option<Cause<'static>> {
    let trade = gain.trade;
    if let Some(at) = line.promotion() {
        return (at <= NEAR_PROMOTION).then(|| Cause::Promotion { stance, line: line.quote(at + 1) });
    } else if let Some((role, square)) = motif::loose_piece(line).filter(|&(role, _)| hangs(role)) {
        return Some(Cause::Hanging { stance, role, square, trade, line: line.quote(1) });
    }
    Some(match motif::find(line) {
        Some((at, motif)) => Cause::Tactic { stance, motif, trade, line: line.quote(at + 1) },
        None => Cause::Material { stance, trade, line: line.quote(upto + 1) },
    })
}

/// The starting side's move by which the line has come to the material of `board`, so that the reader sees it taken.
fn decisive(line: &Pv, board: &Board) -> usize {
    let wanted = balance(board, line.side());
    let mut takes = (0..line.moves.len().min(Pv::TRUSTED)).step_by(2).filter(|&at| line.moves[at].is_capture());
    takes.find(|&at| balance(&line.settled(at + 1), line.side()) >= wanted).unwrap_or(0)
}
