//! What a review costs and how right its labels are, against a search of equal depth everywhere and against a peer.

mod support;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;
use kibitzer::Label;
use kibitzer::tuner::{Quality, Reference};
use serde_json::{Value, json};
use support::{arguments, kibitzer, measure, records};

#[derive(Parser)]
struct Options {
    games: PathBuf,
    /// JSONL with each move's `loss` and `chance`, such as a recording of the games by the tuner. Without it, the
    /// games' own evaluations are the reference
    reference: Option<PathBuf>,
    /// The engine for every run
    #[arg(long)]
    engine: Option<PathBuf>,
    /// What to run; the first is the yardstick
    #[arg(long, value_delimiter = ',', default_value = "baseline,standard,fast,deep,pgn-postmortem")]
    run: Vec<String>,
}

fn main() {
    let options = Options::parse_from(arguments());
    let folder = tempfile::tempdir().unwrap();
    let (folder, output) = (folder.path(), folder.path().join("review.jsonl"));
    let run = |arguments: &str| {
        let mut command = kibitzer(folder, arguments);
        command.args(options.engine.iter().flat_map(|engine| ["--engine".as_ref(), engine.as_os_str()]));
        command
    };
    let review =
        |more: &str, games: &Path| measure(run(&format!("review --no-cache -f jsonl {more}")).arg(games), &output);
    review("--rules plain --depth 1 --evals reuse", &options.games);
    let games = records(&output);
    let truths = options.reference.as_deref().map_or_else(|| games.iter().map(own_reference).collect(), records);
    let truths = truths.into_iter().map(|line| serde_json::from_value(line).unwrap());
    let truths: HashMap<String, Reference> = games.iter().map(moves_of).zip(truths).collect();

    let mut yardstick = None;
    for name in &options.run {
        let cost = match name.as_str() {
            "baseline" => review("--rules plain --depth 15", &options.games),
            "pgn-postmortem" if which::which(name).is_err() => {
                println!("{name:15} is not installed");
                continue;
            }
            "pgn-postmortem" => {
                measure(&mut run("engine -f json"), &output);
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

fn own_reference(review: &Value) -> Value {
    let column = |field| review["moves"].as_array().unwrap().iter().map(move |played| played[field].as_f64().unwrap());
    json!({"loss": column("swing").map(|swing| -swing).collect::<Vec<_>>(), "chance": column("win_chance").collect::<Vec<_>>()})
}

/// Names a game, since the peer writes them in an order of its own.
fn moves_of(game: &Value) -> String {
    game["moves"].as_array().unwrap().iter().map(|played| played["uci"].as_str().unwrap()).collect()
}

fn quality(truths: &HashMap<String, Reference>, reviews: &[Value]) -> Quality {
    let mut quality = Quality::default();
    for review in reviews {
        let truth = &truths[&moves_of(review)];
        for (at, played) in review["moves"].as_array().unwrap().iter().enumerate() {
            let label: Option<Label> = serde_json::from_value(played["label"].clone()).unwrap();
            let [swing, chance] = ["swing", "win_chance"].map(|field| played[field].as_f64().unwrap());
            quality.add(truth, at, label, swing, chance);
        }
    }
    quality
}
