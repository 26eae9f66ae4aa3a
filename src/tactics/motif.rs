//! The tricks by which a line wins material or mates: one small predicate each, over a move of the line.

use shakmaty::attacks::{aligned, attacks, between, king_attacks};
use shakmaty::{Bitboard, Board, Move, Position, Role, Square};

use super::material::{see, takeable, value};
use super::pv::Pv;
use super::threat::{covers, fears, is_threatened, is_trade_offer, role_at, threatens_mate};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motif {
    DoubleCheck,
    /// On that man; on the king it is a check.
    Discovered(Role),
    /// The greater first.
    Fork([Role; 2]),
    /// In front and behind.
    Skewer([Role; 2]),
    Pin(Role, Square),
    Trap(Role, Square),
    BackRank,
    /// A guard is taken, or has to leave what it guards.
    Guard {
        role: Role,
        square: Square,
        is_taken: bool,
    },
    MateThreat,
    /// A capture that was there is put off for something more urgent.
    InBetween,
}

impl Motif {
    /// Whether it is one of those that every player knows by name. The others are named only in their absence.
    pub fn is_plain(self) -> bool {
        !matches!(self, Motif::BackRank | Motif::Guard { .. } | Motif::MateThreat | Motif::InBetween)
    }
}

/// Takes the line, one of the starting side's moves, and the move that collects.
type Predicate = fn(&Pv, usize, usize) -> Option<Motif>;

/// The earlier are the plainer.
const PREDICATES: [Predicate; 10] =
    [discovered_check, fork, skewer, discovered_attack, pin, trap, back_rank, guard, mate_threat, in_between];

/// The motifs by which the starting side comes to collect with move `end`, each with its move. The first is the point.
pub fn find(line: &Pv, end: usize) -> Vec<(usize, Motif)> {
    let mut found = Vec::new();
    for (rank, predicate) in PREDICATES.iter().enumerate() {
        found.extend(line.own(end + 1).find_map(|at| Some((rank, at, predicate(line, at, end)?))));
    }
    // A pin that only makes another trick safe is not the point of it.
    let helps = |at: usize, motif: Motif| matches!(motif, Motif::Pin(_, square) if line.capture_of(square, at + 1).is_none_or(|it| it > end));
    found.sort_by_key(|&(rank, at, motif)| (!motif.is_plain(), helps(at, motif), at, rank));
    found.into_iter().map(|(_, at, motif)| (at, motif)).collect()
}

/// Whether the man on that square after move `at` is taken by move `end`.
fn falls(line: &Pv, at: usize, end: usize, square: Square) -> bool {
    line.capture_of(square, at + 1).is_some_and(|capture| capture <= end)
}

fn discovered_check(line: &Pv, at: usize, _: usize) -> Option<Motif> {
    let (play, checkers) = (line.moves[at], line.positions[at + 1].checkers());
    let motif = if checkers.more_than_one() { Motif::DoubleCheck } else { Motif::Discovered(Role::King) };
    (!play.is_castle() && checkers.without(play.to()).any()).then_some(motif)
}

fn fork(line: &Pv, at: usize, end: usize) -> Option<Motif> {
    let (from, after) = (line.moves[at].to(), &line.positions[at + 1]);
    let board = after.board();
    let counts = |&square: &Square| {
        let is_taken_next = line.capture_of(square, at + 1) == Some(at + 2) && line.moves[at + 2].from() == Some(from);
        match role_at(board, square) {
            Role::Pawn => is_taken_next && at + 2 == end,
            _ if is_trade_offer(board, square, from) && !is_taken_next => false,
            // One more attacker may be one too many, whichever of them then takes.
            _ => {
                fears(board, square, from)
                    || line.capture_of(square, at + 1) == Some(at + 2)
                        && see(&line.positions[at + 2], line.moves[at + 2]) > 0
            }
        }
    };
    let targets: Vec<Square> = (board.attacks_from(from) & after.us()).into_iter().filter(counts).collect();
    // The victim may also give up a piece for the forking man.
    let is_bought_off = line.moves.get(at + 1).is_some_and(|reply| reply.to() == from && see(after, *reply) < 0);
    // Or put one in the way, which is then taken instead.
    let is_blocked =
        at + 2 <= end && line.is_check(at) && line.capture_of(line.moves[at + 1].to(), at + 2) == Some(at + 2);
    let collects = targets.iter().any(|&square| falls(line, at, end, square)) || is_bought_off || is_blocked;
    let mut roles: Vec<Role> = targets.iter().map(|&square| role_at(board, square)).collect();
    roles.sort_by(|a, b| b.cmp(a));
    let is_safe = takeable(after, from) == 0 || line.moves.get(at + 1).is_some_and(|reply| reply.to() != from);
    let is_worth_naming = roles.len() > 1 && (roles[0] == Role::King || roles[1] != Role::Pawn);
    (is_worth_naming && collects && is_safe).then(|| Motif::Fork([roles[0], roles[1]]))
}

