//! A cause as its one sentence. No other module words one, and none reads one.

use shakmaty::Role;

use super::case::Case;
use super::value::Stance::{Allowed, Ignored, Missed, Played};
use super::value::{Cause, Explanation, Exposure, Man};
use crate::chance::Assessment;
use crate::pgn::Quote;
use crate::review::{Reason, ReasonKind as Kind, capitalised, side_name};
use crate::tactics::Trade;
use crate::tactics::harm::Harm;
use crate::tactics::idea::Idea;
use crate::tactics::motif::Motif;

/// `returns_gift` is whether the opponent has just erred, and this error gives most of that back.
pub fn reason(found: &Explanation, case: &Case, returns_gift: bool) -> Reason {
    let (kind, text) = sentence(found, case);
    let prefix = if returns_gift && found.stance == Missed { "fails to punish the error: " } else { "" };
    let mut motifs: Vec<Kind> = found.motifs.iter().map(|&motif| trick(motif).0).collect();
    motifs.dedup();
    Reason { kind, text: capitalised(&format!("{prefix}{text}.")), missed: found.stance == Missed, motifs }
}

fn sentence(Explanation { stance, cause, proof, motifs }: &Explanation, case: &Case) -> (Kind, String) {
    let (side, opponent, first) = (side_name(case.side), side_name(!case.side), own_moves(proof, 1));
    let [now, before] = [case.verdict.score, case.other_score].map(Assessment::of);
    let (is, was) = (now.for_side(case.side), before.for_side(case.side));
    // How each stance brings in a move, and what that move does.
    let verb = ["allows", "ignores the threat of", "misses", "forces"][*stance as usize];
    let with = |moves: &str, deed: &str| match stance {
        Played => deed.to_owned(),
        _ => format!("{verb} {moves}, which {deed}"),
    };
    match *cause {
        Cause::Mate { moves, back_rank } => {
            let kind = [Kind::AllowsMate, Kind::AllowsMate, Kind::MissesMate, Kind::ForcesMate][*stance as usize];
            let how = match moves {
                _ if proof.is_empty() || *stance == Played => String::new(),
                1 => format!(" with {first}"),
                _ => format!(", starting with {first}"),
            };
            let by = motifs.first().map(|&motif| format!(", by {}", trick(motif).1)).unwrap_or_default();
            let rank = if back_rank { "a back-rank " } else { "" };
            (if back_rank { Kind::BackRankMate } else { kind }, format!("{verb} {rank}mate in {moves}{how}{by}"))
        }
        Cause::Stalemate if proof.is_empty() => (Kind::Stalemate, format!("stalemates {opponent}")),
        Cause::Stalemate => (Kind::Stalemate, with(&first, "leads to stalemate")),
        Cause::Perpetual => (Kind::PerpetualCheck, format!("{verb} a perpetual check, starting with {first}")),
        Cause::Draw(claim) => {
            let (kind, rule) =
                [(Kind::Repetition, "repetition"), (Kind::FiftyMoves, "the fifty-move rule")][claim as usize];
            (
                kind,
                format!(
                    "{verb} a draw by {rule}{}",
                    if *stance == Missed { format!(" with {first}") } else { String::new() }
                ),
            )
        }
        Cause::Capture { man: Man(role, square), how, trade } => {
            let man = format!("the {} on {square}", name(role));
            let toll = match (trade.gives_only(role), men(trade, -1)) {
                (true, got) if got.is_empty() => got,
                (true, got) if matches!(stance, Missed | Played) => format!(", giving only {got}"),
                (true, got) => format!(", getting only {got}"),
                _ => format!(
                    ", {} {}",
                    if matches!(stance, Missed | Played) { "winning" } else { "losing" },
                    cost(trade)
                ),
            };
            let text = match (stance, how) {
                (Missed, _) => format!("{side} could simply take {man} with {first}{toll}"),
                (Played, _) => format!("wins {}", cost(trade)),
                (_, Exposure::Put) => format!("hangs {man} to {first}{toll}"),
                (_, Exposure::Left) => format!("leaves {man} to be taken by {first}{toll}"),
                (_, Exposure::Unguarded(guard)) => {
                    format!("the {} no longer guards {man}, and {first} takes it{toll}", name(guard))
                }
                (_, Exposure::Uncovered) => format!("opens the line to {man}, and {first} takes it{toll}"),
            };
            let kind = match (stance, role) {
                (Missed, _) => Kind::MissesCapture,
                (Played, _) => Kind::Material,
                (_, Role::Pawn) => Kind::DropsPawn,
                _ => Kind::HangsPiece,
            };
            (kind, text)
        }
        Cause::BadTrade(trade) => (Kind::BadTrade, format!("gives {} after {first}", cost(trade))),
        Cause::WrongCapture { trade } => {
            let by = motifs.first().map(|&motif| format!(", {},", trick(motif).1)).unwrap_or_default();
            let gain = trade.map_or("is the right way".to_owned(), |trade| format!("comes out {} better", cost(trade)));
            (Kind::WrongCapture, format!("takes with the wrong man: {first}{by} {gain}"))
        }
        Cause::Promotion { trade } => {
            let upshot = trade.map(|trade| format!(", which wins {}", cost(trade))).unwrap_or_default();
            (Kind::Promotion, format!("{verb} a promotion{upshot}: {}", moves(proof)))
        }
        Cause::Combination { trade, at } => match (motifs.first().map(|&motif| trick(motif)), stance) {
            (Some((kind, motif)), _) => {
                let also = motifs
                    .get(1)
                    .filter(|it| it.is_plain() && trick(**it).0 != kind)
                    .map(|&it| format!(" and {}", short(it)));
                let (motif, upto) = (
                    motif + &also.unwrap_or_default(),
                    Quote { first: proof.first, moves: proof.moves[..=at].to_vec() },
                );
                let text = match stance {
                    Played if at == 0 => format!("wins {} by {motif}", cost(trade)),
                    Played => format!("wins {} by {motif}: {}", cost(trade), moves(&upto)),
                    Missed => format!("misses {motif} with {}, winning {}", moves(&upto), cost(trade)),
                    _ => format!("{verb} {motif} with {}, losing {}", moves(&upto), cost(trade)),
                };
                (kind, text)
            }
            (None, Played) => (Kind::Material, format!("wins {} after {}", cost(trade), moves(proof))),
            (None, Missed) => (Kind::Material, format!("misses {}, winning {}", moves(proof), cost(trade))),
            (None, Ignored) => (Kind::IgnoresThreat, format!("{verb} {}, losing {}", moves(proof), cost(trade))),
            (None, Allowed) => (
                if trade.is_only(Role::Pawn) { Kind::DropsPawn } else { Kind::Material },
                format!("loses {} to {}", cost(trade), moves(proof)),
            ),
        },
        Cause::Idea(idea) => {
            let (mover, victim) =
                if matches!(stance, Missed | Played) { (case.side, opponent) } else { (!case.side, side) };
            let worth = if *stance == Missed { before } else { now };
            let (kind, deed) = deed(idea, victim, worth.rank(mover));
            (
                kind,
                if proof.moves.len() > 1 && *stance != Played {
                    format!("{verb} {}, which {deed}", moves(proof))
                } else {
                    with(&first, &deed)
                },
            )
        }
        Cause::Harm(harm) => self::harm(harm, &first, [side, opponent], now.rank(case.side)),
        Cause::Prevention(ref reply) => {
            (Kind::IgnoresThreat, format!("lets {opponent} play {reply}, which {first} would have stopped"))
        }
        Cause::Sacrifice { trade, left, mate, idea } => {
            let what = left.map_or(cost(trade), |Man(role, square)| format!("the {} on {square}", name(role)));
            let upshot = match (mate, idea) {
                (Some(moves), _) => format!(" to force mate in {moves}"),
                (None, Some(idea)) => format!(", and {}", deed(idea, opponent, now.rank(case.side)).1),
                (None, None) => format!(
                    ": after {proof}, {}",
                    if is == "equal" { "the game is level".to_owned() } else { format!("{side} is {is}") }
                ),
            };
            (Kind::Sacrifice, format!("sacrifices {what}{upshot}"))
        }
        Cause::Immune(Man(role, square)) => {
            let answer = Quote { first: proof.first.next(), moves: proof.moves[1..].to_vec() };
            (
                Kind::Material,
                format!("the {} on {square} only seems to hang: {answer} wins the material back", name(role)),
            )
        }
        Cause::Parries { is_mate } => (
            Kind::OnlyMove,
            format!("the best defence against the threat of {}{first}", if is_mate { "mate by " } else { "" }),
        ),
        Cause::OnlyMove { otherwise } => {
            let upshot = otherwise
                .filter(|_| case.other_score.mate().is_none())
                .map_or("leads to mate".to_owned(), |it| format!("loses {}", cost(it)));
            (Kind::OnlyMove, format!("the only move that holds everything; the next best, {proof}, {upshot}"))
        }
        Cause::Assessment => (
            Kind::Assessment,
            match (now.rank(case.side), before.rank(case.side)) {
                (3, ..3) if *stance == Played && !proof.is_empty() => {
                    format!("the only move that wins; after {proof}, {side} is {was}")
                }
                _ if *stance == Played && !proof.is_empty() => format!("clearly stronger than the next best, {proof}"),
                (now, before) if now != before => format!("{side} goes from {was} to {is}"),
                _ if *stance == Played => "better than the engine had expected".to_owned(),
                (0, _) => format!("{side} drifts, though the game stays level"),
                (1.., _) => format!("{side} is still {is}, but by less"),
                _ => format!("{side} was already {was}, and slips further"),
            },
        ),
    }
}

