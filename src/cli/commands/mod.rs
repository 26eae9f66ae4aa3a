//! One file a command: its own options, and what it does.

mod annotate;
mod cache;
mod engine;
pub mod eval;
mod manual;
mod odds;
mod openings;
mod puzzles;
mod report;
mod review;
mod serve;
mod stats;

use anyhow::Result;
use clap::Subcommand;

use super::Status;
use super::options::EngineOptions;

#[derive(Subcommand)]
pub enum Command {
    Review(review::Review),
    Annotate(annotate::Annotate),
    Stats(stats::Stats),
    Report(report::Report),
    Serve(serve::Serve),
    Puzzles(puzzles::Puzzles),
    Openings(openings::Openings),
    Eval(eval::Eval),
    Odds(odds::Odds),
    Engine(engine::Engine),
    Cache(cache::Cache),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    /// The engine that it can hardly do without.
    fn needs(&self) -> Option<&EngineOptions> {
        match self {
            Command::Review(review::Review { games, .. })
            | Command::Annotate(annotate::Annotate { games, .. })
            | Command::Stats(stats::Stats { games, .. })
            | Command::Report(report::Report { games, .. })
            | Command::Openings(openings::Openings { games, .. }) => {
                games.have_to_be_searched().then_some(&games.engine)
            }
            Command::Serve(serve::Serve { games, .. }) | Command::Puzzles(puzzles::Puzzles { games, .. }) => {
                Some(&games.engine)
            }
            Command::Eval(command) => Some(&command.engine),
            Command::Engine(command) => command.needs(),
            Command::Odds(_) | Command::Cache(_) | Command::Completions(_) | Command::Man(_) => None,
        }
    }

    pub(super) fn run(self) -> Result<Status> {
        engine::offer(|| self.needs())?;
        let done = |()| Status::Done;
        match self {
            Command::Review(command) => command.run(),
            Command::Annotate(command) => command.run(),
            Command::Stats(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Serve(command) => command.run(),
            Command::Puzzles(command) => command.run(),
            Command::Openings(command) => command.run(),
            Command::Eval(command) => command.run(),
            Command::Odds(command) => command.run().map(done),
            Command::Engine(command) => command.run().map(done),
            Command::Cache(command) => command.run().map(done),
            Command::Completions(command) => command.run().map(done),
            Command::Man(command) => command.run().map(done),
        }
    }
}
