//! The live board. A request names a position by the moves from its game's start, so the server keeps no board, and a
//! request that is dropped takes its search with it.

use std::convert::Infallible;
use std::sync::Mutex;

use axum::Json;
use axum::body::Body;
use axum::extract::Path;
use futures_util::{FutureExt, StreamExt, stream};
use serde::Serialize;
use shakmaty::san::{San, SanPlus};
use shakmaty::{Chess, Move, Position};
use tokio::sync::mpsc;

use super::app::{Shared, lock};
use super::error::{Refusal, Result};
use crate::chance::Chance;
use crate::judge::{Claim, Line};
use crate::library::GameId;
use crate::pgn::{self, MoveNumber};
use crate::report::{EvalView, PlyView};
use crate::review::side_name;
use crate::search::Variation;
use crate::tactics::Pv;
use crate::tactics::threat::passed;

/// Plies of an engine's line that are shown.
const SHOWN: usize = 12;

/// In SAN, with `--` for a null move.
type Moves = Json<Vec<String>>;

/// One line of the stream of a search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Deepening {
    Lines(Vec<TopLine>),
    Error(String),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TopLine {
    eval: Option<EvalView>,
    depth: u32,
    moves: Vec<String>,
}

/// What the engine plays, and why the game is over then or was already.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reply {
    san: Option<String>,
    end: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Threat {
    words: String,
    /// The move that is threatened.
    uci: Option<String>,
}

pub async fn keep(app: Shared, Path(id): Path<GameId>, moves: Moves) -> Result<Json<()>> {
    let moves = read(&app.book(id).await?.game.start, &moves)?;
    if moves.is_empty() {
        return Err(Refusal::bad("there is no move to keep"));
    }
    app.on_disk(move |app| app.library.keep_try(id, &moves)).await.map(Json)
}

pub async fn forget(app: Shared, Path(id): Path<GameId>, moves: Moves) -> Result<Json<()>> {
    let moves = read(&app.book(id).await?.game.start, &moves)?;
    app.on_disk(move |app| app.library.remove_tries(id, &moves)).await.map(Json)
}

pub async fn verdict(app: Shared, Path(id): Path<GameId>, moves: Moves) -> Result<Json<PlyView>> {
    let reviewed = app.reviewed(id).await?;
    let moves = read(&reviewed.game.start, &moves)?;
    let verdict = app.verdict(id, &reviewed, &moves).await?;
    let view = PlyView::judged(&verdict, &position_after(&reviewed.game.start, &moves[..moves.len() - 1]));
    app.on_disk(move |app| app.library.put_verdict(id, &moves, &verdict)).await.map(|()| Json(view))
}

/// A line of JSON for each depth.
pub async fn lines(app: Shared, Path(id): Path<GameId>, moves: Moves) -> Result<Body> {
    let line = line(&app, id, &moves).await?;
    let (sender, mut receiver) = mpsc::unbounded_channel();
    // The batch waits until the first score is out.
    let hurry = Mutex::new(Some(app.engines.hurry()));
    let search = async move {
        let position = &line[line.end()].position;
        let show = |lines: Vec<(Variation, Chance)>| {
            lock(&hurry).take();
            _ = sender.send(Deepening::Lines(lines.iter().map(|line| TopLine::new(position, line)).collect()));
        };
        if !position.is_game_over()
            && let Err(error) = app.engines.lines.deepen(&line, show).await
        {
            _ = sender.send(Deepening::Error(error.to_string()));
        }
    };
    // The search runs only as part of the body, which is dropped when the page hangs up.
    let depths = stream::poll_fn(move |context| receiver.poll_recv(context)).map(Some);
    let depths = stream::select(depths, search.into_stream().map(|()| None)).filter_map(std::future::ready);
    let json = |depth| Ok::<_, Infallible>(serde_json::to_string(&depth).expect("it has only text keys") + "\n");
    Ok(Body::from_stream(depths.map(json)))
}

