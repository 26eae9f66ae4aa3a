//! Lichess's division of a game into opening, middlegame and endgame.

use shakmaty::{Bitboard, Board, Rank};

use crate::chance::Phase;

/// The phase of a board in a game that has come `so_far`. Phases never go back.
pub fn reached(board: &Board, so_far: Phase) -> Phase {
    match pieces(board) {
        ..=6 => Phase::Endgame,
        _ if so_far > Phase::Opening => so_far,
        pieces if pieces <= 10 || has_sparse_back_rank(board) || mixedness(board) > 150 => Phase::Middlegame,
        _ => Phase::Opening,
    }
}

fn pieces(board: &Board) -> usize {
    (board.occupied() & !board.kings() & !board.pawns()).count()
}

fn has_sparse_back_rank(board: &Board) -> bool {
    (board.white() & Rank::First).count() < 4 || (board.black() & Rank::Eighth).count() < 4
}

/// How far the two armies have advanced and mingled, summed over every block of two by two squares.
fn mixedness(board: &Board) -> i32 {
    let block = |file: i32, rank: i32| {
        let men = |side: Bitboard| {
            let corner = side.0 >> (8 * rank + file);
            [0, 1, 1, 2][corner as usize & 3] + [0, 1, 1, 2][(corner >> 8) as usize & 3]
        };
        let y = rank + 1;
        match (men(board.white()), men(board.black())) {
            (0, 1) => y + 1,
            (0, 2) if y < 6 => 8 - y,
            (0, 3 | 4) if y < 7 => 10 - y,
            (1, 0) => 9 - y,
            (1, 1) => 5 + (4 - y).abs(),
            (1, 2) => 11 - y,
            (1, 3) => 12 - y,
            (2, 0) if y > 2 => y,
            (2, 1) => y + 3,
            (2, 2) => 7,
            (3 | 4, 0) if y > 1 => y + 2,
            (3, 1) => y + 4,
            _ => 0,
        }
    };
    (0..7).map(|rank| (0..7).map(|file| block(file, rank)).sum::<i32>()).sum()
}

#[test]
fn mixedness_matches_lichess() {
    assert_eq!(mixedness(&Board::new()), 0);
    assert_eq!(mixedness(&"r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R".parse().unwrap()), 98);
}
