//! Material as a cause: what is forced, and what the other move would have done about it.

use shakmaty::{Board, Move, Role, Square};

use super::case::Case;
use super::choice::Candidate;
use super::value::{Cause, Explanation, Exposure, Man, Stance};
use crate::tactics::motif::{self, Motif};
use crate::tactics::threat::is_threatened;
use crate::tactics::{Haul, Pv, Trade, balance, see, value};

/// The engine must put a pawn of the claim at this many centipawns or more, or the material is paid for. It is
/// about three times that where no trick shows why the loss is forced.
const LEAST_WORTH: i32 = 25;

/// The least weight of a piece that is lost or missed.
pub const PIECE: i32 = 11;
/// A pawn hardly explains a fall of more centipawns than this.
const PAWN_EXPLAINS: i32 = 300;

/// Whether the line's haul, `size` of which the other move would have avoided, accounts for the fall.
pub fn is_proven(case: &Case, line: &Pv, haul: &Haul, size: i32) -> bool {
    let is_forced =
        || case.fall() >= LEAST_WORTH * (3 * size - 1) && line.is_forcing(0) && line.is_resisted(0..haul.at);
    let is_most = size > 0 && 2 * size >= haul.points.min(6) - 1;
    is_most && case.fall() >= LEAST_WORTH * size && (haul.at == 0 || has_trick(line, haul) || is_forced())
}

pub fn has_trick(line: &Pv, haul: &Haul) -> bool {
    motif::find(line, haul.at).iter().any(|(_, motif)| motif.is_plain())
}

/// What an error loses and what it fails to win. Both lines must have a move.
pub fn of_error(case: &Case) -> Vec<Candidate> {
    let Case { reply, other: better, .. } = case;
    let (before, base) = (case.played.board(0), base(case));
    let lost = proven(case, reply, base, better.gains(base)[1]).filter(|(_, haul)| !is_doomed(case, haul));
    let lost = lost.or_else(|| grabbed_by_reply(case, base));
    let won = proven(case, better, before, reply.gains(before)[0]);
    // What does happen is the point, unless it is small or slow beside a capture that was there for the taking.
    let is_plainer = lost.as_ref().zip(won.as_ref()).is_some_and(|((size, haul), (missed, other))| {
        other.at == 0 && !case.takes_same() && (missed > size || haul.at > 2)
    });
    let won = match case.takes_same() {
        true => wrong_capture(case, won.map(|(_, haul)| haul)),
        false => won.or_else(|| grabbed_by_better(case)).map(|(size, haul)| Candidate {
            found: gain(Stance::Missed, better, before, &haul),
            weight: weight(case, better, &haul, size) + if is_plainer { 1 } else { -1 },
        }),
    };
    let lost = lost
        .map(|(size, haul)| Candidate { found: loss(case, base, &haul), weight: weight(case, reply, &haul, size) })
        .or_else(|| won_back(case));
    let slow = [(Stance::Allowed, reply, better, base), (Stance::Missed, better, reply, before)];
    let slow = slow.into_iter().filter_map(|(stance, line, other, base)| in_the_end(case, stance, line, other, base));
    lost.into_iter().chain(won).chain(slow).collect()
}

fn weight(case: &Case, line: &Pv, haul: &Haul, size: i32) -> i32 {
    let is_slow = haul.at > 2 && !line.is_violent(0) && !has_trick(line, haul);
    match size {
        ..=2 if is_slow => 5,
        3.. => PIECE + 1,
        2 => PIECE - 1,
        _ => {
            9 - 3 * i32::from(case.fall() > PAWN_EXPLAINS)
                - 2 * i32::from(!line.is_violent(0) && !has_trick(line, haul))
        }
    }
}

/// The line's haul with its size, which is less by what the other move has `spared` of a loss.
fn proven(case: &Case, line: &Pv, base: &Board, spared: i32) -> Option<(i32, Haul)> {
    let sized = line.outcome(base).into_iter().chain(line.hauls(base)).map(|haul| (haul.points + spared.min(0), haul));
    // A defence that one search has overlooked, another may have found.
    let second = case.second_opinion(line).filter(|second| second.moves.len() >= Pv::TRUSTED);
    let is_seconded =
        |haul: &Haul| haul.at == 0 || second.as_ref().is_none_or(|it| 2 * it.gains(base)[1] >= haul.points);
    let proven = sized.filter(|(size, haul)| is_proven(case, line, haul, *size) && is_seconded(haul));
    let (size, mut haul) =
        proven.reduce(|late, forced| if 2 * forced.0 > late.0 || forced.1.at > late.1.at { forced } else { late })?;
    // Where the score hardly bears out a great prize, the victim can choose to give something less.
    haul.trade.is_vague |= haul.at > 0 && size >= 5 && case.fall() < 2 * LEAST_WORTH * size;
    Some((size, haul))
}

