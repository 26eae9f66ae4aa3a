//! The searcher of a run that must start no engine.

use futures_util::future::BoxFuture;

use super::{EngineError, Searcher, Session};

pub struct NoEngine;

fn refusal<'a, T>() -> BoxFuture<'a, Result<T, EngineError>> {
    Box::pin(async { Err(EngineError::Missing("--evals only starts no engine".to_owned())) })
}

impl Searcher for NoEngine {
    fn name(&self) -> BoxFuture<'_, Result<&str, EngineError>> {
        refusal()
    }

    fn fingerprint(&self) -> BoxFuture<'_, Result<Option<String>, EngineError>> {
        refusal()
    }

    fn session(&self) -> BoxFuture<'_, Result<Box<dyn Session + '_>, EngineError>> {
        refusal()
    }

    /// Games are still worked on side by side.
    fn size(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {})
    }
}
