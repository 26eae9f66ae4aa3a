//! What a line's first move threatens, where the line ends before anything is collected.

use shakmaty::attacks::attacks;
use shakmaty::{Chess, Move, Position, Role, Square};

use super::idea::{Idea, Shown, shown};
use super::material::{played, see, takeable, value};
use super::motif::{pinner, shielded};
use super::pv::Pv;
use super::structure::{height, pieces};
use super::threat::{covers, fears, is_threatened, is_trade_offer, passed, role_at};

/// Where the man that moves first lands; in castling, the rook.
fn landing(line: &Pv) -> Square {
    line.moves[0].castling_side().map_or(line.moves[0].to(), |side| side.rook_to(line.side()))
}

/// The men that the moved one newly attacks, the greatest first. None, if the answer is to take it.
fn targets(line: &Pv) -> Vec<Square> {
    let (play, after) = (line.moves[0], &line.positions[1]);
    let had = play.from().map(|from| line.board(0).attacks_from(from)).unwrap_or_default();
    let is_trade = play.capture() > Some(Role::Pawn) && see(&line.positions[0], play) == 0 && !line.is_check(0);
    let is_taken = is_trade || line.capture_of(landing(line), 1) == Some(1);
    let new = after.board().attacks_from(landing(line)) & after.us() & !had;
    let mut targets: Vec<Square> = new.into_iter().filter(|_| !is_taken).collect();
    targets.sort_by_key(|&square| std::cmp::Reverse(role_at(after.board(), square)));
    targets
}

pub fn forks(line: &Pv) -> Option<Shown> {
    let (from, after, board) = (landing(line), &line.positions[1], line.board(1));
    let is_feared = |&square: &Square| {
        !is_trade_offer(board, square, from) && (fears(board, square, from) || is_threatened(after, square))
    };
    let new: Vec<Square> = targets(line).into_iter().filter(is_feared).collect();
    let (&first, role) = (new.first()?, |square| role_at(board, square));
    let falls = |square| line.capture_of(square, 1).is_some_and(|at| at <= 4);
    match new.get(1) {
        Some(&second) if role(second) != Role::Pawn => shown(Idea::Forks([first, second].map(role)), 1, 9),
        _ if role(first) == Role::King => None,
        _ => {
            // The second may have been attacked already if it is a piece. A pawn counts only if this move adds it.
            let is_hit = |&square: &Square| {
                let was = || passed(&line.positions[0]).is_some_and(|before| is_threatened(&before, square));
                is_threatened(after, square) && (role(square) != Role::Pawn || !was())
            };
            let second = after.us().without(first).into_iter().filter(is_hit).max_by_key(|&square| role(square))?;
            let both = [first, second].map(|square| (role(square), square));
            (falls(first) || falls(second)).then(|| shown(Idea::AttacksBoth(both), 1, 8))?
        }
    }
}

/// By a knight or a pawn, on two pieces that are worth more, where that was not on before.
pub fn threatens_fork(line: &Pv) -> Option<Shown> {
    let forks = |position: &Chess, play: Move| {
        let (board, them) = (position.board(), position.them());
        let greater = board.kings() | board.queens() | board.rooks();
        let greater = them & if play.role() == Role::Pawn { !board.pawns() } else { greater };
        let hit = || attacks(play.to(), play.role().of(line.side()), board.occupied()) & greater;
        play.role() <= Role::Knight && hit().more_than_one() && takeable(&played(position, play), play.to()) == 0
    };
    let (before, free) = (&line.positions[0], passed(&line.positions[1]).filter(|_| !line.moves[0].is_capture())?);
    let is_new = |play: Move| !before.is_legal(play) || !forks(before, play);
    let is_played = |play: &Move| line.own(5).any(|at| line.moves[at] == *play);
    let fork =
        free.legal_moves().into_iter().filter(|&play| forks(&free, play) && is_new(play)).max_by_key(is_played)?;
    shown(Idea::ThreatensFork(fork.role(), fork.to()), 1, if is_played(&fork) { 7 } else { 5 })
}

