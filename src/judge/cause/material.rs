//! Material as a cause: what is forced, and what the other move would have done about it.

use shakmaty::{Board, Move, Position, Role};

use super::case::Case;
use super::choice::Candidate;
use super::gain::{Gain, LEAST_WORTH};
use super::value::{Cause, Explanation, Exposure, Man, Stance};
use crate::tactics::threat::is_threatened;
use crate::tactics::{Haul, Pv, Siege, Trade, motif, see, value};

/// The least weight of a piece that is lost or missed.
pub const PIECE: i32 = 11;
/// A pawn hardly explains a fall of more centipawns than this.
const PAWN_EXPLAINS: i32 = 300;

/// What an error loses and what it fails to win. Both lines must have a move.
pub fn of_error(case: &Case) -> Vec<Candidate> {
    let Case { reply, other: better, .. } = case;
    let (before, base) = (case.played.board(0), base(case));
    let lost = Gain::proven(case, reply, base, better.gains(base)[1]).filter(|it| !is_doomed(case, &it.haul));
    let lost = lost.map(|it| plainest(case, base, it)).or_else(|| grabbed_by_reply(case, base));
    // A capture that a check or another capture only puts off is not missed.
    let is_put_off = |won: &Gain| case.played.is_violent(0) && is_taken_anyway(case, won);
    let won = Gain::proven(case, better, before, reply.gains(before)[0]).filter(|it| !is_put_off(it));
    // What does happen is the point, unless it is small or slow beside a capture that was there for the taking.
    let is_plainer = lost.as_ref().zip(won.as_ref()).is_some_and(|(lost, won)| {
        won.haul.at == 0 && !case.takes_same() && (won.size > lost.size || lost.haul.at > 2)
    });
    let is_trick = won.as_ref().is_some_and(|it| it.size >= 3 && it.haul.at > 0 && it.has_deed());
    let won = match case.takes_same() && !is_trick {
        true => wrong_capture(case, won),
        false => won.or_else(|| grabbed_by_better(case)).map(|it| Candidate {
            found: it.explain(Stance::Missed, before),
            weight: weight(case, &it) + if is_plainer { 1 } else { -1 },
        }),
    };
    let lost = lost.map(|it| Candidate { found: loss(case, base, &it), weight: weight(case, &it) });
    lost.or_else(|| won_back(case)).into_iter().chain(won).collect()
}

fn weight(case: &Case, gain: &Gain) -> i32 {
    let is_quiet = !gain.line.is_violent(0) && !gain.has_trick();
    match gain.size {
        size if !gain.is_sure => 6 + 3 * i32::from(size > 1),
        ..=2 if is_quiet && gain.haul.at > 2 => 5,
        3.. => PIECE + 1,
        2 if gain.haul.at == 0 && gain.line.moves[0].capture() > Some(Role::Pawn) => PIECE + 1,
        2 => PIECE - 1,
        _ => 9 - 3 * i32::from(case.fall() > PAWN_EXPLAINS) - 2 * i32::from(is_quiet),
    }
}

/// An engine may put in other moves before it takes a piece that simply hangs. A player would not.
fn plainest(case: &Case, base: &Board, lost: Gain) -> Gain {
    let (position, last) = (&lost.line.positions[0], lost.line.moves[lost.haul.at]);
    let is_enough = |&play: &Move| lost.haul.at > 0 && play.to() == last.to() && see(position, play) >= 3;
    let capture = position.capture_moves().into_iter().find(is_enough);
    let siege = capture.and_then(|capture| Siege::new(&Pv::of(position, vec![capture])));
    let plain = siege.and_then(|siege| Gain::forced(case, siege, base, lost.size - lost.haul.points));
    plain.filter(|it| it.haul.at == 0 && it.size >= lost.size).unwrap_or(lost)
}

fn wrong_capture(case: &Case, won: Option<Gain>) -> Option<Candidate> {
    let Case { reply, other: better, .. } = case;
    let before = case.played.board(0);
    let size = (better.gains(before)[0] + reply.gains(before)[0]).min(case.fall() / (2 * LEAST_WORTH));
    let motifs = won.map_or(Vec::new(), |it| motif::find(&it.line, it.haul.at));
    let motifs = motifs.into_iter().filter(|&(at, _)| at == 0).map(|(_, motif)| motif).collect();
    let apart = |plies| Trade::new(reply.settled(plies - 1), better.settled(plies), !case.side);
    let cause = Cause::WrongCapture { trade: Some(apart(Pv::TRUSTED - 2).agreed(apart(Pv::TRUSTED))) };
    let found = Explanation { motifs, ..Explanation::new(Stance::Missed, cause, better, 1) };
    (size > 1).then_some(Candidate { found, weight: 9 })
}

