//! Records an engine, and fits the schedule's numbers on the recording. `-- --help` says how.

use clap::Parser;

fn main() -> anyhow::Result<()> {
    kibitzer::tuner::Command::parse_from(std::env::args().filter(|argument| argument != "--bench")).run()
}
