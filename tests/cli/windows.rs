//! What only Windows does.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Desk, finish, game, scripted_engine};

const FILE_SHARE_READ: u32 = 1;

/// Waits up to a minute.
fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..600).map(|_| sleep(Duration::from_millis(100))).any(|()| holds())
}

#[test]
fn a_hung_engine_ends_when_we_are_killed() {
    let desk = Desk::with(&game("", "e4"));
    let mut child = desk.scripted("games.pgn --depth 1 --jobs 1", &[("FAULT", "hang"), ("AT", "1")]).spawn().unwrap();
    assert!(eventually(|| desk.engine_log().ends_with(&["position startpos moves e2e4".into(), "go depth 1".into()])));
    // It holds its log open for as long as it lives.
    let is_gone = || File::options().read(true).share_mode(0).open(desk.path("log")).is_ok();
    assert!(!is_gone());
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(eventually(is_gone));
}

#[test]
fn a_file_that_a_spreadsheet_holds_is_refused_before_any_search() {
    let desk = Desk::with(&game("", "e4"));
    desk.write("moves.csv", "old");
    let _held = File::options().read(true).share_mode(FILE_SHARE_READ).open(desk.path("moves.csv")).unwrap();
    let output = finish(&mut desk.scripted("games.pgn -o moves.csv", &[]));
    assert!(output.status == 2 && output.stderr.contains("cannot write moves.csv"), "{}", output.stderr);
    assert_eq!((desk.searches(), desk.read("moves.csv")), (0, "old".to_owned()));
}

#[test]
fn wildcards_ignore_case_and_nul_takes_output() {
    let desk = Desk::with(&game("", "e4"));
    desk.write("OLD.PGN", game("", "d4"));
    assert_eq!(finish(&mut desk.scripted(r"'.\*.pgn' --format jsonl", &[])).records().len(), 2);
    assert_eq!(finish(&mut desk.scripted("games.pgn -o NUL", &[])).status, 0);
}

#[test]
fn an_official_download_among_the_users_programs_is_found_beside_its_other_files() {
    let desk = Desk::new();
    let folder = desk.path(r"Programs\Stockfish\stockfish");
    fs::create_dir_all(&folder).unwrap();
    fs::copy(scripted_engine(), folder.join("stockfish-windows-x86-64-avx2.exe")).unwrap();
    fs::write(folder.join("stockfish.txt"), "notes").unwrap();
    let found = finish(desk.command("engine --format json").env("LOCALAPPDATA", desk.path("")));
    assert!(found.stdout.contains("stockfish-windows-x86-64-avx2.exe"), "{}{}", found.stdout, found.stderr);
}
