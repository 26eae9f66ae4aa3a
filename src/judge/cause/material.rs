//! Material as a cause: what is forced, and what the other move would have done about it.

use shakmaty::{Board, Move, Role, Square};

use super::case::Case;
use super::value::{Cause, Explanation, Exposure, Man, Stance};
use crate::tactics::motif::{self, Motif};
use crate::tactics::threat::is_threatened;
use crate::tactics::{Haul, Pv, Trade, balance, see, value};

/// The engine must put a pawn of the claim at this many centipawns or more, or the material is paid for. It is
/// about three times that where no trick shows why the loss is forced.
const LEAST_WORTH: i32 = 25;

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

/// The larger of what an error loses and what it fails to win, with its size in pawns.
pub fn of_error(case: &Case) -> Option<(Explanation, i32)> {
    let Case { reply, other: better, played, .. } = case;
    reply.moves.first().and(better.moves.first())?;
    let (before, base) = (played.board(0), base(case));
    let keeps = better.gains(base)[1];
    let proven = |line: &Pv, base, spared: i32| {
        let sized =
            line.outcome(base).into_iter().chain(line.hauls(base)).map(|haul| (haul.points + spared.min(0), haul));
        let proven = sized.filter(|(size, haul)| is_proven(case, line, haul, *size));
        proven.reduce(|late, forced| if 2 * forced.0 > late.0 || forced.1.at > late.1.at { forced } else { late })
    };
    let (lost, won) = (
        proven(reply, base, keeps).filter(|(_, haul)| !is_doomed(case, haul)),
        proven(better, before, reply.gains(before)[0]),
    );
    // What does happen is the point, unless it is small or slow beside a capture that was there for the taking.
    let outweighs = |(size, haul): &(i32, Haul), (missed, other): &(i32, Haul)| {
        let is_plainer = other.at == 0 && !case.takes_same() && (missed > size || haul.at > 2);
        !(is_plainer || *size == 1 && *missed > 1)
    };
    match (lost, won) {
        (Some(lost), won) if won.as_ref().is_none_or(|won| outweighs(&lost, won)) => {
            Some((loss(case, base, &lost.1), lost.0))
        }
        (_, won) if case.takes_same() => {
            let size = (better.gains(before)[0] + reply.gains(before)[0]).min(case.fall() / (2 * LEAST_WORTH));
            let motifs = won.map_or(Vec::new(), |(_, haul)| motif::find(better, haul.at));
            let motifs = motifs.into_iter().filter(|&(at, _)| at == 0).map(|(_, motif)| motif).collect();
            let apart = |plies| Trade::new(reply.settled(plies - 1), better.settled(plies), !case.side);
            let trade = apart(Pv::TRUSTED - 2).agreed(apart(Pv::TRUSTED));
            let cause = Cause::WrongCapture { trade: Some(trade) };
            (size > 0).then(|| (Explanation { motifs, ..Explanation::new(Stance::Missed, cause, better, 1) }, size))
        }
        (_, won) => won.map(|(size, haul)| (gain(Stance::Missed, better, before, &haul), size)),
    }
}

/// Whether the reply takes a man that the better move does not save either.
fn is_doomed(case: &Case, haul: &Haul) -> bool {
    let square = case.reply.moves[0].to();
    let is_left = case.reply.moves[0].is_capture() && square != case.play().to();
    let falls_too = case.other.capture_of(square, 0).is_some_and(|at| at % 2 == 1 && at < 4);
    // The better line may put the loss off, which only the scores show.
    let least = if falls_too { 4 * haul.points + 2 } else { 2 * haul.points };
    is_left && case.fall() < LEAST_WORTH * least
}

/// The board that a loss is counted from. Where both moves take something, it is what happens after that.
fn base<'a>(case: &'a Case) -> &'a Board {
    let (took, before) = (case.play().capture().map_or(0, value), case.played.board(0));
    let is_besides = took > 0 && case.other.gains(before)[1] >= took && case.reply.moves[0].to() != case.play().to();
    case.played.board(usize::from(is_besides))
}

/// What the reply, or the better move, takes at once and the other line does not, whatever comes of it later.
pub fn grabs(case: &Case) -> impl Iterator<Item = (Explanation, i32)> {
    let Case { reply, other: better, .. } = case;
    let is_own = |line: &Pv, other: &Pv| {
        let is_same = |play: &Move| play.is_capture() && play.to() == line.moves[0].to();
        !other.moves.get(1).is_some_and(is_same)
    };
    let (before, base) = (better.board(0), base(case));
    let lost = reply.grab(base, better).filter(|haul| is_own(reply, better) && !is_doomed(case, haul));
    let won = better.grab(before, reply).filter(|_| is_own(better, reply) && !case.takes_same());
    let won = won.filter(|haul| haul.points > case.played.grab(before, better).map_or(0, |haul| haul.points));
    // A trick is the point even where it only takes back what the error took.
    let after = reply.board(0);
    let is_new = better.moves.get(1) != reply.moves.first() && reply.moves[0].to() != case.play().to();
    let tricked = reply.haul(after).filter(|haul| is_new && haul.points > 1 && has_trick(reply, haul));
    let tricked = tricked.map(|haul| (loss(case, after, &haul), 2));
    let lost = lost.map(|haul| (loss(case, base, &haul), haul.points));
    let won = won.map(|haul| (gain(Stance::Missed, better, before, &haul), haul.points));
    [tricked, lost, won].into_iter().flatten().filter(|&(_, size)| case.fall() >= 2 * LEAST_WORTH * size)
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
    let pays = wins + lead >= haul.points || wins > 0 && haul.points == 2 && haul.at > 2 || wins + lead >= 3;
    let is_prize = first.capture().is_some_and(|role| {
        if role == Role::Pawn { trade.net.pawn > 0 && haul.points < 3 && wins > 0 } else { trade.gives(role) }
    });
    let is_whole = wins >= 3 && wins >= haul.points;
    let is_simple =
        is_prize && (pays || is_whole || haul.at == 0 && (wins > 0 || line.capture_of(first.to(), 1) != Some(1)));
    let promotes = line.own(haul.at + 1).find(|&at| line.moves[at].is_promotion());
    let point = found.first().filter(|&&(at, motif)| match motif {
        // A small gain, far off, is too easily won otherwise.
        _ if at > 2 && haul.points < 3 => false,
        _ if !is_simple => {
            promotes.is_none_or(|promotes| motif.is_plain() && at < promotes && haul.trade.net.queen >= 0)
        }
        Motif::Pin(..) | Motif::Discovered(_) | Motif::DoubleCheck => at == 0,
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