/// The man of the same side that the one on `square` shields from the piece on `slider`.
pub(super) fn shielded(board: &Board, slider: Square, square: Square) -> Option<Square> {
    let (piece, seen) = (board.piece_at(slider)?, board.attacks_from(slider));
    let beyond = attacks(slider, piece, board.occupied().without(square)) & !seen & board.by_color(!piece.color);
    beyond.first().filter(|_| seen.contains(square))
}

fn skewer(line: &Pv, at: usize, end: usize) -> Option<Motif> {
    let (from, board) = (line.moves[at].to(), line.board(at + 1));
    (board.attacks_from(from) & line.positions[at + 1].us()).into_iter().find_map(|front| {
        let back = shielded(board, from, front)?;
        let roles = [front, back].map(|square| role_at(board, square));
        let yields = line.moves.get(at + 1)?.from() == Some(front) && line.moves[at + 1].to() != from;
        let is_prize = roles[1] != Role::Pawn || at + 2 == end && line.moves[end].to() == back;
        (value(roles[0]) > value(roles[1]) && yields && is_prize && falls(line, at, end, back))
            .then_some(Motif::Skewer(roles))
    })
}

fn discovered_attack(line: &Pv, at: usize, end: usize) -> Option<Motif> {
    let (play, after, board) = (line.moves[at], &line.positions[at + 1], line.board(at + 1));
    let sliders = after.them().without(play.to()) & (board.bishops() | board.rooks() | board.queens());
    let uncovered = sliders.into_iter().flat_map(|slider| {
        let targets = (board.attacks_from(slider) & after.us() & !board.kings()).into_iter();
        targets
            .filter(move |&target| play.from().is_some_and(|from| between(slider, target).contains(from)))
            .map(move |target| (slider, target))
    });
    let mut pays = uncovered.filter(|&(slider, target)| {
        let is_taken =
            line.capture_of(target, at + 1).is_some_and(|it| it <= end && line.moves[it].from() == Some(slider));
        // Or the target must see to itself, and the man that uncovered it gets away with something.
        let diverts =
            fears(board, target, slider) && line.moves.get(at + 1).is_some_and(|reply| reply.from() == Some(target));
        let is_piece = role_at(board, target) != Role::Pawn;
        is_taken && (is_piece || at + 2 == end && line.moves[end].to() == target)
            || is_piece && diverts && (at < end || covers(board, after.turn(), play.to()))
    });
    pays.next().filter(|_| !play.is_castle()).map(|(_, target)| Motif::Discovered(role_at(board, target)))
}

/// The piece that pins the man on `square` to its king or to something else that it must not lose, and that man.
pub(super) fn pinner(board: &Board, square: Square) -> Option<(Square, Square)> {
    let pins = board.attacks_to(square, !board.color_at(square)?, board.occupied()).into_iter().filter_map(|slider| {
        let back = shielded(board, slider, square)?;
        (value(role_at(board, back)) > value(role_at(board, square)) && fears(board, back, slider))
            .then_some((slider, back))
    });
    pins.max_by_key(|&(_, back)| role_at(board, back))
}

