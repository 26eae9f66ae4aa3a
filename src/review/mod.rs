//! The verdict on a game, as plain data. Every output is a view of it, and it is the JSON format.

mod class;
mod clock;
mod highlights;
mod label;
mod reason;
mod shape;
mod withheld;

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use shakmaty::san::{SanPlus, Suffix};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Color, Position};

pub use self::class::Class;
pub use self::label::{Label, LabelCounts, Thresholds};
pub use self::reason::{Reason, ReasonKind};
pub use self::shape::Shape;
use crate::chance::{Curve, Phase, Score};
use crate::pgn::{MoveNumber, Quote, Tags};

/// A reviewed game. Win chances are White's, 0 to 100; figures have one decimal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// The game's tags.
    pub tags: Tags,
    /// The engine's name; `None` if the game's own evaluations were used.
    pub engine: Option<String>,
    /// How the game was searched and judged.
    pub method: Method,
    /// The position before the first move.
    pub start: Start,
    /// The last named opening position that the game reached.
    pub opening: Option<Opening>,
    /// Where the phases begin.
    pub division: Division,
    /// The ply at which the likely result changed for the last time.
    pub turning_point: Option<u32>,
    /// White's figures.
    pub white: Figures,
    /// Black's figures.
    pub black: Figures,
    /// A sentence for each part of the game that was not reviewed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
    /// The main line.
    pub moves: Vec<MoveReview>,
}

impl Review {
    /// One side's figures.
    pub fn figures(&self, side: Color) -> &Figures {
        side.fold_wb(&self.white, &self.black)
    }

    /// The move of that ply, counted from 1.
    pub fn at(&self, ply: u32) -> Option<&MoveReview> {
        self.moves.get((ply as usize).checked_sub(1)?)
    }

    /// The move that reached the named opening, unless the game starts there.
    pub(crate) fn last_book_move(&self) -> Option<&MoveReview> {
        self.opening.as_ref()?.left_at.map_or(self.moves.last(), |next| self.at(next.checked_sub(1)?))
    }

    /// The engine and its limits, in words.
    pub(crate) fn source(&self) -> String {
        match &self.engine {
            Some(engine) => format!("{engine}, {}", self.method.search),
            None => self.method.search.clone(),
        }
    }
}

/// What a move's swing is measured against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// The move played against the best other move
    #[default]
    Standard,
    /// The raw jump of the score, with no exceptions
    Plain,
    /// Lichess's server analysis, exactly
    Lichess,
}

/// How a review was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Method {
    /// The effort or limit, in words.
    pub search: String,
    /// What swings were measured against.
    pub rules: Rules,
    /// How scores became chances.
    pub curve: Curve,
    /// The scale of labels.
    pub thresholds: Thresholds,
    /// Whether the author's variations were judged too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub variations: bool,
}

impl Method {
    pub(crate) fn usual() -> Method {
        Method {
            search: String::new(),
            rules: Rules::default(),
            curve: Curve::default(),
            thresholds: Thresholds::default(),
            variations: false,
        }
    }

    /// Whether praise is measured against the next best move, rather than the position before.
    pub(crate) fn praises_by_runner_up(&self) -> bool {
        self.rules == Rules::Standard
    }
}

/// The position before the first move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Start {
    /// The position.
    pub fen: String,
    /// Whether castling is Chess960's, which is written as the king taking its rook.
    pub chess960: bool,
    /// Its value, if known.
    pub score: Option<Score>,
    /// Its win chance.
    pub win_chance: Option<f64>,
}

/// A named opening.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opening {
    /// Its ECO code.
    pub eco: String,
    /// `Family: Variation`.
    pub name: String,
    /// The ply after that position, unless the game ended there. Theory may go on: only the names end.
    pub left_at: Option<u32>,
}

impl Opening {
    /// `Sicilian Defense`, of all its variations.
    pub(crate) fn family(&self) -> &str {
        self.name.split([':', ',']).next().unwrap_or_default()
    }
}

/// The first ply of each later phase, if the game has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Division {
    /// The first ply of the middlegame.
    pub middlegame: Option<u32>,
    /// The first ply of the endgame.
    pub endgame: Option<u32>,
}

/// How one side played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figures {
    /// Lichess's accuracy, 0 to 100.
    pub accuracy: Option<f64>,
    /// Average centipawn loss.
    pub acpl: Option<u32>,
    /// How many moves got each label.
    pub labels: LabelCounts,
    /// How many moves are of each class. Empty in a review of the first release.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub classes: BTreeMap<Class, u32>,
    /// Accuracy and centipawn loss for each phase that has them.
    pub phases: BTreeMap<Phase, PhaseFigures>,
    /// The mean time spent on a move.
    pub seconds_per_move: Option<f64>,
    /// The costliest stretch of small losses, if it cost as much as a blunder.
    pub drift: Option<Drift>,
}

