//! Many games at once: reviewed side by side, handed over in the order they came.

mod entry;
mod in_order;
mod outcome;
mod record;

use std::io::{self, Read};
use std::sync::Arc;

use tokio::runtime::Runtime;

pub use self::entry::review_entry;
pub use self::in_order::InOrder;
pub use self::outcome::{Outcome, Reviewed};
pub use self::record::{Record, read as read_record};
use crate::analysis::{Analyst, Settings};
use crate::pgn::{Decoded, Games};
use crate::review::Review;

/// Reviews games on a pool of engines, which end when it is dropped. It blocks, so keep it out of async code.
pub struct Reviewer {
    analyst: Arc<Analyst>,
    runtime: Runtime,
}

/// Why a game has no review. Its text names the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Reviewer {
    /// No engine starts until a game needs one.
    pub fn new(settings: &Settings) -> io::Result<Reviewer> {
        Reviewer::with_analyst(Analyst::new(settings))
    }

    pub(crate) fn with_analyst(analyst: Analyst) -> io::Result<Reviewer> {
        Ok(Reviewer { analyst: Arc::new(analyst), runtime: Runtime::new()? })
    }

    /// One item for each game of the PGN, in order. A game that fails does not stop the others.
    pub fn review(&self, pgn: impl Read + Send + 'static) -> impl Iterator<Item = Result<Review, Error>> {
        self.map(Games::new(Decoded::new(pgn, None), "PGN"), |analyst, game| async move {
            let error = |error: &dyn std::error::Error| Error(error.to_string());
            let game = game.map_err(|e| error(&e))?.parse().map_err(|e| error(&e.error))?;
            analyst.review(&game).await.map_err(|e| error(&e))
        })
    }

    /// Works on the items side by side and yields the results in order. Only so many are under way at a time, so
    /// memory does not follow the size of the input.
    pub(crate) fn map<I, F>(
        &self,
        items: impl Iterator<Item = I> + Send + 'static,
        work: impl Fn(Arc<Analyst>, I) -> F + Send + 'static,
    ) -> impl Iterator<Item = F::Output>
    where
        F: Future<Output: Send> + Send + 'static,
    {
        self.wait_for(self.start(items, work))
    }

    pub(crate) fn wait_for<T: Send + 'static>(&self, mut results: InOrder<T>) -> impl Iterator<Item = T> {
        std::iter::from_fn(move || self.runtime.block_on(results.next()))
    }

    /// The same for a caller that cannot wait without end. The work stops when the reviewer is dropped.
    pub(crate) fn start<I, F>(
        &self,
        items: impl Iterator<Item = I> + Send + 'static,
        work: impl Fn(Arc<Analyst>, I) -> F + Send + 'static,
    ) -> InOrder<F::Output>
    where
        F: Future<Output: Send> + Send + 'static,
    {
        let (analyst, window) = (self.analyst.clone(), 24 + 4 * self.analyst.searcher().size());
        InOrder::start(self.runtime.handle().clone(), window, items.map(move |item| work(analyst.clone(), item)))
    }

    pub(crate) fn analyst(&self) -> &Arc<Analyst> {
        &self.analyst
    }

    pub(crate) fn runtime(&self) -> &Runtime {
        &self.runtime
    }
}

impl Drop for Reviewer {
    fn drop(&mut self) {
        self.runtime.block_on(self.analyst.searcher().close());
    }
}
