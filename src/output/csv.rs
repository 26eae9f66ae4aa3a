//! Tables for spreadsheets and data frames, and a review as one with a row a move.

use std::borrow::Cow;

use serde::Serialize;
use shakmaty::{ByColor, Color};

use super::ink::escape_control;
use crate::chance::Score;
use crate::pgn::{Game, Quote, Speed};
use crate::review::{Class, Label, MoveReview, ReasonKind, Review};

/// Foreign text as a cell that no spreadsheet runs as a formula.
pub fn text(text: &str) -> Cow<'_, str> {
    let text = escape_control(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}").into() } else { text }
}

/// A score fills either this cell or that of `mate`.
pub fn cp(score: Option<Score>) -> Option<i32> {
    score.filter(|score| score.mate().is_none()).map(|score| score.capped(i32::MAX))
}

pub fn mate(score: Option<Score>) -> Option<i32> {
    score?.mate().map(|(winner, moves)| winner.fold_wb(moves, -moves))
}

/// The rows, without a header.
pub fn rows(rows: impl IntoIterator<Item: Serialize>) -> String {
    write(rows, false)
}

/// The names of a row's fields, as a line.
pub fn header<Row: Default + Serialize>() -> String {
    write([Row::default()], true).split_inclusive('\n').take(1).collect()
}

fn write(rows: impl IntoIterator<Item: Serialize>, header: bool) -> String {
    let mut writer = csv::WriterBuilder::new().has_headers(header).from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.serialize(row).expect("a row is flat"));
    String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("every cell is text")
}

type Text = fn(&str) -> Cow<'_, str>;
type Cell<'a> = Option<Cow<'a, str>>;

/// Readers guess a column's type from its first rows, so each column keeps to one type.
#[derive(Default, Serialize)]
struct GameCells<'a> {
    index: u64,
    event: Cell<'a>,
    site: Cell<'a>,
    date: Option<String>,
    year: Option<u16>,
    round: Cell<'a>,
    white: Cell<'a>,
    black: Cell<'a>,
    result: &'static str,
    /// Some spreadsheets take `1-0` for a date.
    white_points: Option<f64>,
    white_elo: Option<u32>,
    black_elo: Option<u32>,
    time_control: Cell<'a>,
    speed: Option<Speed>,
    termination: Cell<'a>,
    eco: Cell<'a>,
    opening: Cell<'a>,
    link: Cell<'a>,
    judged_by: String,
}

#[derive(Default, Serialize)]
struct MoveCells<'a> {
    ply: u32,
    number: u32,
    side: &'static str,
    player: Cell<'a>,
    phase: &'static str,
    fen: String,
    san: String,
    uci: String,
    clock: Option<f64>,
    seconds: Option<f64>,
    cp_before: Option<i32>,
    mate_before: Option<i32>,
    cp: Option<i32>,
    mate: Option<i32>,
    win_chance: Option<f64>,
    swing: Option<f64>,
    label: Option<Label>,
    accuracy: Option<f64>,
    cp_loss: Option<u32>,
    best: Option<String>,
    depth: Option<u32>,
    reason_kind: Option<ReasonKind>,
    reason_missed: Option<bool>,
    reason: Cell<'a>,
    better_line: Option<String>,
    class: Option<Class>,
    refutation: Option<String>,
}

pub fn review_header() -> String {
    header::<(GameCells, MoveCells)>()
}

/// A row for each move of these sides. `index` is the game's place in the input.
pub fn review(index: u64, game: &Game, review: &Review, sides: ByColor<bool>) -> String {
    let (about, moves) = cells(index, game, review, sides, text);
    rows(moves.map(|played| (&about, played)))
}

/// The cells that all of a game's rows share, and those of each move. `text` makes a cell of foreign text.
pub fn cells<'a>(
    index: u64,
    game: &'a Game,
    review: &'a Review,
    sides: ByColor<bool>,
    text: Text,
) -> (impl Serialize, impl Iterator<Item: Serialize>) {
    let scores = std::iter::once(review.start.score).chain(review.moves.iter().map(|played| played.score));
    let moves = review.moves.iter().zip(game.positions()).zip(scores);
    let moves = moves.filter(move |((played, _), _)| *sides.get(played.side));
    let row = move |((played, position), before)| move_cells(review, played, crate::pgn::fen(position), before, text);
    (game_cells(index, review, text), moves.map(row))
}

fn game_cells(index: u64, review: &Review, text: Text) -> GameCells<'_> {
    let (tags, opening) = (&review.tags, review.opening.as_ref());
    let tag = |name| tags.known(name).map(text);
    let rating = |name| tags.known(name)?.parse().ok();
    let points = |winner: Option<Color>| winner.map_or(0.5, |winner| winner.fold_wb(1.0, 0.0));
    // A bare `600` would make a column of numbers, which a later `180+2` would break.
    let with_increment = |control: Cow<str>| match control.parse::<f64>() {
        Ok(_) => format!("{control}+0").into(),
        Err(_) => control.into_owned().into(),
    };
    GameCells {
        index,
        event: tag("Event"),
        site: tag("Site"),
        date: tags.date().filter(|date| date.day.is_some()).map(|date| date.to_string()),
        year: tags.date().map(|date| date.year),
        round: tag("Round"),
        white: tag("White"),
        black: tag("Black"),
        result: tags.outcome().as_str(),
        white_points: tags.outcome().known().map(|outcome| points(outcome.winner())),
        white_elo: rating("WhiteElo"),
        black_elo: rating("BlackElo"),
        time_control: tag("TimeControl").map(with_increment),
        speed: review.speed(),
        termination: tag("Termination"),
        eco: opening.map(|opening| text(&opening.eco)),
        opening: opening.map(|opening| text(&opening.name)),
        link: tags.link().map(text),
        judged_by: text(&review.source()).into_owned(),
    }
}

fn move_cells<'a>(
    review: &'a Review,
    played: &'a MoveReview,
    fen: String,
    before: Option<Score>,
    text: Text,
) -> MoveCells<'a> {
    let (reason, line) = (played.reason.as_ref(), |line: Quote| (!line.is_empty()).then(|| line.to_string()));
    MoveCells {
        ply: played.ply,
        number: played.number,
        side: played.side.fold_wb("white", "black"),
        player: review.tags.known(played.side.fold_wb("White", "Black")).map(text),
        phase: played.phase.name(),
        fen,
        san: text(&played.san.to_string()).into_owned(),
        uci: played.uci.to_string(),
        clock: played.clock,
        seconds: played.seconds,
        cp_before: cp(before),
        mate_before: mate(before),
        cp: cp(played.score),
        mate: mate(played.score),
        win_chance: played.win_chance,
        swing: played.swing,
        label: played.label,
        accuracy: played.accuracy,
        cp_loss: played.cp_loss,
        best: played.best.map(|best| best.to_string()),
        depth: played.depth,
        reason_kind: reason.map(|reason| reason.kind),
        reason_missed: reason.map(|reason| reason.missed),
        reason: reason.map(|reason| text(&reason.text)),
        better_line: line(played.quote(played.better_line())),
        class: played.class,
        refutation: line(played.punishment()),
    }
}
