use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use crate::analysis::puzzles::{self, Fate, Funnel, Levels};
use crate::analysis::{Analyst, Effort};
use crate::batch::Outcome;
use crate::cli::Status;
use crate::cli::destination::{Destination, format_for};
use crate::cli::options::{GameOptions, nodes};
use crate::cli::run::Run;
use crate::engine::is_leela;
use crate::output::puzzles::Exhibit;
use crate::output::{self, Focus};
use crate::search::EngineError;

const LEVELS: [u64; 3] = [1_000_000, 4_000_000, 16_000_000];

/// Turn errors into checked "find the move" puzzles
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer puzzles lichess:NAME -o study.pgn        your own errors, for a Lichess study
  kibitzer puzzles club.pgn -p Morphy -f json       one player's, for a program
  kibitzer puzzles reviews.jsonl --levels 200k,1M   sooner, and less certain")]
pub struct Puzzles {
    /// How to write the puzzles [default: by the file's name, or else pgn]
    #[arg(short, long)]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The searches, in nodes, that must agree [default: 1M,4M; with --effort deep, 1M,4M,16M]
    #[arg(long, value_name = "N,N", value_delimiter = ',', value_parser = nodes)]
    levels: Vec<u64>,
    #[command(flatten)]
    pub games: GameOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Pgn,
    Json,
}

impl Puzzles {
    pub(super) fn run(self) -> Result<Status> {
        ensure!(self.levels.is_sorted_by(|a, b| a < b), "--levels must rise, as 1M,4M does");
        let usual = if self.games.effort == Some(Effort::Deep) { &LEVELS } else { &LEVELS[..2] };
        let levels = Levels::new(if self.levels.is_empty() { usual } else { &self.levels });
        let (sources, format) = (self.games.sources()?, format_for(self.format, self.output.as_deref())?);
        let mut out = Destination::new(self.output.as_deref(), &sources)?;
        let focus = Focus { squad: self.games.subjects(), side: None };
        let (mut funnel, mut kept) = (Funnel::new(&levels), Vec::new());
        let is_usual = self.levels.is_empty();
        let view = move |analyst: Arc<Analyst>, outcome: Outcome| {
            let (focus, levels) = (focus.clone(), levels.clone());
            async move {
                let Some(game) = outcome.whole() else { return Ok((Vec::new(), outcome)) };
                if is_usual && game.review.engine.as_deref().is_some_and(is_leela) {
                    return Err(EngineError::Setup("lc0 needs --levels of its own, such as 1k,4k".to_owned()));
                }
                Ok((
                    puzzles::find(&analyst, &game.game, &game.review, focus.sides(&game.review), &levels).await?,
                    outcome,
                ))
            }
        };
        let take = |(fates, outcome): (Vec<Fate>, Outcome)| {
            let exhibit = |fate| Exhibit::new(outcome.index, &outcome.whole()?.review, funnel.pass(fate)?);
            for puzzle in fates.into_iter().filter_map(exhibit) {
                match format {
                    Format::Pgn => out.write(&output::puzzles::pgn(&puzzle, self.games.pieces))?,
                    Format::Json => kept.push(puzzle),
                }
            }
            Ok(())
        };
        let mut run = Run::new(&self.games)?;
        run.searches = true;
        run.each(sources, view, take)?;
        if run.status() != Status::Failed {
            if format == Format::Json {
                out.write_json(&output::puzzles::json(&kept, &funnel))?;
            }
            let _ = write!(io::stderr(), "{}", output::puzzles::account(&funnel, run.tally.reviewed));
        }
        run.finish(out, false)
    }
}
