//! Many positions, side by side and in order.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::{Eval, Format, Query};
use crate::analysis::{Analyst, Settings};
use crate::batch::{InOrder, Reviewer};
use crate::cli::commands::engine::pool;
use crate::cli::destination::Destination;
use crate::cli::{Status, progress, report_error, signals};
use crate::folders;
use crate::input::Lines;
use crate::judge::Line;
use crate::output::positions::Row;
use crate::output::text::position::Evaluation;
use crate::pgn::Epd;
use crate::review::Rules;
use crate::search::EngineError;

/// Each with the number of its line.
type Rows = InOrder<Result<(u64, Row)>>;

impl Eval {
    /// Sets the searches going.
    pub fn start(&self, lines: Lines) -> Result<(Reviewer, Rows)> {
        let settings = Settings {
            jobs: self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into())),
            cache: folders::cache().filter(|_| !self.no_cache),
            // An evaluation shows the engine's own score beside the corrected one.
            rules: Rules::Plain,
            ..self.engine.settings()
        };
        let reviewer = Reviewer::with_analyst(Analyst::with_searcher(&settings, pool(&settings)))?;
        let query = Arc::new(self.query());
        let rows = reviewer.start(lines.zip(1..), move |analyst, (line, index)| {
            let query = query.clone();
            async move {
                let (number, text) = line?;
                Ok((number, query.row(&analyst, index, &text).await?))
            }
        });
        Ok((reviewer, rows))
    }

    /// `name` is that of the input.
    pub(super) fn many(&self, name: &str, lines: Lines, format: Format, mut out: Destination) -> Result<Status> {
        let named = name.to_owned();
        let lines = lines.map(move |line| line.map_err(|error| io::Error::other(format!("{named}: {error}"))));
        let (reviewer, rows) = self.start(Box::new(lines))?;
        signals::exit_when_interrupted(reviewer.runtime(), reviewer.analyst().clone(), Analyst::searcher);
        let (bar, [mut all, mut bad, mut problems, mut solved]) = (progress::bar("positions", || None), [0u64; 4]);
        for row in bar.wrap_iter(reviewer.wait_for(rows)) {
            let (number, row) = row?;
            let header = (format == Format::Csv && all == 0).then(Row::csv_header).unwrap_or_default();
            let text = header + &if format == Format::Csv { row.csv() } else { row.jsonl() };
            bar.suspend(|| {
                row.error.iter().for_each(|error| report_error(format_args!("{name}:{number}: {error}")));
                out.write(&text)
            })?;
            (all, bad) = (all + 1, bad + u64::from(row.error.is_some()));
            (problems, solved) =
                (problems + u64::from(row.solved.is_some()), solved + u64::from(row.solved == Some(true)));
        }
        drop(bar);
        ensure!(all > 0, "{name} has no positions");
        if problems > 0 {
            let _ = writeln!(io::stderr(), "solved {solved} of {problems}");
        }
        if bad == all {
            return Ok(Status::Failed);
        }
        out.commit().map(|()| if bad > 0 { Status::Partly } else { Status::Done })
    }
}

impl Query {
    /// Fails only if no other position could be searched either.
    async fn row(&self, analyst: &Analyst, index: u64, text: &str) -> Result<Row, EngineError> {
        let (id, epd) = Epd::read(text);
        let row = Row { index, id, evaluation: None, solved: None, error: None };
        let (epd, line) = match epd.and_then(|epd| self.line(epd.position.clone()).map(|line| (epd, line))) {
            Ok(read) => read,
            Err(why) => return Ok(Row { error: Some(why), ..row }),
        };
        match self.search(analyst, &line).await {
            Ok(evaluation) => {
                let choice = evaluation.best.and_then(|best| best.to_move(&epd.position).ok());
                // Its moves are those of the position as written.
                let solved =
                    (epd.is_problem() && self.moves.is_empty()).then(|| choice.is_some_and(|it| epd.is_solved_by(it)));
                Ok(Row { evaluation: Some(evaluation), solved, ..row })
            }
            Err(error) if error.ends_run() => Err(error),
            Err(error) => Ok(Row { error: Some(error.to_string()), ..row }),
        }
    }

    async fn search(&self, analyst: &Analyst, line: &Line) -> Result<Evaluation, EngineError> {
        if let Some(evaluation) = self.finished(line) {
            return Ok(evaluation);
        }
        let engine = analyst.searcher().name().await?;
        Ok(self.settled(line, engine, analyst.ask(&self.request(line, engine)).await?))
    }
}
