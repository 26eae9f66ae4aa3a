//! What a move gives up by itself: one small predicate each, over a line that begins with that move.

use shakmaty::{File, Position, Role, Square};

use super::idea::Idea;
use super::material::{Trade, balance, see, value};
use super::motif::pinner;
use super::plan::{forced_plies, new_weakness};
use super::pv::Pv;
use super::structure::*;
use super::threat::{covers, is_threatened, role_at, threatens_mate};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    LoosensKing,
    GivesUpCastling,
    EntersPawnEnding,
    /// That man is traded for its like.
    Trades(Role),
    GivesUpBishopPair,
    /// Two minor pieces go for a rook and a pawn, which is less than it counts.
    TwoForRook,
    /// The recapture brings that man into play.
    HelpsOpponent(Role),
    /// The mover's own pawns get that weakness.
    Weakens(Idea),
    /// The man that has moved is chased away.
    LosesTime(Role),
    /// The reply comes to a square that the man had guarded.
    GivesUpSquare(Square),
    Retreats(Role),
    Undevelops(Role),
    /// A knight goes to the edge.
    Sidelines,
    EarlyQueen,
    /// That piece is put where it is taken for less.
    GivesAway(Role),
    /// The man there loses a guard, and is soon taken.
    Unguards(Role, Square),
    /// The man there was pinned, and now replies.
    ReleasesPin(Role, Square),
    /// The check is met by that man's move, and nothing follows.
    IdleCheck(Role),
    GrabsPawn,
    /// That man moves while the pieces wait to be developed.
    Dawdles(Role),
    OffersTrade {
        role: Role,
        is_behind: bool,
    },
    /// The bishop there is shut in.
    Blocks(Square),
}

impl Harm {
    /// Whether it matters only for what the reply then does.
    pub fn leads_to_reply(self) -> bool {
        matches!(self, Harm::LoosensKing | Harm::GivesUpSquare(_) | Harm::ReleasesPin(..) | Harm::GrabsPawn)
    }
}

type Predicate = fn(&Pv) -> Option<(Harm, i32)>;

const PREDICATES: [Predicate; 16] = [
    two_for_rook,
    dawdles,
    offers_trade,
    gives_away,
    unguards,
    releases_pin,
    idle_check,
    grabs_pawn,
    blocks,
    loosens_king,
    castling,
    trade,
    weakens,
    loses_time,
    gives_up_square,
    misplaces,
];

/// Each with a weight, on the scale of an idea's.
pub fn find(line: &Pv) -> impl Iterator<Item = (Harm, i32)> {
    PREDICATES.iter().filter(|_| line.moves.len() > 1).filter_map(|predicate| predicate(line))
}

fn gives_away(line: &Pv) -> Option<(Harm, i32)> {
    let play = line.moves[0];
    (see(&line.positions[0], play) < -1 && play.role() != Role::Pawn && line.capture_of(play.to(), 1) == Some(1))
        .then(|| (Harm::GivesAway(play.role()), if line.gains(line.board(0))[1] < 0 { 9 } else { 5 }))
}

fn two_for_rook(line: &Pv) -> Option<(Harm, i32)> {
    let trade = Trade::new(line.board(0), line.board(forced_plies(line)), line.side());
    let is_own_doing = line.moves[0].is_capture() && line.moves[1].to() == line.moves[0].to();
    (is_own_doing && trade.pieces() == (0, -1, 2, false) && trade.net.pawn >= -1).then_some((Harm::TwoForRook, 9))
}

fn unguards(line: &Pv) -> Option<(Harm, i32)> {
    let (play, before, after) = (line.moves[0], line.board(0), line.board(1));
    let left = before.attacks_from(play.from()?) & !after.attacks_from(play.to()) & line.positions[1].them();
    let falls = |&square: &Square| {
        line.capture_of(square, 1).is_some_and(|at| {
            let is_retaken = line.capture_of(square, at + 1) == Some(at + 1);
            at <= 5 && line.moves[at].to() == square && !is_retaken
        })
    };
    let square = left.without(play.to()).into_iter().find(falls)?;
    // The reply has to have something to do with it.
    let is_aimed = (line.board(2).attacks_from(line.moves[1].to()) | line.moves[1].to()).contains(square);
    Some((Harm::Unguards(role_at(after, square), square), if is_aimed || line.is_check(1) { 7 } else { 4 }))
}

