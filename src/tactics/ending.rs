//! What a line achieves on the way to an ending, and in one.

use shakmaty::{Bitboard, Board, Color, Position, Role, Square};

use super::idea::{Idea, Shown, shown};
use super::plan::forced_plies;
use super::pv::Pv;
use super::structure::{height, is_endgame, passed_pawns, pieces};

pub fn passer(line: &Pv) -> Option<Shown> {
    let side = line.side();
    let passers = |plies| passed_pawns(line.board(plies), side);
    let at = line.own(3).find(|&at| line.moves[at].role() == Role::Pawn && (at == 0 || line.moves[0].is_capture()))?;
    let (play, survives) = (line.moves[at], line.capture_of(line.moves[at].to(), at + 1).is_none_or(|it| it > at + 5));
    let file = play.to().file();
    let survives = survives || line.own(Pv::TRUSTED).any(|at| line.moves[at].is_promotion());
    let top = (passers(Pv::TRUSTED) & file).into_iter().map(|square| height(side, square)).max();
    let weight = if top.unwrap_or(8) >= 6 {
        7
    } else if is_endgame(line.board(0)) {
        6
    } else {
        4
    };
    match (passers(at).contains(play.from()?), passers(at + 1).contains(play.to())) {
        _ if play.is_promotion() => shown(Idea::Promotes, at + 1, weight),
        (true, _) if survives => shown(Idea::PushesPasser(file), at + 1, weight),
        (false, true) if survives => shown(Idea::MakesPasser(file), at + 1, weight),
        _ => None,
    }
}

pub fn simplifies(line: &Pv) -> Option<Shown> {
    // An offer to trade counts if it is taken up at once.
    let skips =
        usize::from(!line.is_violent(0) && line.moves.get(1).is_some_and(|reply| reply.to() == line.moves[0].to()));
    let plies = if skips == 1 { 3 } else { forced_plies(line) };
    let (before, after) = (line.board(0), line.board(plies));
    let last = |men: fn(&Board) -> Bitboard| {
        line.own(plies).find(|&at| men(line.board(at + 1)) != men(before) && line.moves[at].is_capture())
    };
    match () {
        _ if pieces(before).more_than_one() && pieces(after).is_empty() => {
            shown(Idea::PawnEnding, last(pieces).filter(|_| skips == 0).unwrap_or(0) + 1, 9)
        }
        _ if before.queens().count() == 2
            && after.queens().is_empty()
            && (line.is_violent(0) || !line.positions[0].is_check()) =>
        {
            shown(Idea::TradesQueens, last(Board::queens).filter(|_| skips == 0).unwrap_or(0) + 1, 4)
        }
        _ => {
            let is_gone = |&role: &Role| {
                Color::ALL.iter().all(|&side| before.by_piece(role.of(side)).any()) && after.by_role(role).is_empty()
            };
            let role = [Role::Rook, Role::Bishop, Role::Knight].into_iter().find(is_gone)?;
            is_endgame(before).then(|| shown(Idea::TradesDown(role), 1, 7))?
        }
    }
}

pub fn king_march(line: &Pv) -> Option<Shown> {
    let (side, play, board) = (line.side(), line.moves[0], line.board(1));
    let (from, to, other) = (play.from()?, play.to(), board.king_of(!side)?);
    let off_centre = |square: Square| Bitboard::CENTER.into_iter().map(|centre| centre.distance(square)).min();
    let takes = |&at: &usize| line.moves[at].role() == Role::King && line.moves[at].capture() == Some(Role::Pawn);
    let is_nearer = |&at: &usize| at > 0 && to.distance(line.moves[at].to()) < from.distance(line.moves[at].to());
    let raid =
        line.own(Pv::TRUSTED).find(takes).filter(is_nearer).filter(|&at| board.pawns().contains(line.moves[at].to()));
    let steps = line.own(5).filter(|&at| line.moves[at].role() == Role::King).count();
    let faces = to.distance(other) == 2 && (to.file() == other.file() || to.rank() == other.rank());
    match () {
        _ if play.role() != Role::King || play.is_castle() || !is_endgame(board) => None,
        _ if raid.is_some() => shown(Idea::Raids(line.moves[raid?].to()), 1, 7),
        _ if pieces(board).is_empty() && faces => shown(Idea::Opposition, 1, 7),
        _ if line.positions[0].is_check() => None,
        _ => (off_centre(to) < off_centre(from) || height(side, to) > height(side, from))
            .then(|| shown(Idea::KingMarch, 1, if steps > 1 { 5 } else { 3 }))?,
    }
}

/// Where the starting side's king first gets further into the other half, with next to no pieces left.
pub fn entry(line: &Pv) -> Option<Square> {
    let (side, board) = (line.side(), line.board(0));
    let start = height(side, board.king_of(side).filter(|_| pieces(board).count() <= 2)?);
    let steps = line.own(Pv::TRUSTED).map(|at| line.moves[at]).filter(|play| play.role() == Role::King);
    steps.map(|play| play.to()).find(|&to| height(side, to) > start.max(4))
}

pub fn king_enters(line: &Pv) -> Option<Shown> {
    let (role, is_bare) = (line.moves[0].role(), pieces(line.board(0)).is_empty());
    let square = entry(line).filter(|_| !line.is_violent(0) && (role == Role::King || is_bare))?;
    shown(Idea::KingEnters { square, is_moving: role == Role::King }, 1, if is_bare { 7 } else { 5 })
}
