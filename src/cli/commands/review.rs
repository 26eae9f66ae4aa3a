use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use shakmaty::Color;

use crate::batch::{Outcome, Record};
use crate::cli::Status;
use crate::cli::destination::{Destination, format_for};
use crate::cli::options::GameOptions;
use crate::cli::run::Run;
use crate::output::ink::Ink;
use crate::output::{Focus, csv, text};

/// Print each game's labelled moves, with reasons and better lines
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer review game.pgn
  kibitzer review lichess:NAME --last 5 --player NAME
  kibitzer review club.pgn --format csv -o moves.csv
  kibitzer review dump.pgn.zst --evals only --format jsonl -o reviews.jsonl")]
pub struct Review {
    /// How to print the reviews [default: by the file's name, or else text]
    #[arg(short, long)]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// List every move, not only the labelled ones
    #[arg(short, long)]
    all: bool,
    /// List one side's moves only
    #[arg(long)]
    side: Option<Side>,
    /// Judge the author's variations too
    #[arg(long)]
    variations: bool,
    #[command(flatten)]
    pub games: GameOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Side {
    White,
    Black,
}

impl Review {
    pub(super) fn run(mut self) -> Result<Status> {
        let all = self.all;
        let (sources, format) = (self.games.sources()?, format_for(self.format, self.output.as_deref())?);
        let has_room = format != Format::Csv;
        ensure!(has_room || !self.variations, "CSV has no place for --variations; use text, json or jsonl");
        self.games.variations = has_room.then_some(self.variations);
        let mut out = Destination::new(self.output.as_deref(), &sources)?;
        let focus =
            Focus { squad: self.games.squad(), side: self.side.map(|side| Color::from_white(side == Side::White)) };
        let ink = Ink { pieces: self.games.pieces, ..out.ink() };
        let view = move |outcome: Outcome| match (format, &outcome.reviewed, outcome.whole()) {
            (Format::Text, Some(game), _) => text::review(&game.review, focus.sides(&game.review), all, ink),
            (Format::Csv, _, Some(it)) => csv::review(outcome.index, &it.game, &it.review, focus.sides(&it.review)),
            (Format::Text | Format::Csv, ..) => String::new(),
            (Format::Json, ..) => Record::of(&outcome).json(),
            (Format::Jsonl, ..) => Record::of(&outcome).json() + "\n",
        };
        let mut run = Run::new(&self.games)?;
        if format == Format::Csv {
            out.write(&csv::review_header())?;
        }
        let mut written = false;
        let take = |game: String| match (format, std::mem::replace(&mut written, true)) {
            (Format::Text, _) => out.write_styled(&game),
            (Format::Json, false) => out.write(&format!("[\n{game}")),
            (Format::Json, true) => out.write(&format!(",\n{game}")),
            (Format::Jsonl | Format::Csv, _) => out.write(&game),
        };
        run.each(sources, move |_, outcome| std::future::ready(Ok(view(outcome))), take)?;
        if format == Format::Json {
            out.write(if written { "\n]\n" } else { "[]\n" })?;
        }
        let partial = run.tally.begun > 0 && format != Format::Csv;
        run.finish(out, partial)
    }
}
