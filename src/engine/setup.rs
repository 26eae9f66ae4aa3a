//! Which engine to run, how, and how many of it.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// What recent Stockfish needs besides its hash table.
const ENGINE_MB: u64 = 300;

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

    /// As many as were asked for, or else one engine a core as far as memory allows.
    pub(super) fn engines(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.jobs.map_or_else(|| self.fitting(cores(), available_memory()), usize::from)
    }

    fn fitting(&self, cores: usize, bytes: Option<u64>) -> usize {
        let number = |name| self.option(name).and_then(|value| value.parse::<u32>().ok()).filter(|&n| n > 0);
        let each = ENGINE_MB + u64::from(number("Hash").unwrap_or(self.hash_mb));
        let fit = bytes.map_or(cores, |bytes| ((bytes >> 20) / each) as usize);
        (cores / number("Threads").unwrap_or(1) as usize).min(fit).max(1)
    }
}

/// In bytes, within the limit of this process's own cgroup: a container, a batch job or a service.
fn available_memory() -> Option<u64> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
    let limits = system.process(pid).and_then(sysinfo::Process::cgroup_limits).or_else(|| system.cgroup_limits());
    Some(system.available_memory().min(limits.map_or(u64::MAX, |limits| limits.total_memory)))
        .filter(|&bytes| bytes > 0)
}

#[test]
fn the_pool_fits_cores_and_memory() {
    let setup = |options: &[(&str, &str)]| Setup {
        path: None,
        options: options.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect(),
        jobs: None,
        hash_mb: 16,
        show_wdl: false,
    };
    assert_eq!([None, Some(1 << 30), Some(1 << 20)].map(|bytes| setup(&[]).fitting(16, bytes)), [16, 3, 1]);
    assert_eq!(setup(&[("hash", "1024")]).fitting(16, Some(4 << 30)), 3);
    assert_eq!(setup(&[("Threads", "4")]).fitting(16, None), 4);
}
