//! A game's main line as positions, with all that the boards alone tell.

use std::sync::OnceLock;

use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Color, EnPassantMode, FromSetup, Move, Position};

use super::tactics::sacrifice::{self, Sacrifice};
use super::{opening, phase, tactics};
use crate::chance::{Score, Stage};
use crate::pgn::{self, Game};
use crate::review::{Division, Opening, numbered};

/// Past so many plies, a history starts anew at the next capture or pawn move, since nothing before that can recur.
const LONG_HISTORY: usize = 150;

/// A draw that a player may claim, but that does not end the game by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Repetition,
    FiftyMoves,
}

/// Move `i` leads from position `i` to position `i + 1`.
pub struct Replay {
    pub positions: Vec<Chess>,
    /// `None` is a null move.
    pub plays: Vec<Option<Move>>,
    /// For each position: its result, if it ends the game.
    pub finished: Vec<Option<Score>>,
    /// For each position: the draw that arriving there lets a player claim.
    pub claims: Vec<Option<Claim>>,
    /// For each position: the one at which the history that counts begins.
    origins: Vec<usize>,
    pub division: Division,
    pub opening: Option<Opening>,
    notes: Vec<Notes>,
}

/// What is costly to work out about a move, kept once it has been asked for.
#[derive(Clone, Default)]
struct Notes {
    obvious: OnceLock<bool>,
    offer: OnceLock<Option<Box<Sacrifice>>>,
}

impl Replay {
    pub fn new(game: &Game) -> Replay {
        Replay::of(game.start.clone(), game.main.moves.iter().map(|node| node.play).collect())
    }

    pub fn of(start: Chess, plays: Vec<Option<Move>>) -> Replay {
        let mut positions = Vec::with_capacity(plays.len() + 1);
        positions.push(start);
        for &play in &plays {
            let next = pgn::after(&positions[positions.len() - 1], play).expect("a game's moves are legal");
            positions.push(next);
        }
        // A position that has a next move is no mate or stalemate, which spares generating its moves.
        let finished = (positions.iter().enumerate())
            .map(|(at, position)| (position, plays.get(at).is_some_and(Option::is_some)))
            .map(|(position, goes_on)| {
                (!goes_on || position.is_insufficient_material()).then(|| Score::finished(position))?
            })
            .collect();
        let (division, opening) = (phase::divide(&positions), opening::name(&positions));
        let notes = vec![Notes::default(); plays.len()];
        let mut replay =
            Replay { notes, positions, plays, finished, claims: Vec::new(), origins: Vec::new(), division, opening };
        let mut origin = 0;
        for at in 0..replay.positions.len() {
            let claim = replay.claim(origin, at, &replay.positions[at]).filter(|_| replay.finished[at].is_none());
            // Players who go on have waived the draw. An engine that still saw it would call every later move an error.
            let is_stale = at - origin > LONG_HISTORY && replay.positions[at].halfmoves() == 0;
            if claim.is_some() || is_stale || (at > 0 && replay.plays[at - 1].is_none()) {
                origin = at;
            }
            replay.claims.push(claim);
            replay.origins.push(origin);
        }
        replay
    }

    /// The draw that `position` allows if it arises as position `at`, with the history counted from `origin`.
    fn claim(&self, origin: usize, at: usize, position: &Chess) -> Option<Claim> {
        let reversible = (position.halfmoves() as usize).min(at - origin);
        let earlier = self.positions[at - reversible..at].iter();
        let waived = if origin < at && self.claims[origin].is_some() { at - origin } else { usize::MAX };
        if earlier.filter(|other| other.board() == position.board() && *other == position).count() >= 2 {
            Some(Claim::Repetition)
        } else {
            ((position.halfmoves() as usize).min(waived) >= 100).then_some(Claim::FiftyMoves)
        }
    }

    /// The draw that a player could claim if `line` were played from position `at`.
    pub fn claim_in(&self, at: usize, line: &[Move]) -> Option<Claim> {
        let (mut position, history) = self.history(at);
        let mut seen = vec![position.clone()];
        for (index, &play) in history.iter().chain(line).enumerate() {
            position.play_unchecked(play);
            if index >= history.len() && seen.iter().filter(|&other| *other == position).count() >= 2 {
                return Some(Claim::Repetition);
            } else if index >= history.len() && position.halfmoves() >= 100 {
                return Some(Claim::FiftyMoves);
            }
            seen.push(position.clone());
        }
        None
    }

    /// Position `at` as an engine must be given it: a start and the moves since, with no null move among them.
    pub fn history(&self, at: usize) -> (Chess, Vec<Move>) {
        let origin = self.origins[at];
        let mut start = self.positions[origin].clone();
        if self.claims[origin].is_some() {
            let mut setup = start.to_setup(EnPassantMode::Legal);
            setup.halfmoves = 0;
            start = Chess::from_setup(setup, start.castles().mode()).unwrap_or(start);
        }
        (start, self.plays[origin..at].iter().flatten().copied().collect())
    }

    pub fn mover(&self, at: usize) -> Color {
        self.positions[at].turn()
    }

    pub fn uci(&self, at: usize) -> UciMove {
        self.plays[at].map_or(UciMove::Null, |play| play.to_uci(self.positions[0].castles().mode()))
    }

    /// "after 12. Nf3", for messages.
    pub fn describe(&self, at: usize) -> String {
        let Some(play) = self.previous(at) else { return "in the first position".to_owned() };
        let before = &self.positions[at - 1];
        format!(
            "after {}",
            numbered(before.fullmoves().get(), before.turn(), &[SanPlus::from_move(before.clone(), play)])
        )
    }

    pub fn stage(&self, at: usize) -> Stage {
        Stage::of(self.positions[at].board(), self.division.phase(at as u32))
    }

    /// The move that led to position `at`.
    pub fn previous(&self, at: usize) -> Option<Move> {
        self.plays[at.checked_sub(1)?]
    }

    pub fn is_forced(&self, at: usize) -> bool {
        self.positions[at].legal_moves().len() == 1
    }

    /// Whether anyone would find move `at`.
    pub fn is_obvious(&self, at: usize) -> bool {
        let obvious = |play| tactics::is_obvious(&self.positions[at], play, self.previous(at));
        *self.notes[at].obvious.get_or_init(|| self.plays[at].is_none_or(obvious))
    }

    /// The piece that move `at` puts or leaves on offer.
    pub fn offer(&self, at: usize) -> Option<&Sacrifice> {
        self.notes[at]
            .offer
            .get_or_init(|| sacrifice::offered(&self.positions[at], self.plays[at]?).map(Box::new))
            .as_deref()
    }

    pub fn starts_as_usual(&self) -> bool {
        self.positions[0] == Chess::default()
    }

    /// Whether move `at` is on the way to a named opening position.
    pub fn is_theory(&self, at: usize) -> bool {
        self.opening.as_ref().is_some_and(|opening| opening.left_at.is_none_or(|ply| at as u32 + 1 < ply))
    }
}
