//! Many games at once: reviewed side by side, handed over in the order they came.

mod entry;
mod outcome;
mod record;

use std::io::{self, Read};
use std::sync::{Arc, mpsc};

use tokio::runtime::Runtime;

pub use self::entry::review_entry;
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
        let (analyst, runtime) = (self.analyst.clone(), self.runtime.handle().clone());
        let (sender, tasks) = mpsc::sync_channel(24 + 4 * analyst.searcher().size());
        let reader = std::thread::spawn(move || {
            let _ = items.map(|item| runtime.spawn(work(analyst.clone(), item))).try_for_each(|task| sender.send(task));
        });
        let mut reader = Some(reader);
        // A panic elsewhere must not pass for the end of the input.
        std::iter::from_fn(move || match tasks.recv() {
            Ok(task) => {
                Some(self.runtime.block_on(task).unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic())))
            }
            Err(_) => reader.take()?.join().map_or_else(|panic| std::panic::resume_unwind(panic), |()| None),
        })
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
