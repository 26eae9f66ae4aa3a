//! What a batch of games says, as plain data. Every view draws on it, and it is the JSON format.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use shakmaty::Color;
use shakmaty::uci::UciMove;

use super::lead::Lead;
use crate::chance::Phase;
use crate::pgn::Speed;
use crate::review::{Class, Label, ReasonKind, side, side_name};

/// Percentages run from 0 to 100 and have one decimal. Whatever is unknown is `None`.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub games: u64,
    /// The engines and limits behind the reviews.
    pub judged_by: Vec<String>,
    /// The players that the summary is about, in the order named. Empty for a table of all.
    pub players: Vec<Profile>,
    /// With no such player: a row for each name, most games first.
    pub table: Vec<Row>,
    /// With no such player: both sides of every game taken together.
    pub everyone: Option<Profile>,
}

impl Summary {
    /// The players' profiles, or else everyone's.
    pub fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.players.iter().chain(&self.everyone)
    }
}

/// All that is known of one player. Lists leave out rows with no games.
#[derive(Clone, Debug, Serialize)]
pub struct Profile {
    /// Named after the player.
    #[serde(flatten)]
    pub overall: Row,
    /// The other side of the same games, as a yardstick.
    pub opponents: Option<Row>,
    pub by_colour: Vec<Row>,
    pub by_phase: Vec<Row>,
    /// By family and colour, most games first.
    pub by_opening: Vec<Row>,
    pub by_speed: Vec<Row>,
    /// By the share of the starting time that was left, most first.
    pub by_clock: Vec<Row>,
    /// Named `2024-05`, oldest first.
    pub by_month: Vec<Row>,
    pub chances: Chances,
    /// For each speed with enough games.
    pub strength: Vec<Strength>,
    /// How many moves are of each class. Reviews of the first release have none.
    pub classes: BTreeMap<Class, u64>,
    /// The kinds of error, most frequent first, and then the errors with no cause.
    pub kinds: Vec<KindCount>,
    /// Most often repeated first.
    pub repeats: Vec<Repeat>,
    /// At most one a game, best first.
    pub best: Vec<Moment>,
    /// At most one a game, worst first.
    pub worst: Vec<Moment>,
    /// At most three things to work on: costliest first, but a phase last.
    pub advice: Vec<Advice>,
    /// What limits the advice, such as too few games.
    pub advice_note: Option<String>,
}

impl Profile {
    /// The kinds of error that name a cause.
    pub fn causes(&self) -> impl Iterator<Item = &KindCount> {
        self.kinds.iter().filter(|kind| kind.has_cause())
    }

    /// A sentence on the other errors, if there are any.
    pub fn unexplained(&self) -> Option<String> {
        let KindCount { share, costly, .. } = self.kinds.iter().find(|kind| !kind.has_cause())?;
        Some(format!("Errors with no cause found: {} of {}, {costly} costly.", share.count, share.of))
    }

    /// Each way of splitting the games or moves, under its name.
    pub fn splits(&self) -> [(&'static str, &[Row]); 6] {
        [
            ("colour", &self.by_colour),
            ("phase", &self.by_phase),
            ("clock", &self.by_clock),
            ("speed", &self.by_speed),
            ("opening", &self.by_opening),
            ("month", &self.by_month),
        ]
    }
}

/// The figures of some games, or of some moves and the games that had them.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Row {
    pub name: String,
    /// What the name stands for, where a view needs to know.
    #[serde(skip)]
    pub part: Option<Part>,
    #[serde(skip)]
    pub lead: Lead,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Wins and half the draws, in percent of the finished games.
    pub score: Option<f64>,
    /// The mean over the games that have one. A band of the clock has none.
    pub accuracy: Option<f64>,
    pub accuracy_games: u64,
    pub acpl: Option<f64>,
    /// Those that could be judged.
    pub moves: u64,
    pub inaccuracies: u64,
    pub mistakes: u64,
    pub blunders: u64,
    /// Mistakes and blunders that did not leave the game just as won or lost.
    pub costly: u64,
    /// Inaccuracies, mistakes and blunders together.
    pub errors_per_100: Option<f64>,
    pub blunders_per_100: Option<f64>,
    pub costly_per_100: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Colour(Color),
    Phase(Phase),
    Opening(Opening),
}

