//! Counting material, and what captures alone can win.

use shakmaty::{Bitboard, Board, ByRole, Chess, Color, Move, MoveList, Position, Rank, Role, Square};

/// A board full of queens could otherwise keep the capture search busy for ever.
const CAPTURE_BUDGET: u32 = 2000;

/// In pawns. The king outranks all else.
pub fn value(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 100][role as usize - 1]
}

/// `side`'s lead in material.
pub fn balance(board: &Board, side: Color) -> i32 {
    let count = |role, side| (board.by_role(role) & board.by_color(side)).count() as i32;
    Role::ALL.iter().map(|&role| value(role) * (count(role, side) - count(role, !side))).sum()
}

pub fn played(position: &Chess, play: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(play);
    next
}

/// Static exchange evaluation: what a move wins on its square once both sides have taken there for as long as it pays.
pub fn see(position: &Chess, play: Move) -> i32 {
    let promoted = play.promotion().map_or(0, |role| value(role) - 1);
    play.capture().map_or(0, value) + promoted - takeable(&played(position, play), play.to())
}

/// What the side to move wins by taking on that square, or 0 if it had better not.
pub fn takeable(position: &Chess, square: Square) -> i32 {
    let board = position.board();
    let attackers = board.attacks_to(square, position.turn(), board.occupied());
    let captures = attackers.into_iter().filter_map(|from| capture(position, from, square));
    captures.min_by_key(|capture| capture.role()).map_or(0, |capture| see(position, capture).max(0))
}

/// The capture by a man that bears on that square, if it is legal. A pawn that promotes becomes a queen.
/// This spares generating every move, where most of the time for a reason would go.
fn capture(position: &Chess, from: Square, to: Square) -> Option<Move> {
    let (board, side) = (position.board(), position.turn());
    let (role, capture) = (board.role_at(from)?, board.role_at(to).filter(|_| position.them().contains(to))?);
    let king = if role == Role::King { to } else { board.king_of(side)? };
    let is_legal = board.attacks_to(king, !side, board.occupied().without(from)).without(to).is_empty();
    let promotion = (role == Role::Pawn && Bitboard::BACKRANKS.contains(to)).then_some(Role::Queen);
    is_legal.then_some(Move::Normal { role, from, capture: Some(capture), to, promotion })
}

/// The board once both sides have made every capture that pays.
pub fn quiesce(position: &Chess) -> Board {
    captures(position, -1000, 1000, &mut { CAPTURE_BUDGET }).1
}

fn captures(position: &Chess, mut floor: i32, ceiling: i32, budget: &mut u32) -> (i32, Board) {
    let standing = balance(position.board(), position.turn());
    let mut best = (standing, position.board().clone());
    if standing >= ceiling && !position.is_check() {
        return best;
    }
    let mut moves = violent_moves(position);
    if position.is_check() && !moves.is_empty() {
        // A check must be met, which is how a fork collects.
        best.0 = -1000;
    }
    moves.sort_by_key(|play| (-play.capture().map_or(0, value), value(play.role())));
    for play in moves {
        floor = floor.max(best.0);
        if floor >= ceiling || (*budget == 0 && best.0 > -1000) {
            break;
        }
        *budget = budget.saturating_sub(1);
        let next = played(position, play);
        let (theirs, board) =
            if *budget == 0 { (-standing, next.board().clone()) } else { captures(&next, -ceiling, -floor, budget) };
        if -theirs > best.0 {
            best = (-theirs, board);
        }
    }
    best
}

/// Captures and queenings, or every way out of check.
fn violent_moves(position: &Chess) -> MoveList {
    let seventh = position.turn().relative_rank(Rank::Seventh);
    let mut moves = MoveList::new();
    if position.is_check() {
        moves = position.legal_moves();
    } else if position.maybe_ep_square().is_some() || (position.our(Role::Pawn) & seventh).any() {
        moves = position.legal_moves();
        moves.retain(|play| play.promotion().map_or(play.is_capture(), |role| role == Role::Queen));
    } else {
        for from in position.us() {
            for to in position.board().attacks_from(from) & position.them() {
                moves.extend(capture(position, from, to));
            }
        }
    }
    moves
}

