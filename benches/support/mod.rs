//! Runs programs and measures them, their children included.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub struct Cost {
    /// Seconds of processor time.
    pub cpu: f64,
    pub wall: f64,
    /// Of the largest process.
    pub megabytes: f64,
}

/// The kibitzer binary with its store in `folder`.
pub fn kibitzer(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kibitzer"));
    command.args(arguments.split_whitespace()).env("KIBITZER_CACHE", folder.join("store"));
    command.env("KIBITZER_DATA", folder.join("data"));
    command
}

/// Runs a command with its output going to a file.
pub fn measure(command: &mut Command, output: &Path) -> Cost {
    let started = Instant::now();
    let child = command.stdout(std::fs::File::create(output).unwrap()).stdin(Stdio::null()).spawn();
    let used = child.and_then(|child| child.wait4()).unwrap();
    assert!(used.status.success(), "{command:?} failed");
    let cpu = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    Cost { cpu, wall: started.elapsed().as_secs_f64(), megabytes: used.rusage.maxrss as f64 / 1e6 }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:>9.3} s CPU {:>9.3} s wall {:>5.0} MB", self.cpu, self.wall, self.megabytes)
    }
}

pub fn records(path: &Path) -> Vec<serde_json::Value> {
    std::fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The arguments after `--`, without the one that cargo adds.
pub fn arguments() -> impl Iterator<Item = String> {
    std::env::args().filter(|argument| argument != "--bench")
}
