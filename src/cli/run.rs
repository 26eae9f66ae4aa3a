//! The part that all commands on games share: read, review, report what went wrong, show progress.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::destination::Destination;
use super::{Status, complain, signals};
use crate::analysis::{Analyst, Settings};
use crate::batch::{Outcome, Reviewer, review_entry};
use crate::engine::EngineError;
use crate::input::{Entries, Selection, Source};

pub struct Run {
    reviewer: Reviewer,
    reviewed: u64,
    rejected: u64,
    unread: u64,
}

/// What the workers hand back for each entry.
enum Done<T> {
    Game { view: T, problem: Option<String> },
    Unread(String),
}

impl Run {
    pub fn new(settings: &Settings) -> Result<Run> {
        let reviewer = Reviewer::new(settings)?;
        signals::exit_when_interrupted(reviewer.runtime(), reviewer.analyst().clone(), Analyst::pool);
        Ok(Run { reviewer, reviewed: 0, rejected: 0, unread: 0 })
    }

    /// Reviews the selected games. `view` turns each outcome into a result, on all cores, and may search further;
    /// `take` gets the results in input order. An engine that fails `view` costs that game only.
    pub fn each<T, F>(
        &mut self,
        sources: Vec<Source>,
        selection: Selection,
        view: impl Fn(Arc<Analyst>, Outcome) -> F + Send + Sync + 'static,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, EngineError>> + Send,
    {
        let bar = progress_bar();
        let mut entries = Entries::open(sources, selection);
        let (meter, notices, view) = (entries.meter(), bar.downgrade(), Arc::new(view));
        entries.on_notice(move |notice| notices.upgrade().iter().for_each(|bar| bar.suspend(|| complain(notice))));
        let expected = meter.clone();
        bar.set_style(style(move || expected.expected()));
        let results = self.reviewer.map(entries, move |analyst, entry| {
            let view = view.clone();
            async move {
                let outcome = match entry {
                    Ok(entry) => review_entry(&analyst, entry).await?,
                    Err(error) => return Ok(Done::Unread(error.to_string())),
                };
                let problem = outcome.as_ref().err().map(|rejected| rejected.error.to_string());
                let origin =
                    outcome.as_ref().map_or_else(|rejected| &rejected.error.origin, |game| &game.origin).clone();
                match view(analyst, outcome).await {
                    Ok(view) => Ok(Done::Game { view, problem }),
                    Err(error @ EngineError::Setup(_)) => Err(error),
                    Err(error) => Ok(Done::Unread(crate::pgn::GameError::new(origin, error.to_string()).to_string())),
                }
            }
        });
        let shares_screen = io::stdout().is_terminal();
        for done in results {
            match done? {
                Done::Game { view, problem } => {
                    *if problem.is_some() { &mut self.rejected } else { &mut self.reviewed } += 1;
                    problem.inspect(|problem| bar.suspend(|| complain(problem)));
                    if shares_screen {
                        bar.suspend(|| take(view))?
                    } else {
                        take(view)?
                    }
                    meter.expected().inspect(|&games| bar.set_length(games));
                    bar.inc(1);
                }
                Done::Unread(problem) => {
                    self.unread += 1;
                    bar.suspend(|| complain(problem));
                }
            }
        }
        Ok(())
    }

    /// How many games have been reviewed so far.
    pub fn reviewed(&self) -> u64 {
        self.reviewed
    }

    /// How many games could not be reviewed so far.
    pub fn rejected(&self) -> u64 {
        self.rejected
    }

    /// How many inputs could not be read to their end so far.
    pub fn unread(&self) -> u64 {
        self.unread
    }

    /// Puts the output in place, unless nothing could be done: then an older file is worth more.
    pub fn finish(self, out: Destination) -> Result<Status> {
        if self.status() != Status::Failed {
            out.commit()?;
        }
        Ok(self.status())
    }

    pub fn status(&self) -> Status {
        match (self.reviewed, self.rejected + self.unread) {
            (_, 0) => Status::Done,
            (0, _) => Status::Failed,
            _ => Status::Partly,
        }
    }
}

/// Drawn only where standard error is a terminal.
fn progress_bar() -> ProgressBar {
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar
}

fn style(expected: impl Fn() -> Option<u64> + Clone + Send + Sync + 'static) -> ProgressStyle {
    let words = move |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = match (state.pos(), expected()) {
            (done, None) => write!(out, "{done} games"),
            (0, Some(all)) => write!(out, "0/{all} games"),
            (done, Some(all)) => {
                let left = state.elapsed().mul_f64(all.saturating_sub(done) as f64 / done as f64);
                write!(out, "{done}/{all} games, {:#} left", indicatif::HumanDuration(left))
            }
        };
    };
    let style = ProgressStyle::with_template("{spinner} {bar:40.cyan/dim} {words}").expect("the template is valid");
    style.with_key("words", words).progress_chars("━╸─")
}
