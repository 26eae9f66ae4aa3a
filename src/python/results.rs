//! An iterator for Python over work that goes on in Rust.

use std::sync::mpsc::Receiver;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{mem, process};

use anyhow::Result;
use pyo3::prelude::*;
use tokio::time::error::Elapsed;
use tokio::time::timeout;

use super::errors::raised;
use crate::batch::{InOrder, Reviewer};

/// How long Ctrl-C may go unnoticed.
const TICK: Duration = Duration::from_millis(50);

pub struct Item {
    pub json: String,
    pub warnings: Vec<String>,
}

/// Owns the engines. Waits a moment for the next item, and with it gives the warnings since the last call.
type Work = Box<dyn FnMut() -> (Result<Option<Result<String>>, Elapsed>, Vec<String>) + Send>;

#[pyclass(frozen, module = "kibitzer._native")]
pub struct Results {
    work: Mutex<Option<Work>>,
    process: u32,
}

impl Results {
    pub fn new<T: Send + 'static>(
        reviewer: Reviewer,
        mut results: InOrder<Result<T>>,
        item: fn(T) -> Item,
        notices: Option<Receiver<String>>,
    ) -> Results {
        let work = move || {
            let next = reviewer.runtime().block_on(async { timeout(TICK, results.next()).await });
            let mut warnings: Vec<String> = notices.iter().flat_map(Receiver::try_iter).collect();
            let mut json = |Item { json, warnings: own }| {
                warnings.extend(own);
                json
            };
            (next.map(|next| next.map(|result| result.map(item).map(&mut json))), warnings)
        };
        Results { work: Mutex::new(Some(Box::new(work))), process: process::id() }
    }

    fn end(&self) {
        let work = self.work.lock().unwrap_or_else(PoisonError::into_inner).take();
        // A forked child has copies of the engines' handles, but not the threads that would end them.
        if self.process != process::id() {
            mem::forget(work);
        }
    }
}

#[pymethods]
impl Results {
    /// The next item's JSON, or `None` at the end. An exception from the work leaves the rest of it going.
    fn next(&self, warn: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        if self.process != process::id() {
            return Err(super::errors::Error::new_err("an iterator cannot go on in a forked process; start it there"));
        }
        loop {
            let step = || self.work.lock().unwrap_or_else(PoisonError::into_inner).as_mut().map(|work| work());
            let Some((next, warnings)) = warn.py().detach(step) else { return Ok(None) };
            warnings.into_iter().try_for_each(|warning| warn.call1((warning,)).map(drop))?;
            warn.py().check_signals()?;
            if let Ok(next) = next {
                return next.transpose().map_err(raised);
            }
        }
    }

    /// Ends the engines, and waits for them.
    fn close(&self, py: Python<'_>) {
        py.detach(|| self.end());
    }
}

impl Drop for Results {
    fn drop(&mut self) {
        self.end();
    }
}