/// At most three moves: all of a short proof, and of a longer one its side's own.
fn moves(proof: &Quote) -> String {
    if proof.moves.len() <= 3 { proof.to_string() } else { own_moves(proof, 3) }
}

fn own_moves(proof: &Quote, most: usize) -> String {
    let own = proof.first.onwards().zip(&proof.moves).step_by(2).take(most);
    let mut own: Vec<String> = own.map(|(number, san)| number.on(san, false).to_string()).collect();
    let last = own.pop().unwrap_or_default();
    if own.is_empty() { last } else { format!("{} and {last}", own.join(", ")) }
}

fn name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

fn trick(motif: Motif) -> (Kind, String) {
    match motif {
        Motif::Fork([first, second]) if first == second => (Kind::Fork, format!("a fork of two {}s", name(first))),
        Motif::Fork([first, second]) => (Kind::Fork, format!("a fork of {} and {}", name(first), name(second))),
        Motif::Skewer([front, back]) => (Kind::Skewer, format!("a skewer of {} and {}", name(front), name(back))),
        Motif::DoubleCheck => (Kind::DiscoveredAttack, "a discovered double check".to_owned()),
        Motif::Discovered(Role::King) => (Kind::DiscoveredAttack, "a discovered check".to_owned()),
        Motif::Discovered(role) => (Kind::DiscoveredAttack, format!("a discovered attack on the {}", name(role))),
        Motif::Pin(role, square) => (Kind::Pin, format!("a pin of the {} on {square}", name(role))),
        Motif::Trap(role, square) => (Kind::TrappedPiece, format!("a trap for the {} on {square}", name(role))),
        Motif::BackRank => (Kind::BackRank, "a back-rank trick".to_owned()),
        Motif::Guard { role, square, is_taken: true } => {
            (Kind::RemovesGuard, format!("the removal of the guard, the {} on {square},", name(role)))
        }
        Motif::Guard { role, square, .. } => {
            (Kind::RemovesGuard, format!("a deflection of the {} on {square}", name(role)))
        }
        Motif::MateThreat => (Kind::Attack, "a threat of mate".to_owned()),
        Motif::InBetween => (Kind::InBetween, "an in-between move".to_owned()),
    }
}

