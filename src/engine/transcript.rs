//! Condenses a search's output into an answer, and trusts none of it.

use std::collections::BTreeMap;

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Position};

use super::protocol::Info;
use crate::chance::Score;
use crate::search::{Answer, EngineError, Variation};

/// No position has more legal moves, and no engine goes deeper.
const MOST_ENTRIES: usize = 256;

#[derive(Default)]
pub struct Transcript {
    /// The last line of each rank, an exact one if there is any.
    lines: BTreeMap<usize, Info>,
    trail: BTreeMap<u32, Score>,
    nodes: u64,
}

impl Transcript {
    pub fn note(&mut self, info: Info) {
        self.nodes = self.nodes.max(info.nodes);
        let Some(score) = info.score.filter(|_| info.rank < MOST_ENTRIES) else { return };
        if info.rank == 0 {
            self.trail.insert(info.depth.min(MOST_ENTRIES as u32), score);
        }
        let worth = |info: &Info| (!info.pv.is_empty(), !info.bound);
        if self.lines.get(&info.rank).is_none_or(|kept| worth(&info) >= worth(kept)) {
            self.lines.insert(info.rank, info);
        }
    }

    pub fn leading_move(&self) -> Option<UciMove> {
        self.lines.get(&0)?.pv.first().copied()
    }

    /// It has no lines if the engine gave no score.
    pub fn answer(&self, position: &Chess, best: Option<UciMove>) -> Result<Answer, EngineError> {
        let named = best.ok_or_else(|| EngineError::Fault("named no best move".to_owned()))?;
        let best = legal(position, &[named]);
        if best.is_empty() {
            return Err(EngineError::Fault(format!("gave the illegal move {named}")));
        }
        let mut lines: Vec<Variation> = Vec::new();
        for info in self.lines.values() {
            let mut moves = legal(position, &info.pv);
            // A search that is cut short can change its mind after its last exact line.
            if lines.is_empty() && !moves.starts_with(&best) {
                moves = best.clone();
            }
            let new = !moves.is_empty() && lines.iter().all(|line| line.moves[0] != moves[0]);
            if let Some(score) = info.score.filter(|_| new) {
                lines.push(Variation { score, depth: info.depth, wdl: info.wdl, moves });
            }
        }
        Ok(Answer { lines, nodes: self.nodes, trail: self.trail.values().copied().collect() })
    }
}

/// The moves as far as they are legal, spelled as this position's castling mode spells them. Some engines read the end
/// of a line from their hash table, where it may belong to another position.
fn legal(start: &Chess, moves: &[UciMove]) -> Vec<UciMove> {
    let mut position = start.clone();
    let check = |uci: &UciMove| {
        let play = uci.to_move(&position).ok()?;
        position.play_unchecked(play);
        Some(play.to_uci(start.castles().mode()))
    };
    moves.iter().map_while(check).collect()
}
