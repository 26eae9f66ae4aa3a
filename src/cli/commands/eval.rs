use anyhow::{Result, anyhow};
use clap::{Args, value_parser};

use super::TextOrJson;
use super::engine::with_pool;
use crate::chance::{Curve, Score};
use crate::cli::destination::{Destination, print_json, print_lines};
use crate::cli::options::{EngineOptions, Limits};
use crate::engine::{Limit, Request};
use crate::judge::Replay;
use crate::output::text::position::Evaluation;
use crate::pgn;

const DEFAULT_LIMIT: Limit = Limit { depth: Some(24), nodes: Some(1_000_000), movetime: None };

/// Evaluate one position: score, chances and best lines
///
/// Without a limit the search ends at depth 24 or a million nodes.
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer eval '7k/7P/7K/8/8/8/2B5/8 w'
  kibitzer eval startpos --moves 'e4 c5 Nf3' --lines 3")]
pub struct Eval {
    /// The position [default: startpos]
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
        let start = match self.fen.join(" ").as_str() {
            "" | "startpos" | "start" => shakmaty::Chess::default(),
            fen => pgn::position(fen).map_err(|why| anyhow!(why))?,
        };
        let moves = pgn::read_moves(&start, &self.moves.join(" ")).map_err(|why| anyhow!("--moves: {why}"))?;
        let (at, replay) = (moves.len(), Replay::of(start, moves.into_iter().map(Some).collect()));
        let (position, stage) = (&replay.positions[at], replay.stage(at));
        let evaluation = match Score::finished(position) {
            Some(result) => Evaluation::new(position, result, None, &[], self.curve, stage),
            None => {
                let (start, moves) = replay.history(at);
                let limit = self.limits.limit().unwrap_or(DEFAULT_LIMIT);
                let request = Request { lines: self.lines.into(), ..Request::new(start, moves, limit) };
                let (engine, answer) = with_pool(&self.engine, async |pool| {
                    Ok((pool.identity().await?.name.clone(), pool.run(&request).await?))
                })?;
                Evaluation::new(position, answer.lines[0].score, Some(engine), &answer.lines, self.curve, stage)
            }
        };
        match self.format {
            TextOrJson::Text => print_lines(&evaluation.lines(Destination::Stdout.ink())),
            TextOrJson::Json => print_json(&evaluation),
        }
    }
}
