mod install;

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use clap::{Args, Subcommand};
use indicatif::HumanCount;
use serde_json::json;
use shakmaty::Chess;

use crate::analysis::Settings;
use crate::cli::destination::{Destination, print_json, print_lines};
use crate::cli::options::{EngineOptions, TextOrJson};
use crate::cli::{report_error, signals};
use crate::engine::{Found, Place, Pool, Setup, stockfishes};
use crate::folders;
use crate::output::ink::{clip, escape_control, fit};
use crate::search::{EngineError, Limit, Request, Searcher};

pub use self::install::offer;

const HASH_MB: u32 = 64;
const SPEED_TEST: Limit = Limit { depth: None, nodes: None, movetime: Some(500) };

/// Show which engine would be used and why, or install Stockfish
#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    after_help = "\
Examples:
  kibitzer engine
  kibitzer engine install
  kibitzer engine --engine ./my-engine --option Hash=256"
)]
pub struct Engine {
    #[command(subcommand)]
    action: Option<Action>,
    /// How to print the result
    #[arg(short, long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Subcommand)]
enum Action {
    Install(install::Install),
}

impl Engine {
    pub(super) fn run(self) -> Result<()> {
        match self.action {
            Some(Action::Install(install)) => {
                print_lines(&[install.run()?])?;
                if folders::named_by("KIBITZER_ENGINE").is_some() {
                    report_error("KIBITZER_ENGINE is set, and the engine that it names comes first");
                }
                Ok(())
            }
            None => self.show(),
        }
    }

    pub(super) fn needs(&self) -> Option<&EngineOptions> {
        self.action.is_none().then_some(&self.engine)
    }

    fn show(&self) -> Result<()> {
        let (found, identity, jobs, speed) = with_pool(&self.engine, async |pool| {
            let identity = pool.identity().await?.clone();
            let mut session = pool.session().await?;
            let started = Instant::now();
            let answer = session.search(&Request::new(Chess::default(), Vec::new(), SPEED_TEST)).await?;
            let speed = (answer.nodes as f64 / started.elapsed().as_secs_f64()) as u64;
            let jobs = pool.jobs(&identity);
            Ok((pool.found()?.clone(), identity, jobs, speed))
        })?;
        let (path, others) = (found.path.display().to_string(), passed_over(&found));
        if self.format == TextOrJson::Json {
            return print_json(&json!({
                "name": identity.name, "path": path, "found": found.place, "others": others,
                "nodes_per_second": speed, "jobs": jobs, "options": identity.options,
            }));
        }
        let ink = Destination::Stdout.ink();
        let mut lines = vec![
            ink.bold(escape_control(&identity.name)),
            format!("Path   {}", escape_control(&path)),
            format!("Why    {}", self.why(found.place)),
        ];
        lines.extend(others.iter().map(|other| format!("Not    {}", escape_control(other))));
        lines.extend([
            format!("Speed  {} nodes a second", HumanCount(speed)),
            format!("Jobs   {jobs} side by side"),
            String::new(),
            ink.dim(format_args!("{:26}{:24}takes", "option", "default")),
        ]);
        for option in &identity.options {
            let default = option.default_value().unwrap_or_default();
            lines.push(format!("{} {} {}", fit(option.name(), 25), fit(&default, 23), clip(&option.to_string(), 30)));
        }
        print_lines(&lines)
    }

    fn why(&self, place: Place) -> &'static str {
        match place {
            Place::Named if folders::named_by("KIBITZER_ENGINE") == self.engine.settings().engine => {
                "KIBITZER_ENGINE names it"
            }
            Place::Named => "--engine names it",
            Place::Installed => "`kibitzer engine install` put it there, so it comes before any other",
            Place::Path => "it is the first Stockfish on PATH",
            Place::Package => "it is where packages put Stockfish, and there is none on PATH",
            Place::BesideKibitzer => "it lies beside kibitzer, and no Stockfish is installed",
            Place::CurrentFolder => "it lies in the current folder, and no Stockfish is installed",
        }
    }
}

/// The other Stockfishes on this machine, each once.
fn passed_over(chosen: &Found) -> Vec<String> {
    let mut seen = vec![chosen.path.canonicalize().ok()];
    let is_new = |other: &Found| {
        let file = other.path.canonicalize().ok();
        (!seen.contains(&file)).then(|| seen.push(file)).is_some()
    };
    stockfishes().filter(is_new).map(|other| other.path.display().to_string()).collect()
}

/// For positions by themselves.
pub fn pool(settings: &Settings) -> Arc<Pool> {
    Arc::new(Pool::new(Setup { show_wdl: true, ..settings.engine_setup(HASH_MB) }))
}

/// Does some work on single positions, and ends the engine however it goes.
pub fn with_pool<T>(options: &EngineOptions, work: impl AsyncFnOnce(&Pool) -> Result<T, EngineError>) -> Result<T> {
    let runtime = tokio::runtime::Runtime::new()?;
    let pool = pool(&options.settings());
    signals::exit_when_interrupted(&runtime, pool.clone(), |pool| pool);
    let result = runtime.block_on(work(&pool));
    runtime.block_on(pool.close());
    Ok(result?)
}
