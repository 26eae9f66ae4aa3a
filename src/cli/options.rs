//! The options that commands share, declared once, and their way into settings.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, bail, ensure};
use clap::builder::{NonEmptyStringValueParser, OsStringValueParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use encoding_rs::Encoding;

use crate::analysis::{Analyst, Effort, Search, Settings};
use crate::batch::{Outcome, Reviewer};
use crate::chance::Curve;
use crate::folders;
use crate::input::{GameRange, Input, Selection, Shard, Source, Squad};
use crate::pgn::{Date, Pieces, Speed};
use crate::review::{Review, Rules, Thresholds};
use crate::search::{Limit, NoEngine};

/// What every command that takes games has.
#[derive(Args)]
pub struct GameOptions {
    /// PGN files, folders, archives, `-`, lichess:NAME, chesscom:NAME, links to those sites, or the JSONL of a review
    #[arg(value_name = "GAMES", value_parser = OsStringValueParser::new().try_map(|word| Source::parse(&word)))]
    sources: Vec<Source>,
    /// The text encoding of PGN that does not say, such as windows-1251 [default: guessed for each file]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// How moves are written for people: figurines, or a language such as de, fr, es or ru
    #[arg(long, value_name = "NAME", default_value = "en")]
    pub pieces: Pieces,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    limits: Limits,
    /// Spend the search where a label is in doubt [default: standard]
    #[arg(long, conflicts_with_all = ["depth", "movetime", "nodes"], help_heading = "Search", hide_possible_values = true, value_name = "fast|standard|deep")]
    pub effort: Option<Effort>,
    /// Take the scores in [%eval] comments. Where some are missing, search (reuse) or skip the game (only)
    #[arg(long, help_heading = "Search", hide_possible_values = true, value_name = "reuse|only")]
    pub evals: Option<Evals>,
    /// Neither use nor add to the store of finished analysis
    #[arg(long, help_heading = "Search")]
    no_cache: bool,
    #[command(flatten)]
    pub engine: EngineOptions,
    /// Engines side by side [default: one a core]
    #[arg(short, long, value_name = "N", help_heading = "Engine", value_parser = value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
    /// `--variations`, from the commands that can show them.
    #[arg(skip)]
    pub variations: Option<bool>,
    /// Made once, since it learns from the games how they spell its names.
    #[arg(skip)]
    squad: OnceLock<Squad>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Evals {
    Reuse,
    Only,
}

#[derive(Args)]
#[command(next_help_heading = "Which games")]
struct Filters {
    /// Whose games and moves; repeat for a squad, and join one person's spellings with =
    #[arg(short, long, value_name = "NAME")]
    player: Vec<String>,
    /// Games whose event has this in its name
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    event: Option<String>,
    /// Games of this round; 6 takes in 6.1 and 6.2
    #[arg(long, value_name = "N", value_parser = NonEmptyStringValueParser::new())]
    round: Option<String>,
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

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Judging")]
struct Judging {
    /// What a move's swing is measured against [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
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

    /// Without standard input in place of none.
    pub fn named_sources(&self) -> &[Source] {
        &self.sources
    }

    /// Not so if they bring their scores, as evaluations or as a review.
    pub fn have_to_be_searched(&self) -> bool {
        self.evals.is_none() && self.sources.iter().any(Source::may_hold_pgn)
    }

    pub fn squad(&self) -> Squad {
        self.squad.get_or_init(|| Squad::new(&self.filters.player)).clone()
    }

    /// Whom a summary is about: the named players, or else the owners of the accounts that the games come from.
    pub fn subjects(&self) -> Squad {
        let accounts: Vec<String> = self.sources.iter().filter_map(Source::account).map(str::to_owned).collect();
        if self.filters.player.is_empty() { Squad::new(&accounts) } else { self.squad() }
    }

    pub fn input(&self, sources: Vec<Source>) -> Result<Input> {
        Ok(Input {
            sources,
            selection: self.selection(),
            encoding: self.encoding,
            options: self.settings()?.describe(),
        })
    }

    fn selection(&self) -> Selection {
        let Filters { since, until, ref speed, last, games, shard, .. } = self.filters;
        let (squad, speeds, last) = (self.squad(), speed.clone(), last.map(usize::from));
        let (event, round) = (self.filters.event.clone(), self.filters.round.clone());
        let evaluated = self.evals == Some(Evals::Only);
        Selection { squad, since, until, speeds, event, round, evaluated, last, games, shard }
    }

    pub fn names_an_event(&self) -> bool {
        self.filters.event.is_some() || self.filters.round.is_some()
    }

    pub fn leaves_games_out(&self) -> bool {
        self.filters.shard.is_some() || self.selection().filters() != serde_json::json!({})
    }

    pub fn reviewer(&self) -> Result<Reviewer> {
        let settings = self.settings()?;
        Ok(match self.evals {
            Some(Evals::Only) => Reviewer::with_analyst(Analyst::with_searcher(&settings, Arc::new(NoEngine)))?,
            _ => Reviewer::new(&settings)?,
        })
    }

    /// Refuses a finished review that was not made with these options. `searches` is whether the command searches on.
    pub fn check(&self, searches: bool) -> Result<impl Fn(&Outcome) -> Result<()> + Send + Sync + use<>> {
        let (Judging { rules, curve, thresholds }, settings) = (self.judging, self.settings()?);
        let search = settings.search.filter(|_| !searches).map(|search| search.to_string());
        let has_options = !searches && !settings.options.is_empty();
        Ok(move |outcome: &Outcome| {
            let Some(finished) = outcome.reviewed.as_ref().filter(|_| outcome.is_read_back()) else { return Ok(()) };
            let Review { method, engine, .. } = &finished.review;
            let is_other = |search: &String| engine.is_some() && method.search.split(',').next() != Some(search);
            let differences = [
                ("--rules", rules.is_some_and(|rules| rules != method.rules)),
                ("--curve", curve.is_some_and(|curve| curve != method.curve)),
                ("--thresholds", thresholds.is_some_and(|thresholds| thresholds != method.thresholds)),
                ("another effort or limit", search.as_ref().is_some_and(is_other)),
                ("--option", has_options),
                ("--variations", settings.variations && !method.variations),
            ];
            let Some((option, _)) = differences.iter().find(|(_, differs)| *differs) else { return Ok(()) };
            bail!(
                "{}: this is a finished review, to which {option} cannot apply; review its PGN instead",
                outcome.origin
            )
        })
    }

    pub fn settings(&self) -> Result<Settings> {
        let Judging { rules, curve, thresholds } = self.judging;
        let rules = rules.unwrap_or_default();
        if rules == Rules::Lichess && (curve.is_some_and(|curve| curve != Curve::Lichess) || thresholds.is_some()) {
            bail!("--rules lichess has its own curve and thresholds; leave out --curve and --thresholds");
        }
        Ok(Settings {
            jobs: self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into())),
            search: self.limits.limit().map(Search::Limit).or(self.effort.map(Search::Effort)),
            rules,
            curve: curve.unwrap_or_default(),
            thresholds: thresholds.unwrap_or_default(),
            reuse_evals: self.evals.is_some(),
            variations: self.variations == Some(true),
            cache: folders::cache().filter(|_| !self.no_cache),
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

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("give a name such as utf-8, windows-1252, cp1251 or gbk")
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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}
