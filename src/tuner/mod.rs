//! Fits the schedule's numbers on recordings of an engine. `cargo bench --bench tune` runs it.

mod record;
mod reference;

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use self::record::RecordedGame;
pub use self::reference::Reference;
use crate::analysis::Settings;
use crate::engine::Pool;
use crate::pgn::{Decoded, Games};
use crate::search::Searcher;

#[derive(Parser)]
pub enum Command {
    Record { games: PathBuf, nodes: u64, engine: PathBuf },
}

impl Command {
    pub fn run(self) -> Result<()> {
        let Command::Record { games, nodes, engine } = self;
        let pool = Pool::new(Settings { engine: Some(engine), jobs: Some(1.try_into()?), ..Settings::default() }.engine_setup(16));
        tokio::runtime::Runtime::new()?.block_on(async {
            for game in Games::new(Decoded::new(File::open(games)?, None), "") {
                let game = game?.parse().map_err(|unread| unread.error)?;
                writeln!(std::io::stdout(), "{}", serde_json::to_string(&RecordedGame::new(&game, nodes, &pool).await?)?)?;
            }
            pool.close().await;
            Ok(())
        })
    }
}
