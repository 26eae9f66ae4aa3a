//! What a line's first move sees to in its own camp.

use shakmaty::{Bitboard, Color, Position, Role, Square};

use super::idea::{Idea, Shown, shown};
use super::material::takeable;
use super::motif::pinner;
use super::pv::Pv;
use super::structure::{ahead, has_queen, height, passed_pawns, pieces};
use super::threat::{fears, is_threatened, role_at};

pub fn guards(line: &Pv) -> Option<Shown> {
    let (play, before, after) = (line.moves[0], &line.positions[0], &line.positions[1]);
    let guarded = after.board().attacks_from(play.to()) & after.them() & !after.board().kings();
    let is_safe = |square| {
        after
            .board()
            .attacks_to(square, after.turn(), after.board().occupied())
            .into_iter()
            .all(|it| !fears(after.board(), square, it))
    };
    let square = (guarded & !after.board().queens())
        .into_iter()
        .find(|&it| is_threatened(before, it) && takeable(after, it) == 0 && is_safe(it))?;
    (!line.is_violent(0)).then(|| shown(Idea::Guards(role_at(after.board(), square), square), 1, 4))?
}

pub fn saves(line: &Pv) -> Option<Shown> {
    let (play, checks) = (line.moves[0], line.is_check(0));
    let is_safe = takeable(&line.positions[1], play.to()) == 0 && line.capture_of(play.to(), 1) != Some(1);
    (is_threatened(&line.positions[0], play.from()?) && is_safe && !play.is_capture())
        .then(|| shown(Idea::Saves { role: play.role(), checks }, 1, if checks { 5 } else { 3 }))?
}

pub fn unpins(line: &Pv) -> Option<Shown> {
    let (before, after) = (line.board(0), line.board(1));
    let stayed = pieces(before) & pieces(after) & line.positions[0].us();
    let square = stayed.into_iter().find(|&it| pinner(before, it).is_some() && pinner(after, it).is_none())?;
    shown(Idea::Unpins(role_at(before, square), square), 1, if line.is_violent(0) { 2 } else { 4 })
}

/// A piece newly bears on the path of a passed pawn: the other side's, or its own.
pub fn minds_passer(line: &Pv) -> Option<Shown> {
    let (play, board) = (line.moves[0], line.board(1));
    let (had, has) = (line.board(0).attacks_from(play.from()?), board.attacks_from(play.to()) | play.to());
    let minded = |side: Color| {
        passed_pawns(board, side).without(play.to()).into_iter().find(|&pawn| {
            let path: Bitboard = ahead(side, pawn) & pawn.file();
            let is_behind = play.role() == Role::Rook && play.to().file() == pawn.file() && has.contains(pawn);
            height(side, pawn) >= 5 && had.is_disjoint(path) && (has.intersects(path) || is_behind)
        })
    };
    let weight = |side, pawn| if height(side, pawn) >= 6 { 7 } else { 3 };
    let advances = |&pawn: &Square| line.own(5).any(|at| line.moves[at].from() == Some(pawn));
    match (minded(line.side()).filter(advances), minded(!line.side())) {
        _ if line.is_violent(0) => None,
        (Some(pawn), _) => shown(Idea::SupportsPasser(pawn.file()), 1, weight(line.side(), pawn)),
        (_, pawn) => shown(Idea::StopsPasser(pawn?.file()), 1, weight(!line.side(), pawn?)),
    }
}

pub fn shelters(line: &Pv) -> Option<Shown> {
    let (side, play) = (line.side(), line.moves[0]);
    let is_left_alone = (1..line.moves.len().min(6)).step_by(2).all(|at| !line.is_check(at));
    match play.role() {
        _ if play.is_castle() => shown(Idea::Castles, 1, 4),
        Role::King if has_queen(line.board(1), !side) && is_left_alone && !play.is_capture() => {
            shown(Idea::Shelters, 1, 2)
        }
        _ => None,
    }
}
