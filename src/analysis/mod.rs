//! The loop above engine and judge: turns doubts into searches until none is left, and keeps what they found.

mod ladder;
mod piece;
mod settings;
mod store;
#[cfg(test)]
mod tests;

use std::sync::Arc;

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
use crate::chance::{Normalization, Score};
use crate::engine::Pool;
use crate::judge::{self, Finding, Replay, Scale};
use crate::pgn::{Commands, Eval, Game, eboard};
use crate::review::{Review, Rules, numbered};
use crate::search::{Answer, EngineError, Request, Searcher};

const OWN_EVALUATIONS: &str = "the game's own evaluations";

/// Reviews games, any number at a time, on one searcher.
pub struct Analyst {
    searcher: Arc<dyn Searcher>,
    ladder: Ladder,
    scale: Scale,
    reuse_evals: bool,
    store: Option<Store>,
    fingerprint: OnceCell<Result<Option<String>, EngineError>>,
    /// As many games are searched at once as there are engines: enough to keep all busy, and little to lose.
    boards: Semaphore,
}

impl Analyst {
    pub fn new(settings: &Settings) -> Analyst {
        let hash_mb = Ladder::new(settings.search, settings.rules).hash_mb();
        Analyst::with_searcher(settings, Arc::new(Pool::new(settings.engine_setup(hash_mb))))
    }

    pub fn with_searcher(settings: &Settings, searcher: Arc<dyn Searcher>) -> Analyst {
        Analyst {
            boards: Semaphore::new(searcher.size()),
            searcher,
            ladder: Ladder::new(settings.search, settings.rules),
            scale: Scale::new(settings.rules, settings.curve, settings.thresholds),
            reuse_evals: settings.reuse_evals,
            store: settings.cache.as_deref().map(Store::new),
            fingerprint: OnceCell::new(),
        }
    }

    pub fn searcher(&self) -> &(dyn Searcher + 'static) {
        &*self.searcher
    }

    pub async fn review(&self, game: &Game) -> Result<Review, EngineError> {
        let (replay, commands, mut left_out) = (Replay::new(game), game.commands(), game.left_out());
        let reuses = self.reuse_evals && commands.iter().any(|commands| commands.eval.is_some());
        let mut findings = if reuses {
            given(&replay, &commands, self.scale)
        } else {
            vec![Finding::default(); replay.positions.len()]
        };
        let gaps =
            findings.iter().zip(&replay.finished).filter(|(found, end)| found.best.is_none() && end.is_none()).count();
        let mut source = (None, if reuses { OWN_EVALUATIONS } else { "no moves" }.to_owned());
        if !replay.plays.is_empty() && (gaps > 0 || !reuses) {
            let moves = (0..replay.plays.len()).map(|at| replay.uci(at));
            let known: Vec<_> =
                findings.iter().filter(|_| reuses).map(|it| it.best.as_ref().map(|it| it.score)).collect();
            let question = format!("{} {:?} {} {known:?}", self.ladder, self.scale, spell(&replay.positions[0], moves));
            match self.stored(&question, self.search(&replay, findings.clone())).await {
                Ok((engine, found)) if reuses => {
                    (findings, source) = (found, (Some(engine), format!("{}, beside {OWN_EVALUATIONS}", self.ladder)))
                }
                Ok((engine, found)) => (findings, source) = (found, (Some(engine), self.ladder.to_string())),
                Err(EngineError::Missing(why)) if reuses => left_out.push(format!(
                    "moves are left unjudged, since {gaps} of its {} positions have no evaluation and {why}",
                    findings.len()
                )),
                // Games that bring their evaluations can still be reviewed.
                Err(EngineError::Missing(why)) if self.reuse_evals => {
                    return Err(EngineError::Unsupported(format!("it has no evaluations, and {why}")));
                }
                Err(error) => return Err(error),
            }
        }
        let tags = game.tags_with_result();
        let mut review = judge::review(&tags, &replay, &commands, &findings, self.scale, source.clone());
        if let Some(last) = review.moves.last().filter(|_| judge::ends_with_placed_king(&review)) {
            left_out.push(eboard::left_out(&numbered(last.number, last.side, &[last.san])));
            let shorter = Replay::of(game.start.clone(), replay.plays[..replay.plays.len() - 1].to_vec());
            review = judge::review(&tags, &shorter, &commands, &findings[..findings.len() - 1], self.scale, source);
        }
        Ok(Review { left_out, ..review })
    }

    /// One search on an engine that remembers nothing, so that its answer depends on the request alone.
    pub async fn ask(&self, request: &Request) -> Result<Answer, EngineError> {
        let Request { start, moves, limit, lines, exclude, .. } = request;
        let moves = moves.iter().chain(exclude).map(|&play| UciMove::from_chess960(play));
        let question = format!("{limit} {lines} {} {}", exclude.is_some(), spell(start, moves));
        let search = async {
            let answer = self.searcher().search(request).await?;
            Ok((self.searcher.name().await?.to_owned(), answer))
        };
        let (engine, mut answer) = self.stored(&question, search).await?;
        let scale =
            if self.scale.rules == Rules::Standard { Normalization::of(&engine) } else { Normalization::default() };
        answer.lines.iter_mut().for_each(|line| line.score = scale.apply(line.score));
        Ok(answer)
    }

    /// The stored answer to a question, or else the result of `work`, which is then stored.
    async fn stored<T: Serialize + DeserializeOwned>(
        &self,
        question: &str,
        work: impl Future<Output = Result<T, EngineError>>,
    ) -> Result<T, EngineError> {
        let Some(store) = &self.store else { return work.await };
        let engine =
            self.fingerprint.get_or_init(|| self.searcher.fingerprint()).await.as_ref().map_err(Clone::clone)?;
        let Some(engine) = engine else { return work.await };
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
    async fn search(&self, replay: &Replay, mut findings: Vec<Finding>) -> Result<(String, Vec<Finding>), EngineError> {
        if !self.ladder.ends() {
            return Err(EngineError::Setup("a search limit must be above zero".to_owned()));
        }
        let _board = self.boards.acquire().await.expect("the semaphore is never closed");
        let parts = piece::divide(findings.len(), self.scale.rules == Rules::Plain);
        loop {
            let (scale, ladder, searcher) = (self.scale, &self.ladder, self.searcher());
            let piece = |range| Piece { replay, findings: &findings, range, scale, ladder, searcher };
            let open: Vec<Piece> = parts.iter().cloned().map(piece).filter(Piece::is_in_doubt).collect();
            if open.is_empty() {
                return Ok((self.searcher.name().await?.to_owned(), findings));
            }
            let found = try_join_all(open.iter().map(Piece::run)).await?;
            found.into_iter().flatten().for_each(|(at, finding)| findings[at] = finding);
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
fn given(replay: &Replay, commands: &[Commands], scale: Scale) -> Vec<Finding> {
    let start =
        (replay.starts_as_usual() || scale.rules == Rules::Lichess).then(|| Finding::given(judge::USUAL_START, None));
    let after = commands.iter().zip(&replay.finished[1..]).map(|(commands, finished)| match commands.eval? {
        Eval::Cp(cp) => Some(Finding::given(Score::Cp(cp), commands.depth)),
        Eval::Mate(0) => finished.map(|result| Finding::given(result, None)),
        Eval::Mate(moves) => Some(Finding::given(Score::Mate(moves), commands.depth)),
    });
    std::iter::once(start).chain(after).map(Option::unwrap_or_default).collect()
}
