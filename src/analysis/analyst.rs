//! The loop above searcher and judge: searches until the scheduler wants no more, and keeps what was found.

use std::sync::Arc;

use futures_util::future::try_join_all;
use serde::Serialize;
use serde::de::DeserializeOwned;
use shakmaty::Position;
use tokio::sync::{OnceCell, Semaphore};

use super::chunk::Chunk;
use super::store::{Key, Store};
use super::{Search, Settings};
use crate::engine::Pool;
use crate::judge::{Evidence, JudgeConfig, Line, Ply, with_reasons};
use crate::pgn;
use crate::search::{EngineError, Request, Searcher, Variation};

/// Reviews games, any number at a time, on one searcher.
pub struct Analyst {
    searcher: Arc<dyn Searcher>,
    pub(super) search: Search,
    pub(super) config: JudgeConfig,
    pub(super) reuse_evals: bool,
    pub(super) variations: bool,
    store: Option<Store>,
    fingerprint: OnceCell<Result<Option<String>, EngineError>>,
    /// As many games are searched at once as there are engines: enough to keep all busy, and little to lose.
    boards: Semaphore,
}

impl Analyst {
    pub fn new(settings: &Settings) -> Analyst {
        // Under an effort the searches are short, and the table is cleared often.
        let hash_mb = if settings.config().params.is_effort() { 16 } else { 64 };
        Analyst::with_searcher(settings, Arc::new(Pool::new(settings.engine_setup(hash_mb))))
    }

    pub fn with_searcher(settings: &Settings, searcher: Arc<dyn Searcher>) -> Analyst {
        Analyst {
            boards: Semaphore::new(searcher.size()),
            searcher,
            search: settings.chosen_search(),
            config: settings.config(),
            reuse_evals: settings.reuse_evals,
            variations: settings.variations,
            store: settings.cache.as_deref().map(Store::new),
            fingerprint: OnceCell::new(),
        }
    }

    /// For trying a schedule that no effort has.
    pub fn with_config(self, config: JudgeConfig) -> Analyst {
        Analyst { config, ..self }
    }

    pub fn searcher(&self) -> &(dyn Searcher + 'static) {
        &*self.searcher
    }

    /// Searches the positions that `known` spans, as the usual way of judging needs, and then as ours does. Each stage is stored.
    pub async fn evidence(&self, line: &Line, known: &Evidence) -> Result<Evidence, EngineError> {
        let (game, usual) = (moves_key(line), self.config.usual());
        let first = self.stored((&game, known, usual), async { self.settle(line, known.clone(), &usual).await });
        if self.config == usual {
            return first.await;
        }
        self.stored((&game, known, self.config), async { self.settle(line, first.await?, &self.config).await }).await
    }

    /// Searches in rounds. Within a round each chunk works alone; what its neighbours found may call for more in the
    /// next. The chunks depend on the line only, so any number of engines gives the same result.
    async fn settle(&self, line: &Line, mut evidence: Evidence, config: &JudgeConfig) -> Result<Evidence, EngineError> {
        if !config.params.limit(0).ends() {
            return Err(EngineError::Setup("a search limit must be above zero".to_owned()));
        }
        let _board = self.boards.acquire().await.expect("the semaphore is never closed");
        let chunks = Chunk::divide(line, config, evidence.positions());
        loop {
            let open: Vec<&Chunk> = chunks.iter().filter(|chunk| chunk.next_task(&evidence).is_some()).collect();
            if open.is_empty() {
                return Ok(if self.store.is_some() { with_reasons(line, evidence, config) } else { evidence });
            }
            let found = try_join_all(open.iter().map(|chunk| chunk.run(&evidence, self.searcher()))).await?;
            found.into_iter().flatten().for_each(|(at, result)| evidence.add(at, result));
            evidence.engine = Some(self.searcher.name().await?.to_owned());
        }
    }

    /// The lines of one search on an engine that remembers nothing, with their scores on our scale.
    pub async fn ask(&self, request: &Request) -> Result<Vec<Variation>, EngineError> {
        let search = async { Ok((self.searcher().search(request).await?, self.searcher.name().await?.to_owned())) };
        let (answer, engine) = self.stored(request, search).await?;
        let scale = self.config.normalization(Some(&engine));
        Ok(answer.lines.into_iter().map(|line| Variation { score: scale.apply(line.score), ..line }).collect())
    }

    /// The stored answer to a question, or else the result of `work`, which is then stored.
    pub(super) async fn stored<T: Serialize + DeserializeOwned>(
        &self,
        question: impl Serialize,
        work: impl Future<Output = Result<T, EngineError>>,
    ) -> Result<T, EngineError> {
        let Some(store) = &self.store else { return work.await };
        let engine =
            self.fingerprint.get_or_init(|| self.searcher.fingerprint()).await.as_ref().map_err(Clone::clone)?;
        let Some(key) = engine.as_ref().map(|engine| Key::new(&(engine, question))) else { return work.await };
        if let Some(found) = store.get(&key) {
            return Ok(found);
        }
        work.await.inspect(|found| store.put(&key, found))
    }
}

/// All of a line that its analysis depends on.
pub(super) fn moves_key(line: &Line) -> impl Serialize + use<> {
    let first = line.positions().start;
    let (start, moves) = (&line[first].position, Ply::each(&(first..line.end())));
    (pgn::fen(start), start.castles().mode().is_chess960(), moves.map(|at| line[at].uci()).collect::<Vec<_>>())
}
