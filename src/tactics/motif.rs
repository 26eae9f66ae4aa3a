//! Names the trick by which a line wins material. A motif counts only if the line goes on to collect through it.

use shakmaty::attacks::{aligned, between, king_attacks};
use shakmaty::{Bitboard, Board, Chess, Move, Position, Role, Square};

use super::material::{see, takeable, value};
use super::pv::Pv;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motif {
    /// The greater first.
    Fork([Role; 2]),
    /// In front and behind.
    Skewer([Role; 2]),
    DoubleCheck,
    Discovered(Role),
    Pin(Role, Square),
    Trap(Role, Square),
}

/// The first motif that the starting side plays in the line, and the move that makes it.
pub fn find(line: &Pv) -> Option<(usize, Motif)> {
    // Three moves into a line, only a fork is still plain enough to be its point.
    let tests =
        |at: usize| [fork, skewer, discovered_attack, pin, trapped_piece].into_iter().take(if at > 2 { 1 } else { 5 });
    // A trick counts at once, or after forcing moves that have not already won the material.
    let forcing =
        |at: usize| (line.moves[at].is_capture() || line.positions[at + 1].is_check()) && (at == 0 || !wins(line, at));
    let own = (0..line.moves.len().min(Pv::TRUSTED).saturating_sub(2)).step_by(2);
    let mut collected = own.take_while(|&at| at == 0 || forcing(at - 2));
    collected.find_map(|at| Some((at, tests(at).find_map(|test| test(line, at))?)))
}

fn wins(line: &Pv, at: usize) -> bool {
    see(&line.positions[at], line.moves[at]) >= 2
}

/// The undefended piece that the line's first move takes.
pub fn loose_piece(line: &Pv) -> Option<(Role, Square)> {
    let (&capture, start) = (line.moves.first()?, &line.positions[0]);
    let role = capture.capture().filter(|&role| role != Role::Pawn)?;
    let guards = start.board().attacks_to(capture.to(), !line.side(), line.positions[1].board().occupied());
    guards.is_empty().then_some((role, capture.to()))
}

/// Whether the line ends in a mate along the back rank, with the king walled in by its own men.
pub fn is_back_rank_mate(line: &Pv) -> bool {
    let (end, loser) = (line.end(), line.end().turn());
    let Some(king) = end.board().king_of(loser) else { return false };
    let back_rank = Bitboard::from_rank(loser.backrank());
    let front = king_attacks(king) & !back_rank;
    let guarded = |square| end.board().attacks_to(square, !loser, end.board().occupied()).any();
    end.is_checkmate()
        && back_rank.contains(king)
        && end.checkers().intersects(back_rank)
        && front.is_subset(end.us())
        && !front.into_iter().any(guarded)
}

fn role(board: &Board, square: Square) -> Role {
    board.role_at(square).unwrap_or(Role::Pawn)
}

fn fork(line: &Pv, at: usize) -> Option<Motif> {
    let (play, after, collect) = (line.moves[at], &line.positions[at + 1], line.moves[at + 2]);
    let board = after.board();
    let threatened = |&square: &Square| {
        let guards = board.attacks_to(square, after.turn(), board.occupied());
        value(role(board, square)) > value(play.role())
            || (guards.is_empty() && !board.attacks_from(square).contains(play.to()))
    };
    let targets: Bitboard =
        (board.attacks_from(play.to()) & after.us() & !board.pawns()).into_iter().filter(threatened).collect();
    let reply = line.moves[at + 1];
    // A target is taken where it stands, or where it sells itself as dearly as it can.
    let desperado = reply.from().is_some_and(|from| targets.contains(from)) && collect.to() == reply.to();
    let collects = (collect.from() == Some(play.to()) && targets.contains(collect.to())) || desperado;
    // The victim may also give up a piece for the forking man.
    let bought_off =
        collect.to() == play.to() && collect.capture().is_some_and(|role| value(role) > value(play.role()));
    if play.role() == Role::King
        || !targets.more_than_one()
        || takeable(after, play.to()) > 0
        || !((collects && wins(line, at + 2)) || bought_off)
    {
        return None;
    }
    let mut roles: Vec<Role> = targets.into_iter().map(|square| role(board, square)).collect();
    roles.sort_by(|a, b| b.cmp(a));
    Some(Motif::Fork([roles[0], roles[1]]))
}

