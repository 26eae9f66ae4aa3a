//! Being told to stop.

use std::sync::Arc;

use tokio::runtime::Runtime;

use super::{Status, destination};
use crate::search::Searcher;

/// On Ctrl-C and its kin, ends the engines, waits for them and exits, whatever the main thread is waiting for.
pub fn exit_when_interrupted<T: Send + Sync + 'static>(
    runtime: &Runtime,
    owner: Arc<T>,
    searcher: fn(&T) -> &(dyn Searcher + 'static),
) {
    let _context = runtime.enter();
    let Ok(interruption) = interruption() else { return };
    runtime.spawn(async move {
        interruption.await;
        searcher(&owner).close().await;
        let _no_file_half_written = destination::hold_commits();
        std::process::exit(Status::Interrupted as i32);
    });
}

#[cfg(unix)]
pub fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    // A hang-up is left alone, so that `nohup` works; engines then quit at the end of their input.
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
pub fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    let (mut interrupt, mut abort, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = abort.recv() => {}
            _ = close.recv() => {}
        }
    })
}
