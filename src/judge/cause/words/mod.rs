//! A cause as its one sentence. No other module words one, and none reads one.

mod material;
mod phrase;
mod position;

use shakmaty::san::{San, Suffix};
use shakmaty::{Position, Role};

use self::material::{cost, prize, trick};
use self::phrase::{Voice, head, nth, the, verb, with};
use super::case::Case;
use super::value::Stance::{Allowed, Missed, Played};
use super::value::{Cause, Explanation, Means, Purpose, Stance};
use crate::chance::Assessment;
use crate::review::{Reason, ReasonKind as Kind, capitalised, side_name};
use crate::tactics::idea::Idea;
use crate::tactics::see;

/// `returns_gift` is whether the opponent has just erred, and this error gives most of that back.
pub fn reason(found: &Explanation, case: &Case, returns_gift: bool) -> Reason {
    let (kind, text) = sentence(found, Voice::Lead(found.stance), case);
    let is_punishment = found.stance == Missed
        && matches!(found.cause, Cause::Mate { .. } | Cause::Capture { .. } | Cause::Combination { .. });
    let (kind, prefix) = match found.cause {
        Cause::Idea(_) | Cause::Harm(..) if found.stance != Played && case.takes_same() => {
            (Kind::WrongCapture, "takes the wrong way, and ")
        }
        _ => (kind, if returns_gift && is_punishment { "fails to punish: " } else { "" }),
    };
    let kind = match (&found.cause, found.stance) {
        _ if kind != Kind::Material => kind,
        (Cause::Idea(Idea::Takes { .. }), Missed) => Kind::MissesCapture,
        (Cause::Idea(Idea::Takes { role: Role::Pawn, .. }), Allowed) => Kind::DropsPawn,
        (Cause::Idea(Idea::Takes { .. }), Allowed) if found.proof.moves.len() == 1 => Kind::HangsPiece,
        _ => kind,
    };
    let aside = found.aside.as_deref().map(|aside| second_clause(found, aside, case));
    let whole = |rest: &str| capitalised(&format!("{prefix}{text}{rest}."));
    Reason {
        kind,
        text: whole(aside.as_deref().unwrap_or_default()),
        brief: aside.map(|_| whole("")),
        missed: found.stance == Missed,
        motifs: motifs(found, case),
        shapes: super::shapes::shapes(found, case),
    }
}

fn motifs(found: &Explanation, case: &Case) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = found.motifs.iter().map(|&motif| trick(motif).kind).collect();
    kinds.dedup();
    let takes_piece = case.reply.moves.first().is_some_and(|&reply| see(&case.reply.positions[0], reply) >= 3);
    let is_further =
        matches!(found.cause, Cause::Mate { .. } | Cause::Combination { .. } | Cause::Promotion | Cause::BadTrade(_))
            && !found.stance.is_own();
    kinds.extend((is_further && takes_piece).then_some(Kind::HangsPiece));
    kinds
}

fn second_clause(lead: &Explanation, aside: &Explanation, case: &Case) -> String {
    let (voice, first) = (Voice::Aside(aside.stance), head(&aside.proof, 1));
    let clause = sentence(aside, voice, case).1;
    match aside.cause {
        _ if aside.stance == Played => format!(", and {clause}"),
        Cause::Idea(idea) if aside.stance.is_own() == lead.stance.is_own() => {
            format!(" and {}", deed(idea, aside.stance, case).1)
        }
        Cause::Capture { man, .. } => format!("; {}", with(voice, &first, &format!("takes {}", the(man)))),
        Cause::Harm(..) | Cause::BadTrade(_) => format!("; the move played {clause}"),
        _ => format!("; {clause}"),
    }
}

