//! The part that all commands on games share: read, review, report what went wrong, show progress.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::destination::Destination;
use super::options::GameOptions;
use super::{Status, progress, report_error, signals};
use crate::analysis::Analyst;
use crate::batch::{Outcome, Reviewer, review_entry};
use crate::input::{Entries, Entry, InputError, Source};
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
    pub problems: u64,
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

    /// For a game that needed no review.
    fn read(view: Result<T, GameError>) -> Done<T> {
        match view {
            Ok(view) => {
                let tally = Tally { reviewed: 1, begun: 1, met: 1, ..Tally::default() };
                Done { view: Some(view), messages: Vec::new(), tally }
            }
            Err(error) => Done::failed(error.to_string(), false),
        }
    }

    /// `could_check` is whether the command has `--variations`.
    fn of(outcome: &Outcome, could_check: bool) -> Done<T> {
        let rejection = outcome.rejection.as_ref();
        let unchecked = could_check && outcome.reviewed.as_ref().is_some_and(|it| it.has_unchecked_variations());
        let tally = Tally {
            reviewed: rejection.is_none().into(),
            begun: outcome.reviewed.is_some().into(),
            met: 1,
            problems: rejection.is_some().into(),
            mishaps: rejection.is_some_and(|rejection| rejection.by_engine).into(),
            unchecked: unchecked.into(),
        };
        Done { view: None, messages: outcome.complaints(), tally }
    }
}

impl Run<'_> {
    pub fn new(options: &GameOptions) -> Result<Run<'_>> {
        let reviewer = options.reviewer()?;
        signals::exit_when_interrupted(reviewer.runtime(), reviewer.analyst().clone(), Analyst::searcher);
        Ok(Run { options, reviewer, searches: false, tally: Tally::default() })
    }

    /// Reviews the selected games. `view` turns each outcome into a result, on all cores, and may search further;
    /// `take` gets the results in input order. An engine that fails `view` costs that game only.
    pub fn each<T, F>(
        &mut self,
        sources: Vec<Source>,
        view: impl Fn(Arc<Analyst>, Outcome) -> F + Send + Sync + 'static,
        take: impl FnMut(T) -> Result<()>,
    ) -> Result<()>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, EngineError>> + Send,
    {
        self.each_unless(sources, |_| None, view, take)
    }

    /// The same, but an entry for which `shortcut` has a result is not reviewed.
    pub fn each_unless<T, F>(
        &mut self,
        sources: Vec<Source>,
        shortcut: impl Fn(&Entry) -> Option<Result<T, GameError>> + Send + Sync + 'static,
        view: impl Fn(Arc<Analyst>, Outcome) -> F + Send + Sync + 'static,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, EngineError>> + Send,
    {
        let mut entries = Entries::open(self.options.input(sources)?);
        let (meter, expected) = (entries.meter(), entries.meter());
        let bar = progress::bar("games", move || expected.expected());
        let notices = bar.downgrade();
        entries.on_notice(move |notice| notices.upgrade().iter().for_each(|bar| bar.suspend(|| report_error(notice))));
        let shared = Arc::new((shortcut, view, self.options.check(self.searches)?));
        let could_check = self.options.variations.is_some();
        let results = self.reviewer.map(entries, move |analyst, entry| {
            let shared = shared.clone();
            async move {
                let (shortcut, view, check) = &*shared;
                if let Some(view) = entry.as_ref().ok().and_then(shortcut) {
                    return Ok(Done::read(view));
                }
                let outcome = match entry {
                    Ok(entry) => review_entry(&analyst, entry).await?,
                    Err(error) => return Ok(Done::failed(error.to_string(), matches!(error, InputError::Broken(_)))),
                };
                let (origin, done) = (outcome.origin.clone(), Done::of(&outcome, could_check));
                check(&outcome)?;
                match view(analyst, outcome).await {
                    Ok(view) => Ok(Done { view: Some(view), ..done }),
                    Err(error) if error.ends_run() => Err(anyhow::Error::from(error)),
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

    /// Puts further questions to the engines, side by side, and gives the answers. One that an engine fails on is
    /// reported, and costs only that answer.
    pub fn ask<Q, T, F>(
        &mut self,
        questions: Vec<Q>,
        ask: impl Fn(Arc<Analyst>, Q) -> F + Send + 'static,
    ) -> Result<Vec<T>, EngineError>
    where
        Q: Send + 'static,
        T: Send + 'static,
        F: Future<Output = Result<T, EngineError>> + Send + 'static,
    {
        let (all, mut answers) = (questions.len() as u64, Vec::new());
        let bar = progress::bar("positions", move || Some(all));
        for answer in bar.wrap_iter(self.reviewer.map(questions.into_iter(), ask)) {
            match answer {
                Ok(answer) => answers.push(answer),
                Err(error) if error.ends_run() => return Err(error),
                Err(error) => {
                    bar.suspend(|| report_error(error));
                    (self.tally.problems, self.tally.mishaps) = (self.tally.problems + 1, self.tally.mishaps + 1);
                }
            }
        }
        Ok(answers)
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
