//! What a review costs and how right its labels are, against a search of equal depth everywhere and against a peer.

mod support;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use support::{arguments, kibitzer, measure, records};

#[derive(Parser)]
struct Options {
    games: PathBuf,
    /// JSONL with each move's `loss` and `chance`; made first if the file does not exist
    reference: PathBuf,
    /// Nodes for each position of a new reference
    #[arg(long, default_value = "2M")]
    nodes: String,
    /// What to run; the first is the yardstick
    #[arg(long, value_delimiter = ',', default_value = "baseline,standard,fast,deep,pgn-postmortem")]
    run: Vec<String>,
}

/// For each move of a game: the mover's loss in points, 0 for the engine's choice, and White's chance after it.
#[derive(Serialize, Deserialize)]
struct Truth {
    loss: Vec<f64>,
    chance: Vec<f64>,
}

fn main() {
    let options = Options::parse_from(arguments());
    let folder = tempfile::tempdir().unwrap();
    let (folder, output) = (folder.path(), folder.path().join("review.jsonl"));
    let review = |more: &str, games: &Path| {
        measure(kibitzer(folder, &format!("review --no-cache -f jsonl {more}")).arg(games), &output)
    };
    review("--rules plain --depth 1", &options.games);
    let games = records(&output);
    if !options.reference.exists() {
        let lines =
            games.iter().map(|game| serde_json::to_string(&truth(game, &options.nodes, folder)).unwrap() + "\n");
        std::fs::write(&options.reference, lines.collect::<String>()).unwrap();
    }
    let truths = records(&options.reference).into_iter().map(|line| serde_json::from_value(line).unwrap());
    let truths: HashMap<String, Truth> = games.iter().map(moves_of).zip(truths).collect();

    let mut yardstick = None;
    for name in &options.run {
        let cost = match name.as_str() {
            "baseline" => review("--rules plain --depth 15", &options.games),
            "pgn-postmortem" if which::which(name).is_err() => {
                println!("{name:15} is not installed");
                continue;
            }
            "pgn-postmortem" => {
                measure(&mut kibitzer(folder, "engine -f json"), &output);
                let engine: Value = serde_json::from_slice(&std::fs::read(&output).unwrap()).unwrap();
                let mut peer = Command::new(name);
                peer.arg("analyze").arg(&options.games).arg("--out").arg(folder.join("peer")).args(["--depth", "15"]);
                peer.args(["--workers", &engine["jobs"].to_string(), "--engine", engine["path"].as_str().unwrap()]);
                let cost = measure(&mut peer, &output);
                // Its evaluations are judged as the baseline's are.
                review("--rules plain --evals reuse", &folder.join("peer"));
                cost
            }
            effort => review(&format!("--effort {effort}"), &options.games),
        };
        let (share, quality) = (cost.cpu / *yardstick.get_or_insert(cost.cpu), quality(&truths, &records(&output)));
        println!("{name:15}{cost} {share:>6.3} of the first  {quality}");
    }
}

/// Searches each position of a game alone.
fn truth(game: &Value, nodes: &str, folder: &Path) -> Truth {
    let moves = game["moves"].as_array().unwrap();
    let search = |plies: usize| -> Value {
        let played: Vec<&str> = moves[..plies].iter().map(|played| played["san"].as_str().unwrap()).collect();
        let mut eval = kibitzer(folder, &format!("eval -f json --nodes {nodes}"));
        eval.args([game["start"]["fen"].as_str().unwrap(), "--moves", &played.join(" ")]);
        serde_json::from_slice(&eval.output().unwrap().stdout).unwrap()
    };
    let plies: Vec<usize> = (0..=moves.len()).collect();
    let found: Vec<Value> = std::thread::scope(|scope| {
        let shares = plies.chunks(plies.len().div_ceil(std::thread::available_parallelism().unwrap().get()));
        let workers: Vec<_> =
            shares.map(|share| scope.spawn(|| share.iter().map(|&plies| search(plies)).collect::<Vec<_>>())).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    let chance = |at: usize| found[at]["win_chance"].as_f64().unwrap();
    let loss = |(at, played): (usize, &Value)| match played["uci"] == found[at]["best"] {
        true => 0.0,
        false => (chance(at) - chance(at + 1)) * if played["side"] == "white" { 1.0 } else { -1.0 },
    };
    Truth { loss: moves.iter().enumerate().map(loss).collect(), chance: (1..=moves.len()).map(chance).collect() }
}

/// Names a game, since the peer writes them in an order of its own.
fn moves_of(game: &Value) -> String {
    game["moves"].as_array().unwrap().iter().map(|played| played["uci"].as_str().unwrap()).collect()
}

fn quality(truths: &HashMap<String, Truth>, reviews: &[Value]) -> String {
    let (mut count, mut wrong, mut gross, mut distance) = (0.0, 0.0, 0.0, 0.0);
    for review in reviews {
        let (truth, moves) = (&truths[&moves_of(review)], review["moves"].as_array().unwrap());
        assert_eq!(moves.len(), truth.loss.len(), "the reference is of other games");
        for (at, played) in moves.iter().enumerate() {
            let given = ["inaccuracy", "mistake", "blunder"]
                .iter()
                .position(|label| played["label"] == *label)
                .map_or(0, |at| at + 1);
            let due = [5.0, 10.0, 20.0].iter().filter(|&&threshold| truth.loss[at] >= threshold).count();
            count += 1.0;
            wrong += f64::from(given != due);
            gross += f64::from(given.abs_diff(due) > 1);
            distance += (played["win_chance"].as_f64().unwrap_or(50.0) - truth.chance[at]).abs();
        }
    }
    format!("wrong {:.1}  gross {:.1}  chart {:.2}", 1000.0 * wrong / count, 1000.0 * gross / count, distance / count)
}
