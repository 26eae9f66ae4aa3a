//! Sentences about material, and the tricks that win it.

use shakmaty::Role;

use super::super::value::Stance::{Allowed, Ignored, Missed, Played};
use super::super::value::{Explanation, Exposure, Man};
use super::phrase::{Voice, head, name, pair, the, with};
use crate::pgn::Quote;
use crate::review::ReasonKind as Kind;
use crate::tactics::Trade;
use crate::tactics::motif::Motif;

pub fn capture(found: &Explanation, side: &str, man: Man, how: Exposure, is_exchange: bool) -> (Kind, String) {
    let (stance, first, role, man) = (found.stance, head(&found.proof, 1), man.0, the(man));
    let toll = match is_exchange {
        true => format!(", {} the exchange", if stance.is_own() { "winning" } else { "losing" }),
        false => String::new(),
    };
    let text = match (stance, how) {
        (Missed, _) => return (Kind::MissesCapture, format!("{side} could simply take {man} with {first}{toll}")),
        (Played, _) => return (Kind::Material, format!("wins {man}{toll}")),
        (_, Exposure::Put) => format!("hangs {man} to {first}{toll}"),
        (_, Exposure::Left) => format!("leaves {man} to be taken by {first}{toll}"),
        (_, Exposure::Unguarded(guard)) => {
            format!("the {} no longer guards {man}, and {first} takes it{toll}", name(guard))
        }
        (_, Exposure::Uncovered) => format!("opens the line to {man}, and {first} takes it{toll}"),
    };
    (if role == Role::Pawn { Kind::DropsPawn } else { Kind::HangsPiece }, text)
}

/// `deed` is that of the idea by which it works, if it has one.
pub fn gain(found: &Explanation, voice: Voice, won: Option<Trade>, deed: Option<(Kind, String)>) -> (Kind, String) {
    let &Explanation { stance, ref proof, .. } = found;
    let kind = match stance {
        Ignored => Kind::IgnoresThreat,
        Allowed if won.is_some_and(|it| it.is_only(Role::Pawn)) => Kind::DropsPawn,
        _ => Kind::Material,
    };
    let quoted = head(proof, if stance == Ignored && deed.is_none() { 1 } else { 3 });
    let after = if stance == Played && proof.moves.len() > 1 { format!(" after {proof}") } else { String::new() };
    match deed {
        Some((named, deed)) => {
            let winning = won.map(|trade| format!(", winning {}", prize(trade))).unwrap_or_default();
            let is_trick =
                matches!(named, Kind::Fork | Kind::Pin | Kind::Skewer | Kind::DiscoveredAttack | Kind::TrappedPiece);
            (
                if is_trick || won.is_none() { named } else { kind },
                with(voice, &quoted, &format!("{deed}{after}{winning}")),
            )
        }
        None => (kind, with(voice, &quoted, &format!("{}{after}", wins(won)))),
    }
}

fn wins(won: Option<Trade>) -> String {
    format!("wins {}", won.map_or("material".to_owned(), prize))
}

/// Move `at` of the proof is the one that shows the first motif.
pub fn combination(found: &Explanation, voice: Voice, won: Option<Trade>, at: usize) -> (Kind, String) {
    let &Explanation { stance, ref proof, ref motifs, .. } = found;
    let (motif, wins) = (motifs[0], wins(won));
    let Trick { kind, name, deed } = trick(motif);
    let upto = Quote { first: proof.first, moves: proof.moves[..=at].to_vec() };
    let winning = won.map_or(String::new(), |trade| match motif {
        Motif::Pin(role, _) | Motif::Trap(role, _) | Motif::Discovered(role @ Role::Queen)
            if trade.gives_only(role) && role != Role::Pawn =>
        {
            ", winning it".to_owned()
        }
        _ => format!(", winning {}", prize(trade)),
    });
    // Beside any other trick, a second one is more often chance than help.
    let is_double = |kind: Kind| matches!(kind, Kind::Fork | Kind::DiscoveredAttack);
    let helper = motifs
        .iter()
        .map(|&motif| trick(motif))
        .find(|other| other.kind != kind && is_double(kind) && (is_double(other.kind) || other.kind == Kind::Pin));
    let help = |link| helper.as_ref().map(|other| format!(" {link} {}", other.name)).unwrap_or_default();
    let text = match (at, stance, deed) {
        (2, Played, Some(deed)) => format!("{deed} after {upto}{winning}"),
        (0, _, Some(deed)) | (2, Allowed | Missed, Some(deed)) => {
            with(voice, &upto, &format!("{deed}{}{winning}", help("with the help of")))
        }
        (2, Ignored, Some(_)) if won.is_none() => with(voice, &head(proof, 1), &format!("leads to {name}")),
        (2, Played, _) => format!("{wins} by {name}: {upto}"),
        _ => with(voice, &head(proof, 1), &format!("{wins} by {name}{}", help("and"))),
    };
    (kind, text)
}