fn sentence(found: &Explanation, voice: Voice, case: &Case) -> (Kind, String) {
    let &Explanation { stance, ref cause, ref proof, ref motifs, .. } = found;
    let (side, opponent, first, verb) = (side_name(case.side), side_name(!case.side), head(proof, 1), verb(stance));
    let now = Assessment::of(case.verdict.score);
    let deed = |idea| deed(idea, stance, case);
    let which = |idea: Option<Idea>| idea.map(|idea| format!(", which {}", deed(idea).1)).unwrap_or_default();
    match *cause {
        Cause::Mate { moves, back_rank } => {
            let kind = [Kind::AllowsMate, Kind::AllowsMate, Kind::MissesMate, Kind::ForcesMate][stance as usize];
            let how = match moves {
                _ if proof.is_empty() || stance == Played => String::new(),
                1 => format!(" with {first}"),
                _ => format!(", starting with {first}"),
            };
            let uncovers = motifs.iter().map(|&motif| trick(motif)).find(|it| it.kind == Kind::DiscoveredAttack);
            let by = uncovers.map(|it| format!(", by {}", it.name)).unwrap_or_default();
            let rank = if back_rank { "a back-rank " } else { "" };
            (if back_rank { Kind::BackRankMate } else { kind }, format!("{verb} {rank}mate in {moves}{how}{by}"))
        }
        Cause::Stalemate if proof.is_empty() => (Kind::Stalemate, format!("stalemates {opponent}")),
        Cause::Stalemate => (Kind::Stalemate, with(voice, &first, "leads to stalemate")),
        Cause::Perpetual if stance == Played => (Kind::PerpetualCheck, "saves the game by perpetual check".to_owned()),
        Cause::Perpetual => (Kind::PerpetualCheck, format!("{verb} a perpetual check, starting with {first}")),
        Cause::Draw(claim) => {
            let (kind, rule) =
                [(Kind::Repetition, "repetition"), (Kind::FiftyMoves, "the fifty-move rule")][claim as usize];
            let how = if stance == Missed { format!(" with {first}") } else { String::new() };
            (kind, format!("{verb} a draw by {rule}{how}"))
        }
        Cause::Capture { man, how, is_exchange, .. } => material::capture(found, side, man, how, is_exchange),
        Cause::BadTrade(trade) => (Kind::BadTrade, format!("gives {} after {first}", cost(trade))),
        Cause::WrongCapture { trade } => {
            let by = motifs.first().map(|&motif| format!(", {},", trick(motif).name)).unwrap_or_default();
            let gain = match trade {
                Some(trade) if trade.is_vague => "keeps more material".to_owned(),
                Some(trade) => format!("comes out {} better", prize(trade)),
                None => "is the right way to take".to_owned(),
            };
            (Kind::WrongCapture, format!("the wrong capture: {first}{by} {gain}"))
        }
        Cause::Promotion => {
            let deed = if proof.moves.len() > if stance == Played { 1 } else { 3 } {
                "forces a pawn through to promote"
            } else {
                "promotes a pawn"
            };
            (Kind::Promotion, with(voice, &head(proof, 3), deed))
        }
        Cause::Combination { trade, means: Means::Trick { at } } => material::combination(found, voice, trade, at),
        Cause::Combination { trade, means: Means::Idea(idea) } => material::gain(found, voice, trade, Some(deed(idea))),
        Cause::Combination { trade, means: Means::Line } => material::gain(found, voice, trade, None),
        Cause::Idea(idea) => {
            let (kind, deed) = deed(idea);
            let after =
                if stance == Played && proof.moves.len() == 3 { format!(" after {proof}") } else { String::new() };
            (kind, with(voice, &head(proof, 3), &deed) + &after)
        }
        Cause::Harm(harm, idea) => {
            let (kind, text) = position::harm(harm, &first, [side, opponent], now.rank(case.side));
            (kind, text + &which(idea))
        }
        Cause::Prevention(ref reply) if stance == Played => match reply.moves[0].san {
            San::Normal { role: Role::King, to, capture: false, .. } => {
                (Kind::OnlyMove, format!("keeps {opponent}'s king out of {to}"))
            }
            _ => (Kind::OnlyMove, format!("stops {reply}")),
        },
        Cause::Prevention(_) => (Kind::IgnoresThreat, format!("{first} would have stopped that")),
        Cause::Sacrifice { trade, left, purpose } => {
            let upshot = match (purpose, now.for_side(case.side)) {
                (Some(Purpose::Mate(moves)), _) => format!(" to force mate in {moves}"),
                (Some(Purpose::Perpetual), _) => " to force a perpetual check".to_owned(),
                (Some(Purpose::Removes(man)), _) => format!(" to remove {}", the(man)),
                (Some(Purpose::Idea(Idea::Strips(_))), _) => " to lay the king open".to_owned(),
                (Some(Purpose::Idea(idea)), _) => format!(", and {}", deed(idea).1),
                (None, "equal") => format!(": after {proof}, the game is level"),
                (None, is) => format!(": after {proof}, {side} is {is}"),
            };
            (Kind::Sacrifice, format!("sacrifices {}{upshot}", left.map_or(cost(trade), the)))
        }
        Cause::Immune { man, prize: won, mates, idea } => {
            let [accept, answer] = [1, 2].map(|at| nth(proof, at));
            let deed = won.map_or(format!("offers {}", the(man)), |trade| format!("wins {}", prize(trade)));
            let flaw = if mates {
                format!(
                    "allows {answer}{}",
                    if proof.moves[2].suffix == Some(Suffix::Checkmate) { "" } else { " and mate" }
                )
            } else {
                format!("is met by {answer}{}", which(idea))
            };
            (if mates { Kind::Sacrifice } else { Kind::Material }, format!("{deed}, since {accept} {flaw}"))
        }
        Cause::Parries { is_mate } => {
            let mate = if is_mate { "mate by " } else { "" };
            (Kind::OnlyMove, format!("the best defence against the threat of {mate}{first}"))
        }
        Cause::OnlyMove { otherwise } => {
            let upshot = otherwise.map_or("leads to mate".to_owned(), |trade| format!("loses {}", prize(trade)));
            let only =
                if case.played.positions[0].is_check() { "right way out of check" } else { "only move that holds" };
            (Kind::OnlyMove, format!("the {only}: the next best, {proof}, {upshot}"))
        }
        Cause::Assessment => (Kind::Assessment, assessment(found, case, [Assessment::of(case.other_score), now])),
    }
}

fn deed(idea: Idea, stance: Stance, case: &Case) -> (Kind, String) {
    let doer = if stance.is_own() { case.side } else { !case.side };
    let score = if stance == Missed { case.other_score } else { case.verdict.score };
    position::deed(idea, side_name(!doer), Assessment::of(score).rank(doer))
}

fn assessment(Explanation { stance, proof, .. }: &Explanation, case: &Case, states: [Assessment; 2]) -> String {
    let (side, [was, is]) = (side_name(case.side), states.map(|state| state.for_side(case.side)));
    let is_compared = *stance == Played && !proof.is_empty();
    match states.map(|state| state.rank(case.side)) {
        [-3..=2, 3] if is_compared => format!("the only move that wins; after {proof}, {side} is {was}"),
        _ if is_compared => format!("clearly stronger than the next best, {proof}"),
        [before, now] if now != before => format!("{side} goes from {was} to {is}"),
        _ if *stance == Played => "better than the engine had expected".to_owned(),
        [0, _] => format!("{side} drifts, though the game stays level"),
        [1..=3, _] => format!("{side} is still {is}, but by less"),
        _ => format!("{side} was already {was}, and slips further"),
    }
}
