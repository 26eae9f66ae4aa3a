//! What a player's openings come to, as plain data. Every view draws on it, and it is the JSON format.

use serde::Serialize;
use shakmaty::Color;
use shakmaty::san::SanPlus;

use crate::pgn::{MoveNumber, Quote};
use crate::review::{Label, side};

/// Whatever is unknown is `None`. Games are named by their places in the input.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Openings {
    pub player: String,
    pub games: usize,
    pub judged_by: Vec<String>,
    pub white: OpeningTree,
    pub black: OpeningTree,
    /// Those that the player made in more than one game, the costliest first.
    pub errors: Vec<Finding>,
    /// Where games left the repertoire, the commonest first.
    pub deviations: Vec<Deviation>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpeningTree {
    /// It took so many games for a position to be listed.
    pub min_games: usize,
    /// The start is first.
    pub positions: Vec<OpeningPosition>,
    /// Of the repertoire, for this colour.
    pub chapters: usize,
    /// The games that kept to it until its line or the game ended.
    pub followed: Vec<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpeningPosition {
    pub fen: String,
    /// The commonest way here.
    #[cfg_attr(test, ts(type = "string[]"))]
    pub line: Vec<SanPlus>,
    /// The last named position on that way.
    pub eco: Option<String>,
    pub opening: Option<String>,
    /// Of the games by any order of moves.
    #[serde(flatten)]
    pub results: Results,
    /// The last few of them.
    pub examples: Vec<u64>,
    /// The commonest first.
    pub moves: Vec<OpeningMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpeningMove {
    #[cfg_attr(test, ts(type = "string"))]
    pub san: SanPlus,
    /// The place in `positions` that it leads to.
    pub to: usize,
    /// That position's line ends with another move, or comes from elsewhere.
    pub transposes: bool,
    /// Of the games that made this move here.
    #[serde(flatten)]
    pub results: Results,
}

/// From the player's side.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Results {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// Wins and half the draws, in percent of the finished games.
    pub score: Option<f64>,
    /// The mean evaluation when the opening ends, in pawns.
    pub standing: Option<f64>,
}

/// One move in one position, with the games that made it and what the judge says of it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    /// The player's colour.
    #[serde(with = "side")]
    #[cfg_attr(test, ts(type = "Color"))]
    pub side: Color,
    /// Before the move, and a way there.
    pub fen: String,
    #[cfg_attr(test, ts(type = "string[]"))]
    pub line: Vec<SanPlus>,
    pub opening: Option<String>,
    #[cfg_attr(test, ts(type = "string"))]
    pub played: SanPlus,
    pub games: Vec<u64>,
    /// The points of win chance that it loses its mover, and that for all the games with a whole game as 1.
    pub loss: Option<f64>,
    pub cost: Option<f64>,
    /// These three are known of an error only.
    pub label: Option<Label>,
    pub reason: Option<String>,
    #[cfg_attr(test, ts(type = "string[]"))]
    pub better: Vec<SanPlus>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Deviation {
    #[serde(flatten)]
    pub finding: Finding,
    #[cfg_attr(test, ts(type = "string[]"))]
    pub expected: Vec<SanPlus>,
    pub by: Mover,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Mover {
    Player,
    Opponent,
}

impl Openings {
    pub fn trees(&self) -> [(Color, &OpeningTree); 2] {
        [(Color::White, &self.white), (Color::Black, &self.black)]
    }

    /// The repeated error that this move of that side's tree is.
    pub fn error(&self, side: Color, at: &OpeningPosition, step: &OpeningMove) -> Option<&Finding> {
        self.errors.iter().find(|error| error.is(side, at, step))
    }
}

/// Moves that follow so many plies from the usual start, with their numbers.
pub fn quote(plies: usize, moves: &[SanPlus]) -> Quote {
    MoveNumber { number: plies as u32 / 2 + 1, side: Color::from_white(plies.is_multiple_of(2)) }.quote(moves)
}

impl Finding {
    /// Whether it is that move of that side's tree. Another order of moves may give a position other counters.
    pub fn is(&self, side: Color, at: &OpeningPosition, step: &OpeningMove) -> bool {
        self.side == side && self.played == step.san && self.fen.split(' ').take(4).eq(at.fen.split(' ').take(4))
    }

    /// Moves from its position.
    pub fn quote(&self, moves: &[SanPlus]) -> Quote {
        quote(self.line.len(), moves)
    }

    /// The reason, and the better move unless the reason has named it.
    pub fn explanation(&self) -> Option<String> {
        let reason = self.reason.as_ref()?;
        let better = self.better.get(..1).map(|best| self.quote(best).to_string()).filter(|it| !reason.contains(it));
        Some(better.map_or_else(|| reason.clone(), |better| format!("{reason} Better: {better}.")))
    }
}
