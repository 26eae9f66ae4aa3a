//! Whether "Try again" passes the same moves as the judge does when it is given a much longer search.
//!
//! Needs `KIBITZER_CORPUS`. An argument names a folder to keep the searches in, so that a second run makes none.

mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use serde_json::Value;
use support::{arguments, kibitzer, measure, records};

const GAMES: &str = "--games 101-116";
const EXERCISES: usize = 100;
const DEEPER: &str = "--depth 17 --nodes 2000000";

fn main() {
    let corpus = PathBuf::from(std::env::var_os("KIBITZER_CORPUS").expect("KIBITZER_CORPUS names the corpus"));
    let scratch = tempfile::tempdir().unwrap();
    let folder = arguments().nth(1).map_or(scratch.path().to_owned(), PathBuf::from);
    fs::create_dir_all(&folder).unwrap();
    let page = folder.join("report.html");
    for command in ["review", "report -o -"] {
        let mut run = kibitzer(&folder, &format!("{command} {GAMES} -j 1"));
        println!("{command:12} {}", measure(run.arg(corpus.join("games/lichess-rated.pgn")), &page));
    }
    let games = unpacked(&fs::read_to_string(page).unwrap());
    let all = games.iter().flat_map(|game| list(&game["exercises"]).map(move |exercise| (game, exercise)));
    println!("{} exercises in {} games", all.clone().count(), games.len());

    let mut counts = BTreeMap::<&str, usize>::new();
    for (nth, (game, exercise)) in all.take(EXERCISES).enumerate() {
        let ply = exercise["ply"].as_u64().unwrap() as usize;
        let moves: Vec<&str> = list(&game["plies"]).skip(1).take(ply).map(|it| text(&it["san"])).collect();
        let (&played, before) = moves.split_last().unwrap();
        let passes = |attempt: &&Value| attempt["passes"] == true;
        let passing: Vec<&str> = list(&exercise["attempts"]).filter(passes).map(|it| text(&it["ply"]["san"])).collect();
        let deeper = Position { folder: &folder, nth, moves: before.join(" ") }.verdicts(&passing, played);
        for attempt in list(&exercise["attempts"]) {
            let (san, passes) = (text(&attempt["ply"]["san"]), passes(&attempt));
            // A move that is not among the best lines is worse than the last of them, which is an error.
            let (loss, is_error) = deeper.get(san).copied().unwrap_or((100.0, true));
            let ends_game = san.ends_with('#') || attempt["ply"]["eval"]["words"] == "Drawn";
            let is_refuted = attempt["ply"]["lines"][0]["kind"] == "refutation" || ends_game;
            let is_choice = san != played && !text(&attempt["reply"]).ends_with("is the best move.");
            let (wrongly_passed, wrongly_refused) = (passes && is_error, !passes && !is_error);
            let findings = [
                ("legal moves", true),
                ("passed", passes),
                ("passed, though an error", wrongly_passed),
                ("passed, though an error that loses over 7 points", wrongly_passed && loss > 7.0),
                ("passed, though an error that loses over 10 points", wrongly_passed && loss > 10.0),
                ("passed, though an error worse than the one played", wrongly_passed && loss > deeper[played].0),
                ("refused, though no error", wrongly_refused),
                ("refused, though no error and within 3 points", wrongly_refused && loss < 3.0),
                ("refused with no refutation", !passes && !is_refuted),
                ("of the misjudged, the review's own two moves", (wrongly_passed || wrongly_refused) && !is_choice),
            ];
            findings.iter().for_each(|&(name, applies)| *counts.entry(name).or_default() += usize::from(applies));
            if wrongly_passed || wrongly_refused {
                let (reply, error) = (text(&attempt["reply"]), deeper[played].0);
                println!("exercise {nth}: {reply} It loses {loss} points, and {played} {error}.");
            }
        }
    }
    counts.iter().for_each(|(name, count)| println!("{count:>5} {name}"));
}

struct Position<'a> {
    folder: &'a Path,
    nth: usize,
    /// From the usual start.
    moves: String,
}

