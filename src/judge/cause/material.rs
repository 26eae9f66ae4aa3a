//! Material as a cause: what is forced, and what the other move would have done about it.

use shakmaty::Role;

use super::case::Case;
use super::value::{Cause, Explanation, Exposure, Man, Stance};
use crate::tactics::motif::{self, Motif};
use crate::tactics::threat::is_threatened;
use crate::tactics::{Haul, Pv, Trade, balance, see, value};

/// The engine must put a pawn of the claim at this many centipawns or more. If not, the material is paid for.
const LEAST_WORTH: i32 = 25;

/// The larger of what an error loses and what it fails to win, with its size in pawns.
pub fn of_error(case: &Case) -> Option<(Explanation, i32)> {
    let Case { reply, other: better, played, .. } = case;
    let (first, before) = (*better.moves.first().filter(|_| !reply.moves.is_empty())?, played.board(0));
    let [_, keeps] = better.gains(before);
    // Where both moves take something, the loss is what happens after that.
    let took = case.play().capture().map_or(0, value);
    let is_besides = took > 0 && keeps >= took && reply.moves[0].to() != case.play().to();
    let base = if is_besides { played.board(1) } else { before };
    let keeps = keeps - (balance(base, case.side) - balance(before, case.side));
    let lost = reply.haul(base).map(|haul| (haul.points.min(haul.points + keeps), haul));
    let won = better.haul(before).map(|haul| (haul.points.min(haul.points + reply.gains(before)[0]), haul));
    let counts = |(size, haul): &(i32, Haul)| {
        *size > 0 && 2 * size >= haul.points.min(6) - 1 && case.fall() >= LEAST_WORTH * size
    };
    let takes_same = first.is_capture() && case.play().is_capture() && first.to() == case.play().to();
    match (lost.filter(counts), won.filter(counts)) {
        (Some((size, haul)), won) if won.as_ref().is_none_or(|(other, _)| size >= *other) => {
            Some((loss(case, base, &haul), size))
        }
        (_, won) if takes_same => {
            let size = (better.gains(before)[0] + reply.gains(before)[0]).min(case.fall() / LEAST_WORTH);
            let motifs = won.map_or(Vec::new(), |(_, haul)| motif::find(better, haul.at));
            let motifs = motifs.into_iter().filter(|&(at, _)| at == 0).map(|(_, motif)| motif).collect();
            let trade = Some(Trade::new(reply.settled(Pv::TRUSTED - 1), better.settled(Pv::TRUSTED), !case.side))
                .filter(|_| size > 0);
            (size > 0).then(|| {
                (
                    Explanation {
                        motifs,
                        ..Explanation::new(Stance::Missed, Cause::WrongCapture { trade }, better, 1)
                    },
                    size,
                )
            })
        }
        (_, won) => won.map(|(size, haul)| (gain(Stance::Missed, better, before, &haul), size)),
    }
}

fn loss(case: &Case, base: &shakmaty::Board, haul: &Haul) -> Explanation {
    let (play, before, after) = (case.play(), case.played.board(0), case.played.board(1));
    let mut found = gain(case.reply_stance(), &case.reply, base, haul);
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
pub fn gain(stance: Stance, line: &Pv, base: &shakmaty::Board, haul: &Haul) -> Explanation {
    let (first, trade) = (line.moves[0], Trade::new(base, &haul.board, !line.side()));
    let found = motif::find(line, haul.at);
    let lead = balance(line.board(0), line.side()) - balance(base, line.side());
    // A capture that pays most of it by itself needs no more words.
    let wins = if first.is_capture() { see(&line.positions[0], first) } else { 0 };
    let is_simple = first.is_capture()
        && (haul.at == 0 || wins + lead >= haul.points || wins + lead >= 3 && 2 * (wins + lead) > haul.points);
    let promotes = line.own(haul.at + 1).find(|&at| line.moves[at].is_promotion());
    let point = found.first().filter(|&&(at, motif)| match motif {
        _ if !is_simple => motif.is_plain() || promotes.is_none(),
        Motif::Pin(..) | Motif::Discovered(_) | Motif::DoubleCheck => at == 0,
        _ => false,
    });
    let (cause, plies) = match (point, first.capture(), promotes) {
        (Some(&(at, _)), ..) => (Cause::Combination { trade, at }, haul.at + 1),
        (None, Some(role), _) if is_simple && (role != Role::Pawn || promotes.is_none()) => {
            let square = if first.is_en_passant() {
                shakmaty::Square::from_coords(first.to().file(), first.from().unwrap_or(first.to()).rank())
            } else {
                first.to()
            };
            (Cause::Capture { man: Man(role, square), how: Exposure::Left, trade }, 1)
        }
        (None, _, Some(at)) => (Cause::Promotion { trade: Some(trade).filter(|trade| trade.net.queen >= 0) }, at + 1),
        _ => (Cause::Combination { trade, at: 0 }, haul.at + 1),
    };
    let motifs = found
        .iter()
        .map(|&(_, motif)| motif)
        .filter(|motif| point.is_some() || motif.is_plain() && !matches!(cause, Cause::Combination { .. }));
    Explanation { motifs: motifs.collect(), ..Explanation::new(stance, cause, line, plies) }
}
