//! A path through a game's tree, with all that its boards alone tell: the main line, or a branch of it.

use std::ops::{Index, Range};
use std::sync::OnceLock;

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Color, EnPassantMode, FromSetup, Move, Position};

use super::{Ply, opening, phase};
use crate::chance::{Phase, Score, Stage};
use crate::pgn::{self, Game};
use crate::review::{Division, Opening};
use crate::tactics::{self, Offer};

/// Past so many plies, a history starts anew at the next capture or pawn move, since nothing before that can recur.
const LONG_HISTORY: usize = 150;

/// A draw that a player may claim, but that does not end the game by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Repetition,
    FiftyMoves,
}

pub struct Line {
    /// Where the nodes begin: a branch keeps only the history that counts.
    first: Ply,
    nodes: Vec<Node>,
    opening: OnceLock<Option<Opening>>,
}

#[derive(Clone)]
pub struct Node {
    pub position: Chess,
    /// `None` is a null move, or the end of the line.
    pub play: Option<Move>,
    /// The result, if the position ends the game.
    pub finished: Option<Score>,
    /// The draw that arriving here lets a player claim.
    pub claim: Option<Claim>,
    pub phase: Phase,
    /// Where the history that counts begins.
    origin: Ply,
    /// What is costly to work out about the move, kept once it has been asked for.
    obvious: OnceLock<bool>,
    offer: OnceLock<Option<Box<Offer>>>,
}

impl Index<Ply> for Line {
    type Output = Node;

    fn index(&self, at: Ply) -> &Node {
        &self.nodes[at.0 - self.first.0]
    }
}

impl Line {
    pub fn main(game: &Game) -> Line {
        Line::new(game.start.clone(), game.main.moves.iter().map(|node| node.play))
    }

    pub fn new(start: Chess, plays: impl IntoIterator<Item = Option<Move>>) -> Line {
        Line { first: Ply(0), nodes: Vec::new(), opening: OnceLock::new() }.extended(start, plays)
    }

    /// The line that follows this one as far as position `at`, and then those moves.
    pub fn branch(&self, at: Ply, plays: impl IntoIterator<Item = Option<Move>>) -> Line {
        let earlier = |at: Ply| at.back(2).unwrap_or_default().max(self.first);
        let first = earlier(self[earlier(at)].origin);
        let nodes = Ply::each(&(first..at)).map(|at| self[at].clone()).collect();
        Line { first, nodes, opening: OnceLock::new() }.extended(self[at].position.clone(), plays)
    }

    fn extended(mut self, mut position: Chess, plays: impl IntoIterator<Item = Option<Move>>) -> Line {
        for play in plays {
            let next = pgn::after(&position, play).expect("a line's moves are legal");
            self.push(std::mem::replace(&mut position, next), play);
        }
        self.push(position, None);
        self
    }

    fn push(&mut self, position: Chess, play: Option<Move>) {
        let (at, previous) = (self.positions().end, self.nodes.last());
        // A position that has a next move is no mate or stalemate, which spares generating its moves.
        let finished =
            (play.is_none() || position.is_insufficient_material()).then(|| Score::finished(&position)).flatten();
        let phase = phase::reached(position.board(), previous.map_or(Phase::Opening, |node| node.phase));
        let origin = previous.filter(|node| node.play.is_some()).map_or(at, |node| node.origin);
        let claim = self.claim(origin..at, &position).filter(|_| finished.is_none());
        // Players who go on have waived the draw. An engine that still saw it would call every later move an error.
        let starts_anew = claim.is_some() || at > origin + LONG_HISTORY && position.halfmoves() == 0;
        let (origin, (obvious, offer)) = (if starts_anew { at } else { origin }, Default::default());
        self.nodes.push(Node { position, play, finished, claim, phase, origin, obvious, offer });
    }

    /// The draw that a position allows after that history.
    fn claim(&self, history: Range<Ply>, position: &Chess) -> Option<Claim> {
        let (plies, halfmoves) = (history.end.0 - history.start.0, position.halfmoves() as usize);
        let earlier = Ply::each(&history).rev().take(halfmoves).map(|at| &self[at].position);
        let is_waived = plies > 0 && self[history.start].claim.is_some();
        if earlier.filter(|other| other.board() == position.board() && *other == position).count() >= 2 {
            Some(Claim::Repetition)
        } else {
            (halfmoves >= 100 && (!is_waived || plies >= 100)).then_some(Claim::FiftyMoves)
        }
    }

    /// Position `at` as an engine must be given it: a start and the moves since, with no null move among them.
    pub fn history(&self, at: Ply) -> (Chess, Vec<Move>) {
        let origin = self[at].origin;
        let mut start = self[origin].position.clone();
        if self[origin].claim.is_some() {
            let mut setup = start.to_setup(EnPassantMode::Legal);
            setup.halfmoves = 0;
            start = Chess::from_setup(setup, start.castles().mode()).unwrap_or(start);
        }
        (start, Ply::each(&(origin..at)).filter_map(|at| self[at].play).collect())
    }

    pub fn positions(&self) -> Range<Ply> {
        self.first..self.first + self.nodes.len()
    }

    /// The last position, which has no move.
    pub fn end(&self) -> Ply {
        self.first + (self.nodes.len() - 1)
    }

    /// The move that led to position `at`.
    pub fn previous(&self, at: Ply) -> Option<Move> {
        self[at.back(1).filter(|&at| at >= self.first)?].play
    }

    pub fn starts_as_usual(&self) -> bool {
        self.first == Ply(0) && self.nodes[0].position == Chess::default()
    }

    pub fn division(&self) -> Division {
        let first = |phase| Ply::each(&self.positions()).find(|&at| self[at].phase == phase).map(|at| at.0 as u32);
        Division { middlegame: first(Phase::Middlegame), endgame: first(Phase::Endgame) }
    }

    pub fn opening(&self) -> Option<&Opening> {
        let positions = Ply::each(&self.positions()).map(|at| (at.0, &self[at].position, self[at].uci()));
        self.opening.get_or_init(|| opening::name(positions, self.end().0)).as_ref()
    }

    /// Whether move `at` is on the way to a named opening position.
    pub fn is_theory(&self, at: Ply) -> bool {
        at.0 < opening::LONGEST_LINE
            && self.opening().is_some_and(|opening| opening.left_at.is_none_or(|ply| at < Ply::before(ply)))
    }

    /// Whether anyone would find move `at`.
    pub fn is_obvious(&self, at: Ply) -> bool {
        let Node { position, play, obvious, .. } = &self[at];
        *obvious.get_or_init(|| play.is_none_or(|play| tactics::is_obvious(position, play, self.previous(at))))
    }
}

impl Node {
    pub fn mover(&self) -> Color {
        self.position.turn()
    }

    pub fn uci(&self) -> UciMove {
        self.play.map_or(UciMove::Null, |play| play.to_uci(self.position.castles().mode()))
    }

    pub fn stage(&self) -> Stage {
        Stage::of(self.position.board(), self.phase)
    }

    pub fn is_forced(&self) -> bool {
        self.position.legal_moves().len() == 1
    }

    /// The piece that the move puts or leaves on offer.
    pub fn offer(&self) -> Option<&Offer> {
        self.offer.get_or_init(|| tactics::offered(&self.position, self.play?).map(Box::new)).as_deref()
    }
}
