//! One file a command: its own options, and what it does.

mod annotate;
mod cache;
mod engine;
mod eval;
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
    pub(super) fn run(self) -> Result<Status> {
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
