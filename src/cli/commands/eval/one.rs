//! One position, which a terminal shows as it deepens.

use std::io::{self, IsTerminal};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::{Eval, Format};
use crate::cli::commands::engine::with_pool;
use crate::cli::destination::Destination;
use crate::engine::Pool;
use crate::judge::Line;
use crate::output::ink::Ink;
use crate::search::{Answer, EngineError, Request, Searcher, Variation};

impl Eval {
    pub(super) fn one(&self, line: &Line, format: Format, mut out: Destination) -> Result<()> {
        let (query, ink) = (self.query(), Ink { pieces: self.pieces, ..out.ink() });
        let shows = format == Format::Text && self.output.is_none() && io::stdout().is_terminal();
        let evaluation = match query.finished(line) {
            Some(evaluation) => evaluation,
            None => with_pool(&self.engine, async |pool| {
                let engine = pool.name().await?;
                let request = query.request(line, engine);
                let so_far = |found: &[Variation]| query.evaluation(line, engine, found).lines(ink);
                let answer = if shows { watched(pool, request, so_far).await? } else { search(pool, request).await? };
                Ok(query.settled(line, engine, answer.lines))
            })?,
        };
        match format {
            Format::Text => {
                evaluation.lines(ink).iter().try_for_each(|it| out.write_styled(&format!("{}\n", it.trim_end())))?
            }
            _ => out.write_json(&evaluation)?,
        }
        out.commit()
    }
}

async fn search(pool: &Pool, request: Request) -> Result<Answer, EngineError> {
    pool.session().await?.search(&request).await
}

/// Shows each depth's answer in place of the one before, and clears the last.
async fn watched(
    pool: &Pool,
    request: Request,
    text: impl Fn(&[Variation]) -> Vec<String>,
) -> Result<Answer, EngineError> {
    let screen = ProgressBar::with_draw_target(None, ProgressDrawTarget::stdout())
        .with_style(ProgressStyle::with_template("{msg}").expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    let (watch, mut depths) = tokio::sync::mpsc::unbounded_channel::<Answer>();
    let show = async {
        while let Some(so_far) = depths.recv().await {
            screen.set_message(text(&so_far.lines).join("\n"));
        }
    };
    tokio::join!(search(pool, Request { watch: Some(watch), ..request }), show).0
}