/// What the side that has just moved would do if it could move again.
pub async fn threat(app: Shared, Path(id): Path<GameId>, moves: Moves) -> Result<Json<Threat>> {
    let line = line(&app, id, &moves).await?;
    let position = &line[line.end()].position;
    let Some(free) = passed(position).filter(|free| !free.is_game_over() && !position.is_game_over()) else {
        let words = match position.is_check() && !position.is_game_over() {
            true => format!("{} is in check, and must answer that.", side_name(position.turn())),
            false => "There is no threat.".to_owned(),
        };
        return Ok(Json(Threat { words, uci: None }));
    };
    let best = app.engines.best_play(&Line::new(free.clone(), [])).await?;
    let (side, play) = (side_name(free.turn()), Pv::new(&free, &best.moves));
    let words = match (best.score.mate_by(free.turn()), play.haul(free.board())) {
        (Some(moves), _) => format!("{side} threatens mate in {moves}: {}.", play.quote(5)),
        (_, Some(haul)) => format!("{side} threatens to win material with {}.", play.quote(haul.at + 1)),
        _ => format!("No direct threat. Given a free move, {side} would play {} ({}).", play.quote(1), best.score),
    };
    Ok(Json(Threat { words, uci: Some(best.moves[0].to_string()) }))
}

pub async fn reply(app: Shared, Path(id): Path<GameId>, moves: Moves) -> Result<Json<Reply>> {
    let line = line(&app, id, &moves).await?;
    if let end @ Some(_) = ending(&line) {
        return Ok(Json(Reply { san: None, end }));
    }
    let best = Pv::new(&line[line.end()].position, &app.engines.best_play(&line).await?.moves[..1]);
    let end = ending(&line.branch(line.end(), [Some(best.moves[0])]));
    Ok(Json(Reply { san: Some(best.sans()[0].to_string()), end }))
}

fn ending(line: &Line) -> Option<String> {
    let last = &line[line.end()];
    let draw = match last.claim {
        _ if last.position.is_checkmate() => return Some(format!("Checkmate: {} wins.", side_name(!last.mover()))),
        _ if last.position.is_stalemate() => "stalemate",
        _ if last.position.is_insufficient_material() => "insufficient material",
        Some(Claim::Repetition) => "repetition",
        Some(Claim::FiftyMoves) => "the fifty-move rule",
        None => return None,
    };
    Some(format!("Drawn by {draw}."))
}

impl TopLine {
    fn new(position: &Chess, (line, chance): &(Variation, Chance)) -> TopLine {
        let moves = Pv::new(position, &line.moves).quote(SHOWN).moves.iter().map(SanPlus::to_string).collect();
        TopLine { eval: EvalView::new(Some(line.score), Some(chance.tenths())), depth: line.depth, moves }
    }
}

async fn line(app: &Shared, id: GameId, moves: &[String]) -> Result<Line> {
    let start = app.book(id).await?.game.start;
    Ok(Line::new(start.clone(), read(&start, moves)?))
}

/// Only what has become a legal move here ever reaches an engine.
pub fn read(start: &Chess, moves: &[String]) -> Result<Vec<Option<Move>>> {
    if moves.len() > pgn::MAX_PLIES {
        return Err(Refusal::bad(format_args!("a line may have {} plies at most", pgn::MAX_PLIES)));
    }
    let mut position = start.clone();
    let play = |text: &String| {
        let play = match text.parse::<SanPlus>().map(|it| it.san) {
            Ok(San::Null) => Some(None),
            san => san.ok().and_then(|san| san.to_move(&position).ok()).map(Some),
        };
        let illegal = || Refusal::bad(format_args!("{} {text:.12} is not a legal move", MoveNumber::of(&position)));
        let (play, next) = play.and_then(|play| Some((play, pgn::after(&position, play)?))).ok_or_else(illegal)?;
        position = next;
        Ok(play)
    };
    moves.iter().map(play).collect()
}

pub fn position_after(start: &Chess, moves: &[Option<Move>]) -> Chess {
    moves.iter().try_fold(start.clone(), |position, &play| pgn::after(&position, play)).expect("the moves are legal")
}

pub fn sans(start: &Chess, moves: &[Option<Move>]) -> Vec<String> {
    let mut position = start.clone();
    let san = |&play: &Option<Move>| {
        let san = pgn::san(&position, play).to_string();
        position = position_after(&position, &[play]);
        san
    };
    moves.iter().map(san).collect()
}