impl Position<'_> {
    /// For the best moves down to an error, and for these, the points lost and whether the judge sees an error.
    fn verdicts(&self, passing: &[&str], played: &str) -> BTreeMap<String, (f64, bool)> {
        let earlier = (1..=256).find(|&lines| self.file(&format!("{lines}.json")).exists());
        let mut wanted = earlier.unwrap_or(passing.len() + 3);
        loop {
            let lines = self.search("", wanted);
            let best = &lines[0]["score"];
            let mut scores: Vec<_> = lines.iter().map(|it| (text(&it["san"][0]), self.after(&it["score"]))).collect();
            let (_, last_is_error) = self.judged(best, &scores[scores.len() - 1..])[0];
            if !last_is_error && lines.len() == wanted {
                wanted *= 2;
                continue;
            }
            for &san in passing.iter().chain([&played]) {
                if scores.iter().all(|&(known, _)| known != san) {
                    scores.push((san, self.search(san, 1).first().map_or("0".to_owned(), |it| eval(&it["score"]))));
                }
            }
            return scores.iter().map(|(san, _)| san.to_string()).zip(self.judged(best, &scores)).collect();
        }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{}-{name}", self.nth))
    }

    /// Of the position after a further move, or none. One line gets as many nodes as it would among six.
    fn search(&self, san: &str, lines: usize) -> Vec<Value> {
        let file = self.file(&format!("{san}{lines}.json"));
        if !file.exists() {
            let limit = if lines > 1 { DEEPER } else { "--depth 16 --nodes 330000" };
            let command = format!("eval startpos -f json {limit} --lines {lines} --moves {} {san}", self.moves);
            measure(&mut kibitzer(self.folder, &command), &file);
        }
        list(&serde_json::from_slice::<Value>(&fs::read(file).unwrap()).unwrap()["lines"]).cloned().collect()
    }

    /// A line's score as an `[%eval]` after its first move.
    fn after(&self, score: &Value) -> String {
        let side = if self.moves.split_whitespace().count().is_multiple_of(2) { 1 } else { -1 };
        score["mate"]
            .as_i64()
            .filter(|moves| moves.signum() == side)
            .map_or(eval(score), |it| format!("#{}", it - side))
    }

    /// Hands the scores to the judge, as games that bring their own evaluations.
    fn judged(&self, best: &Value, scores: &[(&str, String)]) -> Vec<(f64, bool)> {
        let game = |(san, score): &(&str, String)| {
            format!("[Round \"{san}\"]\n\n{} {{[%eval {}]}} {san} {{[%eval {score}]}} *\n\n", self.moves, eval(best))
        };
        let (games, reviews) = (self.folder.join("tried.pgn"), self.folder.join("tried.jsonl"));
        fs::write(&games, scores.iter().map(game).collect::<String>()).unwrap();
        let mut review = kibitzer(self.folder, "review -f jsonl --evals reuse --engine none");
        measure(review.arg(games).stderr(std::process::Stdio::null()), &reviews);
        let verdict = |review: &Value| {
            let tried = list(&review["moves"]).last().unwrap();
            let is_error = ["inaccuracy", "mistake", "blunder"].iter().any(|label| tried["label"] == *label);
            (-tried["swing"].as_f64().unwrap(), is_error)
        };
        records(&reviews).iter().map(verdict).collect()
    }
}

fn eval(score: &Value) -> String {
    score["mate"].as_i64().map_or_else(|| (score["cp"].as_f64().unwrap() / 100.0).to_string(), |it| format!("#{it}"))
}

fn list(value: &Value) -> std::slice::Iter<'_, Value> {
    value.as_array().unwrap().iter()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn unpacked(page: &str) -> Vec<Value> {
    let entries = page.lines().filter_map(|line| line.strip_suffix("</script>")?.split_once("data-listing="));
    let unpack = |packed| serde_json::from_reader(GzDecoder::new(&BASE64_STANDARD.decode(packed).unwrap()[..]));
    entries.map(|(_, entry)| unpack(entry.split_once('>').unwrap().1).unwrap()).collect()
}
