//! Engines side by side, started when first needed and replaced when they fail.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use sysinfo::System;
use tokio::sync::{OnceCell, Semaphore, watch};

use super::{Answer, EngineError, Identity, Request, Session, find::find};

const ATTEMPTS: u32 = 3;
/// What recent Stockfish needs besides its hash table.
const ENGINE_MB: u64 = 250;
/// A smaller file may be a launcher, which stays the same when the engine behind it changes.
const LAUNCHER_BYTES: u64 = 1 << 20;

/// Which engine to run, and how.
#[derive(Clone, Debug)]
pub struct Setup {
    pub path: Option<PathBuf>,
    pub options: Vec<(String, String)>,
    pub jobs: Option<NonZeroUsize>,
    /// Unless the options say otherwise.
    pub hash_mb: u32,
    pub show_wdl: bool,
}

impl Setup {
    pub(super) fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().rev().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// One engine a core, as far as memory allows.
    fn default_jobs(&self) -> usize {
        let number = |name| self.option(name).and_then(|value| value.parse::<u32>().ok()).filter(|&n| n > 0);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let each = ENGINE_MB + u64::from(number("Hash").unwrap_or(self.hash_mb));
        let fit = available_memory().map_or(cores, |bytes| ((bytes >> 20) / each) as usize);
        (cores / number("Threads").unwrap_or(1) as usize).min(fit).max(1)
    }
}

/// In bytes, within the limit of a container or a batch job.
fn available_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let limit = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    Some(system.available_memory().min(limit)).filter(|&bytes| bytes > 0)
}

/// Searches that share one engine's memory. It may be run more than once.
pub trait Job: Sync {
    type Output;

    fn run(&self, session: &mut Session) -> impl Future<Output = Result<Self::Output, EngineError>> + Send;
}

impl Job for Request {
    type Output = Answer;

    async fn run(&self, session: &mut Session) -> Result<Answer, EngineError> {
        session.search(self).await
    }
}

struct Introduction;

impl Job for Introduction {
    type Output = Identity;

    async fn run(&self, session: &mut Session) -> Result<Identity, EngineError> {
        Ok(session.identity().clone())
    }
}

pub struct Pool {
    setup: Setup,
    size: usize,
    path: OnceLock<Result<PathBuf, EngineError>>,
    identity: OnceCell<Result<Identity, EngineError>>,
    /// First come, first served, so that earlier games finish first.
    seats: Semaphore,
    idle: Mutex<Vec<Session>>,
    closing: watch::Sender<bool>,
}

impl Pool {
    pub fn new(setup: Setup) -> Pool {
        let size = setup.jobs.map_or_else(|| setup.default_jobs(), usize::from);
        let (seats, closing) = (Semaphore::new(size), watch::Sender::new(false));
        Pool { setup, size, path: OnceLock::new(), identity: OnceCell::new(), seats, idle: Mutex::default(), closing }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn path(&self) -> Result<&Path, EngineError> {
        self.path.get_or_init(|| find(self.setup.path.as_deref())).as_deref().map_err(Clone::clone)
    }

    /// The engine's name and options. The first call proves that it starts and takes our options.
    pub async fn identity(&self) -> Result<&Identity, EngineError> {
        let ask = || async {
            match self.run(&Introduction).await {
                Err(EngineError::Fault(what)) => Err(EngineError::Setup(format!(
                    "{} is not a working UCI engine: it {what}",
                    self.path()?.display()
                ))),
                other => other,
            }
        };
        self.identity.get_or_init(ask).await.as_ref().map_err(Clone::clone)
    }

    /// Text that changes whenever the engine's answers might. Where the file says enough, no engine is started.
    pub async fn fingerprint(&self) -> Result<String, EngineError> {
        let path = self.path()?;
        let file = path.metadata().map_err(|error| EngineError::Setup(format!("{}: {error}", path.display())))?;
        let name = if file.len() < LAUNCHER_BYTES { self.identity().await?.name.as_str() } else { "" };
        // An option may name a network or a folder of tablebases, which can change under the same name.
        let changed = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        let options: Vec<_> = self.setup.options.iter().map(|option| (option, changed(Path::new(&option.1)))).collect();
        let place = path.canonicalize().ok();
        Ok(format!("{:?}", (place, file.len(), changed(path), name, options, self.setup.hash_mb, self.setup.show_wdl)))
    }

    /// Does the job on an engine that remembers nothing. After a fault all of it is done again on a fresh one, so that
    /// the result is that of an undisturbed run.
    pub async fn run<J: Job>(&self, job: &J) -> Result<J::Output, EngineError> {
        let _seat = self.seats.acquire().await.expect("the semaphore is never closed");
        let mut idle = self.idle().pop();
        let mut attempt = 1;
        loop {
            let closing = self.closing.subscribe();
            if *closing.borrow() {
                // The program is ending, and the engine's end must not be reported as the game's fault.
                drop((closing, idle));
                return std::future::pending().await;
            }
            let outcome = async {
                let mut session = match idle.take() {
                    Some(session) => session,
                    None => Session::start(self.path()?, &self.setup, closing).await?,
                };
                session.forget().await?;
                let value = job.run(&mut session).await?;
                self.idle().push(session);
                Ok(value)
            };
            match outcome.await {
                Err(EngineError::Fault(_)) if attempt < ATTEMPTS || *self.closing.borrow() => attempt += 1,
                outcome => return outcome,
            }
        }
    }

    /// Ends every engine and waits until each has exited.
    pub async fn close(&self) {
        self.closing.send_replace(true);
        let idle = std::mem::take(&mut *self.idle());
        for session in idle {
            session.quit().await;
        }
        self.closing.closed().await;
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Session>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
