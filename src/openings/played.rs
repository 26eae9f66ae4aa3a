//! All that is kept of one game: its opening, and what a review has said of that.

use std::sync::LazyLock;

use shakmaty::san::SanPlus;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, Color, EnPassantMode, KnownOutcome, Move, Position};

use super::Repertoire;
use crate::chance::{Phase, Score};
use crate::judge::{Line, Ply};
use crate::pgn::Game;
use crate::review::{Label, MoveReview, Review};

/// An opening that has not become a middlegame after so many plies ends there.
const LONGEST: usize = 40;

/// The position after these moves from the usual start, and their names.
pub fn replay(path: &[Move]) -> (Chess, Vec<SanPlus>) {
    let mut position = Chess::default();
    let line = path.iter().map(|&play| SanPlus::from_move_and_play_unchecked(&mut position, play)).collect();
    (position, line)
}

/// A position, however it was reached.
pub type Key = u64;

pub fn key(position: &Chess) -> Key {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

#[derive(Clone)]
pub struct Played {
    /// The game's place in the input.
    pub index: u64,
    /// The player's.
    pub side: Color,
    pub(super) outcome: Option<KnownOutcome>,
    /// The opening, and on to the first move past the repertoire.
    pub(super) steps: Vec<Step>,
    /// How many of those are the opening.
    pub(super) plies: usize,
    /// What judged the game, if anything did.
    pub(super) source: Option<String>,
}

#[derive(Clone)]
pub struct Step {
    pub play: Move,
    pub to: Key,
    pub verdict: Option<Box<Verdict>>,
}

#[derive(Clone)]
pub struct Verdict {
    /// After the move.
    pub score: Score,
    /// In points of win chance.
    pub loss: f64,
    /// These three are known of an error only.
    pub label: Option<Label>,
    pub reason: Option<String>,
    pub better: Vec<SanPlus>,
}

impl Verdict {
    pub fn of(played: &MoveReview) -> Option<Verdict> {
        Some(Verdict {
            score: played.score?,
            loss: played.swing?.min(0.0).abs(),
            label: played.label.filter(|label| label.is_error()),
            reason: played.reason.as_ref().filter(|_| played.is_error()).map(|reason| reason.text.clone()),
            better: played.better_line().to_vec(),
        })
    }
}

impl Played {
    /// `None` unless the game has moves from the usual start.
    pub fn new(index: u64, game: &Game, review: Option<&Review>, side: Color, known: &Repertoire) -> Option<Played> {
        let plays = game.main.moves.iter().map_while(|node| node.play).take(LONGEST.max(known.plies + 1));
        let line = Line::new(game.start.clone(), plays.map(Some));
        if !line.starts_as_usual() || game.start.castles().mode().is_chess960() || line.end() == Ply(0) {
            return None;
        }
        let keys: Vec<Key> = Ply::each(&line.positions()).map(|at| key(&line[at].position)).collect();
        // A repetition ends the opening too, so that no game counts twice in a position.
        let is_last = |&at: &usize| line[Ply(at)].phase > Phase::Opening || keys[..at].contains(&keys[at + 1]);
        let plies = (0..line.end().0).find(is_last).unwrap_or(line.end().0).min(LONGEST);
        let prepared = keys.iter().rposition(|key| known.positions.contains(key)).map_or(0, |last| last + 1);
        let step = |at: usize| {
            let verdict = review.and_then(|review| Verdict::of(review.moves.get(at)?)).map(Box::new);
            Some(Step { play: line[Ply(at)].play?, to: keys[at + 1], verdict })
        };
        let (steps, outcome) = ((0..plies.max(prepared)).map_while(step).collect(), game.tags.outcome().known());
        let outcome = outcome.or(game.result.known());
        Some(Played { index, side, outcome, steps, plies, source: review.map(Review::source) })
    }

    /// The same game as that side's.
    pub fn seen_by(&self, side: Color) -> Played {
        Played { side, ..self.clone() }
    }

    pub(super) fn opening(&self) -> &[Step] {
        &self.steps[..self.plies]
    }

    /// Of the position after so many plies.
    pub(super) fn key(&self, plies: usize) -> Key {
        static START: LazyLock<Key> = LazyLock::new(|| key(&Chess::default()));
        plies.checked_sub(1).map_or(*START, |last| self.steps[last].to)
    }

    pub(super) fn path(&self, plies: usize) -> Vec<Move> {
        self.steps[..plies].iter().map(|step| step.play).collect()
    }
}