fn skewer(line: &Pv, at: usize) -> Option<Motif> {
    let [play, flight, collect] = [0, 1, 2].map(|ahead| line.moves[at + ahead]);
    let behind = collect.capture().filter(|&role| role != Role::Pawn)?;
    let in_front = between(play.to(), collect.to()).contains(flight.from()?);
    (collect.from() == Some(play.to())
        && !wins(line, at)
        && wins(line, at + 2)
        && in_front
        && flight.to() != collect.to()
        && value(flight.role()) > value(behind))
    .then(|| Motif::Skewer([flight.role(), behind]))
}

fn discovered_attack(line: &Pv, at: usize) -> Option<Motif> {
    let [play, reply, collect] = [0, 1, 2].map(|ahead| line.moves[at + ahead]);
    let checkers = line.positions[at + 1].checkers();
    if play.is_castle() {
        return None;
    } else if checkers.without(play.to()).any() {
        return Some(if checkers.more_than_one() { Motif::DoubleCheck } else { Motif::Discovered(Role::King) });
    }
    // The uncovering man may give one more check before the target is taken.
    let checks_again = collect.from() == Some(play.to()) && line.positions[at + 3].is_check();
    let collect = if checks_again { *line.moves.get(at + 4)? } else { collect };
    let target = collect.capture().filter(|&role| role != Role::Pawn && reply.to() != collect.to())?;
    let uncovered = line.positions[at + 1].board().attacks_from(collect.from()?).contains(collect.to());
    (uncovered && collect.from() != Some(play.to()) && between(collect.from()?, collect.to()).contains(play.from()?))
        .then_some(Motif::Discovered(target))
}

/// Whether the man on `square` shields its king from the other side, and so may move only along that line.
fn pinner(board: &Board, square: Square) -> Option<Square> {
    let side = board.color_at(square)?;
    let king = board.king_of(side)?;
    let through = board.attacks_to(king, !side, board.occupied().without(square));
    through.into_iter().find(|&slider| between(king, slider).contains(square))
}

fn pin(line: &Pv, at: usize) -> Option<Motif> {
    let (play, after, collect) = (line.moves[at], &line.positions[at + 1], line.moves[at + 2]);
    let board = after.board();
    let king = board.king_of(after.turn())?;
    let exploited = |&square: &Square| {
        let Some(pinner) = pinner(board, square) else { return false };
        let pinned = role(board, square);
        // Either it cannot run from a cheaper attacker, or it cannot take what it seems to guard against.
        let attacked = board.attacks_from(play.to()).contains(square) && value(pinned) > value(play.role());
        let falls = collect.is_capture()
            && (collect.to() == square || (collect.to() == pinner && line.moves[at + 1].from() == Some(square)));
        let helpless = board.attacks_from(square).contains(play.to()) && !aligned(king, square, play.to());
        (attacked && falls)
            || (helpless
                && (play.is_capture() || collect.from() == Some(play.to()))
                && value(play.role()) > value(pinned))
    };
    let square = after.us().without(king).into_iter().find(exploited)?;
    Some(Motif::Pin(role(board, square), square))
}

fn trapped_piece(line: &Pv, at: usize) -> Option<Motif> {
    let (after, reply, collect) = (&line.positions[at + 1], line.moves[at + 1], line.moves[at + 2]);
    let victim = collect.capture().filter(|&role| role != Role::Pawn)?;
    let square = if reply.to() == collect.to() { reply.from()? } else { collect.to() };
    let threatened = after.clone().swap_turn().is_ok_and(|passed| takeable(&passed, square) > 0);
    (threatened
        && after.board().role_at(square) == Some(victim)
        && pinner(after.board(), square).is_none()
        && !escapes(after, square))
    .then_some(Motif::Trap(victim, square))
}

fn escapes(position: &Chess, square: Square) -> bool {
    let safe = |&flight: &Move| flight.from() == Some(square) && see(position, flight) >= 0;
    position.legal_moves().iter().any(safe)
}
