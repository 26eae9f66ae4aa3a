//! How our reasons and praise compare with Lichess's puzzle themes and Chess.com's brilliant moves.
//!
//! Needs `KIBITZER_CORPUS`. An argument names a folder to keep the reviews in, so that a second run searches nothing.

mod support;

use std::path::{Path, PathBuf};

use serde_json::Value;
use support::{arguments, kibitzer, measure, records};

/// Our kinds of reason, each with the theme that agrees with it.
const THEMES: [(&str, &str); 9] = [
    ("fork", "fork"),
    ("hangs_piece", "hangingPiece"),
    ("allows_mate", "mate"),
    ("back_rank_mate", "backRankMate"),
    ("pin", "pin"),
    ("skewer", "skewer"),
    ("discovered_attack", "discoveredAttack"),
    ("trapped_piece", "trappedPiece"),
    ("promotion", "promotion"),
];

fn main() {
    let corpus = PathBuf::from(std::env::var_os("KIBITZER_CORPUS").expect("KIBITZER_CORPUS names the corpus"));
    let scratch = tempfile::tempdir().unwrap();
    let folder = arguments().nth(1).map_or(scratch.path().to_owned(), PathBuf::from);
    std::fs::create_dir_all(&folder).unwrap();
    let table = |name: &str, separator| -> Vec<Vec<String>> {
        let text = std::fs::read_to_string(corpus.join(name)).unwrap();
        text.lines().skip(1).map(|line| line.split(separator).map(str::to_owned).collect()).collect()
    };

    let puzzles = table("truth/lichess-puzzles.csv", ',');
    let errors =
        one_move_games(&folder, "errors", puzzles.iter().map(|row| (&*row[1], row[2].split(' ').next().unwrap())));
    let count = |test: &dyn Fn(usize) -> bool| (0..puzzles.len()).filter(|&at| test(at)).count();
    for (ours, theme) in THEMES {
        let is_alike = |other: &str| other == theme || (theme == "discoveredAttack" && other == "doubleCheck");
        let tagged = |at: usize| puzzles[at][4].split(' ').any(is_alike);
        let is_ours = |kind: &Value| kind == ours || (theme == "mate" && kind == "back_rank_mate");
        let reason = |at: usize| Some(&errors[at]["reason"]).filter(|reason| reason["missed"].is_null());
        let named = |at: usize| reason(at).is_some_and(|reason| is_ours(&reason["kind"]));
        let listed =
            |at: usize| reason(at).and_then(|it| it["motifs"].as_array()).is_some_and(|it| it.iter().any(is_ours));
        println!(
            "{theme:18} {:>4} puzzles, {:>4} after an error: {:>4} as its kind, {:>4} with its motifs; {:>4} have our kind",
            count(&tagged),
            count(&|at| tagged(at) && !errors[at]["refutation"].is_null()),
            count(&|at| tagged(at) && named(at)),
            count(&|at| tagged(at) && (named(at) || listed(at))),
            count(&named)
        );
    }

    let is_praised = |played: &&Value| ["good", "excellent", "brilliant"].iter().any(|label| played["label"] == *label);
    let brilliant = table("truth/chesscom-brilliant.tsv", '\t');
    let moves = one_move_games(&folder, "brilliant", brilliant.iter().map(|row| (&*row[0], &*row[1])));
    println!("Chess.com's brilliant moves: {} of {} praised", moves.iter().filter(is_praised).count(), moves.len());

    let moves = review(&folder, "rated", &corpus.join("games/lichess-rated.pgn"), "--games 1-60");
    let brilliant = moves.iter().filter(|played| played["label"] == "brilliant").count();
    println!(
        "Rated games: of {} moves, {} praised and {brilliant} brilliant",
        moves.len(),
        moves.iter().filter(is_praised).count()
    );
}

fn one_move_games<'a>(folder: &Path, name: &str, games: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<Value> {
    let path = folder.join(name).with_extension("pgn");
    std::fs::write(&path, games.map(|(fen, play)| format!("[FEN \"{fen}\"]\n\n{play} *\n\n")).collect::<String>())
        .unwrap();
    review(folder, name, &path, "")
}

/// The moves of all games, reviewed under default settings.
fn review(folder: &Path, name: &str, games: &Path, filter: &str) -> Vec<Value> {
    let output = folder.join(name).with_extension("jsonl");
    eprintln!("{name}: {}", measure(kibitzer(folder, &format!("review -f jsonl {filter}")).arg(games), &output));
    records(&output).iter().flat_map(|game| game["moves"].as_array().unwrap().clone()).collect()
}