/// A family of openings, played with one colour.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Opening {
    pub family: String,
    pub is_white: bool,
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Part::Colour(side) => side.fmt(f),
            Part::Phase(phase) => f.write_str(phase.name()),
            Part::Opening(opening) => opening.fmt(f),
        }
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} as {}", self.family, side_name(Color::from_white(self.is_white)))
    }
}

/// The ratings on Lichess of those who make such errors.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Strength {
    pub speed: Speed,
    /// Those that the estimate rests on.
    pub games: u64,
    pub moves: u64,
    pub low: u32,
    pub high: u32,
}

impl Strength {
    pub const NOTE: &str = "An estimate from the errors alone, on Lichess's scale.";
}

/// Results against what the positions promised.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Chances {
    /// Of the finished games with a winning position, those not won. Neither this nor `saved` takes in a game
    /// that the clock decided.
    pub thrown_away: Share,
    /// Of the finished games with a lost position, those not lost.
    pub saved: Share,
    /// Of the opponents' blunders, those whose reply kept more than half of the gift.
    pub punished: Share,
    /// Of the losses, those on time in a position that was not lost.
    pub lost_on_time: Share,
}

impl Chances {
    /// Each share with its name in words.
    pub fn listed(&self) -> [(&'static str, Share); 4] {
        [
            ("Won positions thrown away", self.thrown_away),
            ("Lost positions saved", self.saved),
            ("Blunders punished", self.punished),
            ("Lost on time, not on board", self.lost_on_time),
        ]
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Share {
    pub count: u64,
    pub of: u64,
    pub percent: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct KindCount {
    /// Such as "allowing a fork".
    pub name: String,
    #[serde(skip)]
    pub lead: Lead,
    pub kind: ReasonKind,
    pub missed: bool,
    /// Of all the player's errors.
    #[serde(flatten)]
    pub share: Share,
    pub costly: u64,
}

impl KindCount {
    pub fn has_cause(&self) -> bool {
        self.kind != ReasonKind::Assessment
    }
}

/// The same wrong move in the same position.
#[derive(Clone, Debug, Serialize)]
pub struct Repeat {
    /// In how many games.
    pub times: u64,
    #[serde(skip)]
    pub lead: Lead,
    /// The first few of them.
    pub moments: Vec<Moment>,
}

/// One move of one game. For a loss on time it is the last move, whoever made it, as the loser sees it.
#[derive(Clone, Debug, Serialize)]
pub struct Moment {
    /// The game's place in the input.
    pub index: u64,
    pub ply: u32,
    #[serde(with = "side")]
    pub side: Color,
    pub player: String,
    pub opponent: String,
    pub date: Option<String>,
    pub opening: Option<String>,
    /// The game on the web, at this move where the site allows it.
    pub link: Option<String>,
    /// The position before the move; for a loss on time, after it.
    pub fen: String,
    /// With its number and mark: `9... b5?`.
    #[serde(rename = "move")]
    pub played: String,
    pub label: Option<Label>,
    /// The player's own win chance: from the best move's to this one's for an error, from the runner-up's for a
    /// praised move, and from before the opponent's blunder for its punishment.
    pub from: f64,
    pub to: f64,
    pub reason: String,
    /// The move that an error should have been, with its number.
    pub better: Option<String>,
    /// The reason quotes that move.
    #[serde(skip)]
    pub names_better: bool,
    /// The move played and the better one, where they can be drawn on the position.
    #[serde(skip)]
    pub moves: [Option<UciMove>; 2],
}

/// One thing to work on.
#[derive(Clone, Debug, Serialize)]
pub struct Advice {
    /// For programs, such as `hanging_pieces`.
    pub topic: &'static str,
    pub title: String,
    #[serde(skip)]
    pub lead: Lead,
    /// What the games show, with its sample size.
    pub evidence: String,
    /// What to do about it.
    pub practice: &'static str,
    /// The expected score that it cost, a whole game being 1.
    pub cost: f64,
    pub examples: Vec<Moment>,
}