/// How one side played in one phase.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PhaseFigures {
    /// Lichess's accuracy, 0 to 100.
    pub accuracy: Option<f64>,
    /// Average centipawn loss.
    pub acpl: u32,
}

/// A stretch of one side's moves, none of them a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Drift {
    /// Its first ply.
    pub from: u32,
    /// Its last ply.
    pub to: u32,
    /// The points of win chance that it cost.
    pub loss: f64,
}

/// The verdict on one move. Whatever is unknown is `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveReview {
    /// Counts from 1 within the game.
    pub ply: u32,
    /// The move number, as on a score sheet.
    pub number: u32,
    /// Who moved.
    #[serde(with = "side")]
    pub side: Color,
    /// The move; `--` is a null move.
    pub san: SanPlus,
    /// The same for engines.
    pub uci: UciMove,
    /// The score after the move.
    pub score: Option<Score>,
    /// What the engine said of that position, before any correction.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub engine_score: Option<Score>,
    /// The win chance after the move.
    pub win_chance: Option<f64>,
    /// The points of win chance that the move gained or lost its player.
    pub swing: Option<f64>,
    /// The verdict.
    pub label: Option<Label>,
    /// What kind of move it is.
    pub class: Option<Class>,
    /// The engine's choice in the position before the move.
    pub best: Option<UciMove>,
    /// How deep that position was searched.
    pub depth: Option<u32>,
    /// The phase that the move was played in.
    pub phase: Phase,
    /// Why the move got its label.
    pub reason: Option<Reason>,
    /// What a labelled move's swing was measured against.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<Alternative>,
    /// The line that punishes an error, from the position after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refutation: Vec<SanPlus>,
    /// Where variations were judged: the author's alternatives to this move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Vec<MoveReview>>,
    /// Lichess's accuracy of this move, 0 to 100.
    pub accuracy: Option<f64>,
    /// Centipawns lost, as they count towards the average.
    pub cp_loss: Option<u32>,
    /// Seconds left on the mover's clock after the move.
    pub clock: Option<f64>,
    /// Seconds spent on the move.
    pub seconds: Option<f64>,
}

/// The best move for an error, the runner-up for a praised move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alternative {
    /// Its score.
    pub score: Score,
    /// Its win chance.
    pub win_chance: f64,
    /// Its line, from the position before the move; empty where none is known.
    pub line: Vec<SanPlus>,
}

impl MoveReview {
    pub(crate) fn is_error(&self) -> bool {
        self.label.is_some_and(Label::is_error)
    }

    /// A line from the position before this move, with its numbers.
    pub(crate) fn quote(&self, line: &[SanPlus]) -> Quote {
        MoveNumber { number: self.number, side: self.side }.quote(line)
    }

    /// The refutation, with its numbers.
    pub(crate) fn punishment(&self) -> Quote {
        MoveNumber { number: self.number, side: self.side }.next().quote(&self.refutation)
    }

    /// The same, unless the reason has said it all, as it does of a mate in 1.
    pub(crate) fn untold_punishment(&self) -> Option<Quote> {
        let mates = self.refutation.first()?.suffix == Some(Suffix::Checkmate);
        (!mates || self.reason.as_ref().is_none_or(|reason| reason.missed)).then(|| self.punishment())
    }

    /// What should have been played instead of an error; otherwise empty.
    pub fn better_line(&self) -> &[SanPlus] {
        self.against.as_ref().filter(|_| self.is_error()).map_or(&[], |better| &better.line)
    }

    /// The same as an engine spells it, from the position before the move, as far as it is legal.
    pub(crate) fn better_moves(&self, before: &Chess) -> Vec<UciMove> {
        let moves = self.better_line().iter().scan(before.clone(), |position, san| {
            let play = san.san.to_move(position).ok()?;
            position.play_unchecked(play);
            Some(play.to_uci(before.castles().mode()))
        });
        moves.collect()
    }
}

/// The move with its number and its label's mark: `9... b5?`.
impl fmt::Display for MoveReview {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&(self.quote(&[self.san]).to_string() + self.label.map_or("", Label::mark)))
    }
}

/// Whether a move's swing gives back half or more of what the opponent's error had just given.
pub fn gives_back(gift: f64, swing: f64) -> bool {
    swing <= gift / 2.0
}

/// `White` or `Black`.
pub fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

/// A colour as `"white"` or `"black"` in JSON.
pub mod side {
    use serde::{Deserialize, Deserializer, Serializer};
    use shakmaty::Color;

    pub fn serialize<S: Serializer>(side: &Color, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(side.fold_wb("white", "black"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Color, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

pub fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}
