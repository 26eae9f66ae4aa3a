//! Work that goes on in Rust, and that Python waits for a moment at a time.

use std::sync::mpsc::Receiver;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, process};

use anyhow::Result;
use pyo3::prelude::*;
use tokio::time::timeout;

use super::errors::raised;
use crate::batch::{InOrder, Reviewer};

/// How long Ctrl-C may go unnoticed.
const MOMENT: Duration = Duration::from_millis(50);

pub struct Item {
    pub json: String,
    pub warnings: Vec<String>,
}

/// The next item's JSON if it has come, the warnings since the last step, and whether all is done.
type Step = (Option<String>, Vec<String>, bool);
/// Owns the engines.
type Stepper = Box<dyn FnMut() -> Result<Step> + Send>;

#[pyclass(frozen, module = "kibitzer._native")]
pub struct Work {
    stepper: Mutex<Option<Stepper>>,
    process: u32,
}

impl Work {
    pub fn new<T: Send + 'static>(
        reviewer: Reviewer,
        mut results: InOrder<Result<T>>,
        item: fn(T) -> Item,
        notices: Option<Receiver<String>>,
    ) -> Work {
        let stepper = move || {
            let next = reviewer.runtime().block_on(async { timeout(MOMENT, results.next()).await });
            let is_over = matches!(next, Ok(None));
            let (json, own) = next.ok().flatten().transpose()?.map(item).map(|it| (it.json, it.warnings)).unzip();
            let warnings = notices.iter().flat_map(Receiver::try_iter).chain(own.into_iter().flatten());
            Ok((json, warnings.collect(), is_over))
        };
        Work { stepper: Mutex::new(Some(Box::new(stepper))), process: process::id() }
    }

    fn stepper(&self) -> MutexGuard<'_, Option<Stepper>> {
        self.stepper.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Work {
    /// An exception leaves the rest of the work going.
    fn step(&self, py: Python<'_>) -> PyResult<Step> {
        py.detach(|| self.stepper().as_mut().map_or(Ok(Step::default()), |step| step())).map_err(raised)
    }

    /// Ends the engines, and waits for them.
    fn close(&self, py: Python<'_>) {
        py.detach(|| drop(self.stepper().take()));
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        // A forked child has copies of the engines' handles, but not the threads that would end them.
        if self.process != process::id() {
            mem::forget(mem::take(&mut self.stepper));
        }
    }
}
