use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use serde_json::json;
use shakmaty::Chess;

use crate::analysis::Settings;
use crate::cli::destination::{Destination, print_json, print_lines};
use crate::cli::options::EngineOptions;
use crate::cli::options::TextOrJson;
use crate::cli::signals;
use crate::engine::{Pool, Setup};
use crate::output::ink::{clip, escape_control, fit};
use crate::search::{EngineError, Limit, Request, Searcher};

const HASH_MB: u32 = 64;
const SPEED_TEST: Limit = Limit { depth: None, nodes: None, movetime: Some(500) };

/// Show which engine would be used, its speed and its options
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer engine
  kibitzer engine --engine ./my-engine --option Hash=256")]
pub struct Engine {
    /// How to print the result
    #[arg(short, long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    engine: EngineOptions,
}

impl Engine {
    pub(super) fn run(self) -> Result<()> {
        let (path, identity, jobs, speed) = with_pool(&self.engine, async |pool| {
            let identity = pool.identity().await?.clone();
            let started = Instant::now();
            let answer = pool.session().await?.search(&Request::new(Chess::default(), Vec::new(), SPEED_TEST)).await?;
            let speed = (answer.nodes as f64 / started.elapsed().as_secs_f64()) as u64;
            let jobs = pool.jobs(&identity);
            Ok((pool.path()?.display().to_string(), identity, jobs, speed))
        })?;
        if self.format == TextOrJson::Json {
            let (name, options) = (identity.name, identity.options);
            return print_json(
                &json!({"name": name, "path": path, "nodes_per_second": speed, "jobs": jobs, "options": options}),
            );
        }
        let ink = Destination::Stdout.ink();
        let mut lines = vec![
            ink.bold(escape_control(&identity.name)),
            format!("Path   {}", escape_control(&path)),
            format!("Speed  {} nodes a second", HumanCount(speed)),
            format!("Jobs   {jobs} side by side"),
            String::new(),
            ink.dim(format_args!("{:26}{:24}takes", "option", "default")),
        ];
        for option in &identity.options {
            let default = option.default_value().unwrap_or_default();
            lines.push(format!("{} {} {}", fit(option.name(), 25), fit(&default, 23), clip(&option.to_string(), 30)));
        }
        print_lines(&lines)
    }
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