fn releases_pin(line: &Pv) -> Option<(Harm, i32)> {
    let (square, board) = (line.moves[1].from()?, line.board(0));
    let is_released = Some(pinner(board, square)?.0) == line.moves[0].from() && pinner(line.board(1), square).is_none();
    is_released.then(|| (Harm::ReleasesPin(role_at(board, square), square), 6))
}

fn idle_check(line: &Pv) -> Option<(Harm, i32)> {
    let is_idle = !line.moves[0].is_capture() && !line.moves[1].is_capture() && line.moves.len() > 2;
    let is_hunted = line.is_check(2) && line.is_check(4);
    let helps_king = line.moves[1].role() == Role::King && height(!line.side(), line.moves[1].to()) >= 3 && !is_hunted;
    (line.is_check(0) && is_idle && (!line.is_violent(2) || helps_king))
        .then_some((Harm::IdleCheck(line.moves[1].role()), 6))
}

fn grabs_pawn(line: &Pv) -> Option<(Harm, i32)> {
    let play = line.moves[0];
    let is_grab = play.capture() == Some(Role::Pawn) && pieces(line.board(1)).contains(play.to());
    // Taking a pawn back is no grab.
    let is_extra = balance(line.board(0), line.side()) >= 0;
    (is_grab && is_extra && !line.moves[1].is_capture() && has_queen(line.board(2), !line.side()))
        .then_some((Harm::GrabsPawn, 5))
}

fn dawdles(line: &Pv) -> Option<(Harm, i32)> {
    let (side, play, from) = (line.side(), line.moves[0], line.moves[0].from()?);
    let is_idle = match play.role() {
        Role::Pawn => matches!(from.file(), File::A | File::H),
        role => role != Role::King && height(side, from) > 1 && !is_threatened(&line.positions[0], from),
    };
    let is_early = line.positions[0].fullmoves().get() <= 12 && at_home(line.board(0), side) >= 2;
    (is_idle && is_early && !line.is_forcing(0)).then_some((Harm::Dawdles(play.role()), 4))
}

fn offers_trade(line: &Pv) -> Option<(Harm, i32)> {
    let (play, reply) = (line.moves[0], line.moves[1]);
    let is_even = value(reply.role()) == value(play.role()) && line.moves.get(2)?.to() == play.to();
    let is_behind = balance(line.board(0), line.side()) < -1;
    (!play.is_capture() && play.role() != Role::Pawn && reply.to() == play.to() && is_even)
        .then_some((Harm::OffersTrade { role: play.role(), is_behind }, if is_behind { 6 } else { 4 }))
}

fn blocks(line: &Pv) -> Option<(Harm, i32)> {
    let (side, before, after) = (line.side(), line.board(0), line.board(1));
    let mut at_home = (before.bishops() & after.bishops() & after.by_color(side) & side.backrank()).into_iter();
    let square = at_home.find(|&it| reach(before, it) >= 3 && reach(after, it) <= 1)?;
    Some((Harm::Blocks(square), 5))
}

fn loosens_king(line: &Pv) -> Option<(Harm, i32)> {
    let (side, play, board) = (line.side(), line.moves[0], line.board(0));
    let (from, king) = (play.from()?, board.king_of(side)?);
    // The centre pawns are there to be moved, and a step by a rook's pawn is air for the king.
    let matters = !matches!(from.file(), File::D | File::E) && (king.file() != File::D || from.file() != File::C);
    let is_air = matches!(from.file(), File::A | File::H) && !play.is_capture();
    let is_hit = || {
        (1..line.moves.len().min(8)).step_by(2).any(|at| line.is_check(at) || threatens_mate(&line.positions[at + 1]))
    };
    let is_near = play.role() == Role::Pawn && from.distance(king) <= 2 && from.file().distance(king.file()) <= 1;
    // A king that is about to castle on the other wing will not miss the pawn.
    let leaves =
        (2..line.moves.len()).step_by(2).any(|at| line.moves[at].is_castle() && line.moves[at].to().distance(from) > 3);
    let weight = || if is_hit() { 6 } else { 4 } - i32::from(!cover(board, side).contains(from));
    (is_near && height(side, king) <= 2 && matters && !is_air && !leaves && has_queen(line.board(4), !side))
        .then(|| (Harm::LoosensKing, weight()))
}

