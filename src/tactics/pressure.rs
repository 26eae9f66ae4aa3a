//! What a line's first move threatens, where the line ends before anything is collected.

use shakmaty::{Chess, Move, Position, Role, Square};

use super::idea::{Idea, Shown, shown};
use super::material::{see, takeable, value};
use super::motif::{pinner, shielded};
use super::pv::Pv;
use super::structure::{height, pieces};
use super::threat::{covers, fears, is_threatened, passed, role_at};

/// Where the man that moves first lands; in castling, the rook.
fn landing(line: &Pv) -> Square {
    line.moves[0].castling_side().map_or(line.moves[0].to(), |side| side.rook_to(line.side()))
}

/// The men that the moved one newly attacks, the greatest first. None, if it can simply be taken.
fn targets(line: &Pv) -> Vec<Square> {
    let (play, after) = (line.moves[0], &line.positions[1]);
    let had = play.from().map(|from| line.board(0).attacks_from(from)).unwrap_or_default();
    let is_taken = takeable(after, landing(line)) > 0 || line.capture_of(landing(line), 1) == Some(1);
    let new = after.board().attacks_from(landing(line)) & after.us() & !had;
    let mut targets: Vec<Square> = new.into_iter().filter(|_| !is_taken).collect();
    targets.sort_by_key(|&square| std::cmp::Reverse(role_at(after.board(), square)));
    targets
}

pub fn forks(line: &Pv) -> Option<Shown> {
    let (from, board) = (landing(line), line.board(1));
    let feared = targets(line).into_iter().filter(|&square| fears(board, square, from));
    match feared.map(|square| role_at(board, square)).collect::<Vec<_>>()[..] {
        [first, second, ..] if second != Role::Pawn => shown(Idea::Forks([first, second]), 1, 8),
        _ => None,
    }
}

pub fn skewers(line: &Pv) -> Option<Shown> {
    let (from, board) = (landing(line), line.board(1));
    targets(line).into_iter().find_map(|front| {
        let back =
            shielded(board, from, front).filter(|&back| fears(board, front, from) && fears(board, back, from))?;
        let roles = [front, back].map(|square| role_at(board, square));
        (value(roles[0]) > value(roles[1]) && roles[1] != Role::Pawn).then(|| shown(Idea::Skewers(roles), 1, 8))?
    })
}

pub fn uncovers(line: &Pv) -> Option<Shown> {
    let (play, after, board) = (line.moves[0], &line.positions[1], line.board(1));
    let opened = |slider: Square| board.attacks_from(slider) & after.us() & !line.board(0).attacks_from(slider);
    let sliders = after.them().without(play.to()).into_iter().filter(|_| !play.is_castle());
    let targets = sliders.flat_map(opened).filter(|&it| board.kings().contains(it) || is_threatened(after, it));
    let role = targets.map(|square| role_at(board, square)).max().filter(|&role| role != Role::Pawn)?;
    let weight = if role == Role::King || line.is_check(0) { 7 } else { 5 };
    (role == Role::King || !play.is_capture()).then(|| shown(Idea::Uncovers(role), 1, weight))?
}

pub fn pins(line: &Pv) -> Option<Shown> {
    let (from, board) = (landing(line), line.board(1));
    targets(line).into_iter().filter(|&square| pieces(board).contains(square)).find_map(|square| {
        let (role, is_lost) = (role_at(board, square), is_threatened(&line.positions[1], square));
        let idea = if pinner(board, square)?.0 == from { Idea::Pins } else { Idea::HitsPinned };
        shown(idea(role, square), 1, if is_lost { 8 } else { 6 })
    })
}

/// Whether the piece on that square has moves, and would be lost after each.
fn is_shut_in(position: &Chess, square: Square) -> bool {
    let flights: Vec<Move> = position.legal_moves().into_iter().filter(|play| play.from() == Some(square)).collect();
    !flights.is_empty() && flights.iter().all(|&flight| see(position, flight) < 0)
}

pub fn shuts_in(line: &Pv) -> Option<Shown> {
    let (before, after) = (passed(&line.positions[0])?, &line.positions[1]);
    let mut strays = (after.us() & pieces(after.board())).into_iter().filter(|&it| height(after.turn(), it) >= 5);
    let square = strays.find(|&it| {
        !after.is_check() && is_shut_in(after, it) && (!is_shut_in(&before, it) || targets(line).contains(&it))
    })?;
    let weight = if covers(after.board(), after.turn(), square) { 4 } else { 7 };
    shown(Idea::ShutsIn(role_at(after.board(), square), square), 1, weight)
}

pub fn hits(line: &Pv) -> Option<Shown> {
    let square = targets(line).into_iter().find(|&square| is_threatened(&line.positions[1], square))?;
    let role = role_at(line.board(1), square);
    let weight = if line.capture_of(square, 1).is_some_and(|at| at <= 4) { 5 } else { 2 };
    (!line.moves[0].is_capture()).then(|| shown(Idea::Hits(role, square), 1, weight))?
}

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
    let square =
        guarded.into_iter().find(|&it| is_threatened(before, it) && takeable(after, it) == 0 && is_safe(it))?;
    (!line.is_violent(0)).then(|| shown(Idea::Guards(role_at(after.board(), square), square), 1, 5))?
}