/// For a second motif.
fn short(motif: Motif) -> &'static str {
    match motif {
        Motif::Fork(_) => "a fork",
        Motif::Skewer(_) => "a skewer",
        Motif::Pin(..) => "a pin",
        Motif::Trap(..) => "a trap",
        _ => "a discovered attack",
    }
}

/// What a move does to `victim`, for a side that then has that rank of assessment.
fn deed(idea: Idea, victim: &str, rank: i32) -> (Kind, String) {
    let (kind, deed) = match idea {
        Idea::ThreatensMate => (Kind::Attack, "threatens mate"),
        Idea::Attacks => (Kind::Attack, "starts an attack on the king"),
        Idea::StopsCastling => (Kind::KingSafety, &*format!("costs {victim} the right to castle")),
        Idea::OpensKing => (Kind::KingSafety, "breaks up the pawns before the king"),
        Idea::PushesPasser(file) => (Kind::PassedPawn, &*format!("sets the passed {file}-pawn running")),
        Idea::MakesPasser(file) => (Kind::PassedPawn, &*format!("makes a passed {file}-pawn")),
        Idea::PawnEnding => (Kind::Ending, &*format!("trades into a {} pawn ending", outlook(rank))),
        Idea::TradesQueens => (Kind::Ending, "trades queens"),
        Idea::DoublesPawns(file) => (Kind::Weakness, &*format!("leaves {victim} with doubled {file}-pawns")),
        Idea::IsolatesPawn(square) => (Kind::Weakness, &*format!("leaves {victim} with an isolated pawn on {square}")),
        Idea::WinsBishopPair => (Kind::Activity, "wins the bishop pair"),
        Idea::RemovesIntruder(role, square) => {
            (Kind::Activity, &*format!("trades off the strong {} on {square}", name(role)))
        }
        Idea::Drives(role, square) => {
            (Kind::Tempo, &*format!("gains time by driving the {} from {square}", name(role)))
        }
        Idea::CentreBreak => (Kind::Centre, "strikes in the centre"),
        Idea::TakesCentre => (Kind::Centre, "takes the centre"),
        Idea::Castles => (Kind::KingSafety, "brings the king to safety"),
        Idea::Develops(role) => (Kind::Development, &*format!("develops the {}", name(role))),
        Idea::Outpost(square) => (Kind::Activity, &*format!("puts the knight on the outpost {square}")),
        Idea::Invades(role) => (Kind::Activity, &*format!("brings the {} into {victim}'s position", name(role))),
        Idea::TakesFile(file) => (Kind::Activity, &*format!("takes the open {file}-file")),
        Idea::Opposition => (Kind::Ending, "takes the opposition"),
        Idea::KingMarch => (Kind::Ending, "brings the king into play"),
    };
    (kind, deed.to_owned())
}

