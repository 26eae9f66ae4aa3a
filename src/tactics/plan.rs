//! What a line achieves when it wins no material: one small predicate each, of what can be pointed at on the board.

use shakmaty::attacks::king_attacks;
use shakmaty::{Bitboard, Board, Color, File, Position, Role};

use super::idea::{Idea, Shown, shown};
use super::material::value;
use super::obvious::is_shot;
use super::pv::Pv;
use super::structure::*;
use super::threat::{is_threatened, mate_threat, role_at, threatens_mate};
use super::{defence, ending, pressure};

const PREDICATES: [fn(&Pv) -> Option<Shown>; 27] = [
    attack,
    pressure::forks,
    pressure::threatens_fork,
    pressure::skewers,
    pressure::uncovers,
    pressure::pins,
    pressure::shuts_in,
    pressure::hits,
    pressure::takes,
    defence::guards,
    defence::saves,
    defence::unpins,
    defence::minds_passer,
    defence::shelters,
    opens_file,
    lever,
    stops_castling,
    opens_king,
    ending::passer,
    ending::simplifies,
    structure,
    drives,
    centre,
    places_piece,
    ending::king_march,
    ending::king_enters,
    trades,
];

/// All that the line's starting side achieves with its first move.
pub fn find(line: &Pv) -> impl Iterator<Item = Shown> {
    PREDICATES.iter().filter(|_| !line.moves.is_empty()).filter_map(|predicate| predicate(line))
}

/// The blows of its second move, where the first leaves no choice.
pub fn follow_up(line: &Pv) -> Vec<Shown> {
    if line.moves.len() < 4 || !line.is_violent(0) || forced_plies(line) < 2 {
        return Vec::new();
    }
    let is_blow = |it: &Shown| match it.idea {
        Idea::Takes { .. } => !line.moves[1].is_capture(),
        Idea::Drives(..) => true,
        Idea::AttacksBoth(_) => false,
        _ => it.plies == 1 && it.weight >= 7,
    };
    find(&line.after(2)).filter(is_blow).map(|it| Shown { plies: 3, weight: it.weight - 1, ..it }).collect()
}

/// How many of the line's first plies are checks, captures and the answers to them.
pub fn forced_plies(line: &Pv) -> usize {
    (0..line.moves.len().min(6)).take_while(|&at| line.is_violent(at) || line.positions[at].is_check()).count()
}

fn attack(line: &Pv) -> Option<Shown> {
    let (side, board) = (line.side(), line.board(0));
    let is_trade = line.moves[0].is_capture() && line.capture_of(line.moves[0].to(), 1) == Some(1);
    if let Some(mate) = mate_threat(&line.positions[1]).filter(|_| !is_trade) {
        return shown(Idea::ThreatensMate(mate.to()), 1, 7);
    }
    let zone = king_attacks(board.king_of(!side)?);
    let bears = |at: usize| line.board(at + 1).attacks_from(line.moves[at].to()).intersects(zone);
    let hits = |&at: &usize| line.is_check(at) || at > 0 && threatens_mate(&line.positions[at + 1]);
    let joins = line.is_check(0) || bears(0) && !line.moves[0].is_castle();
    let (play, has_queen) = (line.moves[0], has_queen(line.board(4), side));
    let attackers = zone.into_iter().fold(Bitboard::EMPTY, |all, square| {
        all | line.board(1).attacks_to(square, side, line.board(1).occupied()) & pieces(line.board(1))
    });
    let is_new = play.from().is_some_and(|from| board.attacks_from(from).is_disjoint(zone)) && !play.is_capture();
    let strips = is_shot(&line.positions[0], play)
        && play.capture() == Some(Role::Pawn)
        && is_trade
        && !is_threatened(&line.positions[0], play.from()?)
        && play.to().distance(board.king_of(!side)?) <= 2;
    let hits = || line.own(8).filter(hits).count();
    match () {
        _ if has_queen && strips && line.gains(board)[1] < 0 && hits() > 0 => shown(Idea::Strips(play.role()), 1, 9),
        _ if has_queen && joins && hits() > 1 => shown(Idea::Attacks, 1, 3),
        _ if has_queen && is_new && attackers.contains(play.to()) && attackers.more_than_one() => {
            shown(Idea::JoinsAttack(play.role()), 1, 2)
        }
        _ => None,
    }
}

/// A pawn that attacks a pawn away from the centre, or is about to attack the king's.
fn lever(line: &Pv) -> Option<Shown> {
    let (side, board) = (line.side(), line.board(1));
    let play = Some(line.moves[0]).filter(|play| play.role() == Role::Pawn && !play.is_capture())?;
    let (reach, cover) = (board.attacks_from(play.to()), cover(board, !side));
    let is_near = cover.into_iter().any(|pawn| pawn.distance(play.to()) <= 2) && height(side, play.to()) >= 4;
    match (reach & pawns(board, !side)).first() {
        _ if is_near && has_queen(board, side) && !matches!(board.king_of(!side)?.file(), File::D | File::E) => {
            shown(Idea::Storms, 1, 3)
        }
        target => shown(Idea::Lever(target?), 1, 5),
    }
}

fn stops_castling(line: &Pv) -> Option<Shown> {
    let can = |plies: usize| line.positions[plies].castles().has_color(!line.side());
    let at = line
        .own(if line.is_violent(0) { forced_plies(line).min(3) } else { 0 })
        .find(|&at| at + 2 <= line.moves.len() && can(at) && !can(at + 2))?;
    let weight = if has_queen(line.board(at + 4), line.side()) { 6 } else { 4 };
    let is_forced = line.is_check(at) || line.moves[at + 1].is_capture();
    (line.moves[at + 1].role() == Role::King && is_forced).then(|| shown(Idea::StopsCastling, at + 1, weight))?
}

