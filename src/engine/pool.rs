//! Engines side by side, started when first needed and replaced when they fail.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::UNIX_EPOCH;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::json;
use tokio::sync::{OnceCell, Semaphore, SemaphorePermit, watch};

use super::Setup;
use super::find::{Found, Place, find, is_stockfish};
use super::protocol::{Identity, is_leela};
use super::uci::Engine;
use crate::search::{Answer, EngineError, Request, Searcher, Session};

const ATTEMPTS: u32 = 3;
/// A smaller file may be a launcher, which stays the same when the engine behind it changes.
const LAUNCHER_BYTES: u64 = 1 << 20;

pub struct Pool {
    setup: Setup,
    size: usize,
    found: OnceLock<Result<Found, EngineError>>,
    /// Of whichever engine started first.
    identity: OnceLock<Identity>,
    /// How it went when one was started only to ask.
    introduction: OnceCell<Result<(), EngineError>>,
    /// First come, first served, so that earlier games finish first.
    seats: Semaphore,
    idle: Mutex<Vec<Engine>>,
    closing: watch::Sender<bool>,
}

impl Pool {
    pub fn new(setup: Setup) -> Pool {
        let size = setup.engines();
        let (seats, closing) = (Semaphore::new(size), watch::Sender::new(false));
        let (found, identity, introduction, idle) = Default::default();
        Pool { setup, size, found, identity, introduction, seats, idle, closing }
    }

    pub fn found(&self) -> Result<&Found, EngineError> {
        self.found.get_or_init(|| find(self.setup.path.as_deref())).as_ref().map_err(Clone::clone)
    }

    fn path(&self) -> Result<&Path, EngineError> {
        Ok(&self.found()?.path)
    }

    /// The engine's name and options.
    pub async fn identity(&self) -> Result<&Identity, EngineError> {
        if self.identity.get().is_none() {
            self.introduction.get_or_init(|| async { self.seat().await.start().await }).await.clone()?;
        }
        Ok(self.identity.get().expect("an engine has started"))
    }

    /// How many of this engine run side by side. One lc0 wants the whole device.
    pub fn jobs(&self, identity: &Identity) -> usize {
        if self.setup.jobs.is_none() && is_leela(&identity.name) { 1 } else { self.size }
    }

    async fn seat(&self) -> Seat<'_> {
        let permit = self.seats.acquire().await.expect("the semaphore is never closed");
        Seat { pool: self, _permit: permit, engine: None, asked: Vec::new(), known: None }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Engine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Searcher for Pool {
    fn name(&self) -> BoxFuture<'_, Result<&str, EngineError>> {
        async { Ok(self.identity().await?.name.as_str()) }.boxed()
    }

    /// Where the file says enough, no engine is started.
    fn fingerprint(&self) -> BoxFuture<'_, Result<Option<String>, EngineError>> {
        Box::pin(async {
            let path = self.path()?;
            let file = path.metadata().map_err(|error| EngineError::Setup(format!("{}: {error}", path.display())))?;
            let name = if file.len() >= LAUNCHER_BYTES && is_stockfish(path) { "" } else { self.name().await? };
            // An option may name a network or a folder of tablebases, which can change under the same name.
            let changed = |path: &Path| path.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok();
            let Setup { options, hash_mb, show_wdl, .. } = &self.setup;
            let options: Vec<_> = options.iter().map(|option| (option, changed(Path::new(&option.1)))).collect();
            let place = path.canonicalize().ok().map(|place| place.to_string_lossy().into_owned());
            // Left to itself, lc0 takes whichever network it finds.
            let is_known = !is_leela(name) || self.setup.option("WeightsFile").is_some();
            Ok(is_known
                .then(|| json!([place, file.len(), changed(path), name, options, hash_mb, show_wdl]).to_string()))
        })
    }

    fn session(&self) -> BoxFuture<'_, Result<Box<dyn Session + '_>, EngineError>> {
        Box::pin(async {
            // Any other engine must say who it is before a second one starts.
            if !is_stockfish(self.path()?) {
                self.identity().await?;
            }
            let mut seat = self.seat().await;
            seat.start().await?;
            Ok(Box::new(seat) as Box<dyn Session>)
        })
    }

    fn size(&self) -> usize {
        self.size
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        self.closing.send_replace(true);
        self.closing.closed().boxed()
    }
}

struct Seat<'a> {
    pool: &'a Pool,
    _permit: SemaphorePermit<'a>,
    /// Taken out during a search, so that one that fails ends its engine.
    engine: Option<Engine>,
    /// The session so far, and how much of it this engine has been through.
    asked: Vec<Request>,
    known: Option<usize>,
}

