//! What the pawns make of a position.

use shakmaty::attacks::{king_attacks, pawn_attacks};
use shakmaty::{Bitboard, Board, Color, File, Rank, Square};

pub fn pawns(board: &Board, side: Color) -> Bitboard {
    board.pawns() & board.by_color(side)
}

/// Neither pawns nor kings.
pub fn pieces(board: &Board) -> Bitboard {
    board.occupied() & !board.pawns() & !board.kings()
}

/// How far up the board the square is for that side, 1 to 8.
pub fn height(side: Color, square: Square) -> usize {
    side.relative_rank(square.rank()) as usize + 1
}

pub fn ahead(side: Color, square: Square) -> Bitboard {
    let ranks = Rank::ALL.into_iter().filter(|&rank| side.relative_rank(rank) > side.relative_rank(square.rank()));
    ranks.fold(Bitboard::EMPTY, |all, rank| all | rank)
}

fn neighbours(file: File) -> Bitboard {
    [-1, 1].into_iter().filter_map(|step| file.offset(step)).fold(Bitboard::EMPTY, |all, file| all | file)
}

pub fn passed_pawns(board: &Board, side: Color) -> Bitboard {
    let is_free = |&square: &Square| {
        (ahead(side, square) & (neighbours(square.file()) | square.file())).is_disjoint(pawns(board, !side))
    };
    pawns(board, side).into_iter().filter(is_free).collect()
}

pub fn isolated_pawns(board: &Board, side: Color) -> Bitboard {
    let own = pawns(board, side);
    own.into_iter().filter(|square| neighbours(square.file()).is_disjoint(own)).collect()
}

pub fn doubled_pawns(board: &Board, side: Color) -> Bitboard {
    let own = pawns(board, side);
    own.into_iter().filter(|square| (own & square.file()).more_than_one()).collect()
}

/// A square in the other half that no pawn can ever attack, and that a pawn of that side guards.
pub fn is_outpost(board: &Board, side: Color, square: Square) -> bool {
    height(side, square) >= 5
        && (ahead(side, square) & neighbours(square.file())).is_disjoint(pawns(board, !side))
        && pawn_attacks(!side, square).intersects(pawns(board, side))
}

/// The pawns directly before a king that is still at home.
pub fn cover(board: &Board, side: Color) -> Bitboard {
    let king = board.king_of(side).filter(|&king| height(side, king) <= 2);
    king.map_or(Bitboard::EMPTY, |king| king_attacks(king) & ahead(side, king) & pawns(board, side))
}

pub fn has_queen(board: &Board, side: Color) -> bool {
    board.queens().intersects(board.by_color(side))
}

pub fn has_bishop_pair(board: &Board, side: Color) -> bool {
    (board.bishops() & board.by_color(side)).more_than_one()
}

/// How many squares the man on that one bears on, besides those of its own side.
pub fn reach(board: &Board, square: Square) -> usize {
    board.color_at(square).map_or(0, |side| (board.attacks_from(square) & !board.by_color(side)).count())
}

/// How many of that side's knights and bishops are on its first rank.
pub fn at_home(board: &Board, side: Color) -> usize {
    ((board.knights() | board.bishops()) & board.by_color(side) & side.backrank()).count()
}

pub fn is_endgame(board: &Board) -> bool {
    pieces(board).count() <= 6 && board.queens().is_empty()
}
