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
use crate::chance::Score;
use crate::engine::Pool;
use crate::judge::{self, Evidence, JudgeConfig, Line, Ply, PositionAnalysis};
use crate::pgn::{self, Commands, Eval, Game};
use crate::review::Review;
use crate::search::{EngineError, Request, Searcher, Variation};

const OWN_EVALUATIONS: &str = "the game's own evaluations";

/// Reviews games, any number at a time, on one searcher.
pub struct Analyst {
    searcher: Arc<dyn Searcher>,
    pub(super) search: Search,
    pub(super) config: JudgeConfig,
    reuse_evals: bool,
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
            store: settings.cache.as_deref().map(Store::new),
            fingerprint: OnceCell::new(),
        }
    }

    pub fn searcher(&self) -> &(dyn Searcher + 'static) {
        &*self.searcher
    }

    pub async fn review(&self, game: &Game) -> Result<Review, EngineError> {
        let (line, commands, mut left_out) = (Line::main(game), game.commands(), game.left_out());
        let reuses = self.reuse_evals && commands.iter().any(|commands| commands.eval.is_some());
        let given =
            if reuses { self.given(&line, &commands) } else { vec![PositionAnalysis::default(); commands.len() + 1] };
        let mut evidence = Evidence::new(None, Ply(0), given);
        let gaps =
            Ply::each(&line.positions()).filter(|&at| evidence[at].is_unknown() && line[at].finished.is_none()).count();
        if gaps > 0 && !commands.is_empty() {
            match self.evidence(&line, &evidence).await {
                Ok(found) => evidence = found,
                Err(EngineError::Missing(why)) if reuses => left_out.push(format!(
                    "moves are left unjudged, since {gaps} of its {} positions have no evaluation and {why}",
                    commands.len() + 1
                )),
                // Games that bring their evaluations can still be reviewed.
                Err(EngineError::Missing(why)) if self.reuse_evals => {
                    return Err(EngineError::Unsupported(format!("it has no evaluations, and {why}")));
                }
                Err(error) => return Err(error),
            }
        }
        let search = match (reuses, evidence.engine.is_some()) {
            (true, true) => format!("{}, beside {OWN_EVALUATIONS}", self.search),
            (true, false) => OWN_EVALUATIONS.to_owned(),
            (false, _) if commands.is_empty() => "no moves".to_owned(),
            (false, _) => self.search.to_string(),
        };
        let mut review = judge::review(&game.tags_with_result(), &line, &commands, &evidence, &self.config, search);
        review.left_out.splice(..0, left_out);
        Ok(review)
    }

    /// What a game's `[%eval]` comments amount to.
    fn given(&self, line: &Line, commands: &[Commands]) -> Vec<PositionAnalysis> {
        let start = self.config.policy().start.or(line.starts_as_usual().then_some(judge::USUAL_START));
        let after = commands.iter().zip(1..).map(|(commands, at)| match commands.eval? {
            Eval::Cp(cp) => Some((Score::Cp(cp), commands.depth)),
            Eval::Mate(0) => line[Ply(at)].finished.map(|result| (result, None)),
            Eval::Mate(moves) => Some((Score::Mate(moves), commands.depth)),
        });
        let given = std::iter::once(start.map(|score| (score, None))).chain(after);
        given.map(|given| PositionAnalysis { given, searches: Vec::new() }).collect()
    }

    /// Searches as the usual way of judging needs, and then as ours does. Each stage is stored.
    pub(super) async fn evidence(&self, line: &Line, known: &Evidence) -> Result<Evidence, EngineError> {
        let (start, moves) = (&line[Ply(0)].position, Ply::each(&(Ply(0)..line.end())));
        let game =
            (pgn::fen(start), start.castles().mode().is_chess960(), moves.map(|at| line[at].uci()).collect::<Vec<_>>());
        let usual = self.config.usual();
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
        let chunks = Chunk::divide(line, config, line.positions());
        loop {
            let open: Vec<&Chunk> = chunks.iter().filter(|chunk| chunk.next_task(&evidence).is_some()).collect();
            if open.is_empty() {
                return Ok(evidence);
            }
            let found = try_join_all(open.iter().map(|chunk| chunk.run(&evidence, self.searcher()))).await?;
            found.into_iter().flatten().for_each(|(at, result)| evidence.add(at, result));
            evidence.engine = Some(self.searcher.name().await?.to_owned());
        }
    }

    /// The lines of one search on an engine that remembers nothing, with their scores on our scale.
    pub(super) async fn ask(&self, request: &Request) -> Result<Vec<Variation>, EngineError> {
        let search = async { Ok((self.searcher().search(request).await?, self.searcher.name().await?.to_owned())) };
        let (answer, engine) = self.stored(request, search).await?;
        let scale = self.config.normalization(Some(&engine));
        Ok(answer.lines.into_iter().map(|line| Variation { score: scale.apply(line.score), ..line }).collect())
    }

    /// The stored answer to a question, or else the result of `work`, which is then stored.
    async fn stored<T: Serialize + DeserializeOwned>(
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
