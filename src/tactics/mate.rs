//! Short mates, proven by trying every move. Engines prune the quiet sacrifices with which such mates can begin.

use shakmaty::{Chess, Move, Position};

use super::material::played;

/// The quickest mate in at most so many moves, against the longest defence.
pub fn quickest(position: &Chess, most: u32) -> Option<Vec<Move>> {
    // The fifty-move rule could come first.
    let most = most.min(101u32.saturating_sub(position.halfmoves()) / 2);
    let (moves, key) = (1..=most).find_map(|moves| Some((moves, key(position, moves)?)))?;
    let after = played(position, key);
    let defences = after.legal_moves().into_iter().filter_map(|reply| {
        Some([reply].into_iter().chain(quickest(&played(&after, reply), moves - 1)?).collect::<Vec<_>>())
    });
    Some([key].into_iter().chain(defences.max_by_key(Vec::len).unwrap_or_default()).collect())
}

/// A move that mates within so many.
fn key(position: &Chess, moves: u32) -> Option<Move> {
    position.legal_moves().into_iter().find(|&play| {
        let after = played(position, play);
        if moves == 1 {
            return after.is_check() && after.is_checkmate();
        }
        let replies = after.legal_moves();
        (after.is_check() || !replies.is_empty())
            && replies.iter().all(|&reply| key(&played(&after, reply), moves - 1).is_some())
    })
}

#[test]
fn finds_quiet_keys_and_takes_no_stalemate_for_a_mate() {
    let line = |fen: &str, most| {
        let found = quickest(&crate::pgn::position(fen).unwrap(), most);
        found.map(|line| (line[0].to_string(), line.len()))
    };
    assert_eq!(line("kbK5/pp6/1P6/8/8/8/8/R7 w", 3), Some(("Ra1-a6".to_owned(), 3)));
    assert_eq!(line("kbK5/pp6/1P6/8/8/8/8/R7 w", 1), None);
    assert_eq!(line("kbK5/pp6/1P6/8/8/8/8/R7 w - - 99 80", 3), None);
    assert_eq!(line("k7/P7/1K6/8/8/8/8/8 w", 3), None);
}
