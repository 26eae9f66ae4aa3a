//! Sentences about what can be pointed at on the board when no material is won.

use shakmaty::{File, Role};

use super::super::value::Man;
use super::phrase::{name, pair, the};
use crate::pgn::Quote;
use crate::review::ReasonKind as Kind;
use crate::tactics::harm::Harm;
use crate::tactics::idea::Idea;

/// What a move does to `victim`, for a side that then has that rank of assessment.
pub fn deed(idea: Idea, victim: &str, rank: i32) -> (Kind, String) {
    let the = |role, square| the(Man(role, square));
    let (kind, deed) = match idea {
        Idea::ThreatensMate(square) => (Kind::Attack, &*format!("threatens mate on {square}")),
        Idea::Attacks if rank == 3 => (Kind::Attack, "starts a decisive attack on the king"),
        Idea::Attacks => (Kind::Attack, "starts an attack on the king"),
        Idea::Strips(role) => (Kind::Attack, &*format!("gives up a {} to lay the king open", name(role))),
        Idea::JoinsAttack(role) => (Kind::Attack, &*format!("brings the {} to bear on the king", name(role))),
        Idea::Storms => (Kind::Attack, "sends a pawn against the king's cover"),
        Idea::Forks(roles) => (Kind::Fork, &*format!("forks {}", pair(roles))),
        Idea::ThreatensFork(role, square) => (Kind::Fork, &*format!("threatens a {} fork on {square}", name(role))),
        Idea::AttacksBoth(men) => {
            let [first, second] = men.map(|(role, square)| the(role, square));
            (Kind::Fork, &*format!("leaves both {first} and {second} under attack"))
        }
        Idea::Skewers(roles) => (Kind::Skewer, &*format!("skewers {}", pair(roles))),
        Idea::Uncovers(Role::King) => (Kind::DiscoveredAttack, "gives a discovered check"),
        Idea::Uncovers(role) => (Kind::DiscoveredAttack, &*format!("makes a discovered attack on the {}", name(role))),
        Idea::Pins(role, square) => (Kind::Pin, &*format!("pins {}", the(role, square))),
        Idea::HitsPinned(role, square) => (Kind::Pin, &*format!("attacks the pinned {} on {square}", name(role))),
        Idea::ShutsIn(role, square) => (Kind::TrappedPiece, &*format!("leaves {} no safe move", the(role, square))),
        Idea::Traps(role, square) => (Kind::TrappedPiece, &*format!("traps {}", the(role, square))),
        Idea::Hits(role, square) => (Kind::Tempo, &*format!("attacks {}", the(role, square))),
        Idea::Guards(role, square) => (Kind::Activity, &*format!("guards the attacked {} on {square}", name(role))),
        Idea::Takes { role, square, checks } => {
            (Kind::Material, &*format!("takes {}{}", the(role, square), with_check(checks)))
        }
        Idea::Saves { role, checks } => {
            (Kind::Activity, &*format!("moves the attacked {} to safety{}", name(role), with_check(checks)))
        }
        Idea::Unpins(role, square) => (Kind::Activity, &*format!("unpins {}", the(role, square))),
        Idea::StopsPasser(file) => (Kind::PassedPawn, &*format!("holds back the passed {file}-pawn")),
        Idea::SupportsPasser(file) => (Kind::PassedPawn, &*format!("supports the advance of the passed {file}-pawn")),
        Idea::Shelters => (Kind::KingSafety, "takes the king out of the way of checks"),
        Idea::OpensFile(file) => (Kind::Activity, &*format!("opens the {file}-file for a rook")),
        Idea::StopsCastling => (Kind::KingSafety, &*format!("costs {victim} the right to castle")),
        Idea::OpensKing => (Kind::KingSafety, "breaks up the pawns before the king"),
        Idea::Promotes => (Kind::Promotion, "promotes a pawn"),
        Idea::PushesPasser(file) => (Kind::PassedPawn, &*format!("sets the passed {file}-pawn running")),
        Idea::MakesPasser(file) => (Kind::PassedPawn, &*format!("makes a passed {file}-pawn")),
        Idea::PawnEnding => (Kind::Ending, &*format!("trades into a {} pawn ending", outlook(rank))),
        Idea::TradesQueens if rank > 0 => (Kind::Ending, &*format!("trades queens in a {} position", outlook(rank))),
        Idea::TradesQueens if rank < 0 => (Kind::Ending, "eases the defence by trading queens"),
        Idea::TradesQueens => (Kind::Ending, "trades queens"),
        Idea::TradesDown(role) => (Kind::Ending, &*format!("trades off the last {}s into a won ending", name(role))),
        Idea::DoublesPawns(file) => (Kind::Weakness, &*format!("leaves {victim} with doubled {file}-pawns")),
        Idea::IsolatesPawn(square) => (Kind::Weakness, &*format!("leaves {victim} with an isolated pawn on {square}")),
        Idea::WinsBishopPair => (Kind::Activity, "wins the bishop pair"),
        Idea::RemovesIntruder(role, square) => {
            (Kind::Activity, &*format!("trades off the advanced {} on {square}", name(role)))
        }
        Idea::Drives(role, square) => {
            (Kind::Tempo, &*format!("gains time by driving the {} from {square}", name(role)))
        }
        Idea::DrivesKing(square) => {
            (Kind::Tempo, &*format!("gains time with a check that drives the king to {square}"))
        }
        Idea::TakesCentre => (Kind::Centre, "gains space in the centre"),
        Idea::Lever(square) if matches!(square.file(), File::D | File::E) => {
            (Kind::Centre, &*format!("strikes at the centre pawn on {square}"))
        }
        Idea::Lever(square) => (Kind::Activity, &*format!("breaks against the pawn on {square}")),
        Idea::Castles => (Kind::KingSafety, "brings the king to safety"),
        Idea::Develops(role) => (Kind::Development, &*format!("develops the {}", name(role))),
        Idea::Outpost(square) => (Kind::Activity, &*format!("puts the knight on the outpost {square}")),
        Idea::Invades(role) => (Kind::Activity, &*format!("brings the {} into {victim}'s position", name(role))),
        Idea::Activates(role) => (Kind::Activity, &*format!("gives the {} a more active post", name(role))),
        Idea::TakesFile(file) => (Kind::Activity, &*format!("takes the open {file}-file")),
        Idea::Opposition => (Kind::Ending, "takes the opposition"),
        Idea::Raids(square) => (Kind::Ending, &*format!("sends the king after the pawn on {square}")),
        Idea::KingEnters { square, is_moving: true } => (Kind::Ending, &*format!("heads for {square} with the king")),
        Idea::KingEnters { square, .. } => (Kind::Ending, &*format!("opens the king's way to {square}")),
        Idea::KingMarch => (Kind::Ending, "brings the king into play"),
    };
    (kind, deed.to_owned())
}

