//! The view of one game: what stands still as HTML, and what changes with the move as data.

use askama::Template;
use serde::Serialize;
use shakmaty::{ByColor, Chess, Color};

use super::exercise::Exercise;
use super::line::main_line;
use super::ply::{Ply, badge};
use crate::analysis::Survey;
use crate::batch::Reviewed;
use crate::chance::Phase;
use crate::output::annotate::{Style, annotate};
use crate::output::phrases::{self, capitalised, duration};
use crate::pgn::mark::digest;
use crate::review::{Class, Figures, Label, MoveReview, Review, side_name};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Game {
    /// The same for the same moves and labels in any report, so that progress in them can be remembered.
    id: String,
    /// White's name and Black's.
    players: [String; 2],
    result: &'static str,
    html: String,
    /// The side at the bottom of the board.
    #[serde(with = "crate::review::side")]
    #[cfg_attr(test, ts(type = "Color"))]
    orientation: Color,
    /// Each phase with its first ply.
    phases: Vec<(String, u32)>,
    /// White's and Black's at the start.
    clocks: [Option<String>; 2],
    /// The first position.
    fen: String,
    /// The start, and each move of the main line.
    plies: Vec<Ply>,
    exercises: Vec<Exercise>,
    pgn: String,
}

impl Game {
    /// The players of `sides` sit at the bottom of the board, and their errors become exercises.
    pub fn new(Reviewed { game, review }: &Reviewed, sides: ByColor<bool>, surveys: &[Survey]) -> Game {
        let positions: Vec<Chess> = game.positions().collect();
        let exercise = |(played, position): (&MoveReview, _)| {
            Exercise::new(
                position,
                played,
                review.method.thresholds,
                surveys.iter().find(|survey| survey.ply == played.ply),
            )
        };
        let own = review.moves.iter().zip(&positions).filter(|(played, _)| *sides.get(played.side));
        let exercises: Vec<Exercise> = own.filter_map(exercise).collect();
        let players = [Color::White, Color::Black].map(|side| Player::new(review, side, &exercises));
        let unanswered = exercises.is_empty() && review.engine.is_none() && review.moves.iter().any(|m| m.is_error());
        let phases = review.moves.chunk_by(|a, b| a.phase == b.phase);
        let id = review.moves.iter().fold(review.start.fen.clone(), |id, played| id + &played.to_string());
        Game {
            id: digest(&id),
            players: players.each_ref().map(|player| player.name.to_owned()),
            result: review.tags.outcome().as_str(),
            html: Html { review, players, unanswered }.to_string(),
            orientation: Color::from_white(sides.white),
            phases: phases.map(|moves| (capitalised(moves[0].phase.name()), moves[0].ply)).collect(),
            pgn: annotate(game.clone(), review, Style::FULL).to_string(),
            clocks: [Color::White, Color::Black].map(|side| review.starting_time(side).map(duration)),
            fen: crate::pgn::fen(&game.start),
            plies: main_line(game, review),
            exercises,
        }
    }
}

#[derive(Template)]
#[template(path = "game.html")]
struct Html<'a> {
    review: &'a Review,
    players: [Player<'a>; 2],
    /// There are errors, but no better moves to ask for.
    unanswered: bool,
}

struct Count {
    name: &'static str,
    /// A class has a picture instead.
    sign: Option<&'static str>,
    sides: [Option<u32>; 2],
}

struct Player<'a> {
    side: Color,
    name: &'a str,
    title: Option<&'a str>,
    rating: Option<&'a str>,
    figures: &'a Figures,
    exercises: usize,
}

impl<'a> Player<'a> {
    fn new(review: &'a Review, side: Color, exercises: &[Exercise]) -> Player<'a> {
        let tag = |suffix| review.tags.known(&format!("{}{suffix}", side_name(side)));
        Player {
            side,
            name: tag("").unwrap_or(side_name(side)),
            title: tag("Title"),
            rating: tag("Elo"),
            figures: review.figures(side),
            exercises: exercises.iter().filter(|exercise| exercise.side == side).count(),
        }
    }
}

impl Html<'_> {
    fn occasion(&self) -> Vec<String> {
        let tags = &self.review.tags;
        let parts = [
            tags.known("Event").map(str::to_owned),
            tags.known("Site").filter(|&site| Some(site) != tags.link()).map(str::to_owned),
            tags.date().map(|date| date.to_string()),
        ];
        parts.into_iter().flatten().collect()
    }

    /// Each label and class with its sign, and how many such moves each side made.
    fn counts(&self) -> impl Iterator<Item = Count> {
        let each = |count: &dyn Fn(&Figures) -> Option<u32>| self.players.each_ref().map(|it| count(it.figures));
        let labels = Label::ALL.into_iter().rev().map(move |label| Count {
            name: label.name(),
            sign: Some(badge(label)),
            sides: each(&|figures| Some(figures.labels[label])),
        });
        let classes = Class::ALL.map(|class| Count {
            name: class.name(),
            sign: None,
            sides: each(&|figures| figures.classes.get(&class).copied()),
        });
        labels.chain(classes).filter(|count| count.sides != [None; 2])
    }

    /// The labels that the chart shows, for its key.
    fn charted(&self) -> impl Iterator<Item = Label> {
        Label::ALL.into_iter().filter(|&label| self.players.iter().any(|player| player.figures.labels[label] > 0))
    }

    fn is_timed(&self) -> bool {
        self.review.moves.iter().any(|played| played.seconds.is_some_and(|seconds| seconds > 0.0))
    }

    /// The rows of figures that either side has.
    fn rows(&self) -> Vec<(String, [String; 2])> {
        let row = |name: String, cell: &dyn Fn(&Figures) -> Option<String>| {
            let cells = self.players.each_ref().map(|player| cell(player.figures));
            cells.iter().any(Option::is_some).then(|| (name, cells.map(|cell| cell.unwrap_or_else(|| "–".to_owned()))))
        };
        let phases = Phase::ALL.map(|phase| {
            row(capitalised(phase.name()), &|figures| Some(format!("{:.0}%", figures.phases.get(&phase)?.accuracy?)))
        });
        let others = [
            row("Centipawn loss".to_owned(), &|figures| figures.acpl.map(|acpl| acpl.to_string())),
            row("Time a move".to_owned(), &|figures| figures.seconds_per_move.map(duration)),
        ];
        phases.into_iter().chain(others).flatten().collect()
    }
}
