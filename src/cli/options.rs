//! The options that commands share, declared once, and their way into settings.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use etcetera::BaseStrategy;

use crate::analysis::{Effort, Search, Settings};
use crate::chance::Curve;
use crate::engine::Limit;
use crate::input::{GameRange, Selection, Shard, Source, Squad};
use crate::pgn::{Date, Speed};
use crate::review::{Rules, Thresholds};

/// What every command that takes games has.
#[derive(Args)]
pub struct GameOptions {
    /// PGN files, folders, archives, `-`, lichess:NAME, chesscom:NAME, links to those sites, or the JSONL of a review
    #[arg(value_name = "GAMES", value_parser = OsStringValueParser::new().try_map(|word| Source::parse(&word)))]
    sources: Vec<Source>,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    limits: Limits,
    /// Spend the search where a label is in doubt [default: standard]
    #[arg(long, conflicts_with_all = ["depth", "movetime", "nodes"], help_heading = "Search", hide_possible_values = true, value_name = "fast|standard|deep")]
    pub effort: Option<Effort>,
    /// Judge games that have [%eval] comments from those, with no engine
    #[arg(long, help_heading = "Search", hide_possible_values = true, value_name = "reuse")]
    evals: Option<Evals>,
    /// Neither use nor add to the store of finished analysis
    #[arg(long, help_heading = "Search")]
    no_cache: bool,
    #[command(flatten)]
    engine: EngineOptions,
    /// Engines side by side [default: one a core]
    #[arg(short, long, value_name = "N", help_heading = "Engine", value_parser = value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Evals {
    Reuse,
}

#[derive(Args)]
#[command(next_help_heading = "Which games")]
struct Filters {
    /// Whose games and moves; repeat for a squad, and join one person's spellings with =
    #[arg(short, long, value_name = "NAME")]
    player: Vec<String>,
    /// Played on or after this year, month or day, such as 2026-03
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,
    /// Played on or before it
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
    /// bullet, blitz, rapid, classical or correspondence; several with commas
    #[arg(long, value_delimiter = ',')]
    speed: Vec<Speed>,
    /// The N most recent [default for an account: 20]
    #[arg(long, value_name = "N")]
    last: Option<NonZeroUsize>,
    /// By place in the input, such as 3 or 5-10
    #[arg(long, value_name = "RANGE")]
    games: Option<GameRange>,
    /// Every Nth game, starting with the Kth
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

#[derive(Args)]
#[command(next_help_heading = "Judging")]
struct Judging {
    /// What a move's swing is measured against
    #[arg(long, default_value = "standard")]
    rules: Rules,
    /// How scores become win chances [default: standard]
    #[arg(long)]
    curve: Option<Curve>,
    /// The swings at which labels begin [default: 5,10,20]
    #[arg(long, value_name = "A,B,C")]
    thresholds: Option<Thresholds>,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Limits {
    /// Search every position to this depth
    #[arg(short, long, value_name = "PLIES", value_parser = value_parser!(u8).range(1..=245))]
    depth: Option<u8>,
    /// Search every position this long: milliseconds, or with a unit (1.5s)
    #[arg(long, value_name = "TIME", value_parser = milliseconds)]
    movetime: Option<u32>,
    /// Search every position to this many nodes (50000, 50k, 2M)
    #[arg(long, value_name = "N", value_parser = nodes)]
    nodes: Option<u64>,
}

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineOptions {
    /// Any UCI engine [default: Stockfish]
    #[arg(long, value_name = "PATH", env = "KIBITZER_ENGINE", hide_env_values = true, value_parser = OsStringValueParser::new().map(PathBuf::from))]
    engine: Option<PathBuf>,
    /// Set a UCI option; `kibitzer engine` lists them
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
}

impl GameOptions {
    pub fn sources(&self) -> Result<Vec<Source>> {
        if !self.sources.is_empty() {
            return Ok(self.sources.clone());
        }
        ensure!(!io::stdin().is_terminal(), "name some games: a PGN file, a folder, lichess:NAME or chesscom:NAME");
        Ok(vec![Source::parse("-".as_ref()).map_err(|why| anyhow!(why))?])
    }

    pub fn squad(&self) -> Squad {
        Squad::new(&self.filters.player)
    }

    /// Whom a summary is about: the named players, or else the owners of the accounts that the games come from.
    pub fn subjects(&self) -> Squad {
        let accounts: Vec<String> = self.sources.iter().filter_map(Source::account).map(str::to_owned).collect();
        Squad::new(if self.filters.player.is_empty() { &accounts } else { &self.filters.player })
    }

    pub fn selection(&self) -> Selection {
        let Filters { since, until, ref speed, last, games, shard, .. } = self.filters;
        Selection {
            squad: self.squad(),
            since,
            until,
            speeds: speed.clone(),
            last: last.map(usize::from),
            games,
            shard,
        }
    }

    pub fn leaves_games_out(&self) -> bool {
        let Filters { player, since, until, speed, last, games, shard } = &self.filters;
        !player.is_empty()
            || !speed.is_empty()
            || since.or(*until).is_some()
            || last.is_some()
            || games.is_some()
            || shard.is_some()
    }

    pub fn settings(&self) -> Result<Settings> {
        let Judging { rules, curve, thresholds } = self.judging;
        if rules == Rules::Lichess && (curve.is_some_and(|curve| curve != Curve::Lichess) || thresholds.is_some()) {
            bail!("--rules lichess has its own curve and thresholds; leave out --curve and --thresholds");
        }
        Ok(Settings {
            jobs: self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into())),
            search: self.limits.limit().map(Search::Limit).or(self.effort.map(Search::Effort)),
            rules,
            curve: curve.unwrap_or_default(),
            thresholds: thresholds.unwrap_or_default(),
            reuse_evals: self.evals == Some(Evals::Reuse),
            cache: cache_folder().filter(|_| !self.no_cache),
            ..self.engine.settings()
        })
    }
}

impl Limits {
    pub fn limit(&self) -> Option<Limit> {
        Some(Limit { depth: self.depth, nodes: self.nodes, movetime: self.movetime }).filter(|limit| limit.ends())
    }
}

impl EngineOptions {
    pub fn settings(&self) -> Settings {
        let pair = |option: &String| {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            (name.trim().to_owned(), value.trim_matches(' ').to_owned())
        };
        let engine = self.engine.clone().filter(|path| !path.as_os_str().is_empty());
        Settings { engine, options: self.option.iter().map(pair).collect(), ..Settings::default() }
    }
}

pub fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("KIBITZER_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("kibitzer")))
}

/// A whole amount of at least 1, written bare or with one of these units.
fn amount(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.to_lowercase().replace('_', "");
    let with_unit =
        units.iter().find_map(|(unit, size)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * size));
    let bare = || text.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    with_unit.or_else(bare).map(f64::round).filter(|amount| (1.0..1e15).contains(amount))
}

fn milliseconds(text: &str) -> Result<u32, &'static str> {
    let time = amount(text, &[("ms", 1.0), ("s", 1e3)]).filter(|&ms| ms <= f64::from(i32::MAX));
    time.map(|ms| ms as u32).ok_or("give milliseconds (500) or a time with its unit (1.5s)")
}

pub fn nodes(text: &str) -> Result<u64, &'static str> {
    amount(text, &[("k", 1e3), ("m", 1e6)]).map(|nodes| nodes as u64).ok_or("give a count such as 50000, 50k or 2M")
}
