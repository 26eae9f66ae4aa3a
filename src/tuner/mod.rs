//! Fits the schedule's numbers on recordings of an engine. `cargo bench --bench tune` runs it.

mod fit;
mod record;
mod reference;
mod replay;
mod set;
mod trial;

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Parser};
use tokio::runtime::Runtime;

use self::record::RecordedGame;
pub use self::reference::{Quality, Reference};
use self::set::Set;
use self::trial::Trial;
use crate::analysis::{Analyst, Effort, Search, Settings};
use crate::judge::{JudgeConfig, ScheduleParams};
use crate::pgn::{Decoded, Games};
use crate::review::Rules;
use crate::search::Limit;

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
        /// Take each game's `loss` and `chance` from this JSONL, made by a longer search
        #[arg(long)]
        reference: Option<PathBuf>,
    },
    /// Print a schedule's cost and quality on each recording
    Try(Schedule),
    /// Print the numbers that give the most right labels for their cost
    Fit {
        #[command(flatten)]
        schedule: Schedule,
        /// Fit only the numbers whose names begin so
        #[arg(long, value_delimiter = ',', default_value = "")]
        only: Vec<String>,
        /// What the baseline's whole cost is worth, in wrong labels a thousand
        #[arg(long, default_value_t = 150.0)]
        price: f64,
        #[arg(long, default_value_t = 3)]
        rounds: i32,
        /// Also fit this many times with a share of the games left out, and try each fit on those
        #[arg(long, default_value_t = 0)]
        folds: usize,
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
    /// Search once with this engine, one for each recording. A fit then only judges those searches anew
    #[arg(long)]
    engine: Vec<PathBuf>,
    /// Change a number after those searches
    #[arg(long, value_name = "NAME=VALUE")]
    then: Vec<String>,
    /// Store those searches here
    #[arg(long)]
    cache: Option<PathBuf>,
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Command::Record { games, nodes, engine, reference } => {
                let given = reference.map(std::fs::read_to_string).transpose()?.unwrap_or_default();
                Runtime::new()?.block_on(record(File::open(games)?, nodes, engine, given.lines()))
            }
            Command::Try(schedule) => {
                let (sets, config) = schedule.prepare()?;
                print_trials(&sets, &[config])
            }
            Command::Fit { schedule, only, price, rounds, folds } => {
                let (sets, config) = schedule.prepare()?;
                let fit = |is_left_out: &dyn Fn(usize) -> bool| {
                    let loss = |params| mean_loss(&sets, &JudgeConfig { params, ..config }, is_left_out, price);
                    let is_free = |path: &str| only.iter().any(|start| path[1..].starts_with(start));
                    fit::fit(config.params, is_free, rounds, loss).map(|params| JudgeConfig { params, ..config })
                };
                println!("Before:");
                print_trials(&sets, &[config])?;
                if folds > 1 {
                    let fits = (0..folds).map(|fold| fit(&|place| place % folds == fold));
                    println!("On the games that each fit left out:");
                    print_trials(&sets, &fits.collect::<Result<Vec<_>>>()?)?;
                }
                let fitted = fit(&|_| false)?;
                println!("Fitted on all:");
                print_changes(&config.params, &fitted.params);
                print_trials(&sets, &[fitted])
            }
        }
    }
}

async fn record(games: File, nodes: u64, engine: Option<PathBuf>, mut references: std::str::Lines<'_>) -> Result<()> {
    let analyst = Analyst::new(&Settings { engine, ..Settings::default() });
    for game in Games::new(Decoded::new(games, None), "PGN") {
        let mut game =
            RecordedGame::new(&game?.parse().map_err(|unread| unread.error)?, nodes, analyst.searcher()).await?;
        game.reference = references.next().map_or(Ok(game.reference), serde_json::from_str)?;
        writeln!(std::io::stdout(), "{}", serde_json::to_string(&game)?)?;
    }
    analyst.searcher().close().await;
    Ok(())
}

/// Each recording counts alike, however many games it has.
fn mean_loss(sets: &[Set], config: &JudgeConfig, is_left_out: &dyn Fn(usize) -> bool, price: f64) -> Result<f64> {
    let loss = |set: &Set| {
        let mut trial = Trial::default();
        set.trial(config, |place| !is_left_out(place), &mut trial).map(|()| trial.loss(price))
    };
    Ok(sets.iter().map(loss).sum::<Result<f64>>()? / sets.len() as f64)
}

/// The games take turns among the schedules, as they do among folds.
fn print_trials(sets: &[Set], configs: &[JudgeConfig]) -> Result<()> {
    for set in sets {
        let mut trial = Trial::default();
        for (turn, config) in configs.iter().enumerate() {
            set.trial(config, |place| place % configs.len() == turn, &mut trial)?;
        }
        println!("{}: {trial}", set.path.display());
    }
    Ok(())
}

fn print_changes(before: &ScheduleParams, after: &ScheduleParams) {
    let pairs = fit::numbers(before).into_iter().zip(fit::numbers(after));
    let changes =
        pairs.filter(|(old, new)| old != new).map(|(_, (path, number))| format!("--set {}={number:?}", &path[1..]));
    println!("{}", changes.collect::<Vec<_>>().join(" "));
}

impl Schedule {
    fn prepare(&self) -> Result<(Vec<Set>, JudgeConfig)> {
        let mut settings =
            Settings { search: Some(Search::Effort(self.effort)), cache: self.cache.clone(), ..Settings::default() };
        if let Some(depth) = self.depth {
            (settings.search, settings.rules) = (Some(Search::Limit(Limit::depth(depth))), Rules::Plain);
        }
        let config = changed(settings.config(), &self.set)?;
        let mut sets = self.recordings.iter().map(|path| Set::read(path)).collect::<Result<Vec<_>>>()?;
        for (set, engine) in sets.iter_mut().zip(&self.engine) {
            let analyst =
                Analyst::new(&Settings { engine: Some(engine.clone()), ..settings.clone() }).with_config(config);
            Runtime::new()?.block_on(async {
                let searched = set.search(&analyst).await;
                analyst.searcher().close().await;
                searched
            })?;
        }
        Ok((sets, changed(config, &self.then)?))
    }
}

fn changed(mut config: JudgeConfig, changes: &[String]) -> Result<JudgeConfig> {
    for change in changes {
        let (name, value) = change.split_once('=').context("a change is NAME=VALUE")?;
        config.params = fit::changed(&config.params, &format!("/{name}"), value.parse()?)?;
    }
    Ok(config)
}