pub fn skewers(line: &Pv) -> Option<Shown> {
    let (from, board) = (landing(line), line.board(1));
    targets(line).into_iter().find_map(|front| {
        let back =
            shielded(board, from, front).filter(|&back| fears(board, front, from) && fears(board, back, from))?;
        let roles = [front, back].map(|square| role_at(board, square));
        (value(roles[0]) >= value(roles[1]) && roles[1] != Role::Pawn).then(|| shown(Idea::Skewers(roles), 1, 9))?
    })
}

pub fn uncovers(line: &Pv) -> Option<Shown> {
    let (play, after, board) = (line.moves[0], &line.positions[1], line.board(1));
    let opened = |slider: Square| board.attacks_from(slider) & after.us() & !line.board(0).attacks_from(slider);
    let sliders = after.them().without(play.to()).into_iter().filter(|_| !play.is_castle());
    let targets = sliders.flat_map(opened).filter(|&it| board.kings().contains(it) || is_threatened(after, it));
    let role = targets.map(|square| role_at(board, square)).max().filter(|&role| role != Role::Pawn)?;
    (role >= Role::Queen || !play.is_capture()).then(|| shown(Idea::Uncovers(role), 1, 7))?
}

pub fn pins(line: &Pv) -> Option<Shown> {
    let (from, board) = (landing(line), line.board(1));
    targets(line).into_iter().filter(|&square| pieces(board).contains(square)).find_map(|square| {
        let (role, is_lost) = (role_at(board, square), is_threatened(&line.positions[1], square));
        match pinner(board, square)?.0 == from {
            true => shown(
                Idea::Pins(role, square),
                1,
                if is_lost {
                    8
                } else if height(line.side(), from) == 8 {
                    6
                } else {
                    3
                },
            ),
            false => shown(Idea::HitsPinned(role, square), 1, if is_lost { 9 } else { 7 }),
        }
    })
}

/// Whether the piece on that square has moves, and would be lost after each.
fn is_shut_in(position: &Chess, square: Square) -> bool {
    let flights: Vec<Move> = position.legal_moves().into_iter().filter(|play| play.from() == Some(square)).collect();
    !flights.is_empty() && flights.iter().all(|&flight| see(position, flight) < 0)
}

pub fn shuts_in(line: &Pv) -> Option<Shown> {
    let (before, after) = (passed(&line.positions[0])?, &line.positions[1]);
    let is_exposed = |&it: &Square| height(after.turn(), it) >= 5 || is_threatened(after, it);
    let mut strays = (after.us() & pieces(after.board())).into_iter().filter(is_exposed);
    let square = strays.find(|&it| {
        !after.is_check() && is_shut_in(after, it) && (!is_shut_in(&before, it) || targets(line).contains(&it))
    })?;
    let role = role_at(after.board(), square);
    if is_threatened(after, square) && line.capture_of(square, 1).is_some() {
        return shown(Idea::Traps(role, square), 1, 8);
    }
    let stays = line.capture_of(square, 1).is_some() || line.moves.iter().all(|play| play.from() != Some(square));
    stays.then(|| {
        shown(Idea::ShutsIn(role, square), 1, if covers(after.board(), after.turn(), square) { 3 } else { 6 })
    })?
}

pub fn hits(line: &Pv) -> Option<Shown> {
    let square = targets(line).into_iter().find(|&square| is_threatened(&line.positions[1], square))?;
    let role = role_at(line.board(1), square);
    let weight = if line.capture_of(square, 1).is_some_and(|at| at <= 4) { 5 } else { 3 };
    (!line.moves[0].is_capture()).then(|| shown(Idea::Hits(role, square), 1, weight))?
}

/// A capture that is more than half of a trade.
pub fn takes(line: &Pv) -> Option<Shown> {
    let (play, checks) = (line.moves[0], line.is_check(0));
    let role = play.capture()?;
    let is_kept =
        line.capture_of(play.to(), 1).is_none_or(|at| at > 3) || see(&line.positions[0], play) >= value(role).min(2);
    (is_kept && !play.is_en_passant()).then(|| shown(Idea::Takes { role, square: play.to(), checks }, 1, 6))?
}
