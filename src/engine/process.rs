//! A child process as lines in and lines out. One task owns the child and always reaps it.

use std::io;
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::sync::{Mutex, oneshot, watch};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::family::Family;
use super::protocol;
use crate::search::EngineError;

/// A longer line arrives in pieces, so that a flood cannot fill memory.
const LONGEST_LINE: usize = 1 << 16;
/// How much of the end of standard error is shown when an engine dies.
const LAST_BYTES: usize = 400;
const TIME_TO_QUIT: Duration = Duration::from_secs(1);
const TIME_TO_LISTEN: Duration = Duration::from_secs(10);

/// Shared with the owning task, which needs them to end the child politely.
struct Pipes {
    input: Mutex<Option<ChildStdin>>,
    output: Mutex<BufReader<ChildStdout>>,
}

pub struct Process {
    pipes: Arc<Pipes>,
    partial: Vec<u8>,
    pid: Option<u32>,
    /// The errors that it has reported on standard output, and the end of its standard error.
    reported: Vec<u8>,
    stderr: Option<JoinHandle<Vec<u8>>>,
    /// Dropping this ends the child.
    _alive: oneshot::Sender<()>,
}

impl Process {
    /// Starts the program. It ends when this is dropped or `closing` turns true, and holds `closing` until it has.
    pub fn spawn(path: &Path, mut closing: watch::Receiver<bool>) -> io::Result<Process> {
        if *closing.borrow() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let mut command = Command::new(path);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        let (mut child, family) = Family::start(&mut command)?;
        let output = Mutex::new(BufReader::new(child.stdout.take().expect("it was piped")));
        let pipes = Arc::new(Pipes { input: Mutex::new(child.stdin.take()), output });
        let stderr = child.stderr.take().map(|stderr| tokio::spawn(tail(stderr)));
        let (alive, dropped) = oneshot::channel();
        let (partial, reported) = Default::default();
        let process = Process { pipes: pipes.clone(), partial, pid: child.id(), reported, stderr, _alive: alive };
        tokio::spawn(async move {
            tokio::select! {
                _ = dropped => {}
                _ = closing.wait_for(|&closing| closing) => {}
            }
            end(child, family, &pipes).await;
            drop(closing);
        });
        Ok(process)
    }

    pub async fn send(&mut self, lines: &str) -> Result<(), EngineError> {
        let write =
            async { self.pipes.input.lock().await.as_mut()?.write_all(format!("{lines}\n").as_bytes()).await.ok() };
        match timeout(TIME_TO_LISTEN, write).await {
            Ok(Some(())) => Ok(()),
            Ok(None) => Err(self.exited().await),
            Err(_) => Err(EngineError::Fault("stopped reading commands".to_owned())),
        }
    }

    /// Sends a line if that can be done at once.
    pub fn try_send(&mut self, line: &str) -> Option<()> {
        self.pipes.input.try_lock().ok()?.as_mut()?.write_all(format!("{line}\n").as_bytes()).now_or_never()?.ok()
    }

    /// The next line. Safe to cancel: what has been read of it is kept.
    pub async fn line(&mut self) -> Result<String, EngineError> {
        let room = (LONGEST_LINE - self.partial.len()) as u64;
        let read = (&mut *self.pipes.output.lock().await).take(room).read_until(b'\n', &mut self.partial).await;
        if read.is_err() || self.partial.is_empty() {
            return Err(self.exited().await);
        }
        let line = String::from_utf8_lossy(&self.partial).trim().to_owned();
        self.partial.clear();
        if let Some(error) = protocol::reported_error(&line).filter(|_| self.reported.len() < LAST_BYTES) {
            self.reported.extend(error.bytes().take(LAST_BYTES).chain([b' ']));
        }
        Ok(line)
    }

    /// Processor time used so far, in milliseconds.
    pub fn cpu_time(&self) -> Option<u64> {
        let pid = Pid::from_u32(self.pid?);
        let mut system = System::new().ok()?;
        let what = ProcessRefreshKind::nothing().with_cpu();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, what);
        system.process(pid).map(sysinfo::Process::accumulated_cpu_time)
    }

    async fn exited(&mut self) -> EngineError {
        let stderr = async { timeout(TIME_TO_QUIT, self.stderr.take()?).await.ok()?.ok() }.await;
        self.reported.extend(stderr.unwrap_or_default());
        EngineError::Fault(match String::from_utf8_lossy(&self.reported).split_whitespace().collect::<Vec<_>>()[..] {
            [] => "exited".to_owned(),
            ref words => format!("exited, saying \"{}\"", words.join(" ")),
        })
    }
}

async fn tail(mut stderr: ChildStderr) -> Vec<u8> {
    let mut kept = Vec::with_capacity(8 << 10);
    while stderr.read_buf(&mut kept).await.is_ok_and(|len| len > 0) {
        kept.drain(..kept.len().saturating_sub(LAST_BYTES));
    }
    kept
}

/// Recent Stockfish frees its shared memory only if it is allowed to quit, and may print on its way out.
async fn end(mut child: Child, family: Family, pipes: &Pipes) {
    let quit = async {
        if let Some(mut input) = pipes.input.lock().await.take() {
            let _ = input.write_all(format!("{}\n", protocol::QUIT).as_bytes()).await;
        }
        let _ = tokio::io::copy(&mut *pipes.output.lock().await, &mut tokio::io::sink()).await;
        std::future::pending::<()>().await
    };
    tokio::select! {
        _ = child.wait() => {}
        _ = timeout(TIME_TO_QUIT, quit) => {}
    }
    drop(family);
    let _ = child.kill().await;
}
