//! A game as its author wrote it: tags, legal moves, and everything said about them.

use pgn_reader::Nag;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Outcome, Position};

use super::Tags;

/// A game in which every move, in every variation, is legal.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// Text that stood before the tags, such as a title.
    pub preamble: Vec<String>,
    pub tags: Tags,
    /// Knows whether castling follows the rules of Chess960.
    pub start: Chess,
    pub main: Line,
    pub result: Outcome,
}

/// The main line or a variation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// What is said before the first move.
    pub notes: Vec<Note>,
    pub moves: Vec<Node>,
}

/// A move and what follows it in the text, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// `None` is a null move: the turn passes.
    pub play: Option<Move>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Nag(Nag),
    /// Without its braces and the white space just inside them.
    Comment(String),
    /// Played instead of the move that it follows.
    Variation(Line),
}

impl Game {
    /// A game of legal moves, with any tags added that are needed to describe its start.
    pub fn from_moves(mut tags: Tags, start: Chess, plays: impl IntoIterator<Item = Option<Move>>) -> Self {
        let mut supply = |name: &str, value: &str| {
            if tags.get(name).is_none() {
                tags.push(name, value);
            }
        };
        let fen = Fen::from_position(&start, EnPassantMode::Legal);
        let chess960 = start.castles().mode() == CastlingMode::Chess960;
        if chess960 {
            supply("Variant", "Chess960");
        }
        if chess960 || fen != Fen::default() {
            supply("SetUp", "1");
            supply("FEN", &fen.to_string());
        }
        let moves = plays.into_iter().map(|play| Node { play, notes: Vec::new() }).collect();
        Self { preamble: Vec::new(), result: tags.outcome(), tags, start, main: Line { notes: Vec::new(), moves } }
    }

    /// The position before each move of the main line, and then the last.
    pub fn positions(&self) -> impl Iterator<Item = Chess> {
        let mut moves = self.main.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |position| after(position, moves.next()?.play))
    }
}

impl Node {
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter_map(|note| match note {
            Note::Comment(text) => Some(text.as_str()),
            _ => None,
        })
    }
}

/// The position after a legal move or a null move. `None` for a null move in check.
pub fn after(position: &Chess, play: Option<Move>) -> Option<Chess> {
    let mut next = position.clone();
    match play {
        Some(play) => next.play_unchecked(play),
        None => next = next.swap_turn().ok()?,
    }
    Some(next)
}