fn with_check(checks: bool) -> &'static str {
    if checks { " with check" } else { "" }
}

fn outlook(rank: i32) -> &'static str {
    ["lost", "worse", "level", "level", "level", "better", "won"][(rank + 3) as usize]
}

pub fn harm(harm: Harm, reply: &Quote, [side, opponent]: [&str; 2], rank: i32) -> (Kind, String) {
    match harm {
        Harm::LoosensKing => {
            (Kind::KingSafety, format!("weakens the king's cover, and {opponent} goes on with {reply}"))
        }
        Harm::GivesUpCastling => (Kind::KingSafety, "gives up the right to castle".to_owned()),
        Harm::EntersPawnEnding => (Kind::Ending, format!("trades into a {} pawn ending after {reply}", outlook(rank))),
        Harm::Trades(Role::Queen) => (Kind::BadTrade, format!("trades queens, which helps {opponent}")),
        Harm::Trades(Role::Pawn) => {
            (Kind::BadTrade, format!("releases the tension between the pawns, which suits {opponent} after {reply}"))
        }
        Harm::Trades(role) => {
            (Kind::BadTrade, format!("trades off a useful {}, which suits {opponent} after {reply}", name(role)))
        }
        Harm::GivesUpBishopPair => (Kind::BadTrade, format!("gives up the bishop pair after {reply}")),
        Harm::TwoForRook => (Kind::BadTrade, format!("gives two pieces for a rook and at most a pawn after {reply}")),
        Harm::HelpsOpponent(role) => (
            Kind::BadTrade,
            format!("makes a trade that only brings {opponent}'s {} into play with {reply}", name(role)),
        ),
        Harm::Weakens(idea) => deed(idea, side, rank),
        Harm::LosesTime(role) => (Kind::Tempo, format!("loses time, since {reply} drives the {} away", name(role))),
        Harm::GivesUpSquare(square) => (Kind::Weakness, format!("gives up the guard of {square}, and allows {reply}")),
        Harm::Retreats(role) => (Kind::Activity, format!("takes the {} back to a passive square", name(role))),
        Harm::Undevelops(role) => {
            (Kind::Development, format!("takes the {} back out of play, and loses time", name(role)))
        }
        Harm::Sidelines => (Kind::Activity, "puts the knight out of play on the edge of the board".to_owned()),
        Harm::GivesAway(role) => (Kind::HangsPiece, format!("gives up the {} to {reply} for too little", name(role))),
        Harm::Unguards(role, square) => {
            (Kind::Weakness, format!("takes a guard away from {}, and allows {reply}", the(Man(role, square))))
        }
        Harm::ReleasesPin(role, square) => {
            (Kind::Activity, format!("releases the pin on {}, and allows {reply}", the(Man(role, square))))
        }
        Harm::IdleCheck(Role::King) => {
            (Kind::Tempo, format!("gives a check that only lets the king walk away with {reply}"))
        }
        Harm::IdleCheck(_) => (Kind::Tempo, format!("gives a check that leads nowhere after {reply}")),
        Harm::GrabsPawn => (Kind::Tempo, format!("grabs a pawn, but gives {opponent} time for {reply}")),
        Harm::Dawdles(Role::Pawn) => (Kind::Development, "spends a move on an edge pawn before developing".to_owned()),
        Harm::Dawdles(role) => (Kind::Development, format!("moves the {} again before developing", name(role))),
        Harm::OffersTrade { role, is_behind } => {
            let why = if is_behind && rank < -1 { ", when every trade helps the side with more material" } else { "" };
            (Kind::BadTrade, format!("lets {opponent} trade off the {} with {reply}{why}", name(role)))
        }
        Harm::Blocks(square) => (Kind::Development, format!("shuts in the bishop on {square}")),
        Harm::EarlyQueen => (Kind::Development, "brings the queen out before the minor pieces".to_owned()),
    }
}
