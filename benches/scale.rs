//! How one engine's centipawns compare with another's, and whether their reviews then agree.

mod support;

use std::path::{Path, PathBuf};

use clap::Parser;
use serde_json::Value;
use support::{arguments, kibitzer, measure, records};

/// The points of `src/chance/normalization.rs`.
const COMMON: [i64; 7] = [50, 100, 200, 300, 400, 600, 800];

#[derive(Parser)]
struct Options {
    games: PathBuf,
    /// The first is the yardstick
    engines: Vec<PathBuf>,
    /// The games that the rows are measured on
    #[arg(long, default_value = "101-140")]
    fit: String,
    /// The games that are then reviewed
    #[arg(long, default_value = "201-230")]
    check: String,
}

fn main() {
    let (options, folder) = (Options::parse_from(arguments()), tempfile::tempdir().unwrap());
    let review = |engine: &Path, more: &str| {
        let (line, output) = (format!("review --no-cache -f jsonl {more}"), folder.path().join("review.jsonl"));
        measure(kibitzer(folder.path(), &line).arg(&options.games).arg("--engine").arg(engine), &output);
        records(&output)
    };
    let mut yardstick = None;
    for engine in &options.engines {
        let raw = review(engine, &format!("--rules plain --nodes 20k --games {}", options.fit));
        let sizes: Vec<Option<i64>> = moves(&raw).map(|played| played["score"]["cp"].as_i64().map(i64::abs)).collect();
        let pairs = yardstick.get_or_insert(sizes.clone()).iter().zip(&sizes).filter_map(|(a, b)| a.zip(*b));
        let (mut common, mut own): (Vec<i64>, Vec<i64>) = pairs.unzip();
        common.sort_unstable();
        own.sort_unstable();
        // Equal shares of the positions lie below each pair of scores. A regression would be flattened by the noise.
        let row = COMMON.map(|point| own[common.partition_point(|&size| size < point).min(own.len() - 1)]);

        let games = review(engine, &format!("--games {}", options.check));
        let errors = ["blunder", "mistake", "inaccuracy"]
            .map(|label| (label, moves(&games).filter(|played| played["label"] == label).count()));
        let sides = games.iter().flat_map(|game| [&game["white"], &game["black"]]);
        let accuracies: Vec<f64> = sides.filter_map(|side| side["accuracy"].as_f64()).collect();
        let accuracy = accuracies.iter().sum::<f64>() / accuracies.len() as f64;
        println!("{} {row:?}: {errors:?}, mean accuracy {accuracy:.1}", raw[0]["engine"]);
    }
}

fn moves(games: &[Value]) -> impl Iterator<Item = &Value> {
    games.iter().flat_map(|game| game["moves"].as_array().unwrap())
}
