//! How long a player waits at the live board, idle and during a batch, and for a large library to open.

#[path = "../tests/cli/serve_client.rs"]
mod client;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::Parser;
use client::{Served, until};
use serde_json::{Value, json};
use shakmaty::san::{San, SanPlus};
use shakmaty::{Chess, Position};

#[derive(Parser)]
struct Options {
    /// Real games from the usual start, enough to keep a batch running
    games: PathBuf,
    /// How many moves are tried in each setting
    #[arg(long, default_value_t = 60)]
    moves: usize,
    /// The size of the large library
    #[arg(long, default_value_t = 10_000)]
    library: usize,
}

/// The games in which moves are tried, and of which the large library holds copies.
const READ: usize = 5;

fn main() {
    let options = Options::parse_from(std::env::args().filter(|argument| argument != "--bench"));
    let folder = tempfile::tempdir().unwrap();
    let kibitzer = |data: &str, line: &str, games: &Path| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kibitzer"));
        command.args(line.split(' ')).args(Some(games).filter(|games| games.exists()));
        command.env("KIBITZER_CACHE", folder.path().join("store")).env("KIBITZER_DATA", folder.path().join(data));
        command
    };
    let reviews = kibitzer("", &format!("review -f jsonl --games 1-{READ}"), &options.games).output().unwrap().stdout;
    let reviews: Vec<Value> = serde_json::Deserializer::from_slice(&reviews).into_iter().map(Result::unwrap).collect();

    let server = Served::start(&mut kibitzer("idle", &format!("serve --games 1-{READ}"), &options.games)).settled();
    board("idle", &server, &reviews, 0..options.moves);
    drop(server);
    let server = Served::start(&mut kibitzer("idle", "serve", &options.games));
    until(|| server.get("status")["is_importing"] == false);
    board("during a batch", &server, &reviews, options.moves..2 * options.moves);
    assert_ne!(server.get("status")["waiting"], 0, "the batch ended early: give more games");
    drop(server);

    let copies = (0..options.library).map(|nth| {
        let mut review = reviews[nth % READ].clone();
        (review["index"], review["tags"]["Round"]) = (json!(nth + 1), json!(nth.to_string()));
        (review["tags"]["White"], review["tags"]["Black"]) = (json!("Owner"), json!(format!("Opponent {nth}")));
        // Not `json!`, which would put another key before the format.
        review.as_object_mut().unwrap().retain(|key, _| key != "run" && key != "format");
        review.to_string().replacen('{', "{\"format\":1,", 1) + "\n"
    });
    let file = folder.path().join("copies.jsonl");
    std::fs::write(&file, copies.collect::<String>()).unwrap();
    drop(Served::start(&mut kibitzer("large", "serve", &file)).settled());
    let bytes = folder.path().join("large/library.sqlite").metadata().unwrap().len();
    println!("{} reviewed games of one player, {} MB", options.library, bytes / 1_000_000);
    let (mut opened, mut searched, mut dealt, mut advised) = Default::default();
    for _ in 0..5 {
        let server = timed(&mut opened, || {
            let server = Served::start(&mut kibitzer("large", "serve", Path::new("")));
            // What the list's page asks for before it shows anything.
            let [.., games] = ["status", "players", "games?rows=50"].map(|path| server.get(path));
            assert_eq!(games["ids"].as_array().unwrap().len(), options.library);
            server
        });
        timed(&mut searched, || server.get("games?rows=50&q=opponent+77"));
        timed(&mut dealt, || server.post("cards/next?player=Owner", json!({"skipped": [], "ahead": false})));
        timed(&mut advised, || server.text("GET", "advice.html?player=Owner", ()));
    }
    show("from the start to the list", opened, 1000.0);
    show("a search", searched, 1000.0);
    show("the next card", dealt, 1000.0);
    show("the advice", advised, 1000.0);
}

/// Tries legal moves all over the games, each as a page does: kept, searched and judged at once. Every second one is
/// a second move of its line, and so has nothing of the game's searches to build on.
fn board(setting: &str, server: &Served, reviews: &[Value], trials: std::ops::Range<usize>) {
    let (mut scores, mut verdicts) = Default::default();
    for nth in trials {
        let (game, played) = (nth % READ + 1, reviews[nth % READ]["moves"].as_array().unwrap());
        let (mut position, mut moves) = (Chess::default(), Vec::new());
        for played in &played[..nth * 7 % played.len()] {
            let play = played["san"].as_str().unwrap().parse::<SanPlus>().unwrap().san.to_move(&position).unwrap();
            moves.push(SanPlus::from_move_and_play_unchecked(&mut position, play).to_string());
        }
        for _ in 0..=nth % 2 {
            let goes_on = |play: &shakmaty::Move| position.clone().play(*play).is_ok_and(|after| !after.is_game_over());
            let legal: Vec<_> = position.legal_moves().into_iter().filter(goes_on).collect();
            let Some(&play) = legal.get(nth * 11 % legal.len().max(1)) else { break };
            moves.push(San::from_move(&position, play).to_string());
            position.play_unchecked(play);
        }
        let moves = json!(moves);
        std::thread::scope(|scope| {
            let depths = scope.spawn(|| {
                timed(&mut scores, || {
                    let mut depths = server.depths(game as i64, &moves);
                    assert!(depths.next().unwrap()["lines"].is_array());
                    depths
                })
            });
            timed(&mut verdicts, || {
                ["tries", "verdict"].map(|path| server.post(&format!("games/{game}/{path}"), moves.clone()))
            });
            drop(depths.join());
        });
        // A player looks before moving again, and the batch goes on meanwhile.
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    show(&format!("the first score, {setting}"), scores, 200.0);
    show(&format!("the verdict, {setting}"), verdicts, 1000.0);
}

fn timed<T>(times: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    times.push(started.elapsed().as_secs_f64() * 1000.0);
    result
}

fn show(what: &str, mut times: Vec<f64>, target: f64) {
    times.sort_by(f64::total_cmp);
    let [median, ninth, longest] = [50, 90, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
    let (met, all) = (times.partition_point(|&time| time <= target), times.len());
    println!(
        "{what:<32} median {median:>5.0} ms, 9 in 10 {ninth:>5.0}, longest {longest:>5.0}; {met} of {all} within {target}"
    );
}
