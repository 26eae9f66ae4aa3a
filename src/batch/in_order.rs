//! Work that goes on side by side, and results that come in order.

use std::panic::resume_unwind;
use std::thread;

use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

pub struct InOrder<T> {
    tasks: mpsc::Receiver<JoinHandle<T>>,
    awaited: Option<JoinHandle<T>>,
    reader: Option<thread::JoinHandle<()>>,
}

impl<T: Send + 'static> InOrder<T> {
    /// A thread draws on `work`, which may block, and keeps at most `window` pieces of it under way.
    pub fn start<F>(runtime: Handle, window: usize, work: impl Iterator<Item = F> + Send + 'static) -> InOrder<T>
    where
        F: Future<Output = T> + Send + 'static,
    {
        let (sender, tasks) = mpsc::channel(window);
        let reader = thread::spawn(move || {
            let _ = work.map(|work| runtime.spawn(work)).try_for_each(|task| sender.blocking_send(task));
        });
        InOrder { tasks, awaited: None, reader: Some(reader) }
    }

    /// Safe to cancel. A panic elsewhere goes on here, and does not pass for the end of the input.
    pub async fn next(&mut self) -> Option<T> {
        if self.awaited.is_none() {
            self.awaited = self.tasks.recv().await;
        }
        let Some(task) = &mut self.awaited else {
            return self.reader.take()?.join().map_or_else(|panic| resume_unwind(panic), |()| None);
        };
        let result = task.await;
        self.awaited = None;
        Some(result.unwrap_or_else(|error| resume_unwind(error.into_panic())))
    }
}
