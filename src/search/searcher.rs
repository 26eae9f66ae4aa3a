//! What answers searches: UCI engines, or a recording of them.

use futures_util::future::BoxFuture;

use super::{Answer, EngineError, Request};

type Reply<'a, T> = BoxFuture<'a, Result<T, EngineError>>;

pub trait Searcher: Send + Sync {
    /// The engine's name. The first call proves that it starts and takes our options.
    fn name(&self) -> Reply<'_, &str>;

    /// Text that changes whenever the answers might, or `None` if there is no telling.
    fn fingerprint(&self) -> Reply<'_, Option<String>>;

    /// Waits for a free engine, which remembers nothing.
    fn session(&self) -> Reply<'_, Box<dyn Session + '_>>;

    /// How many sessions can be open at once, at most.
    fn size(&self) -> usize;

    /// Ends every engine and waits until each has exited.
    fn close(&self) -> BoxFuture<'_, ()>;
}

/// Searches that share one engine's memory. An answer depends on its request and those before it, and on nothing else.
pub trait Session: Send {
    /// Dropping the future stops the search, and frees its engine for another session.
    fn search<'a>(&'a mut self, request: &'a Request) -> Reply<'a, Answer>;
}

impl dyn Searcher {
    /// One search by itself.
    pub async fn search(&self, request: &Request) -> Result<Answer, EngineError> {
        self.session().await?.search(request).await
    }
}