/// Whether the better move only takes a man that is taken after the error too.
fn is_taken_anyway(case: &Case, won: &Gain) -> bool {
    won.haul.at == 0 && !case.takes_same() && case.reply.loses_within(4, won.line.moves[0].to())
}

/// Whether the reply takes a man that the better move does not save either.
fn is_doomed(case: &Case, haul: &Haul) -> bool {
    let (square, taken) = (case.reply.moves[0].to(), case.reply.moves[0].capture().map_or(0, value));
    let is_left = taken > 0 && square != case.play().to() && haul.points <= taken + 1;
    // Whatever the scores say, a pawn that goes either way is not what makes the difference.
    if is_left && taken == 1 && haul.points == 1 && case.other.loses_within(6, square) {
        return true;
    }
    // The better line may put the loss off, which only the scores show.
    let least = if case.other.loses_within(4, square) { 4 * haul.points + 2 } else { 2 * haul.points.min(4) };
    is_left && case.fall() < LEAST_WORTH * least
}

/// The board that a loss is counted from. Where both moves take something, it is what happens after that.
fn base<'a>(case: &'a Case) -> &'a Board {
    let (took, before) = (case.play().capture().map_or(0, value), case.played.board(0));
    let is_besides = took > 0 && case.other.gains(before)[1] >= took && case.reply.moves[0].to() != case.play().to();
    case.played.board(usize::from(is_besides))
}

/// What the line takes at once and the other does not, whatever comes of it later.
fn grabbed(case: &Case, line: &Pv, other: &Pv, base: &Board) -> Option<Gain> {
    let is_same = |play: &Move| play.is_capture() && play.to() == line.moves[0].to();
    let gain = Gain::grabbed(line, other, base).filter(|_| !other.moves.get(1).is_some_and(is_same))?;
    (case.fall() >= 2 * LEAST_WORTH * gain.size).then_some(gain)
}

fn grabbed_by_reply(case: &Case, base: &Board) -> Option<Gain> {
    grabbed(case, &case.reply, &case.other, base).filter(|it| !is_doomed(case, &it.haul))
}

fn grabbed_by_better(case: &Case) -> Option<Gain> {
    let before = case.played.board(0);
    let taken = case.played.grab(before, &case.other).map_or(0, |haul| haul.points);
    let grab = grabbed(case, &case.other, &case.reply, before).filter(|it| !is_taken_anyway(case, it));
    let gain = grab.or_else(|| Gain::scrambled(case, &case.other, before, case.reply.gains(before)[1]));
    gain.filter(|it| it.size > taken)
}

/// A trick is the point even where it only takes back what the error took.
fn won_back(case: &Case) -> Option<Candidate> {
    let (reply, after) = (&case.reply, case.reply.board(0));
    let is_new = case.other.moves.get(1) != reply.moves.first() && case.fall() >= 4 * LEAST_WORTH;
    let is_trade = reply.moves[0].to() == case.play().to() && case.play().is_capture();
    let gain = Gain::proven(case, reply, after, 0).filter(|it| is_new && it.size > 1 && !is_trade && it.has_deed())?;
    Some(Candidate { found: loss(case, after, &Gain { is_sure: false, ..gain }), weight: 9 })
}

fn loss(case: &Case, base: &Board, gain: &Gain) -> Explanation {
    let (play, before, after) = (case.play(), case.played.board(0), case.played.board(1));
    let was_as_costly = gain.line.moves[0] == case.reply.moves[0]
        && case
            .threat
            .as_ref()
            .is_some_and(|(threat, _)| threat.haul(before).is_some_and(|it| 2 * it.points >= gain.haul.points));
    let mut found = gain.explain(if was_as_costly { case.reply_stance() } else { Stance::Allowed }, base);
    let Cause::Capture { man: man @ Man(_, square), trade, is_exchange, .. } = found.cause else { return found };
    let was_guarded = play.from().is_some_and(|from| before.attacks_from(from).contains(square));
    let attacker = gain.line.moves[0].from().filter(|&from| before.attacks_from(from).contains(square));
    let how = match () {
        _ if square == play.to() => Exposure::Put,
        _ if is_threatened(&case.played.positions[0], square) => Exposure::Left,
        _ if attacker.is_none() => Exposure::Uncovered,
        _ if was_guarded && !after.attacks_from(play.to()).contains(square) => Exposure::Unguarded(play.role()),
        _ => Exposure::Left,
    };
    let is_trade = how == Exposure::Put && play.capture().is_some_and(|role| role != Role::Pawn);
    found.cause = if is_trade { Cause::BadTrade(trade) } else { Cause::Capture { man, how, trade, is_exchange } };
    found
}
