//! Fetching the official Stockfish, when asked to.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use clap::Parser;

use super::pool;
use crate::analysis::Settings;
use crate::cli::options::EngineOptions;
use crate::cli::{progress, report_error};
use crate::engine::find;
use crate::engine::release::{self, Archive, Build};
use crate::input;
use crate::output::ink::escape_control;
use crate::search::Searcher;

/// Download the official Stockfish for this machine, and use it from now on
///
/// It is checked against a SHA-256 that this release of kibitzer knows, and put into your data folder, or the one that
/// KIBITZER_DATA names.
#[derive(Parser)]
#[command(after_help = "\
Examples:
  kibitzer engine install
  kibitzer engine install --from stockfish-linux-x86-64-universal.tar.gz")]
pub struct Install {
    /// Take the archive from this address or file instead of GitHub
    #[arg(long, value_name = "URL|FILE", env = "KIBITZER_STOCKFISH_FROM", hide_env_values = true)]
    from: Option<String>,
    /// The sum that it must have, if it is another release or build
    #[arg(long, value_name = "HEX", env = "KIBITZER_STOCKFISH_SHA256", hide_env_values = true, value_parser = sum)]
    sha256: Option<String>,
}

/// Where there is no Stockfish and someone to ask, installs it if they say so. `needs` gives the options of the engine
/// that the command needs. It may walk folders, and so is asked last.
pub fn offer<'a>(needs: impl FnOnce() -> Option<&'a EngineOptions>) -> Result<()> {
    let can_ask = io::stdin().is_terminal() && io::stderr().is_terminal();
    let is_due = can_ask && find(None).is_err() && needs().is_some_and(|options| options.settings().engine.is_none());
    let Some(build) = Build::for_this_machine().filter(|_| is_due) else { return Ok(()) };
    let install = Install::try_parse_from(["install"])?;
    let what = match &install.from {
        Some(from) => format!("it from {}", escape_control(from)),
        None => format!("{} from github.com ({} MB)", release::NAME, build.bytes / 1_000_000),
    };
    write!(io::stderr(), "kibitzer needs Stockfish, which was not found.\nDownload {what}? [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    if ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()) {
        writeln!(io::stderr(), "{}", install.run()?)?;
    }
    Ok(())
}

impl Install {
    /// Tells what came of it. Whatever fails, an engine that was installed before stays.
    pub(super) fn run(self) -> Result<String> {
        let path = release::installed_path().context("there is no data folder; name one in KIBITZER_DATA")?;
        let shown = escape_control(&path.display().to_string()).into_owned();
        let is_usual = self.from.is_none() && self.sha256.is_none();
        if is_usual && introduce(&path).is_ok_and(|name| name == release::NAME) {
            return Ok(format!("{} is installed already: {shown}", release::NAME));
        }
        let none = "Stockfish's release has no build for this machine; name an archive with --from and --sha256";
        let build = || Build::for_this_machine().context(none);
        let pinned = Build::for_this_machine().filter(|_| self.from.is_some() && self.sha256.is_none());
        let expected = pinned.map_or(String::new(), |build| {
            format!(", which without --sha256 must be {}'s {}", release::NAME, build.file)
        });
        let from = self.from.map_or_else(|| build().map(|build| build.url()), Ok)?;
        let sha256 = self.sha256.map_or_else(|| build().map(|build| build.sha256.to_owned()), Ok)?;

        let folder = path.parent().expect("it lies in the data folder");
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let fetch = || {
            let program = Archive::receive(open(&from)?, &sha256, folder)?.unpack(folder)?;
            anyhow::Ok((introduce(&program).context("the program in it does not run here")?, program))
        };
        let (name, program) = fetch().with_context(|| format!("nothing was installed from {from}{expected}"))?;
        let in_use = || format!("cannot replace {}, which may be running", path.display());
        program.persist(&path).map_err(|error| error.error).with_context(in_use)?;
        Ok(format!("Installed {}: {shown}", escape_control(&name)))
    }
}

/// The archive's bytes, which move a progress bar as they are read.
fn open(from: &str) -> Result<impl Read> {
    let (size, bytes): (_, Box<dyn Read>) = if from.starts_with("http://") || from.starts_with("https://") {
        let (size, body) = input::download(from, |notice| report_error(notice)).map_err(|why| anyhow!(why))?;
        (size, Box::new(body))
    } else {
        let file = File::open(from).context("it is neither an http or https address nor a file that can be read")?;
        (Some(file.metadata()?.len()), Box::new(file))
    };
    Ok(progress::bytes(size).wrap_read(bytes))
}

/// The name that the program gives when it is greeted as an engine.
fn introduce(program: &Path) -> Result<String> {
    let runtime = tokio::runtime::Runtime::new()?;
    let pool = pool(&Settings { engine: Some(program.to_owned()), ..Settings::default() });
    let name = runtime.block_on(pool.name()).map(str::to_owned);
    runtime.block_on(pool.close());
    Ok(name?)
}

/// GitHub shows it with a prefix.
fn sum(text: &str) -> Result<String, &'static str> {
    let digits = text.trim().trim_start_matches("sha256:");
    let is_sum = digits.len() == 64 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_sum.then(|| digits.to_lowercase()).ok_or("give 64 hexadecimal digits")
}
