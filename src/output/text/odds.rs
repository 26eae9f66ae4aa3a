//! A score as chances.

use clap::ValueEnum;
use serde::{Serialize, Serializer};

use crate::chance::{Assessment, Curve, Score, Stage, Wdl, tenths};
use crate::output::ink::Ink;

/// What a score means for the result, from White's side.
#[derive(Serialize)]
pub struct Odds {
    pub score: Score,
    #[serde(serialize_with = "in_words")]
    assessment: Assessment,
    curve: Curve,
    pub win_chance: f64,
    expected_score: f64,
    /// Percentages.
    wdl: Split,
    /// `model` or `engine`.
    wdl_source: &'static str,
}

#[derive(Serialize)]
struct Split {
    win: f64,
    draw: f64,
    loss: f64,
}

fn in_words<S: Serializer>(assessment: &Assessment, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(assessment)
}

impl Odds {
    /// `wdl` is the engine's own split, if it gave one.
    pub fn new(score: Score, curve: Curve, stage: Stage, wdl: Option<Wdl>) -> Odds {
        let chance = curve.chance(score, stage).0;
        let Wdl { win, draw, loss } = wdl.unwrap_or_else(|| Wdl::model(score, stage.material));
        let [win, draw, loss] = [win, draw, loss].map(|per_mille| f64::from(per_mille) / 10.0);
        Odds {
            score,
            assessment: Assessment::of(score),
            curve,
            win_chance: tenths(chance),
            expected_score: (chance * 10.0).round() / 1000.0,
            wdl: Split { win, draw, loss },
            wdl_source: if wdl.is_some() { "engine" } else { "model" },
        }
    }

    /// The lines that describe the score, each under 56 columns.
    pub fn lines(&self, ink: Ink) -> Vec<String> {
        let Split { win, draw, loss } = self.wdl;
        let words = match (self.score, self.score.mate()) {
            (Score::Result(_), Some(_)) => "checkmate".to_owned(),
            (Score::Result(_), None) => "drawn".to_owned(),
            _ if self.score.is_tablebase_win() => format!("{}, by the tablebase", self.assessment),
            _ => format!("{} ({})", self.assessment, self.assessment.symbol()),
        };
        let source = if self.wdl_source == "engine" { "by its own estimate" } else { "by Stockfish's model" };
        let curve = ink.dim(format_args!("({} curve)", self.curve.name()));
        vec![
            format!("{}  {words}", ink.bold(self.score)),
            String::new(),
            format!("White's win chance  {} {curve}", ink.bold(format_args!("{:.1}%", self.win_chance))),
            format!("Expected score      {:.3}", self.expected_score),
            format!("Win, draw, loss     {win:.1}%, {draw:.1}%, {loss:.1}%"),
            ink.dim(format_args!("{:20}engine against engine, {source}", "")),
        ]
    }
}

/// A row of the table of all curves.
#[derive(Serialize)]
pub struct Row {
    score: Score,
    win_chance: std::collections::BTreeMap<&'static str, f64>,
}

pub fn table(stage: Stage) -> Vec<Row> {
    let sizes = [25, 50, 75, 100, 150, 200, 250, 300, 400, 500, 600, 800, 1000];
    let cps = sizes.iter().rev().copied().chain([0]).chain(sizes.iter().map(|cp| -cp));
    let scores = [Score::Mate(1)].into_iter().chain(cps.map(Score::Cp)).chain([Score::Mate(-1)]);
    let chances = |score| {
        Curve::value_variants().iter().map(|curve| (curve.name(), curve.chance(score, stage).tenths())).collect()
    };
    scores.map(|score| Row { score, win_chance: chances(score) }).collect()
}

pub fn table_lines(stage: Stage, ink: Ink) -> Vec<String> {
    let names = || Curve::value_variants().iter().map(|curve| curve.name());
    let mut lines = vec![
        format!("White's win chance in percent; the phase curve is that of the {}.", stage.phase.name()),
        String::new(),
        ink.dim(format!("{:>7}{}", "score", names().map(|name| format!("{name:>11}")).collect::<String>())),
    ];
    for row in table(stage) {
        let chances: String = names().map(|name| format!("{:>11.1}", row.win_chance[name])).collect();
        lines.push(format!(
            "{}{chances}   {}",
            ink.bold(format_args!("{:>7}", row.score)),
            Assessment::of(row.score).symbol()
        ));
    }
    lines
}