/// Material that the line ends up with, though not every step to it is forced. How much is left open.
fn in_the_end(case: &Case, stance: Stance, line: &Pv, other: &Pv, base: &Board) -> Option<Candidate> {
    let haul = line.outcome(base).filter(|haul| haul.points + other.gains(base)[0] > 1 && case.fall() >= 200)?;
    let cause = Cause::Combination { trade: Trade { is_vague: true, ..haul.trade }, at: 0 };
    Some(Candidate { found: Explanation::new(stance, cause, line, 1), weight: 6 })
}

fn wrong_capture(case: &Case, haul: Option<Haul>) -> Option<Candidate> {
    let Case { reply, other: better, .. } = case;
    let before = case.played.board(0);
    let size = (better.gains(before)[0] + reply.gains(before)[0]).min(case.fall() / (2 * LEAST_WORTH));
    let motifs = haul.map_or(Vec::new(), |haul| motif::find(better, haul.at));
    let motifs = motifs.into_iter().filter(|&(at, _)| at == 0).map(|(_, motif)| motif).collect();
    let apart = |plies| Trade::new(reply.settled(plies - 1), better.settled(plies), !case.side);
    let cause = Cause::WrongCapture { trade: Some(apart(Pv::TRUSTED - 2).agreed(apart(Pv::TRUSTED))) };
    let found = Explanation { motifs, ..Explanation::new(Stance::Missed, cause, better, 1) };
    (size > 1).then_some(Candidate { found, weight: 8 })
}

/// Whether the reply takes a man that the better move does not save either.
fn is_doomed(case: &Case, haul: &Haul) -> bool {
    let (square, taken) = (case.reply.moves[0].to(), case.reply.moves[0].capture().map_or(0, value));
    let is_left = taken > 0 && square != case.play().to() && haul.points <= taken + 1;
    // The better line may put the loss off, which only the scores show.
    let least = if case.other.loses_within(4, square) { 4 * haul.points + 2 } else { 2 * haul.points };
    is_left && case.fall() < LEAST_WORTH * least
}

/// The board that a loss is counted from. Where both moves take something, it is what happens after that.
fn base<'a>(case: &'a Case) -> &'a Board {
    let (took, before) = (case.play().capture().map_or(0, value), case.played.board(0));
    let is_besides = took > 0 && case.other.gains(before)[1] >= took && case.reply.moves[0].to() != case.play().to();
    case.played.board(usize::from(is_besides))
}

/// What the line takes at once and the other does not, whatever comes of it later.
fn grabbed(case: &Case, line: &Pv, other: &Pv, base: &Board) -> Option<(i32, Haul)> {
    let is_same = |play: &Move| play.is_capture() && play.to() == line.moves[0].to();
    let haul = line.grab(base, other).filter(|_| !other.moves.get(1).is_some_and(is_same))?;
    (case.fall() >= 2 * LEAST_WORTH * haul.points).then_some((haul.points, haul))
}

fn grabbed_by_reply(case: &Case, base: &Board) -> Option<(i32, Haul)> {
    grabbed(case, &case.reply, &case.other, base).filter(|(_, haul)| !is_doomed(case, haul))
}

fn grabbed_by_better(case: &Case) -> Option<(i32, Haul)> {
    let before = case.played.board(0);
    let taken = case.played.grab(before, &case.other).map_or(0, |haul| haul.points);
    grabbed(case, &case.other, &case.reply, before).filter(|&(size, _)| size > taken)
}

/// A trick is the point even where it only takes back what the error took.
fn won_back(case: &Case) -> Option<Candidate> {
    let (reply, after) = (&case.reply, case.reply.board(0));
    let is_new = case.other.moves.get(1) != reply.moves.first() && case.fall() >= 4 * LEAST_WORTH;
    let is_trade = |haul: &Haul| reply.moves[0].to() == case.play().to() && haul.at == 0;
    let haul =
        reply.haul(after).filter(|haul| is_new && haul.points > 1 && !is_trade(haul) && has_trick(reply, haul))?;
    Some(Candidate { found: loss(case, after, &haul), weight: 9 })
}

