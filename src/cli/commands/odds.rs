use anyhow::{Result, ensure};
use clap::Args;

use crate::chance::{Curve, Phase, Score, Stage};
use crate::cli::destination::{Destination, print_json, print_lines};
use crate::cli::options::TextOrJson;
use crate::output::text::odds;

/// Turn a score into chances; needs no engine
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer odds +1.5
  kibitzer odds -0.7 --phase endgame
  kibitzer odds --table")]
pub struct Odds {
    /// From White's side: +1.5, -0.7, 150cp, '#3' or -M2
    #[arg(allow_hyphen_values = true, required_unless_present = "table", conflicts_with = "table")]
    score: Option<Score>,
    /// How the score becomes a win chance [default: standard]
    #[arg(long)]
    curve: Option<Curve>,
    /// The phase of the game; implies --curve phase
    #[arg(long)]
    phase: Option<Phase>,
    /// Print the range of scores with all curves side by side
    #[arg(long, conflicts_with = "curve")]
    table: bool,
    /// How to print the result
    #[arg(short, long, default_value = "text")]
    format: TextOrJson,
}

impl Odds {
    pub(super) fn run(self) -> Result<()> {
        let curve = self.curve.or(self.phase.map(|_| Curve::Phase)).unwrap_or_default();
        ensure!(self.phase.is_none() || curve == Curve::Phase, "--phase goes only with --curve phase");
        let (stage, ink) = (Stage::without_board(self.phase.unwrap_or(Phase::Middlegame)), Destination::Stdout.ink());
        match (self.score.map(|score| odds::Odds::new(score, curve, stage, None)), self.format) {
            (Some(odds), TextOrJson::Text) => print_lines(&odds.lines(ink)),
            (Some(odds), TextOrJson::Json) => print_json(&odds),
            (None, TextOrJson::Text) => print_lines(&odds::table_lines(stage, ink)),
            (None, TextOrJson::Json) => print_json(&odds::table(stage)),
        }
    }
}
