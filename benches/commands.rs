//! The time and memory of every command, on one game and on many. Takes a PGN file whose games have `[%eval]`.

#[expect(dead_code, reason = "this benchmark reads no records")]
mod support;

use std::io::{BufRead, BufReader};
use std::path::Path;

use support::{arguments, kibitzer, measure};

fn main() {
    let games = std::fs::canonicalize(arguments().nth(1).expect("name a PGN file whose games have [%eval]")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let (folder, output) = (folder.path(), folder.path().join("output"));
    let time = |line: &str| {
        let cost = measure(kibitzer(folder, line).current_dir(folder), &output);
        println!("{line:62}{cost}");
        cost
    };
    std::fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/opera.pgn"), folder.join("opera.pgn")).unwrap();
    std::fs::copy(&games, folder.join("games.pgn")).unwrap();

    println!("No search:");
    for line in ["--help", "odds +1.5", "cache", "review games.pgn --games 1 --evals reuse"] {
        time(line);
    }
    println!("One game; the first line fills the store:");
    for line in [
        "review",
        "review",
        "annotate",
        "stats",
        "report -o report.html",
        "report -o report.html",
        "puzzles",
        "puzzles",
    ] {
        time(&format!("{line} opera.pgn"));
    }
    time("eval");

    println!("Many positions, and one player's openings:");
    measure(kibitzer(folder, "review opera.pgn -f csv").current_dir(folder), &output);
    let mut moves = csv::Reader::from_path(&output).unwrap();
    let column = moves.headers().unwrap().iter().position(|name| name == "fen").unwrap();
    let positions: String = moves.records().map(|row| format!("{}\n", &row.unwrap()[column])).collect();
    std::fs::write(folder.join("opera.fen"), positions).unwrap();
    for jobs in [1, 2] {
        time(&format!("eval opera.fen --nodes 100k --no-cache --jobs {jobs}"));
    }
    let own = std::fs::read_to_string(&games).unwrap().replace("[White \"", "[White \"Ann\"]\n[Name \"") + "\n";
    std::fs::write(folder.join("own.pgn"), &own).unwrap();
    for _ in ["searching", "from the store"] {
        time("openings own.pgn --player Ann");
    }
    let mut file = std::fs::File::create(folder.join("own.pgn")).unwrap();
    for _ in 0..20_000usize.div_ceil(own.matches("[White ").count()) {
        std::io::Write::write_all(&mut file, own.as_bytes()).unwrap();
    }
    time("openings own.pgn --player Ann --games 1-20000 --engine none");
    time("stats own.pgn --games 1-20000 --evals only");

    println!("Cores:");
    for selection in ["1", "1-8"] {
        let [one, two] =
            [1, 2].map(|jobs| time(&format!("review games.pgn --games {selection} --no-cache --jobs {jobs}")).wall);
        println!("two engines are {:.2} times as fast", one / two);
    }

    println!("From the store, where twenty games stand for ten thousand:");
    time("annotate games.pgn --games 1-20 --evals reuse -o twenty.pgn");
    let twenty = std::fs::read_to_string(folder.join("twenty.pgn")).unwrap();
    time("review twenty.pgn");
    std::fs::write(folder.join("stored.pgn"), twenty.repeat(500)).unwrap();
    for line in ["review", "annotate", "stats"] {
        time(&format!("{line} stored.pgn"));
    }

    measure(kibitzer(folder, "review --evals reuse -f jsonl").arg(&games), &output);
    // A child's peak memory starts from ours, so nothing large may be held here.
    let (text, count) = (
        std::fs::read_to_string(&games).unwrap() + "\n",
        BufReader::new(std::fs::File::open(&output).unwrap()).lines().count(),
    );
    for size in [1_000usize, 10_000, 100_000] {
        println!("{size} games with no engine:");
        let mut file = std::fs::File::create(folder.join("many.pgn")).unwrap();
        (0..size.div_ceil(count)).for_each(|_| std::io::Write::write_all(&mut file, text.as_bytes()).unwrap());
        let commands = ["review", "review -f jsonl", "review -f csv", "annotate", "stats", "report -o report.html"];
        for line in &commands[..if size > 10_000 { 5 } else { 6 }] {
            time(&format!("{line} many.pgn --games 1-{size} --evals reuse"));
        }
    }
}