fn loss(case: &Case, base: &Board, haul: &Haul) -> Explanation {
    let (play, before, after) = (case.play(), case.played.board(0), case.played.board(1));
    let was_as_costly = case.threat.as_ref().is_some_and(|(threat, _)| threat.gains(before)[1] > 0);
    let mut found = gain(if was_as_costly { case.reply_stance() } else { Stance::Allowed }, &case.reply, base, haul);
    let Cause::Capture { man: man @ Man(_, square), trade, .. } = found.cause else { return found };
    let was_guarded = play.from().is_some_and(|from| before.attacks_from(from).contains(square));
    let attacker = case.reply.moves[0].from().filter(|&from| before.attacks_from(from).contains(square));
    let how = match () {
        _ if square == play.to() => Exposure::Put,
        _ if is_threatened(&case.played.positions[0], square) => Exposure::Left,
        _ if attacker.is_none() => Exposure::Uncovered,
        _ if was_guarded && !after.attacks_from(play.to()).contains(square) => Exposure::Unguarded(play.role()),
        _ => Exposure::Left,
    };
    let is_trade = how == Exposure::Put && play.capture().is_some_and(|role| role != Role::Pawn);
    found.cause = if is_trade { Cause::BadTrade(trade) } else { Cause::Capture { man, how, trade } };
    found
}

/// How the line's starting side collects its haul.
pub fn gain(stance: Stance, line: &Pv, base: &Board, haul: &Haul) -> Explanation {
    let (first, trade) = (line.moves[0], haul.trade);
    let found = motif::find(line, haul.at);
    let lead = balance(line.board(0), line.side()) - balance(base, line.side());
    // A capture that pays most of it by itself needs no more words.
    let wins = if first.is_capture() { see(&line.positions[0], first) } else { 0 };
    let only_pawns = trade.net.pawn == haul.points;
    let pays = wins + lead >= haul.points
        || wins + lead > 0 && only_pawns
        || wins > 0 && haul.points == 2 && haul.at > 2
        || wins + lead >= 3;
    let is_prize = first.capture().is_some_and(|role| {
        if role == Role::Pawn {
            trade.net.pawn > 0 && (haul.points < 3 || only_pawns) && wins > 0
        } else {
            trade.gives(role)
        }
    });
    let is_whole = wins >= 3 && wins >= haul.points;
    let is_simple =
        is_prize && (pays || is_whole || haul.at == 0 && (wins > 0 || line.capture_of(first.to(), 1) != Some(1)));
    let promotes = line.own(haul.at + 1).find(|&at| line.moves[at].is_promotion());
    // A new queen that is taken at once has only cost the victim something.
    let promotes = promotes.filter(|&at| line.capture_of(line.moves[at].to(), at + 1) != Some(at + 1));
    let point = found.first().filter(|&&(at, motif)| match motif {
        // A small gain, far off, is too easily won otherwise.
        _ if at > 2 && haul.points < 3 => false,
        _ if !is_simple => {
            promotes.is_none_or(|promotes| motif.is_plain() && at < promotes && haul.trade.net.queen >= 0)
        }
        Motif::Pin(..) | Motif::Discovered(Role::King) | Motif::DoubleCheck => at == 0,
        Motif::Discovered(_) => at == 0 && wins < haul.points.min(2),
        Motif::Fork(_) | Motif::Skewer(_) => at == 0 && haul.at > 0,
        _ => false,
    });
    let (cause, plies) = match (point, first.capture(), promotes) {
        (Some(&(at, _)), ..) => (Cause::Combination { trade, at }, haul.at + 1),
        (None, Some(role), _) if is_simple && (role != Role::Pawn || promotes.is_none()) => {
            let square = if first.is_en_passant() {
                Square::from_coords(first.to().file(), first.from().unwrap_or(first.to()).rank())
            } else {
                first.to()
            };
            (Cause::Capture { man: Man(role, square), how: Exposure::Left, trade }, 1)
        }
        (None, _, Some(at)) => (Cause::Promotion, at + 1),
        _ => (Cause::Combination { trade, at: 0 }, haul.at + 1),
    };
    let motifs = found
        .iter()
        .map(|&(_, motif)| motif)
        .filter(|motif| point.is_some() || motif.is_plain() && !matches!(cause, Cause::Combination { .. }));
    Explanation { motifs: motifs.collect(), ..Explanation::new(stance, cause, line, plies) }
}