fn opens_king(line: &Pv) -> Option<Shown> {
    let (side, plies) = (line.side(), forced_plies(line).min(4));
    let (before, after) = (cover(line.board(0), !side), line.board(plies));
    let is_castled = line.board(0).king_of(!side).is_some_and(|king| !matches!(king.file(), File::D | File::E));
    let at = (0..plies).find(|&at| !before.is_subset(pawns(line.board(at + 1), !side)))?;
    (is_castled && has_queen(after, side) && line.moves[at].is_capture()).then(|| shown(Idea::OpensKing, at + 1, 4))?
}

/// The weakness that that side's pawns have on the second board and had not on the first.
pub fn new_weakness(before: &Board, after: &Board, side: Color) -> Option<Idea> {
    let new = |weak: fn(&Board, Color) -> Bitboard| {
        let (was, is) = (weak(before, side), weak(after, side) & !passed_pawns(after, side));
        is.into_iter().find(|square| is.count() > was.count() && was.is_disjoint(square.file()))
    };
    new(doubled_pawns).map(|square| Idea::DoublesPawns(square.file())).or(new(isolated_pawns).map(Idea::IsolatesPawn))
}

fn structure(line: &Pv) -> Option<Shown> {
    let [soon, later] = [forced_plies(line).min(4), Pv::TRUSTED]
        .map(|plies| new_weakness(line.board(0), line.board(plies), !line.side()));
    let idea = soon.filter(|_| soon == later)?;
    shown(idea, 1, if matches!(idea, Idea::DoublesPawns(_)) { 4 } else { 1 })
}

fn trades(line: &Pv) -> Option<Shown> {
    let (side, play, before, after) = (line.side(), line.moves[0], line.board(0), line.board(2));
    let taken = play.capture().filter(|&role| role != Role::Pawn && line.capture_of(play.to(), 1) == Some(1))?;
    match () {
        _ if has_bishop_pair(before, !side) && !has_bishop_pair(after, !side) && has_bishop_pair(after, side) => {
            shown(Idea::WinsBishopPair, 1, 5)
        }
        _ => (height(side, play.to()) <= 4).then(|| shown(Idea::RemovesIntruder(taken, play.to()), 1, 4))?,
    }
}

fn drives(line: &Pv) -> Option<Shown> {
    let (play, reply, board) = (line.moves[0], *line.moves.get(1)?, line.board(1));
    if line.is_check(0) && reply.role() == Role::King && !reply.is_capture() {
        return shown(Idea::DrivesKing(reply.to()), 1, 3);
    }
    let square = reply
        .from()
        .filter(|&square| pieces(board).contains(square) && board.attacks_from(play.to()).contains(square))?;
    let weight = if value(play.role()) < value(reply.role()) { 5 } else { 2 };
    (!reply.is_capture() && is_threatened(&line.positions[1], square))
        .then(|| shown(Idea::Drives(role_at(board, square), square), 1, weight))?
}

fn centre(line: &Pv) -> Option<Shown> {
    let (play, board) = (line.moves[0], line.board(1));
    let is_quiet = !play.is_capture() && board.attacks_from(play.to()).is_disjoint(pawns(board, !line.side()));
    let stays = line.board(2).pawns().contains(play.to());
    (play.role() == Role::Pawn && is_quiet && stays && !is_endgame(board) && Bitboard::CENTER.contains(play.to()))
        .then(|| shown(Idea::TakesCentre, 1, 5))?
}

/// A pawn's capture leaves its file to a rook.
fn opens_file(line: &Pv) -> Option<Shown> {
    let (side, play, board) = (line.side(), line.moves[0], line.board(2));
    let file = play.from().filter(|_| play.role() == Role::Pawn && play.is_capture())?.file();
    let is_used = (line.board(5).rooks() & line.board(5).by_color(side)).intersects(file);
    let weight = if board.king_of(!side)?.file().distance(file) <= 1 { 3 } else { 2 };
    (is_used && pawns(board, side).is_disjoint(file)).then(|| shown(Idea::OpensFile(file), 1, weight))?
}

fn places_piece(line: &Pv) -> Option<Shown> {
    let (side, play, board) = (line.side(), line.moves[0], line.board(1));
    let (from, to) = (play.from()?, play.to());
    if line.is_violent(0) || line.capture_of(to, 1) == Some(1) {
        return None;
    }
    match play.role() {
        Role::Knight if is_outpost(board, side, to) => shown(Idea::Outpost(to), 1, 5),
        role @ (Role::Rook | Role::Queen) if height(side, to) >= 7 && height(side, from) < 7 => {
            shown(Idea::Invades(role), 1, 5)
        }
        Role::Rook if from.file() != to.file() && board.pawns().is_disjoint(to.file()) && board.pawns().count() > 6 => {
            shown(Idea::TakesFile(to.file()), 1, 3)
        }
        role @ (Role::Knight | Role::Bishop) if height(side, from) == 1 && pieces(board).count() >= 10 => {
            shown(Idea::Develops(role), 1, if at_home(board, side) > 1 { 3 } else { 2 })
        }
        role if pieces(board).contains(to) && 2 * reach(board, to) >= 3 * reach(line.board(0), from) => {
            shown(Idea::Activates(role), 1, 1)
        }
        _ => None,
    }
}