impl Seat<'_> {
    /// A program that cannot even introduce itself is the whole run's problem, not one game's.
    async fn start(&mut self) -> Result<(), EngineError> {
        match self.attempt(None).await {
            Err(EngineError::Fault(what)) if self.pool.identity.get().is_none() => {
                let Found { path, place } = self.pool.found()?;
                let advice =
                    if *place == Place::Installed { "; run `kibitzer engine install` again, or delete it" } else { "" };
                Err(EngineError::Setup(format!("{} is not a working UCI engine: it {what}{advice}", path.display())))
            }
            other => other.map(drop),
        }
    }

    /// After a fault, a fresh engine goes through the whole session, so that the answer is that of an undisturbed run.
    async fn attempt(&mut self, request: Option<&Request>) -> Result<Option<Answer>, EngineError> {
        if request.is_some_and(|request| request.afresh) {
            (self.asked, self.known) = (Vec::new(), None);
        }
        self.asked.extend(request.cloned());
        let mut attempt = 1;
        loop {
            let outcome = self.catch_up().await;
            if *self.pool.closing.borrow() {
                // The program is ending. A search that this cut short is neither an answer nor the game's fault.
                return std::future::pending().await;
            }
            match outcome {
                Err(EngineError::Fault(_)) if attempt < ATTEMPTS => attempt += 1,
                outcome => return outcome,
            }
        }
    }

    async fn catch_up(&mut self) -> Result<Option<Answer>, EngineError> {
        let known = self.known.take();
        let engine = match self.engine.take().or_else(|| self.pool.idle().pop()) {
            Some(engine) => engine,
            None => Engine::start(self.pool.path()?, &self.pool.setup, self.pool.closing.subscribe()).await?,
        };
        self.pool.identity.get_or_init(|| {
            self.pool.seats.forget_permits(self.pool.size - self.pool.jobs(engine.identity()));
            engine.identity().clone()
        });
        let mut loan = Loan { pool: self.pool, engine: Some(engine) };
        let answer = go_through(loan.engine.as_mut().expect("it was just lent"), &self.asked, known).await;
        let engine = loan.engine.take();
        answer.inspect(|_| (self.engine, self.known) = (engine, Some(self.asked.len())))
    }
}

/// The answer to the last request. An engine that is new to the session starts from its beginning.
async fn go_through(
    engine: &mut Engine,
    asked: &[Request],
    known: Option<usize>,
) -> Result<Option<Answer>, EngineError> {
    let mut answer = None;
    for (place, request) in asked.iter().enumerate().skip(known.unwrap_or(0)) {
        if place == 0 {
            engine.forget().await?;
        }
        answer = Some(engine.search(request).await?);
    }
    Ok(answer)
}

/// An engine at work. If the search is cancelled, it is stopped and goes back to the pool.
struct Loan<'a> {
    pool: &'a Pool,
    engine: Option<Engine>,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        if let Some(engine) = self.engine.take_if(Engine::interrupt) {
            self.pool.idle().push(engine);
        }
    }
}

impl Session for Seat<'_> {
    fn search<'a>(&'a mut self, request: &'a Request) -> BoxFuture<'a, Result<Answer, EngineError>> {
        Box::pin(async {
            let answer = self.attempt(Some(request)).await?.expect("a search was asked for");
            // A watcher learns that the search is over when its last sender is gone.
            self.asked.last_mut().expect("it was just asked").watch = None;
            Ok(answer)
        })
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.pool.idle().extend(self.engine.take());
    }
}

#[tokio::test]
async fn a_cancelled_search_leaves_an_engine_that_answers_as_a_new_one_would() {
    use crate::search::Limit;
    let pool = Pool::new(Setup { path: None, options: Vec::new(), jobs: None, hash_mb: 16, show_wdl: false });
    let searcher: &dyn Searcher = &pool;
    let short = Request::new(Default::default(), Vec::new(), Limit::depth(9));
    let undisturbed = searcher.search(&short).await.unwrap();

    let (watch, mut depths) = tokio::sync::mpsc::unbounded_channel();
    let endless = Request { limit: Limit::depth(99), lines: 2, watch: Some(watch), ..short.clone() };
    tokio::select! {
        _ = searcher.search(&endless) => panic!("depth 99 was reached"),
        _ = async {
            for depth in 1..=8 {
                let so_far = depths.recv().await.unwrap();
                assert_eq!(so_far.lines.iter().map(|line| line.depth).collect::<Vec<_>>(), [depth; 2]);
            }
        } => {}
    }
    assert_eq!(pool.idle().len(), 1);
    assert_eq!(searcher.search(&short).await.unwrap().nodes, undisturbed.nodes);
    pool.close().await;
}
