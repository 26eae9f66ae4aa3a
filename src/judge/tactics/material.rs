//! Counting material, and what captures alone can win.

use shakmaty::{Board, ByRole, Chess, Color, Move, Position, Role, Square};

/// A board full of queens could otherwise keep the capture search busy for ever.
const CAPTURE_BUDGET: u32 = 2000;

/// In pawns. The king outranks all else.
pub fn value(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 100][role as usize - 1]
}

pub fn name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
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

/// What a move wins on its square once both sides have taken there for as long as it pays.
pub fn exchange(position: &Chess, play: Move) -> i32 {
    let promoted = play.promotion().map_or(0, |role| value(role) - 1);
    play.capture().map_or(0, value) + promoted - takeable(&played(position, play), play.to())
}

/// What the side to move wins by taking on that square, or 0 if it had better not.
pub fn takeable(position: &Chess, square: Square) -> i32 {
    let captures = position.capture_moves().into_iter().filter(|capture| capture.to() == square);
    let cheapest = captures.min_by_key(|capture| (value(capture.role()), -capture.promotion().map_or(0, value)));
    cheapest.map_or(0, |capture| exchange(position, capture).max(0))
}

/// The board once both sides have made every capture that pays.
pub fn settle(position: &Chess) -> Board {
    captures(position, -1000, 1000, &mut { CAPTURE_BUDGET }).1
}

fn captures(position: &Chess, mut floor: i32, ceiling: i32, budget: &mut u32) -> (i32, Board) {
    let standing = balance(position.board(), position.turn());
    let mut best = (standing, position.board().clone());
    if standing >= ceiling && !position.is_check() {
        return best;
    }
    let mut moves = position.legal_moves();
    if position.is_check() && !moves.is_empty() {
        // A check must be met, which is how a fork collects.
        best.0 = -1000;
    } else {
        moves.retain(|play| play.is_capture() || play.promotion() == Some(Role::Queen));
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

/// What `loser` gives between two boards, and for what: "a rook for two pawns".
pub fn trade(before: &Board, after: &Board, loser: Color) -> String {
    let lost =
        |side, role| i32::from(*before.material_side(side).get(role)) - i32::from(*after.material_side(side).get(role));
    let mut net = ByRole::new_with(|role| lost(loser, role) - lost(!loser, role));
    // A bishop for a knight is no loss worth naming.
    while net.bishop * net.knight < 0 {
        net.bishop -= net.bishop.signum();
        net.knight -= net.knight.signum();
    }
    let exchange = net.rook == 1 && net.bishop + net.knight == -1;
    if exchange {
        (net.rook, net.bishop, net.knight) = (0, 0, 0);
    }
    // Nor, after such a trade, is it clear which of the two is the one lost.
    let mixed = [Role::Bishop, Role::Knight].iter().any(|&role| lost(!loser, role) > 0) && net.bishop + net.knight == 1;
    let some = |role: Role, count| if mixed && value(role) == 3 { "a piece".to_owned() } else { some(role, count) };
    let list = |sign: i32| {
        let men = Role::ALL.iter().rev().filter(|&&role| sign * net.get(role) > 0);
        let mut men: Vec<String> = men.map(|&role| some(role, sign * net.get(role))).collect();
        if exchange && sign > 0 {
            men.insert(0, "the exchange".to_owned());
        }
        men.join(" and ")
    };
    match (list(1), list(-1)) {
        (given, got) if got.is_empty() => given,
        (given, got) => format!("{given} for {got}"),
    }
}

fn some(role: Role, count: i32) -> String {
    match (role, count) {
        (Role::Queen, 1) => "the queen".to_owned(),
        (_, 1) => format!("a {}", name(role)),
        (_, 2) => format!("two {}s", name(role)),
        (_, 3) => format!("three {}s", name(role)),
        _ => format!("{count} {}s", name(role)),
    }
}