fn castling(line: &Pv) -> Option<(Harm, i32)> {
    let can = |plies: usize| line.positions[plies].castles().has_color(line.side());
    let weight = if has_queen(line.board(4), !line.side()) { 7 } else { 3 };
    (can(0) && !can(1) && !line.moves[0].is_castle()).then_some((Harm::GivesUpCastling, weight))
}

fn trade(line: &Pv) -> Option<(Harm, i32)> {
    let (side, play, reply) = (line.side(), line.moves[0], line.moves[1]);
    let (before, after) = (line.board(0), line.board(forced_plies(line)));
    let is_rising = reply.from().is_some_and(|from| height(!side, from) == 1 && height(!side, reply.to()) > 1);
    match reply.role() {
        _ if !play.is_capture() || reply.to() != play.to() => None,
        _ if pieces(before).any() && pieces(after).is_empty() => Some((Harm::EntersPawnEnding, 9)),
        _ if play.capture().map(value) != Some(value(play.role())) => None,
        _ if play.role() == Role::Queen && line.board(2).queens().is_empty() => Some((Harm::Trades(Role::Queen), 5)),
        _ if has_bishop_pair(before, side) && !has_bishop_pair(after, side) && has_bishop_pair(after, !side) => {
            Some((Harm::GivesUpBishopPair, 5))
        }
        role @ (Role::Knight | Role::Bishop | Role::Rook | Role::Queen) if is_rising => {
            Some((Harm::HelpsOpponent(role), 6))
        }
        _ => Some((Harm::Trades(play.role()), 5)),
    }
}

fn weakens(line: &Pv) -> Option<(Harm, i32)> {
    let [soon, later] = [forced_plies(line).clamp(1, 2), Pv::TRUSTED]
        .map(|plies| new_weakness(line.board(0), line.board(plies), line.side()));
    Some((Harm::Weakens(soon.filter(|_| soon == later)?), 2))
}

fn loses_time(line: &Pv) -> Option<(Harm, i32)> {
    let (play, reply, again) = (line.moves[0], line.moves[1], *line.moves.get(2)?);
    let is_chased =
        line.board(2).attacks_from(reply.to()).contains(play.to()) && is_threatened(&line.positions[2], play.to());
    let runs = again.from() == Some(play.to()) && !again.is_capture() && pieces(line.board(1)).contains(play.to());
    (is_chased && runs).then_some((Harm::LosesTime(play.role()), 5))
}

fn gives_up_square(line: &Pv) -> Option<(Harm, i32)> {
    let (side, from, reply) = (line.side(), line.moves[0].from()?, line.moves[1]);
    let is_left = line.board(0).attacks_from(from).contains(reply.to()) && !covers(line.board(2), side, reply.to());
    (is_left && !reply.is_capture() && height(!side, reply.to()) >= 5).then_some((Harm::GivesUpSquare(reply.to()), 5))
}

fn misplaces(line: &Pv) -> Option<(Harm, i32)> {
    let (side, board) = (line.side(), line.board(1));
    let play = Some(line.moves[0]).filter(|play| pieces(board).contains(play.to()) && !play.is_capture())?;
    let (from, to) = (play.from().filter(|_| !play.is_castle())?, play.to());
    let is_cramped = 3 * reach(board, to) <= 2 * reach(line.board(0), from);
    match play.role() {
        Role::Queen if height(side, from) == 1 && height(side, to) > 2 && at_home(board, side) > 2 => {
            Some((Harm::EarlyQueen, 5))
        }
        role @ (Role::Knight | Role::Bishop) if height(side, to) == 1 && is_cramped && pieces(board).count() >= 8 => {
            Some((Harm::Undevelops(role), 6))
        }
        Role::Knight if matches!(to.file(), File::A | File::H) && !line.is_forcing(0) => Some((Harm::Sidelines, 4)),
        role => (height(side, to) < height(side, from) && is_cramped).then_some((Harm::Retreats(role), 3)),
    }
}
