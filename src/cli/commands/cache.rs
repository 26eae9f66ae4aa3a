use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use indicatif::{DecimalBytes, HumanCount};

use crate::analysis::Store;
use crate::cli::destination::print_lines;
use crate::folders;
use crate::output::ink::escape_control;

/// Show or clear the store of finished analysis
///
/// It lies in your cache folder, or in the one that KIBITZER_CACHE names.
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer cache
  kibitzer cache clear")]
pub struct Cache {
    /// What to do with the store
    #[arg(default_value = "show")]
    action: Action,
}

#[derive(Clone, Copy, ValueEnum)]
enum Action {
    Show,
    Clear,
}

impl Cache {
    pub(super) fn run(self) -> Result<()> {
        let store = Store::new(&folders::cache().context("there is no cache folder; name one in KIBITZER_CACHE")?);
        let (path, size) =
            (escape_control(&store.path().display().to_string()).into_owned(), DecimalBytes(store.bytes()));
        match self.action {
            Action::Show => print_lines(&[
                format!("Store    {path}"),
                format!("Entries  {} (a game or a single position each)", HumanCount(store.entries())),
                format!("Size     {size}; past {} the oldest entries go", DecimalBytes(store.limit)),
            ]),
            Action::Clear => {
                store.clear().with_context(|| format!("cannot clear {path}"))?;
                print_lines(&[format!("Cleared {size}.")])
            }
        }
    }
}
