//! Three sets of engines, so that a player at the board never waits behind a batch or behind a long search.

use std::num::NonZeroUsize;
use std::sync::Arc;

use futures_util::future::{BoxFuture, join_all};
use shakmaty::Move;
use tokio::sync::watch;

use crate::analysis::{Analyst, Settings};
use crate::judge::{Evidence, Line};
use crate::review::MoveReview;
use crate::search::{Answer, EngineError, Request, Searcher, Session, Variation};

/// Boards that can deepen at once. Another waits for one of them.
const BOARDS: usize = 3;

/// Whoever holds a receiver is being waited for.
type Urgency = watch::Sender<()>;

pub struct Engines {
    /// Reviews games, and pauses while a player waits.
    pub batch: Analyst,
    /// Deepens the top lines.
    pub lines: Analyst,
    /// Makes the short searches that a player waits for.
    judge: Analyst,
    urgency: Urgency,
}

impl Engines {
    pub fn new(settings: &Settings) -> Engines {
        let with = |jobs| Analyst::new(&Settings { jobs: NonZeroUsize::new(jobs), ..settings.clone() });
        let urgency = Urgency::new(());
        let yielding = Yielding { inner: Analyst::new(settings), urgency: urgency.clone() };
        Engines {
            batch: Analyst::with_searcher(settings, Arc::new(yielding)),
            lines: with(BOARDS),
            judge: with(1),
            urgency,
        }
    }

    /// Starts the board's engines, so that the first move is answered as quickly as any.
    pub async fn warm_up(&self) -> Result<(), EngineError> {
        tokio::try_join!(self.lines.searcher().name(), self.judge.searcher().name()).map(drop)
    }

    /// The batch pauses until this is dropped.
    pub fn hurry(&self) -> impl Send + use<> {
        self.urgency.subscribe()
    }

    pub async fn try_move(&self, line: &Line, play: Move, known: &Evidence) -> Result<MoveReview, EngineError> {
        let _hurry = self.hurry();
        self.judge.try_move(line, play, known).await
    }

    pub async fn best_play(&self, line: &Line) -> Result<Variation, EngineError> {
        let _hurry = self.hurry();
        self.judge.best_play(line).await
    }

    pub async fn close(&self) {
        join_all([&self.batch, &self.lines, &self.judge].map(|analyst| analyst.searcher().close())).await;
    }
}

/// A searcher, or a session of one, that begins no search while anything is urgent. Its answers stay the same.
struct Yielding<T> {
    inner: T,
    urgency: Urgency,
}

impl Searcher for Yielding<Analyst> {
    fn name(&self) -> BoxFuture<'_, Result<&str, EngineError>> {
        self.inner.searcher().name()
    }

    fn fingerprint(&self) -> BoxFuture<'_, Result<Option<String>, EngineError>> {
        self.inner.searcher().fingerprint()
    }

    fn session(&self) -> BoxFuture<'_, Result<Box<dyn Session + '_>, EngineError>> {
        Box::pin(async {
            let inner = self.inner.searcher().session().await?;
            Ok(Box::new(Yielding { inner, urgency: self.urgency.clone() }) as Box<dyn Session>)
        })
    }

    fn size(&self) -> usize {
        self.inner.searcher().size()
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        self.inner.searcher().close()
    }
}

impl Session for Yielding<Box<dyn Session + '_>> {
    fn search<'a>(&'a mut self, request: &'a Request) -> BoxFuture<'a, Result<Answer, EngineError>> {
        Box::pin(async {
            self.urgency.closed().await;
            self.inner.search(request).await
        })
    }
}
