//! What became of the errors that might have been puzzles.

use std::collections::HashSet;

use serde::Serialize;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Position};

use super::check::Levels;
use super::find::{Fate, Puzzle};

#[derive(Serialize)]
pub struct Funnel {
    pub candidates: u64,
    /// The screens first.
    pub levels: Vec<Fall>,
    pub screens: usize,
    pub duplicates: u64,
    pub kept: u64,
    #[serde(skip)]
    seen: HashSet<Zobrist64>,
}

#[derive(Serialize)]
pub struct Fall {
    pub nodes: u64,
    pub fell: u64,
}

impl Funnel {
    pub fn new(Levels { nodes, screens }: &Levels) -> Funnel {
        let levels = nodes.iter().map(|&nodes| Fall { nodes, fell: 0 }).collect();
        Funnel { candidates: 0, levels, screens: *screens, duplicates: 0, kept: 0, seen: HashSet::new() }
    }

    /// Counts the fate, and lets a puzzle through unless its position has been.
    pub fn pass(&mut self, fate: Fate) -> Option<Puzzle> {
        self.candidates += 1;
        match fate {
            Fate::Sound(puzzle) if self.seen.insert(puzzle.line.positions[0].zobrist_hash(EnPassantMode::Legal)) => {
                self.kept += 1;
                return Some(*puzzle);
            }
            Fate::Sound(_) | Fate::Duplicate => self.duplicates += 1,
            Fate::Fell(place) => self.levels[place].fell += 1,
        }
        None
    }
}
