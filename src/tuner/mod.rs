//! Fits the schedule's numbers on recordings of an engine. `cargo bench --bench tune` runs it.

mod record;
mod reference;
mod replay;
mod trial;

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::{Args, Parser};
use serde_json::Value;

use self::record::RecordedGame;
pub use self::reference::{Quality, Reference};
use self::replay::Replay;
use self::trial::Trial;
use crate::analysis::{Effort, Search, Settings};
use crate::engine::Pool;
use crate::judge::JudgeConfig;
use crate::pgn::{Decoded, Games};
use crate::search::{Limit, Searcher};

/// Record an engine, and try or fit a schedule on the recording
#[derive(Parser)]
pub enum Command {
    /// Print each depth of each position, a game a line. The last depths are the reference
    Record {
        games: PathBuf,
        /// For each position
        #[arg(long, default_value_t = 1_000_000)]
        nodes: u64,
        #[arg(long)]
        engine: Option<PathBuf>,
    },
    /// Print a schedule's cost and quality on each recording
    Try {
        #[command(flatten)]
        schedule: Schedule,
        /// Search with this engine, and take only the games and the reference from the recordings
        #[arg(long)]
        engine: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct Schedule {
    #[arg(required = true)]
    recordings: Vec<PathBuf>,
    #[arg(long, default_value = "standard")]
    effort: Effort,
    /// A plain loop to this depth instead
    #[arg(long)]
    depth: Option<u8>,
    /// Change one of the effort's numbers, such as label_worth=3 or proof/depth=10
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
}

impl Command {
    pub fn run(self) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let pool = |engine| Arc::new(Pool::new(Settings { engine, ..Settings::default() }.engine_setup(16)));
        match self {
            Command::Record { games, nodes, engine } => runtime.block_on(async {
                let pool = pool(engine);
                for game in Games::new(Decoded::new(File::open(games)?, None), "") {
                    let game = RecordedGame::new(&game?.parse().map_err(|unread| unread.error)?, nodes, &*pool).await?;
                    writeln!(std::io::stdout(), "{}", serde_json::to_string(&game)?)?;
                }
                pool.close().await;
                Ok(())
            }),
            Command::Try { schedule, engine } => runtime.block_on(async {
                let engine = engine.map(|engine| pool(Some(engine)) as Arc<dyn Searcher>);
                for (games, path) in schedule.games()?.iter().zip(&schedule.recordings) {
                    println!("{}: {}", path.display(), Trial::run(games, schedule.config()?, engine.as_ref()).await?);
                }
                if let Some(engine) = engine {
                    engine.close().await;
                }
                Ok(())
            }),
        }
    }
}

impl Schedule {
    /// Of each recording.
    fn games(&self) -> Result<Vec<Vec<Arc<Replay>>>> {
        let read = |path: &PathBuf| {
            let file = BufReader::new(File::open(path).with_context(|| path.display().to_string())?);
            serde_json::Deserializer::from_reader(file).into_iter().map(|game| Replay::new(game?)).collect()
        };
        self.recordings.iter().map(read).collect()
    }

    fn config(&self) -> Result<JudgeConfig> {
        let mut settings = Settings { search: Some(Search::Effort(self.effort)), ..Settings::default() };
        if let Some(depth) = self.depth {
            (settings.search, settings.rules) = (Some(Search::Limit(Limit::depth(depth))), crate::Rules::Plain);
        }
        let mut params = serde_json::to_value(settings.config().params)?;
        for change in &self.set {
            let (name, value) = change.split_once('=').context("--set takes NAME=VALUE")?;
            *params.pointer_mut(&format!("/{name}")).with_context(|| format!("no number is called {name}"))? =
                value.parse::<Value>()?;
        }
        Ok(JudgeConfig { params: serde_json::from_value(params)?, ..settings.config() })
    }
}
