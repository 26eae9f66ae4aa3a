//! A game as its author wrote it: tags, legal moves, and everything said about them.

use pgn_reader::Nag;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, EnPassantMode, FromSetup, Move, Outcome, Position, PositionError};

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
    /// What follows the game's last real move.
    pub tail: Option<Unread>,
    pub result: Outcome,
}

/// Movetext that is no part of the game, and is written back as it stood.
#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    pub text: String,
    /// A sentence that names it and says why it is left out.
    pub why: String,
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
    /// A variation with a slip in it.
    Unread(Box<Unread>),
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
        let main = Line { notes: Vec::new(), moves };
        Self { preamble: Vec::new(), result: tags.outcome(), tags, start, main, tail: None }
    }

    /// The tags, with the result that follows the moves if they give none.
    pub fn tags_with_result(&self) -> Tags {
        if self.tags.outcome() != Outcome::Unknown || self.result == Outcome::Unknown {
            return self.tags.clone();
        }
        let mut tags = Tags::default();
        let others = self.tags.iter().filter(|(name, _)| *name != "Result");
        others.chain([("Result", self.result.as_str())]).for_each(|(name, value)| tags.push(name, value));
        tags
    }

    /// A sentence for each part of the text that was not read.
    pub fn left_out(&self) -> Vec<String> {
        let mut unread = Vec::new();
        self.main.find_unread(&mut unread);
        unread.into_iter().chain(&self.tail).map(|unread| unread.why.clone()).collect()
    }

    /// The position before each move of the main line, and then the last.
    pub fn positions(&self) -> impl Iterator<Item = Chess> {
        let mut moves = self.main.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |position| after(position, moves.next()?.play))
    }
}

impl Line {
    fn find_unread<'a>(&'a self, found: &mut Vec<&'a Unread>) {
        for note in self.notes.iter().chain(self.moves.iter().flat_map(|node| &node.notes)) {
            match note {
                Note::Variation(line) => line.find_unread(found),
                Note::Unread(unread) => found.push(unread),
                _ => {}
            }
        }
    }
}

impl Node {
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter_map(|note| match note {
            Note::Comment(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// The alternatives to this move. A variation of words alone is none.
    pub fn variations(&self) -> impl Iterator<Item = &Line> {
        self.notes.iter().filter_map(|note| match note {
            Note::Variation(line) if !line.moves.is_empty() => Some(line),
            _ => None,
        })
    }

    pub fn variations_mut(&mut self) -> impl Iterator<Item = &mut Line> {
        self.notes.iter_mut().filter_map(|note| match note {
            Note::Variation(line) if !line.moves.is_empty() => Some(line),
            _ => None,
        })
    }
}

/// The position after a legal move or a null move. `None` for a null move in check.
pub fn after(position: &Chess, play: Option<Move>) -> Option<Chess> {
    if let Some(play) = play {
        let mut next = position.clone();
        next.play_unchecked(play);
        return Some(next);
    }
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.is_black().into());
    setup.swap_turn();
    Chess::from_setup(setup, position.castles().mode()).or_else(PositionError::ignore_too_much_material).ok()
}
