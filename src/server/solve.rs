//! Moves and hints in a card. The answer stays here until it has been found or asked for.

use std::sync::Arc;

use axum::Json;
use axum::extract::Query;
use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position, Role};

use super::app::{App, Shared};
use super::board::{position_after, read, sans};
use super::cards::{Ticket, Whose};
use super::error::{Refusal, Result};
use crate::batch::Reviewed;
use crate::input::name_key;
use crate::library::{Answer, Grade, position_key};
use crate::pgn;
use crate::report::PlyView;
use crate::stats::Kind;
use crate::trainer::{self, Exercise};

/// Plies of a wrong move's refutation: enough to see what is lost.
const REFUTATION: usize = 7;

#[derive(Deserialize)]
pub struct Progress {
    card: Ticket,
    /// From the card's position, in SAN.
    moves: Vec<String>,
    /// Whether any hint has been taken in this card.
    #[serde(default)]
    is_hinted: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "outcome", rename_all = "lowercase")]
pub enum Judgement {
    /// With its refutation, and without the better move.
    Wrong { ply: PlyView, is_repeat: bool },
    /// The tactic goes on.
    Right { defence: String },
    Solved {
        /// The move of the game, with all that the review says of it.
        error: PlyView,
        opponent: String,
        date: Option<String>,
        /// The seconds until the card is due again.
        wait: Option<i64>,
    },
}

/// Each tells more than the one before. The last counts as a miss.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum HintStep {
    Idea,
    Piece,
    Move,
}

#[derive(Deserialize)]
pub struct Asked {
    step: HintStep,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hint {
    words: String,
    /// The man to move, and then where to.
    #[cfg_attr(test, ts(type = "Key[]"))]
    squares: Vec<String>,
}

pub async fn attempt(app: Shared, whose: Query<Whose>, progress: Json<Progress>) -> Result<Json<Judgement>> {
    let reviewed = app.reviewed(progress.card.game).await?;
    let case = Case::new(&app, &reviewed, &progress, true)?;
    let (Case { exercise, moves, .. }, earlier) = (&case, &case.moves[..case.moves.len() - 1]);
    if !exercise.prepared.is_empty() {
        if !exercise.prepared.contains(&moves[0]) {
            case.record(Grade::Again).await?;
            let ply = PlyView::bare(pgn::san(&exercise.position, moves[0]));
            return Ok(Json(Judgement::Wrong { ply, is_repeat: exercise.repeats(moves) }));
        }
    } else if !case.solution(earlier).await?.starts_with(moves) {
        let verdict = app.verdict(progress.card.game, &reviewed, &exercise.path(moves)).await?;
        if verdict.is_error() {
            case.record(Grade::Again).await?;
            let ply = PlyView::judged(&verdict.without_answer(REFUTATION), &case.position(earlier));
            return Ok(Json(Judgement::Wrong { ply, is_repeat: exercise.repeats(moves) }));
        }
    }
    if let Some(&defence) = case.solution(moves).await?.get(moves.len()) {
        return Ok(Json(Judgement::Right { defence: sans(&case.position(moves), &[Some(defence)]).remove(0) }));
    }
    case.record(if progress.is_hinted { Grade::Hard } else { Grade::Good }).await?;
    let (answers, position) =
        (app.on_disk(move |app| app.library.answers(&whose.keys())), position_key(&exercise.position));
    let due = trainer::due(answers.await?.iter().filter(|answer| answer.position == position));
    let tags = &reviewed.review.tags;
    Ok(Json(Judgement::Solved {
        error: PlyView::judged(exercise.error, &exercise.position),
        opponent: tags.player(!exercise.error.side).to_owned(),
        date: tags.date().map(|date| date.to_string()),
        wait: due.map(|due| due - app.clock.now()),
    }))
}

pub async fn hint(app: Shared, Query(Asked { step }): Query<Asked>, progress: Json<Progress>) -> Result<Json<Hint>> {
    let reviewed = app.reviewed(progress.card.game).await?;
    let case = Case::new(&app, &reviewed, &progress, false)?;
    let solution = case.solution(&case.moves).await?;
    let &play = solution.get(case.moves.len()).ok_or_else(|| Refusal::bad("the card has been played to its end"))?;
    let (position, error) = (case.position(&case.moves), case.exercise.error);
    let UciMove::Normal { from, to, .. } = play.to_uci(position.castles().mode()) else {
        unreachable!("chess has no drops")
    };
    let (words, squares) = match step {
        HintStep::Idea if !case.exercise.prepared.is_empty() => {
            (format!("In the game you played {error}, and left your repertoire."), vec![])
        }
        HintStep::Idea => match Kind::of(error.reason.as_ref()) {
            Kind::UNEXPLAINED => (format!("In the game you played {error}, and there is a better move."), vec![]),
            kind => (format!("In the game you played {error}, {}.", kind.name()), vec![]),
        },
        HintStep::Piece => {
            (format!("Move the {} on {from}.", if play.role() == Role::Pawn { "pawn" } else { "piece" }), vec![from])
        }
        HintStep::Move => {
            case.record(Grade::Again).await?;
            (format!("Play {}.", sans(&position, &[Some(play)])[0]), vec![from, to])
        }
    };
    Ok(Json(Hint { words, squares: squares.iter().map(ToString::to_string).collect() }))
}

/// A card, as far as it has been played.
struct Case<'a> {
    app: &'a Arc<App>,
    id: &'a str,
    player: &'a str,
    exercise: Exercise<'a>,
    moves: Vec<Move>,
}

impl<'a> Case<'a> {
    fn new(app: &'a Arc<App>, reviewed: &'a Reviewed, progress: &'a Progress, has_moved: bool) -> Result<Case<'a>> {
        let Reviewed { game, review } = reviewed;
        let Ticket { game: id, ply, .. } = progress.card;
        let exercise = Exercise::lapse(game, review, ply, app.lapses.expected(id, ply));
        let exercise = exercise.or_else(|| Exercise::new(game, review, ply));
        let exercise = exercise.ok_or_else(|| Refusal::bad("this move is no longer an error; skip the card"))?;
        let moves: Option<Vec<Move>> = read(&exercise.position, &progress.moves)?.into_iter().collect();
        let moves = moves.filter(|moves| (moves.len() % 2 == 1) == has_moved);
        let moves = moves.ok_or_else(|| Refusal::bad("it is the other side's move"))?;
        Ok(Case { app, id: &progress.card.id, player: review.tags.player(exercise.error.side), exercise, moves })
    }

    fn position(&self, moves: &[Move]) -> Chess {
        position_after(&self.exercise.position, &moves.iter().copied().map(Some).collect::<Vec<_>>())
    }

    async fn solution(&self, moves: &[Move]) -> Result<Vec<Move>> {
        Ok(self.exercise.solution(moves, |line| async move { self.app.engines.best_play(&line).await }).await?)
    }

    /// It is on the disk before the page hears of it.
    async fn record(&self, grade: Grade) -> Result<()> {
        let (player, position) = (name_key(self.player), position_key(&self.exercise.position));
        let answer = Answer { id: self.id.to_owned(), player, position, time: self.app.clock.now(), grade };
        self.app.on_disk(move |app| app.library.add_answer(&answer)).await
    }
}
