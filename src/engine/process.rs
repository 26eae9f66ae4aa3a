//! A child process as lines in and lines out. One task owns the child and always reaps it.

use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::{oneshot, watch};
use tokio::time::timeout;

use super::EngineError;

/// A longer line arrives in pieces, so that a flood cannot fill memory.
const LONGEST_LINE: usize = 1 << 16;
const TIME_TO_QUIT: Duration = Duration::from_millis(300);
const TIME_TO_LISTEN: Duration = Duration::from_secs(10);

pub struct Process {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    partial: Vec<u8>,
    pid: Option<u32>,
    /// Dropping this ends the child.
    _alive: oneshot::Sender<()>,
}

impl Process {
    /// Starts the program. It ends when this is dropped or `closing` turns true, and holds `closing` until it has.
    pub fn spawn(path: &Path, mut closing: watch::Receiver<bool>) -> io::Result<Process> {
        let mut command = Command::new(path);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true);
        // In a group of its own, an engine does not get the terminal's Ctrl-C and so does not seem to crash.
        #[cfg(unix)]
        command.process_group(0);
        #[cfg(windows)]
        command.creation_flags(0x200); // CREATE_NEW_PROCESS_GROUP
        let mut child = command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let (alive, dropped) = oneshot::channel();
        let process =
            Process { input, output: BufReader::new(output), partial: Vec::new(), pid: child.id(), _alive: alive };
        tokio::spawn(async move {
            tokio::select! {
                _ = dropped => {}
                _ = closing.wait_for(|&closing| closing) => {}
            }
            end(child).await;
            drop(closing);
        });
        Ok(process)
    }

    pub async fn send(&mut self, lines: &str) -> Result<(), EngineError> {
        match timeout(TIME_TO_LISTEN, self.input.write_all(format!("{lines}\n").as_bytes())).await {
            Ok(written) => written.map_err(|_| exited()),
            Err(_) => Err(EngineError::Fault("stopped reading commands".to_owned())),
        }
    }

    /// The next line. Safe to cancel: what has been read of it is kept.
    pub async fn line(&mut self) -> Result<String, EngineError> {
        let room = LONGEST_LINE - self.partial.len();
        let read = (&mut self.output).take(room as u64).read_until(b'\n', &mut self.partial).await;
        if read.is_err() || self.partial.is_empty() {
            return Err(exited());
        }
        let line = String::from_utf8_lossy(&self.partial).trim().to_owned();
        self.partial.clear();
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
}

fn exited() -> EngineError {
    EngineError::Fault("exited".to_owned())
}

async fn end(mut child: Child) {
    #[cfg(unix)]
    let group = child.id().and_then(|id| rustix::process::Pid::from_raw(id as i32));
    let _ = timeout(TIME_TO_QUIT, child.wait()).await;
    // The whole group, since the child may be a script that started the real engine.
    #[cfg(unix)]
    if let Some(group) = group {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    let _ = child.kill().await;
}
