use std::io::{self, IsTerminal, Read};

use anyhow::{Result, anyhow, ensure};
use clap::{Args, value_parser};
use shakmaty::{Chess, Position};

use super::engine::with_pool;
use crate::chance::{Curve, Score};
use crate::cli::destination::{Destination, print_json, print_lines};
use crate::cli::options::TextOrJson;
use crate::cli::options::{EngineOptions, Limits};
use crate::engine::is_leela;
use crate::judge::Line;
use crate::output::text::position::Evaluation;
use crate::pgn::{self, Decoded};
use crate::search::{Limit, Request, Searcher, Variation};
use crate::tactics::mate;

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
                let (start, moves) = line.history(line.end());
                let (engine, mut lines) = with_pool(&self.engine, async |pool| {
                    let engine = pool.name().await?.to_owned();
                    let limit =
                        self.limits.limit().unwrap_or(if is_leela(&engine) { LEELA_LIMIT } else { DEFAULT_LIMIT });
                    let request = Request { lines: self.lines.into(), ..Request::new(start, moves, limit) };
                    Ok((engine, pool.session().await?.search(&request).await?.lines))
                })?;
                put_short_mate_first(position, &mut lines);
                lines.truncate(self.lines.into());
                Evaluation::new(position, lines[0].score, Some(engine), &lines, self.curve, stage)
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

fn put_short_mate_first(position: &Chess, lines: &mut Vec<Variation>) {
    let most = lines[0].score.mate_by(position.turn()).map_or(PROVEN_MATE, |moves| PROVEN_MATE.min(moves as u32 - 1));
    let Some(mate) = mate::quickest(position, most) else { return };
    let moves: Vec<_> = mate.iter().map(|play| play.to_uci(position.castles().mode())).collect();
    let (score, depth) = (Score::mate_for(position.turn(), moves.len().div_ceil(2) as i32), lines[0].depth);
    lines.retain(|line| line.moves[0] != moves[0]);
    lines.insert(0, Variation { score, depth, wdl: None, moves });
}
