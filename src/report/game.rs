//! The view of one game: what stands still as HTML, and what changes with the move as data.

use askama::Template;
use serde::Serialize;
use shakmaty::{ByColor, Chess, Color};

use super::exercise::Exercise;
use super::ply::{Ply, badge, plies};
use crate::analysis::Survey;
use crate::batch::Reviewed;
use crate::chance::Phase;
use crate::output::annotate::{Style, annotate};
use crate::output::phrases::{self, capitalised, duration};
use crate::review::{Class, Figures, Label, MoveReview, Review, side_name};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Game {
    title: String,
    html: String,
    /// The side at the bottom of the board.
    #[serde(with = "crate::review::side")]
    #[cfg_attr(test, ts(type = "Color"))]
    orientation: Color,
    /// Each phase with its first ply.
    phases: Vec<(String, u32)>,
    /// White's and Black's at the start.
    clocks: [Option<String>; 2],
    plies: Vec<Ply>,
    exercises: Vec<Exercise>,
    pgn: String,
}

impl Game {
    /// The players of `sides` sit at the bottom of the board, and their errors become exercises.
    pub fn new(Reviewed { game, review }: &Reviewed, sides: ByColor<bool>, surveys: &[Survey]) -> Game {
        let positions: Vec<Chess> = game.positions().collect();
        let plies = plies(game, &positions, review);
        let exercise = |(played, position): (&MoveReview, _)| {
            Exercise::new(position, review, played, surveys.iter().find(|survey| survey.ply == played.ply))
        };
        let own = review.moves.iter().zip(&positions).filter(|(played, _)| *sides.get(played.side));
        let exercises: Vec<Exercise> = own.filter_map(exercise).collect();
        let players = [Color::White, Color::Black].map(|side| Player::new(review, side, &exercises));
        let unanswered = exercises.is_empty() && review.engine.is_none() && review.moves.iter().any(|m| m.is_error());
        let phases = review.moves.chunk_by(|a, b| a.phase == b.phase);
        Game {
            title: format!("{} – {}", players[0].name, players[1].name),
            html: Html { review, players, plies: &plies, unanswered }.to_string(),
            orientation: Color::from_white(sides.white),
            phases: phases.map(|moves| (capitalised(moves[0].phase.name()), moves[0].ply)).collect(),
            pgn: annotate(game.clone(), review, Style::FULL).to_string(),
            clocks: [Color::White, Color::Black].map(|side| review.starting_time(side).map(duration)),
            plies,
            exercises,
        }
    }
}

#[derive(Template)]
#[template(path = "game.html")]
struct Html<'a> {
    review: &'a Review,
    players: [Player<'a>; 2],
    plies: &'a [Ply],
    /// There are errors, but no better moves to ask for.
    unanswered: bool,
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

    fn count(&self, label: Label) -> u32 {
        self.figures.labels[label]
    }
}

impl Html<'_> {
    fn occasion(&self) -> String {
        let tags = &self.review.tags;
        let parts = [
            tags.known("Event").map(str::to_owned),
            tags.known("Site").filter(|&site| Some(site) != tags.link()).map(str::to_owned),
            tags.date().map(|date| date.to_string()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// The moves, a line of the score sheet at a time.
    fn sheet(&self) -> impl Iterator<Item = &[MoveReview]> {
        self.review.moves.chunk_by(|first, _| first.side.is_white())
    }

    fn labels(&self) -> impl Iterator<Item = Label> {
        Label::ALL.into_iter().rev()
    }

    /// The rows of figures that either side has.
    fn rows(&self) -> Vec<(String, [String; 2])> {
        let row = |name: String, cell: &dyn Fn(&Figures) -> Option<String>| {
            let cells = self.players.each_ref().map(|player| cell(player.figures));
            cells.iter().any(Option::is_some).then(|| (name, cells.map(|cell| cell.unwrap_or_else(|| "–".to_owned()))))
        };
        let classes = Class::ALL
            .map(|class| row(capitalised(class.name()), &|figures| figures.classes.get(&class).map(u32::to_string)));
        let phases = Phase::ALL.map(|phase| {
            row(capitalised(phase.name()), &|figures| Some(format!("{:.0}%", figures.phases.get(&phase)?.accuracy?)))
        });
        let others = [
            row("Centipawn loss".to_owned(), &|figures| figures.acpl.map(|acpl| acpl.to_string())),
            row("Time a move".to_owned(), &|figures| figures.seconds_per_move.map(duration)),
        ];
        classes.into_iter().chain(phases).chain(others).flatten().collect()
    }
}
