use std::io::{self, IsTerminal, Read};

use anyhow::{Result, anyhow, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use shakmaty::Chess;

use super::engine::with_pool;
use crate::analysis::put_short_mate_first;
use crate::chance::{Curve, Score};
use crate::cli::destination::{Destination, print_json, print_lines};
use crate::cli::options::TextOrJson;
use crate::cli::options::{EngineOptions, Limits};
use crate::engine::{Pool, is_leela};
use crate::judge::Line;
use crate::output::text::position::Evaluation;
use crate::pgn::{self, Decoded};
use crate::search::{Answer, EngineError, Limit, Request, Searcher, Variation};

const DEFAULT_LIMIT: Limit = Limit { depth: Some(24), nodes: Some(1_000_000), movetime: None };
const LEELA_LIMIT: Limit = Limit { depth: None, nodes: None, movetime: Some(2000) };
/// Mates in up to so many moves are never missed.
const PROVEN_MATE: u32 = 3;

/// Evaluate one position: score, chances and best lines
///
/// Without a limit the search ends at depth 24 or a million nodes.
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer eval '7k/7P/7K/8/8/8/2B5/8 w'
  kibitzer eval startpos --moves 'e4 c5 Nf3' --lines 3")]
pub struct Eval {
    /// The position [default: the one on standard input, or else startpos]
    fen: Vec<String>,
    /// Play these moves first
    #[arg(short, long, num_args = 1..)]
    moves: Vec<String>,
    /// How many best lines to show
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..))]
    lines: u8,
    /// How the score becomes a win chance
    #[arg(long, default_value = "standard")]
    curve: Curve,
    /// How to print the result
    #[arg(short, long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: EngineOptions,
}

impl Eval {
    pub(super) fn run(self) -> Result<()> {
        let start = match self.fen()?.as_str() {
            "" | "startpos" | "start" => Chess::default(),
            fen => pgn::position(fen).map_err(|why| anyhow!(why))?,
        };
        let moves = pgn::read_moves(&start, &self.moves.join(" ")).map_err(|why| anyhow!("--moves: {why}"))?;
        let line = Line::new(start, moves.into_iter().map(Some));
        let (position, stage) = (&line[line.end()].position, line[line.end()].stage());
        let evaluation = match Score::finished(position) {
            Some(result) => Evaluation::new(position, result, None, &[], self.curve, stage),
            None => {
                let evaluation = |engine, lines: &[Variation]| {
                    Evaluation::new(position, lines[0].score, Some(engine), lines, self.curve, stage)
                };
                let (start, moves) = line.history(line.end());
                let shows = matches!(self.format, TextOrJson::Text) && io::stdout().is_terminal();
                let (engine, mut lines) = with_pool(&self.engine, async |pool| {
                    let engine = pool.name().await?.to_owned();
                    let limit =
                        self.limits.limit().unwrap_or(if is_leela(&engine) { LEELA_LIMIT } else { DEFAULT_LIMIT });
                    let request = Request { lines: self.lines.into(), ..Request::new(start, moves, limit) };
                    let so_far =
                        |lines: &[Variation]| evaluation(engine.clone(), lines).lines(Destination::Stdout.ink());
                    let answer =
                        if shows { watched(pool, request, so_far).await? } else { search(pool, request).await? };
                    Ok((engine, answer.lines))
                })?;
                put_short_mate_first(position, &mut lines, PROVEN_MATE);
                lines.truncate(self.lines.into());
                evaluation(engine, &lines)
            }
        };
        match self.format {
            TextOrJson::Text => print_lines(&evaluation.lines(Destination::Stdout.ink())),
            TextOrJson::Json => print_json(&evaluation),
        }
    }

    fn fen(&self) -> Result<String> {
        if self.fen != ["-"] && (!self.fen.is_empty() || io::stdin().is_terminal()) {
            return Ok(self.fen.join(" "));
        }
        let mut text = String::new();
        Decoded::new(io::stdin().take(1 << 16), None).read_to_string(&mut text)?;
        ensure!(text.trim().lines().count() < 2, "standard input has more than one line; eval takes one position");
        ensure!(self.fen.is_empty() || !text.trim().is_empty(), "standard input is empty");
        Ok(text.trim().to_owned())
    }
}

async fn search(pool: &Pool, request: Request) -> Result<Answer, EngineError> {
    pool.session().await?.search(&request).await
}

/// Shows each depth's answer in place of the one before, and clears the last.
async fn watched(
    pool: &Pool,
    request: Request,
    text: impl Fn(&[Variation]) -> Vec<String>,
) -> Result<Answer, EngineError> {
    let screen = ProgressBar::with_draw_target(None, ProgressDrawTarget::stdout())
        .with_style(ProgressStyle::with_template("{msg}").expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    let (watch, mut depths) = tokio::sync::mpsc::unbounded_channel::<Answer>();
    let show = async {
        while let Some(so_far) = depths.recv().await {
            screen.set_message(text(&so_far.lines).join("\n"));
        }
    };
    tokio::join!(search(pool, Request { watch: Some(watch), ..request }), show).0
}
