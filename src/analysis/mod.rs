//! The loop above engine and judge: turns doubts into searches until none is left, and keeps what they found.

mod ladder;
mod piece;
mod settings;
mod store;

use futures_util::future::try_join_all;
use serde::Serialize;
use serde::de::DeserializeOwned;
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, EnPassantMode, Position};
use tokio::sync::{OnceCell, Semaphore};

use self::ladder::Ladder;
use self::piece::Piece;
pub use self::settings::{Effort, Search, Settings};
pub use self::store::Store;
use crate::chance::Score;
use crate::engine::{Answer, EngineError, Pool, Request};
use crate::judge::{self, Finding, Replay, Scale};
use crate::pgn::{Commands, Eval, Game};
use crate::review::{Review, Rules};

/// Reviews games, any number at a time, on one pool of engines.
pub struct Analyst {
    pool: Pool,
    ladder: Ladder,
    scale: Scale,
    reuse_evals: bool,
    store: Option<Store>,
    fingerprint: OnceCell<Result<String, EngineError>>,
    /// As many games are searched at once as there are engines: enough to keep all busy, and little to lose.
    boards: Semaphore,
}

impl Analyst {
    pub fn new(settings: &Settings) -> Analyst {
        let ladder = Ladder::new(settings.search, settings.rules);
        let pool = Pool::new(settings.engine_setup(ladder.hash_mb()));
        Analyst {
            boards: Semaphore::new(pool.size()),
            pool,
            ladder,
            scale: Scale::new(settings.rules, settings.curve, settings.thresholds),
            reuse_evals: settings.reuse_evals,
            store: settings.cache.as_deref().map(Store::new),
            fingerprint: OnceCell::new(),
        }
    }

    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    pub async fn review(&self, game: &Game) -> Result<Review, EngineError> {
        let replay = Replay::new(game);
        let commands = game.commands();
        let (findings, source) = if self.reuse_evals && commands.iter().any(|commands| commands.eval.is_some()) {
            (given(&replay, &commands), (None, "the game's own evaluations".to_owned()))
        } else if replay.plays.is_empty() {
            (vec![Finding::default()], (None, "no moves".to_owned()))
        } else {
            let moves = (0..replay.plays.len()).map(|at| replay.uci(at));
            let question = format!("{} {:?} {}", self.ladder, self.scale, spell(&replay.positions[0], moves));
            let (engine, findings) =
                self.stored(&question, self.search(&replay)).await.map_err(|error| match error {
                    // Games that bring their evaluations can still be reviewed.
                    EngineError::Setup(why) if self.reuse_evals && self.pool.path().is_err() => {
                        EngineError::Unsupported(format!("it has no evaluations, and {why}"))
                    }
                    error => error,
                })?;
            (findings, (Some(engine), self.ladder.to_string()))
        };
        Ok(judge::review(&game.tags, &replay, &commands, &findings, self.scale, source))
    }

    /// One search on an engine that remembers nothing, so that its answer depends on the request alone.
    pub async fn ask(&self, request: &Request) -> Result<Answer, EngineError> {
        let Request { start, moves, limit, lines, exclude } = request;
        let moves = moves.iter().chain(exclude).map(|&play| UciMove::from_chess960(play));
        let question = format!("{limit} {lines} {} {}", exclude.is_some(), spell(start, moves));
        self.stored(&question, self.pool.run(request)).await
    }

    /// The stored answer to a question, or else the result of `work`, which is then stored.
    async fn stored<T: Serialize + DeserializeOwned>(
        &self,
        question: &str,
        work: impl Future<Output = Result<T, EngineError>>,
    ) -> Result<T, EngineError> {
        let Some(store) = &self.store else { return work.await };
        let engine = self.fingerprint.get_or_init(|| self.pool.fingerprint()).await.as_ref().map_err(Clone::clone)?;
        let key = store::Key::new(&[engine, question]);
        if let Some(found) = store.get(&key) {
            return Ok(found);
        }
        let found = work.await?;
        store.put(&key, &found);
        Ok(found)
    }

    /// Searches in rounds. Within a round each piece of the game works alone; what its neighbours found may raise new
    /// doubts for the next. The pieces depend on the game only, so any number of engines gives the same result.
    async fn search(&self, replay: &Replay) -> Result<(String, Vec<Finding>), EngineError> {
        if !self.ladder.ends() {
            return Err(EngineError::Setup("a search limit must be above zero".to_owned()));
        }
        let _board = self.boards.acquire().await.expect("the semaphore is never closed");
        let mut findings = vec![Finding::default(); replay.positions.len()];
        let parts = piece::divide(findings.len(), self.scale.rules == Rules::Plain);
        loop {
            let piece = |range| Piece { replay, findings: &findings, range, scale: self.scale, ladder: &self.ladder };
            let open: Vec<Piece> = parts.iter().cloned().map(piece).filter(Piece::is_in_doubt).collect();
            if open.is_empty() {
                return Ok((self.pool.identity().await?.name.clone(), findings));
            }
            match try_join_all(open.iter().map(|piece| self.pool.run(piece))).await {
                Ok(found) => found.into_iter().flatten().for_each(|(at, finding)| findings[at] = finding),
                // A program that cannot even introduce itself is the whole run's problem, not this game's.
                Err(error @ EngineError::Fault(_)) => return self.pool.identity().await.and(Err(error)),
                Err(error) => return Err(error),
            }
        }
    }
}

/// A position and its history, as part of a key in the store.
fn spell(start: &Chess, moves: impl Iterator<Item = UciMove>) -> String {
    let mut text =
        format!("{} {}", Fen::from_position(start, EnPassantMode::Legal), start.castles().mode().is_chess960());
    for uci in moves {
        text.push(' ');
        uci.append_to_string(&mut text);
    }
    text
}

/// The findings that a game's `[%eval]` comments amount to.
fn given(replay: &Replay, commands: &[Commands]) -> Vec<Finding> {
    let start = replay.starts_as_usual().then(|| Finding::given(judge::USUAL_START, None));
    let after = commands.iter().zip(&replay.finished[1..]).map(|(commands, finished)| match commands.eval? {
        Eval::Cp(cp) => Some(Finding::given(Score::Cp(cp), commands.depth)),
        Eval::Mate(0) => finished.map(|result| Finding::given(result, None)),
        Eval::Mate(moves) => Some(Finding::given(Score::Mate(moves), commands.depth)),
    });
    std::iter::once(start).chain(after).map(Option::unwrap_or_default).collect()
}