fn pin(line: &Pv, at: usize, end: usize) -> Option<Motif> {
    let (play, after, board) = (line.moves[at], &line.positions[at + 1], line.board(at + 1));
    let reply = line.moves.get(at + 1);
    let is_exploited = |&square: &Square| {
        let Some((slider, back)) = pinner(board, square) else { return false };
        // Either it cannot run from an attacker, or it cannot take what it seems to guard against.
        let takes_it = reply.is_some_and(|reply| reply.from() == Some(square) && reply.to() == play.to());
        let seen = board.attacks_from(play.to());
        let is_doubled = seen.contains(slider) && aligned(play.to(), slider, square) && play.role() != Role::Pawn;
        let is_hit =
            seen.contains(square) && (!takes_it || slider == play.to() || falls(line, at, end, back)) || is_doubled;
        let lets_go = reply.is_some_and(|reply| reply.from() == Some(square)) && falls(line, at, end, back);
        let would_take = board.attacks_from(square).contains(play.to()) && !aligned(slider, square, play.to());
        let is_only_guard = takeable(after, play.to()) == 0 || role_at(board, back) != Role::King;
        // Another man may take instead, but at a price.
        let is_spared = reply.is_none_or(|reply| {
            reply.to() != play.to() || role_at(board, back) == Role::King && see(after, *reply) <= 0
        });
        let is_helpless = would_take && is_only_guard && is_spared && fears(board, play.to(), square);
        let gives_way =
            would_take && takes_it && line.moves.get(at + 2).is_some_and(|it| it.to() == back) && at + 2 <= end;
        let matters = role_at(board, square) != Role::Pawn || role_at(board, back) == Role::King;
        matters && is_hit && (falls(line, at, end, square) || lets_go)
            || is_helpless && line.is_forcing(at)
            || gives_way
    };
    (after.us() & !board.kings())
        .into_iter()
        .find(is_exploited)
        .map(|square| Motif::Pin(role_at(board, square), square))
}

fn trap(line: &Pv, at: usize, end: usize) -> Option<Motif> {
    let (after, board) = (&line.positions[at + 1], line.board(at + 1));
    let is_trapped = |&square: &Square| {
        let is_safe = |&flight: &Move| flight.from() == Some(square) && see(after, flight) >= 0;
        falls(line, at, end, square)
            && (!line.moves[at].is_capture() || board.attacks_from(line.moves[at].to()).contains(square))
            && is_threatened(after, square)
            && pinner(board, square).is_none()
            && !after.legal_moves().iter().any(is_safe)
    };
    let pieces = after.us() & !board.pawns() & !board.kings();
    pieces.into_iter().find(is_trapped).map(|square| Motif::Trap(role_at(board, square), square))
}

/// Whether move `at` checks along the back rank a king that its own men wall in.
pub fn is_back_rank_check(line: &Pv, at: usize) -> bool {
    let (after, board) = (&line.positions[at + 1], line.board(at + 1));
    let (Some(king), rank) = (board.king_of(after.turn()), Bitboard::from_rank(after.turn().backrank())) else {
        return false;
    };
    let front = king_attacks(king) & !rank;
    rank.contains(king) && after.checkers().intersects(rank) && front.is_subset(after.us())
}

fn back_rank(line: &Pv, at: usize, _: usize) -> Option<Motif> {
    let stays = line.moves.get(at + 1).is_some_and(|reply| reply.role() != Role::King && !reply.is_capture());
    (is_back_rank_check(line, at) && stays).then_some(Motif::BackRank)
}

fn guard(line: &Pv, at: usize, end: usize) -> Option<Motif> {
    let (play, reply, collect) =
        (line.moves[at], *line.moves.get(at + 1)?, *line.moves.get(at + 2).filter(|_| at + 2 <= end)?);
    let (board, prize) = (line.board(at), collect.to());
    let guarded = |square: Square| board.attacks_from(square).contains(prize);
    let wins_now =
        collect.is_capture() && reply.to() != prize && play.to() != prize && see(&line.positions[at + 2], collect) > 0;
    let (square, is_taken) = match reply.from()? {
        _ if play.is_capture() && guarded(play.to()) && reply.to() == play.to() => (play.to(), true),
        _ if reply.role() == Role::King && !line.is_check(at) => return None,
        from if guarded(from) && !line.board(at + 2).attacks_from(reply.to()).contains(prize) => (from, false),
        _ => return None,
    };
    (wins_now && takeable(&line.positions[at], prize) == 0).then(|| Motif::Guard {
        role: role_at(board, square),
        square,
        is_taken,
    })
}

fn mate_threat(line: &Pv, at: usize, end: usize) -> Option<Motif> {
    (at == 0 && at < end && threatens_mate(&line.positions[at + 1])).then_some(Motif::MateThreat)
}

fn in_between(line: &Pv, at: usize, end: usize) -> Option<Motif> {
    let collect =
        *line.moves.get(at + 2).filter(|it| at + 2 <= end && it.is_capture() && it.to() != line.moves[at].to())?;
    let is_trade = line.moves[at].capture() > Some(Role::Pawn) && line.moves[at + 1].to() == line.moves[at].to();
    let is_urgent = line.is_check(at) || is_trade;
    (at == 0 && is_urgent && takeable(&line.positions[at], collect.to()) > 1).then_some(Motif::InBetween)
}
