//! A cause as its one sentence. No other module words one, and none reads one.

use shakmaty::Role;

use super::case::Case;
use super::value::Cause;
use super::value::Stance::{self, Allowed, Missed, Played};
use crate::chance::Assessment;
use crate::judge::line::Claim;
use crate::review::{Reason, ReasonKind as Kind, side_name};
use crate::tactics::{Motif, Trade};

pub fn reason(cause: &Cause, case: &Case) -> Reason {
    let (side, opponent) = (side_name(case.side), side_name(!case.side));
    let [now, before] = [case.verdict.score, case.other_score].map(Assessment::of);
    let (is, was) = (now.for_side(case.side), before.for_side(case.side));
    let (is_level, is_same) = (now == Assessment::Equal, now.rank(case.side) == before.rank(case.side));
    let (kind, stance, text) = match *cause {
        Cause::Mate { stance, moves, back_rank, ref line } => {
            let (kind, verb) = pick(
                stance,
                [(Kind::AllowsMate, "Allows"), (Kind::MissesMate, "Misses"), (Kind::ForcesMate, "Forces")],
            );
            let how = match (line.is_empty(), moves) {
                (true, _) => String::new(),
                (_, 1) => format!(" with {line}"),
                _ => format!(", starting with {line}"),
            };
            (
                if back_rank { Kind::BackRankMate } else { kind },
                stance,
                format!("{verb} {}{how}", mate(moves, back_rank)),
            )
        }
        Cause::Stalemate { ref line } if line.is_empty() => {
            (Kind::Stalemate, Allowed, format!("Stalemates {opponent}"))
        }
        Cause::Stalemate { ref line } => (Kind::Stalemate, Allowed, format!("Allows a stalemate after {line}")),
        Cause::Draw(Claim::Repetition) => (Kind::Repetition, Allowed, "Allows a draw by repetition".to_owned()),
        Cause::Draw(Claim::FiftyMoves) => {
            (Kind::FiftyMoves, Allowed, "Allows a draw by the fifty-move rule".to_owned())
        }
        Cause::Promotion { stance, ref line } => {
            (Kind::Promotion, stance, format!("{} a promotion: {line}", pick(stance, ["Allows", "Misses", "Forces"])))
        }
        Cause::Hanging { stance: Allowed, role, square, trade, ref line } => {
            let toll = match (trade.gives_only(role), men(trade, -1)) {
                (true, got) if got.is_empty() => got,
                (true, got) => format!(", getting only {got}"),
                _ => format!(", and in the end loses {}", cost(trade)),
            };
            (Kind::HangsPiece, Allowed, format!("Hangs the {} on {square} to {line}{toll}", name(role)))
        }
        Cause::Hanging { role, square, ref line, .. } => {
            (Kind::MissesCapture, Missed, format!("Fails to take the hanging {} on {square} with {line}", name(role)))
        }
        Cause::Recapture { ref line } => (Kind::MissesCapture, Missed, format!("Fails to recapture with {line}")),
        Cause::Tactic { stance, motif, trade, ref line } => {
            let ((kind, motif), cost) = (trick(motif), cost(trade));
            let text = match stance {
                Allowed => format!("Allows {motif} with {line}, losing {cost}"),
                Missed => format!("Misses {motif} with {line}, winning {cost}"),
                Played if line.moves.len() == 1 => format!("Wins {cost} by {motif}"),
                Played => format!("Wins {cost} by {motif}: {line}"),
            };
            (kind, stance, text)
        }
        Cause::Material { stance: Allowed, trade, ref line } => {
            (Kind::Material, Allowed, format!("Loses {} after {line}", cost(trade)))
        }
        Cause::Material { stance, trade, ref line } => {
            (Kind::Material, stance, format!("Misses {line}, which wins {}", cost(trade)))
        }
        Cause::Sacrifice { offer, temporary, mate: forced } => {
            let what = offer.left.map_or(cost(offer.trade), |role| format!("the {} on {}", name(role), offer.square));
            let offer = match (temporary, offer.left) {
                (true, _) => format!("Offers {what}, since the material can be won back"),
                (_, Some(_)) => format!("Sacrifices {what} by leaving it to be taken"),
                _ => format!("Sacrifices {what}"),
            };
            let upshot = match forced {
                Some((moves, back_rank)) => format!(" to force {}", mate(moves, back_rank)),
                None if is_level => ", and the game is level".to_owned(),
                None => format!(", and {side} is {is}"),
            };
            (Kind::Sacrifice, Played, offer + &upshot)
        }
        Cause::OnlyMove => (
            Kind::OnlyMove,
            Played,
            match (now.rank(case.side), before.rank(case.side)) {
                (3, _) => format!("The only move that wins; otherwise {side} is {was}"),
                (_, ..=-2) => format!("The only move that holds; otherwise {side} is {was}"),
                _ => format!("The only move that keeps {side} {is}"),
            },
        ),
        Cause::Fall { returns_gift } => {
            let change = match is_same {
                false => format!("{side} goes from {was} to {is}"),
                true if is_level => format!("{side} drifts, though the game stays level"),
                true if now.rank(case.side) > 0 => format!("{side} is still {is}, but by less"),
                true => format!("{side} was already {was}, and slips further"),
            };
            match returns_gift {
                true => (Kind::FailsToPunish, Missed, format!("Fails to punish {opponent}'s error: {change}")),
                false => (Kind::Assessment, Allowed, change),
            }
        }
        Cause::Rise { ref runner_up } => (
            Kind::Assessment,
            Played,
            match runner_up.is_empty() {
                true if is_same => "Better than the engine had expected".to_owned(),
                true => format!("{side} goes from {was} to {is}"),
                false => format!("Clearly stronger than the next best, {runner_up}"),
            },
        ),
    };
    Reason { kind, text: text + ".", missed: stance == Missed }
}

