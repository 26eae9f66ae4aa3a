//! Completions and man pages, from the same definitions as the help.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, CommandFactory};

use crate::cli::Cli;
use crate::cli::destination::Destination;

/// Print completions for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer completions bash > ~/.local/share/bash-completion/completions/kibitzer
  kibitzer completions fish | source")]
pub struct Completions {
    /// Your shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "kibitzer", &mut script);
        Destination::Stdout.write(&String::from_utf8(script)?)
    }
}

/// Print the man page, or write one for every command
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer man | man -l -
  kibitzer man ~/.local/share/man/man1")]
pub struct Man {
    /// Write all pages into this folder
    folder: Option<PathBuf>,
}

impl Man {
    pub(super) fn run(self) -> Result<()> {
        if let Some(folder) = self.folder {
            let written =
                std::fs::create_dir_all(&folder).and_then(|()| clap_mangen::generate_to(Cli::command(), &folder));
            return written.with_context(|| format!("cannot write into {}", folder.display()));
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command()).render(&mut page)?;
        Destination::Stdout.write(&String::from_utf8(page)?)
    }
}
