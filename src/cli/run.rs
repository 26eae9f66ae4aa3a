//! The part that all commands on games share: read, review, report what went wrong, show progress.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::destination::Destination;
use super::options::GameOptions;
use super::{Status, report_error, signals};
use crate::analysis::Analyst;
use crate::batch::{Outcome, Reviewer, review_entry};
use crate::input::{Entries, InputError, Source};
use crate::pgn::GameError;
use crate::search::EngineError;

pub struct Run<'a> {
    options: &'a GameOptions,
    reviewer: Reviewer,
    /// The command searches further, so that search options apply to reviews that are read back too.
    pub searches: bool,
    pub tally: Tally,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Games that were reviewed to their end, those reviewed at least in part, and all that were met.
    pub reviewed: u64,
    pub begun: u64,
    pub met: u64,
    problems: u64,
    /// Problems that are not the games' own: a source that is missing or breaks off, or an engine that fails.
    pub mishaps: u64,
    /// Games with variations that `--variations` would have judged.
    unchecked: u64,
}

/// What the workers hand back for each entry.
struct Done<T> {
    view: Option<T>,
    messages: Vec<String>,
    tally: Tally,
}

impl<T> Done<T> {
    fn failed(message: String, is_mishap: bool) -> Done<T> {
        Done {
            view: None,
            messages: vec![message],
            tally: Tally { problems: 1, mishaps: is_mishap.into(), ..Tally::default() },
        }
    }

    /// `could_check` is whether the command has `--variations`.
    fn of(outcome: &Outcome, could_check: bool) -> Done<T> {
        let done = match (&outcome.rejection, &outcome.reviewed) {
            (Some(rejection), _) => Done::failed(rejection.error.to_string(), rejection.by_engine),
            (None, reviewed) => {
                let left_out = reviewed.iter().flat_map(|reviewed| &reviewed.review.left_out);
                let messages = left_out.map(|sentence| format!("{}: {sentence}", outcome.origin)).collect();
                Done { view: None, messages, tally: Tally { reviewed: 1, ..Tally::default() } }
            }
        };
        let unchecked = could_check && outcome.reviewed.as_ref().is_some_and(|it| it.has_unchecked_variations());
        Done {
            tally: Tally {
                met: 1,
                begun: outcome.reviewed.is_some().into(),
                unchecked: unchecked.into(),
                ..done.tally
            },
            ..done
        }
    }
}

impl Run<'_> {
    pub fn new(options: &GameOptions) -> Result<Run<'_>> {
        let reviewer = Reviewer::new(&options.settings()?)?;
        signals::exit_when_interrupted(reviewer.runtime(), reviewer.analyst().clone(), Analyst::searcher);
        Ok(Run { options, reviewer, searches: false, tally: Tally::default() })
    }

    /// Reviews the selected games. `view` turns each outcome into a result, on all cores, and may search further;
    /// `take` gets the results in input order. An engine that fails `view` costs that game only.
    pub fn each<T, F>(
        &mut self,
        sources: Vec<Source>,
        view: impl Fn(Arc<Analyst>, Outcome) -> F + Send + Sync + 'static,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, EngineError>> + Send,
    {
        let bar = progress_bar();
        let mut entries = Entries::open(self.options.input(sources)?);
        let (meter, notices) = (entries.meter(), bar.downgrade());
        entries.on_notice(move |notice| notices.upgrade().iter().for_each(|bar| bar.suspend(|| report_error(notice))));
        let expected = meter.clone();
        bar.set_style(style(move || expected.expected()));
        let shared = Arc::new((view, self.options.mismatch(self.searches)?));
        let could_check = self.options.variations.is_some();
        let results = self.reviewer.map(entries, move |analyst, entry| {
            let shared = shared.clone();
            async move {
                let (view, mismatch) = &*shared;
                let outcome = match entry {
                    Ok(entry) => review_entry(&analyst, entry).await?,
                    Err(error) => return Ok(Done::failed(error.to_string(), matches!(error, InputError::Broken(_)))),
                };
                let (origin, done) = (outcome.origin.clone(), Done::of(&outcome, could_check));
                let finished = outcome.reviewed.as_ref().filter(|_| outcome.is_read_back());
                if let Some(option) = finished.and_then(|finished| mismatch(&finished.review)) {
                    bail!(
                        "{origin}: this is a finished review, to which {option} cannot apply; review its PGN instead"
                    );
                }
                match view(analyst, outcome).await {
                    Ok(view) => Ok(Done { view: Some(view), ..done }),
                    Err(error) if error.ends_run() => Err(error.into()),
                    Err(error) => Ok(Done::failed(GameError::new(origin, error.to_string()).to_string(), true)),
                }
            }
        });
        let shares_screen = io::stdout().is_terminal();
        for done in results {
            let Done { view, messages, tally } = done?;
            self.tally.reviewed += tally.reviewed;
            self.tally.begun += tally.begun;
            self.tally.met += tally.met;
            self.tally.problems += tally.problems;
            self.tally.mishaps += tally.mishaps;
            messages.iter().for_each(|message| bar.suspend(|| report_error(message)));
            if self.tally.unchecked == 0 && tally.unchecked > 0 {
                bar.suspend(|| report_error("variations were not checked; --variations judges them too"));
            }
            self.tally.unchecked += tally.unchecked;
            let Some(view) = view else { continue };
            if shares_screen {
                bar.suspend(|| take(view))?
            } else {
                take(view)?
            }
            meter.expected().inspect(|&games| bar.set_length(games));
            bar.inc(1);
        }
        Ok(())
    }

    /// Whether what has been written should take its place. It may be `partial`: copied games, or their beginnings.
    /// An older file is worth more than that, and more than a result with a hole in it.
    pub fn is_worth_keeping(&self, older: Option<&Path>, partial: bool) -> bool {
        let (is_done, has_hole) = (self.status() != Status::Failed, self.tally.mishaps > 0);
        let Some(older) = older else { return is_done || partial };
        if is_done && has_hole {
            report_error(format_args!("{} is left as it was, since games would be missing from it", older.display()));
        }
        is_done && !has_hole
    }

    pub fn finish(self, out: Destination, partial: bool) -> Result<Status> {
        if !self.is_worth_keeping(out.older(), partial) {
            return Ok(Status::Failed);
        }
        out.commit().map(|()| self.status())
    }

    pub fn status(&self) -> Status {
        match (self.tally.reviewed, self.tally.problems) {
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
