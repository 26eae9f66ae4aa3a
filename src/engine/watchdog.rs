//! Tells a hung engine from a long search.

use std::time::Duration;

use tokio::time::{Instant, timeout};

use super::process::Process;
use super::protocol::{self, Info};
use crate::search::{EngineError, Limit};

/// After this much silence an engine is asked whether it is there.
const QUIET: Duration = Duration::from_secs(2);
/// How many such silences in a row, with no processor time used either, make it dead.
const SILENCES: u32 = 4;
/// More output than this without a deeper or wider search is a flood.
const FLOOD_BYTES: usize = 16 << 20;
/// Each depth takes a few times as long as all before it, never this many.
const GROWTH: u32 = 20;

pub struct Watchdog {
    started: Instant,
    /// How long the engine may go without progress at first.
    patience: Duration,
    deadline: Instant,
    /// Under a time limit, progress buys no more time.
    timed: bool,
    progress: (u32, u64),
    idle_bytes: usize,
    /// Pings that are still to be answered.
    pub pings: u32,
}

impl Watchdog {
    pub fn new(limit: Limit) -> Watchdog {
        // What an engine a hundred times slower than Stockfish would need.
        let seconds = [
            limit.movetime.map(|ms| f64::from(ms) / 500.0),
            limit.nodes.map(|nodes| nodes as f64 / 10_000.0),
            limit.depth.map(|depth| 1.5f64.powi(depth.into()) / 20.0),
        ];
        let patience = Duration::from_secs_f64(20.0 + seconds.into_iter().flatten().fold(1e7, f64::min));
        let started = Instant::now();
        let timed = limit.movetime.is_some();
        Watchdog { started, patience, deadline: started + patience, timed, progress: (0, 0), idle_bytes: 0, pings: 0 }
    }

    pub fn saw(&mut self, info: &Info) {
        let progress = (self.progress.0.max(info.depth), self.progress.1.max(info.nodes));
        if progress != self.progress && !self.timed {
            self.deadline = Instant::now() + self.patience + self.started.elapsed() * GROWTH;
            self.idle_bytes = 0;
        }
        self.progress = progress;
    }

    /// The engine's next line.
    pub async fn line(&mut self, process: &mut Process) -> Result<String, EngineError> {
        let fault = |what: &str| Err(EngineError::Fault(what.to_owned()));
        let (mut silences, mut cpu_time) = (0, None);
        while silences < SILENCES {
            if Instant::now() > self.deadline {
                return fault("did not finish its search");
            }
            if let Ok(line) = timeout(QUIET, process.line()).await {
                let line = line?;
                self.pings = self.pings.saturating_sub(u32::from(line == protocol::PONG));
                self.idle_bytes += line.len() + 64;
                return if self.idle_bytes > FLOOD_BYTES { fault("flooded its output") } else { Ok(line) };
            }
            // UCI demands an answer even during a search, but some engines only show life by computing.
            let before = std::mem::replace(&mut cpu_time, process.cpu_time());
            silences = if before.is_some() && cpu_time > before { 0 } else { silences + 1 };
            if self.pings == 0 {
                process.send(protocol::PING).await?;
                self.pings += 1;
            }
        }
        fault("stopped responding")
    }
}
