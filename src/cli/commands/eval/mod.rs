mod many;
mod one;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueEnum, value_parser};

use crate::analysis::put_short_mate_first;
use crate::chance::{Curve, Score};
use crate::cli::Status;
use crate::cli::destination::{Destination, format_for};
use crate::cli::options::{EngineOptions, Limits};
use crate::engine::is_leela;
use crate::input::{self, Lines, Source};
use crate::judge::Line;
use crate::output::text::position::Evaluation;
use crate::pgn::{self, Epd, Pieces};
use crate::search::{Limit, Request, Variation};

const DEFAULT_LIMIT: Limit = Limit { depth: Some(24), nodes: Some(1_000_000), movetime: None };
const LEELA_LIMIT: Limit = Limit { depth: None, nodes: None, movetime: Some(2000) };
/// Mates in up to so many moves are never missed.
const PROVEN_MATE: u32 = 3;

/// Evaluate a position, or a file of them: score, chances and best lines
///
/// Without a limit a search ends at depth 24 or a million nodes.
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer eval '7k/7P/7K/8/8/8/2B5/8 w'
  kibitzer eval startpos --moves 'e4 c5 Nf3' --lines 3
  kibitzer eval suite.epd --nodes 200k -o results.csv")]
pub struct Eval {
    /// A position, or a file with a FEN or EPD on each line, or `-` [default: standard input, or else startpos]
    #[arg(value_name = "FEN|FILE")]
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
    /// How to print the result [default: by the file's name, or else text for one position and jsonl for many]
    #[arg(short, long)]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How moves are written in text: figurines, or a language such as de, fr, es or ru
    #[arg(long, value_name = "NAME", default_value = "en")]
    pieces: Pieces,
    #[command(flatten)]
    limits: Limits,
    /// Neither use nor add to the store, which keeps the searches of a file's positions
    #[arg(long, help_heading = "Search")]
    no_cache: bool,
    #[command(flatten)]
    pub engine: EngineOptions,
    /// Engines side by side, for many positions [default: one a core]
    #[arg(short, long, value_name = "N", help_heading = "Engine", value_parser = value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
}

/// What is asked of each position.
#[derive(Clone)]
struct Query {
    moves: String,
    lines: usize,
    curve: Curve,
    limit: Option<Limit>,
}

impl Eval {
    pub(super) fn run(self) -> Result<Status> {
        let (format, source) = (format_for(self.format, self.output.as_deref())?, self.source());
        let out = Destination::new(self.output.as_deref(), source.as_slice())?;
        let (name, mut lines): (String, Lines) = match &source {
            Some(Source::Path(path)) => {
                (path.display().to_string(), input::lines(Some(path)).with_context(|| path.display().to_string())?)
            }
            Some(_) => ("standard input".to_owned(), input::lines(None)?),
            None => {
                let fen = Some(self.fen.join(" ")).filter(|fen| !fen.is_empty()).unwrap_or("startpos".to_owned());
                ("position".to_owned(), Box::new(std::iter::once(Ok((1, fen)))))
            }
        };
        if matches!(format, Format::Jsonl | Format::Csv) {
            return self.many(&name, lines, format, out);
        }
        let first = lines.by_ref().take(2).collect::<io::Result<Vec<_>>>().context(name.clone())?;
        ensure!(!first.is_empty() || self.fen.is_empty(), "{name} is empty");
        let epd = Epd::read(first.first().map_or("startpos", |(_, text)| text)).1;
        let is_list = matches!(source, Some(Source::Path(_))) || epd.as_ref().is_ok_and(Epd::is_problem);
        if first.len() < 2 && (!is_list || self.format.is_some() || format != Format::Text) {
            let line = self.query().line(epd.map_err(|why| anyhow!(why))?.position).map_err(|why| anyhow!(why))?;
            return self.one(&line, format, out).map(|()| Status::Done);
        }
        let is_open = self.format.is_none() && format == Format::Text;
        ensure!(is_open, "{name} has more than one line; many positions are written as jsonl or csv");
        self.many(&name, Box::new(first.into_iter().map(Ok).chain(lines)), Format::Jsonl, out)
    }

    /// `None` if the position is on the command line.
    fn source(&self) -> Option<Source> {
        let is_file = |word: &str| Path::new(word).exists() || !word.contains(' ') && word.contains('.');
        match &self.fen[..] {
            [] => (!io::stdin().is_terminal()).then_some(Source::Stdin),
            [word] if word == "-" => Some(Source::Stdin),
            [word] if is_file(word) && !["start", "startpos"].contains(&word.as_str()) => {
                Some(Source::file(word.into()))
            }
            _ => None,
        }
    }

    fn query(&self) -> Query {
        Query { moves: self.moves.join(" "), lines: self.lines.into(), curve: self.curve, limit: self.limits.limit() }
    }
}

impl Query {
    /// It ends in the position that is asked about.
    fn line(&self, start: shakmaty::Chess) -> Result<Line, String> {
        let moves = pgn::read_moves(&start, &self.moves).map_err(|why| format!("--moves: {why}"))?;
        Ok(Line::new(start, moves.into_iter().map(Some)))
    }

    /// Of a position that ends the game, and so needs no engine.
    fn finished(&self, line: &Line) -> Option<Evaluation> {
        let end = &line[line.end()];
        Some(Evaluation::new(&end.position, Score::finished(&end.position)?, None, &[], self.curve, end.stage()))
    }

    fn request(&self, line: &Line, engine: &str) -> Request {
        let limit = self.limit.unwrap_or(if is_leela(engine) { LEELA_LIMIT } else { DEFAULT_LIMIT });
        let (start, moves) = line.history(line.end());
        Request { lines: self.lines, ..Request::new(start, moves, limit) }
    }

    fn evaluation(&self, line: &Line, engine: &str, found: &[Variation]) -> Evaluation {
        let end = &line[line.end()];
        Evaluation::new(&end.position, found[0].score, Some(engine.to_owned()), found, self.curve, end.stage())
    }

    /// The same once the search has ended.
    fn settled(&self, line: &Line, engine: &str, mut found: Vec<Variation>) -> Evaluation {
        put_short_mate_first(&line[line.end()].position, &mut found, PROVEN_MATE);
        found.truncate(self.lines);
        self.evaluation(line, engine, &found)
    }
}