fn pick<T: Copy>(stance: Stance, words: [T; 3]) -> T {
    words[stance as usize]
}

fn name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

fn mate(moves: i32, back_rank: bool) -> String {
    format!("{}mate in {moves}", if back_rank { "a back-rank " } else { "" })
}

fn trick(motif: Motif) -> (Kind, String) {
    match motif {
        Motif::Fork([first, second]) if first == second => (Kind::Fork, format!("a fork of two {}s", name(first))),
        Motif::Fork([first, second]) => (Kind::Fork, format!("a fork of {} and {}", name(first), name(second))),
        Motif::Skewer([front, back]) => (Kind::Skewer, format!("a skewer of {} and {}", name(front), name(back))),
        Motif::DoubleCheck => (Kind::DiscoveredAttack, "a double check".to_owned()),
        Motif::Discovered(Role::King) => (Kind::DiscoveredAttack, "a discovered check".to_owned()),
        Motif::Discovered(role) => (Kind::DiscoveredAttack, format!("a discovered attack on the {}", name(role))),
        Motif::Pin(role, square) => (Kind::Pin, format!("a pin of the {} on {square}", name(role))),
        Motif::Trap(role, square) => (Kind::TrappedPiece, format!("a trap for the {} on {square}", name(role))),
    }
}

/// "a rook for two pawns".
fn cost(trade: Trade) -> String {
    match (men(trade, 1), men(trade, -1)) {
        (given, got) if got.is_empty() => given,
        (given, got) => format!("{given} for {got}"),
    }
}

/// What is given, or with a sign of -1 what is got.
fn men(trade: Trade, sign: i32) -> String {
    let some = |&role: &Role| match (role, sign * trade.net.get(role)) {
        (_, ..=0) => None,
        (Role::Knight | Role::Bishop, _) if trade.is_mixed => Some("a piece".to_owned()),
        (Role::Queen, 1) => Some("the queen".to_owned()),
        (_, 1) => Some(format!("a {}", name(role))),
        (_, count @ (2 | 3)) => Some(format!("{} {}s", ["two", "three"][count as usize - 2], name(role))),
        (_, count) => Some(format!("{count} {}s", name(role))),
    };
    let exchange = (trade.has_exchange && sign > 0).then(|| "the exchange".to_owned());
    exchange.into_iter().chain(Role::ALL.iter().rev().filter_map(some)).collect::<Vec<_>>().join(" and ")
}