pub struct Trick {
    pub kind: Kind,
    pub name: &'static str,
    /// What the move that shows it does, where that says more than the name.
    pub deed: Option<String>,
}

pub fn trick(motif: Motif) -> Trick {
    let (kind, noun) = match motif {
        Motif::Fork(_) => (Kind::Fork, "a fork"),
        Motif::Skewer(_) => (Kind::Skewer, "a skewer"),
        Motif::DoubleCheck => (Kind::DiscoveredAttack, "a discovered double check"),
        Motif::Discovered(Role::King) => (Kind::DiscoveredAttack, "a discovered check"),
        Motif::Discovered(_) => (Kind::DiscoveredAttack, "a discovered attack"),
        Motif::Pin(..) => (Kind::Pin, "a pin"),
        Motif::Trap(..) => (Kind::TrappedPiece, "trapping a piece"),
        Motif::BackRank => (Kind::BackRank, "a back-rank trick"),
        Motif::Guard { is_taken: true, .. } => (Kind::RemovesGuard, "removing a guard"),
        Motif::Guard { .. } => (Kind::RemovesGuard, "a deflection"),
        Motif::MateThreat => (Kind::Attack, "a threat of mate"),
        Motif::InBetween => (Kind::InBetween, "an in-between move"),
    };
    let deed = match motif {
        Motif::Fork(roles) => Some(format!("forks {}", pair(roles))),
        Motif::Skewer(roles) => Some(format!("skewers {}", pair(roles))),
        Motif::DoubleCheck | Motif::Discovered(Role::King) => Some(format!("gives {noun}")),
        Motif::Discovered(role) => Some(format!("makes {noun} on the {}", name(role))),
        Motif::Pin(role, square) => Some(format!("uses the pin on {}", the(Man(role, square)))),
        Motif::Trap(role, square) => Some(format!("traps {}", the(Man(role, square)))),
        Motif::Guard { role, square, is_taken } => {
            Some(format!("{} the defending {} on {square}", if is_taken { "removes" } else { "deflects" }, name(role)))
        }
        Motif::BackRank | Motif::MateThreat | Motif::InBetween => None,
    };
    Trick { kind, name: noun, deed }
}

/// The chief thing won. The small change around it depends too much on the defence to be promised.
pub fn prize(trade: Trade) -> String {
    let minors = trade.net.bishop + trade.net.knight;
    let prize = match () {
        _ if trade.is_vague => "material",
        _ if trade.net.queen > 0 && trade.points() >= 3 => "the queen",
        _ if trade.net.queen < 0 || trade.net.rook < 0 || minors < 0 => "material",
        _ if trade.net.rook > 0 => "a rook",
        _ if trade.has_exchange => "the exchange",
        _ if minors > 0 && trade.points() < 2 => "material",
        _ if minors > 1 || trade.is_mixed => "a piece",
        _ if minors > 0 => ["a knight", "a bishop"][usize::from(trade.net.bishop > 0)],
        _ if trade.net.pawn > 0 => "a pawn",
        _ => "material",
    };
    prize.to_owned()
}

/// "the queen for a rook". The pawns that go with a piece depend on the play.
pub fn cost(mut trade: Trade) -> String {
    trade.net.pawn = if trade.is_pawns() { trade.net.pawn } else { 0 };
    match (men(trade, 1), men(trade, -1)) {
        _ if trade.is_vague => "material".to_owned(),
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
    let mut men: Vec<String> = exchange.into_iter().chain(Role::ALL.iter().rev().filter_map(some)).collect();
    let last = men.pop().unwrap_or_default();
    if men.is_empty() { last } else { format!("{} and {last}", men.join(", ")) }
}