/// What one side gives between two boards, and for what.
#[derive(Clone, Copy)]
pub struct Trade {
    /// How many of each role it gives; negative for what it gets.
    pub net: ByRole<i32>,
    /// A rook for a minor piece, which `net` leaves out.
    pub has_exchange: bool,
    /// It gives a minor piece, but trades leave it unclear which.
    pub is_mixed: bool,
    /// How much depends on the defence.
    pub is_vague: bool,
}

impl Trade {
    pub fn new(before: &Board, after: &Board, loser: Color) -> Trade {
        let lost = |side, role| {
            i32::from(*before.material_side(side).get(role)) - i32::from(*after.material_side(side).get(role))
        };
        let mut net = ByRole::new_with(|role| lost(loser, role) - lost(!loser, role));
        // A bishop for a knight is no loss worth naming.
        while net.bishop * net.knight < 0 {
            net.bishop -= net.bishop.signum();
            net.knight -= net.knight.signum();
        }
        let has_exchange = net.rook == 1 && net.bishop + net.knight == -1;
        if has_exchange {
            (net.rook, net.bishop, net.knight) = (0, 0, 0);
        }
        let is_mixed = lost(!loser, Role::Bishop) + lost(!loser, Role::Knight) > 0 && net.bishop + net.knight == 1;
        let has_promoted = Color::ALL.into_iter().any(|side| Role::ALL.into_iter().any(|role| lost(side, role) < 0));
        Trade { net, has_exchange, is_mixed, is_vague: has_promoted }
    }

    /// As much of it as a later count bears out.
    pub fn agreed(mut self, later: Trade) -> Trade {
        let is_outgrown = later.points() > self.points() || self.net.queen > 0 && later.net.queen > 0;
        self.is_vague |= self.pieces() != later.pieces() && !is_outgrown;
        if self.net.pawn != later.net.pawn && !self.is_pawns() {
            self.net.pawn = if self.net.pawn < 0 { later.net.pawn.clamp(self.net.pawn, 0) } else { 0 };
        } else if self.net.pawn > 1 {
            self.net.pawn = later.net.pawn.clamp(1, self.net.pawn);
        }
        self
    }

    /// The queens, rooks and minor pieces given, and whether the exchange is.
    pub fn pieces(&self) -> (i32, i32, i32, bool) {
        (self.net.queen, self.net.rook, self.net.bishop + self.net.knight, self.has_exchange)
    }

    pub fn is_pawns(&self) -> bool {
        self.pieces() == (0, 0, 0, false)
    }

    pub fn points(&self) -> i32 {
        Role::ALL.into_iter().map(|role| value(role) * self.net.get(role)).sum::<i32>()
            + 2 * i32::from(self.has_exchange)
    }

    /// Whether such a man is among what is given.
    pub fn gives(&self, role: Role) -> bool {
        let is_minor = matches!(role, Role::Knight | Role::Bishop);
        *self.net.get(role) > 0 || role == Role::Rook && self.has_exchange || is_minor && self.is_mixed
    }

    /// Whether one such man is all that is given, whatever is got.
    pub fn gives_only(&self, role: Role) -> bool {
        let is_unclear = self.has_exchange || self.is_mixed || self.is_vague;
        !is_unclear && Role::ALL.into_iter().all(|other| (*self.net.get(other)).max(0) == i32::from(other == role))
    }

    pub fn is_only(&self, role: Role) -> bool {
        self.gives_only(role) && self.net.iter().all(|&count| count >= 0)
    }
}

#[test]
fn violent_moves_are_the_legal_ones() {
    let (mut position, mut seen) = (Chess::default(), 0);
    // A fixed walk through a hundred games, with its share of checks, pins and promotions.
    for step in 0..20_000usize {
        let (legal, found) = (position.legal_moves(), violent_moves(&position));
        let is_violent = |play: &&Move| play.promotion().map_or(play.is_capture(), |role| role == Role::Queen);
        let wanted = legal.iter().filter(|play| position.is_check() || is_violent(play)).count();
        assert!(found.len() == wanted && found.iter().all(|play| legal.contains(play)), "{position:?}");
        seen += wanted;
        let next = legal.get(step * 7919 % legal.len().max(1)).filter(|_| step % 200 != 199);
        position = next.map_or_else(Chess::default, |&play| played(&position, play));
    }
    assert!(seen > 20_000);
}
