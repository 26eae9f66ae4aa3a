use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::batch::Outcome;
use crate::cli::Status;
use crate::cli::destination::{Destination, format_for};
use crate::cli::options::GameOptions;
use crate::cli::run::Run;
use crate::output;
use crate::output::ink::Ink;
use crate::stats::{self, GameStats};

/// Sum up many games: how each player does, and what to work on
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer stats lichess:NAME --last 100               what should I work on?
  kibitzer stats club.pgn                              a table of all players
  kibitzer stats club.pgn -p Morphy -p Anderssen       a squad side by side
  kibitzer stats shards/ --format csv -o players.csv   from earlier reviews, with no engine")]
pub struct Stats {
    /// How to print the figures [default: by the file's name, or else text]
    #[arg(short, long)]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    pub games: GameOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

impl Stats {
    pub(super) fn run(self) -> Result<Status> {
        let (sources, format) = (self.games.sources()?, format_for(self.format, self.output.as_deref())?);
        let mut out = Destination::new(self.output.as_deref(), &sources)?;
        let mut stats = stats::Stats::new(self.games.subjects());
        let mut run = Run::new(&self.games)?;
        let game =
            |outcome: Outcome| outcome.whole().map(|game| GameStats::new(outcome.index, &game.game, &game.review));
        let take = |game: Option<GameStats>| {
            game.into_iter().for_each(|game| stats.add(game));
            Ok(())
        };
        run.each(sources, move |_, outcome| std::future::ready(Ok(game(outcome))), take)?;
        let (summary, ink) = (stats.summary(), Ink { pieces: self.games.pieces, ..out.ink() });
        match format {
            _ if run.status() == Status::Failed => {}
            Format::Text => out.write_styled(&output::stats::text(&summary, ink))?,
            Format::Json => out.write_json(&summary)?,
            Format::Csv => out.write(&output::stats::csv(&summary))?,
        }
        run.finish(out, false)
    }
}