fn outlook(rank: i32) -> &'static str {
    ["lost", "worse", "level", "level", "level", "better", "won"][(rank + 3) as usize]
}

fn harm(harm: Harm, reply: &str, [side, opponent]: [&str; 2], rank: i32) -> (Kind, String) {
    match harm {
        Harm::LoosensKing => {
            (Kind::KingSafety, format!("weakens the king's cover, and {opponent} goes on with {reply}"))
        }
        Harm::GivesUpCastling => (Kind::KingSafety, "gives up the right to castle".to_owned()),
        Harm::EntersPawnEnding => (Kind::Ending, format!("trades into a {} pawn ending after {reply}", outlook(rank))),
        Harm::TradesQueens => (Kind::BadTrade, format!("the trade of queens helps {opponent}")),
        Harm::GivesUpBishopPair => (Kind::BadTrade, format!("gives up the bishop pair after {reply}")),
        Harm::HelpsOpponent(role) => {
            (Kind::BadTrade, format!("the trade only brings {opponent}'s {} into play with {reply}", name(role)))
        }
        Harm::Weakens(idea) => deed(idea, side, rank),
        Harm::LosesTime(role) => (Kind::Tempo, format!("loses time, since {reply} drives the {} away", name(role))),
        Harm::GivesUpSquare(square) => (Kind::Weakness, format!("gives up the guard of {square}, and allows {reply}")),
        Harm::Retreats(role) => (Kind::Activity, format!("takes the {} back to a passive square", name(role))),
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
