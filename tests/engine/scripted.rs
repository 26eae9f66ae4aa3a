//! A UCI engine that does as its environment says. It always chooses its alphabetically first move.
//!
//! | variable | meaning |
//! |---|---|
//! | `SCRIPT_NAME` | what it calls itself |
//! | `SCRIPT_SCORES` | White's score after 0, 1, 2... moves: `35`, `#-2`; the last holds from there on |
//! | `SCRIPT_FAULT` | what goes wrong in the position after `SCRIPT_AT` moves |
//! | `SCRIPT_ONCE` | a file; the fault happens only while it does not exist, and makes it |
//! | `SCRIPT_DELAY` | milliseconds that each search takes |
//! | `SCRIPT_CROWD` | a folder, and after a comma how many engines must be searching before any answers |
//! | `SCRIPT_LOG` | a file that gets each command, after this process's id |

use std::fs::{self, File};
use std::io::{self, Write};
use std::time::Duration;
use std::{env, process, thread};

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Position};

const OPTIONS: &str = "option name Note type string default\noption name Contempt type spin default 24 min -99 max 99";

fn setting(name: &str) -> Option<String> {
    env::var(format!("SCRIPT_{name}")).ok()
}

fn main() {
    let mut log = setting("LOG").map(|path| File::options().create(true).append(true).open(path).unwrap());
    let (mut position, mut plies) = (Chess::default(), 0);
    for line in io::stdin().lines().map_while(Result::ok) {
        if let Some(log) = &mut log {
            log.write_all(format!("{} {line}\n", process::id()).as_bytes()).unwrap();
        }
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match command {
            "uci" => println!("id name {}\n{OPTIONS}\nuciok", setting("NAME").unwrap_or("Scripted".into())),
            "isready" => println!("readyok"),
            "position" => (position, plies) = set_up(rest),
            "go" => search(&position, plies, rest),
            "quit" => return,
            _ => {}
        }
    }
}

fn set_up(text: &str) -> (Chess, usize) {
    let (start, moves) = text.split_once(" moves ").unwrap_or((text, ""));
    let fen = start.strip_prefix("fen ").map_or_else(Fen::default, |fen| fen.parse().unwrap());
    let mut position: Chess = fen.into_position(CastlingMode::Standard).unwrap();
    for uci in moves.split_whitespace() {
        position.play_unchecked(uci.parse::<UciMove>().unwrap().to_move(&position).unwrap());
    }
    (position, moves.split_whitespace().count())
}

fn search(position: &Chess, plies: usize, go: &str) {
    let legal = position.legal_moves().into_iter().map(|play| UciMove::from_standard(play).to_string());
    let best = legal.filter(|uci| !go.contains("searchmoves") || go.contains(uci)).min().unwrap();
    let scores = setting("SCORES").unwrap_or("0".into());
    let white = scores.split(' ').take(plies + 1).last().unwrap();
    let (unit, value) = white.strip_prefix('#').map_or(("cp", white), |moves| ("mate", moves));
    let info = format!(
        "info depth 5 nodes 100000 score {unit} {}",
        position.turn().fold_wb(1, -1) * value.parse::<i32>().unwrap()
    );

    thread::sleep(Duration::from_millis(setting("DELAY").map_or(0, |ms| ms.parse().unwrap())));
    if let Some((folder, size)) = setting("CROWD").as_deref().and_then(|crowd| crowd.rsplit_once(',')) {
        fs::write(format!("{folder}/{}", process::id()), "").unwrap();
        while fs::read_dir(folder).unwrap().count() < size.parse().unwrap() {
            thread::sleep(Duration::from_millis(20));
        }
    }
    let due =
        setting("AT") == Some(plies.to_string()) && setting("ONCE").is_none_or(|path| File::create_new(path).is_ok());
    match setting("FAULT").filter(|_| due).as_deref() {
        None => println!("{info} pv {best}\nbestmove {best}"),
        Some("crash") => process::exit(1),
        Some("complain") => {
            eprintln!("{}\nno network file", "noise ".repeat(100_000));
            process::exit(1)
        }
        Some("hang") => thread::sleep(Duration::MAX),
        Some("garbage") => io::stdout().write_all(b"\xff\xfe\0 info score cp banana\nbestmove \xff\n").unwrap(),
        Some("illegal-best") => println!("{info} pv {best}\nbestmove a1h7"),
        Some("illegal-line") => println!("{info} pv {best} a1h7\nbestmove {best}"),
        Some("no-score") => println!("info depth 5 pv {best}\nbestmove {best}"),
        Some("flood") => while io::stdout().write_all(&[b'x'; 1 << 16]).is_ok() {},
        Some("slow") => {
            // Silent for longer than a dead engine is given, but it answers when asked.
            for _ in 0..11 {
                thread::sleep(Duration::from_secs(1));
                println!("readyok");
            }
            println!("{info} pv {best}\nbestmove {best}");
        }
        Some(other) => panic!("unknown fault {other}"),
    }
}
