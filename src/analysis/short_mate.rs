//! Engines prune the quiet moves with which a short mate can begin, and a short search may settle for a slower one.

use shakmaty::{Chess, Position};

use crate::chance::Score;
use crate::search::Variation;
use crate::tactics::mate;

/// Tries every move for a mate in at most so many that is quicker than the first line.
pub fn put_short_mate_first(position: &Chess, lines: &mut Vec<Variation>, most: u32) {
    let most = lines[0].score.mate_by(position.turn()).map_or(most, |moves| most.min(moves as u32 - 1));
    let Some(mate) = mate::quickest(position, most) else { return };
    let moves: Vec<_> = mate.iter().map(|play| play.to_uci(position.castles().mode())).collect();
    let (score, depth) = (Score::mate_for(position.turn(), moves.len().div_ceil(2) as i32), lines[0].depth);
    lines.retain(|line| line.moves[0] != moves[0]);
    lines.insert(0, Variation { score, depth, wdl: None, moves });
}

#[test]
fn a_slower_mate_gives_way_to_the_quickest() {
    let position = crate::pgn::position("6k1/5ppp/8/8/8/8/8/RR4K1 w").unwrap();
    let slow = Variation { score: Score::Mate(3), depth: 7, wdl: None, moves: vec!["b1b7".parse().unwrap()] };
    let mut lines = vec![slow];
    put_short_mate_first(&position, &mut lines, 2);
    assert_eq!(
        lines.iter().map(|line| (line.score, line.moves.len())).collect::<Vec<_>>(),
        [(Score::Mate(1), 1), (Score::Mate(3), 1)]
    );
}
