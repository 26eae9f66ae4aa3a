//! `engine install`, against a local server that plays the release's part.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::{Cursor, Write};
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;

use crate::support::{Desk, Output, finish, fixture, scripted_engine};
use crate::web_server::{Server, ok, reply};

const PROGRAM: &str = "stockfish/stockfish-linux-x86-64-universal";

/// A release's members around the program, as paths and contents.
fn release(program: &[u8]) -> [(&str, &[u8]); 4] {
    [
        ("stockfish/wiki/Stockfish-FAQ.md", b"Why?"),
        ("stockfish/Copying.txt", b"GPL"),
        (PROGRAM, program),
        ("stockfish/src/main.cpp", b""),
    ]
}

/// Writes the names as they are, which `tar`'s own builder would refuse for some.
fn tar_gz(members: &[(&str, &[u8])], kind: tar::EntryType) -> Vec<u8> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::none()));
    for (name, content) in members {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_entry_type(kind);
        header.set_size(content.len() as u64);
        header.set_cksum();
        archive.append(&header, *content).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

fn packed(program: &[u8]) -> Vec<u8> {
    tar_gz(&release(program), tar::EntryType::Regular)
}

fn zipped(program: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in release(program) {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn sum(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn small_engine() -> Vec<u8> {
    fs::read(scripted_engine()).unwrap()
}

/// Goes to the test's server directly, whatever proxy the machine has.
fn direct(mut command: Command) -> Command {
    command.env("NO_PROXY", "127.0.0.1");
    command
}

fn install(desk: &Desk, server: &Server, sum: &str) -> Output {
    finish(&mut direct(desk.command(&format!("engine install --from {}/sf.tar.gz --sha256 {sum}", server.url))))
}

fn installed(desk: &Desk) -> Vec<String> {
    let files = fs::read_dir(desk.path("data/engine")).into_iter().flatten();
    files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn the_real_stockfish_is_fetched_through_a_redirect_and_used_from_then_on() {
    let desk = Desk::with(&fixture("opera.pgn"));
    let before = desk.json("engine");
    let archive = packed(&fs::read(before["path"].as_str().unwrap()).unwrap());
    let server = Server::start(vec![reply("302 Found\r\nLocation: /asset", ""), ok(&archive)]);
    let line = format!("engine install --from {}/sf.tar.gz --sha256 sha256:{}", server.url, sum(&archive));
    let output = finish(direct(desk.command(&line)).env("KIBITZER_CONTACT", "secret").env("LICHESS_TOKEN", "secret"));
    assert!(output.status == 0 && output.stdout.starts_with("Installed Stockfish "), "{}", output.stderr);
    let requests = server.requests().join("\n");
    assert!(requests.contains("get /asset ") && !requests.contains("secret"), "{requests}");

    let after = desk.json("engine");
    assert_eq!([&after["found"], &after["others"][0]], [&"installed".into(), &before["path"]]);
    assert_eq!(installed(&desk), [format!("stockfish{EXE_SUFFIX}")]);
    assert!(desk.ok("engine").contains("Why    `kibitzer engine install` put it there"));
    assert!(desk.ok("games.pgn --depth 6").contains("Allows mate in 2"));
    let named = finish(desk.command("engine").env("KIBITZER_ENGINE", before["path"].as_str().unwrap()));
    assert!(named.stdout.contains("Why    KIBITZER_ENGINE names it"), "{}", named.stdout);
}

#[test]
fn a_zip_is_installed_from_a_file_and_the_pinned_release_is_not_fetched_twice() {
    let (desk, archive) = (Desk::new(), zipped(&small_engine()));
    desk.write("sf.zip", &archive);
    desk.ok(&format!("engine install --from sf.zip --sha256 {}", sum(&archive).to_uppercase()));
    // Should it ask for the release after all, the request ends at the test's server.
    let proxy = Server::start(vec![reply("403 Forbidden", "")]);
    let mut again = desk.command("engine install");
    again.env("ALL_PROXY", &proxy.url).env_remove("NO_PROXY").env_remove("no_proxy").env("SCRIPT_NAME", "Stockfish 19");
    assert!(finish(&mut again).stdout.starts_with("Stockfish 19 is installed already"));
    assert!(proxy.requests().is_empty());
}

#[test]
fn a_failed_install_leaves_the_engine_that_was_there_and_nothing_else() {
    let (desk, good) = (Desk::new(), packed(&small_engine()));
    assert_eq!(install(&desk, &Server::start(vec![ok(&good)]), &sum(&good)).status, 0);
    let whole = |archive: Vec<u8>, message| (ok(&archive), sum(&archive), message);
    let outside = [("../stockfish", &b"x"[..]), ("stockfish/../../../stockfish", b"x"), ("/stockfish/stockfish", b"x")];
    let failures = [
        (ok(&good)[..good.len() / 2].to_vec(), sum(&good), "the reply was cut short"),
        (ok("<html>Sign in to this network</html>"), sum(&good), "its SHA-256 is"),
        (reply("404 Not Found", ""), sum(&good), "there is no such file (HTTP 404)"),
        whole(b"1. e4 *".to_vec(), "it is no zip, tar or tar.gz"),
        whole(packed(b"#!/bin/sh\nexit 1\n"), "the program in it does not run here"),
        whole(tar_gz(&outside, tar::EntryType::Regular), "there is no Stockfish in it"),
        whole(tar_gz(&[(PROGRAM, b"")], tar::EntryType::Symlink), "there is no Stockfish in it"),
    ];
    for (answer, sum, message) in failures {
        let output = install(&desk, &Server::start(vec![answer]), &sum);
        assert!(output.status == 2 && output.stderr.contains(message), "{message}: {}", output.stderr);
        assert!(output.stderr.contains("nothing was installed from http://127.0.0.1"));
        assert_eq!(installed(&desk), [format!("stockfish{EXE_SUFFIX}")]);
        assert!(fs::read(desk.path("data/engine").join(&installed(&desk)[0])).unwrap() == small_engine());
        assert_eq!([".", "data"].map(|folder| fs::read_dir(desk.path(folder)).unwrap().count()), [1, 1]);
    }
}

#[test]
fn a_damaged_installed_engine_names_the_way_out() {
    let (desk, good) = (Desk::new(), packed(&small_engine()));
    assert_eq!(install(&desk, &Server::start(vec![ok(&good)]), &sum(&good)).status, 0);
    desk.write(&format!("data/engine/stockfish{EXE_SUFFIX}"), &small_engine()[..2000]);
    let output = desk.run("engine");
    assert!(output.status == 2 && output.stderr.contains("run `kibitzer engine install` again"), "{}", output.stderr);
}

#[test]
fn a_mirror_is_held_to_the_pinned_sum() {
    let (desk, server) = (Desk::new(), Server::start(vec![ok(packed(&small_engine()))]));
    let output = finish(direct(desk.command("engine install")).env("KIBITZER_STOCKFISH_FROM", &server.url));
    assert!(output.status == 2 && output.stderr.contains(", and should be "), "{}", output.stderr);
    assert!(installed(&desk).is_empty());
}

/// A machine with no Stockfish is a mount namespace in which the machine's own cannot be run.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Linux's user namespaces"]
fn namespace_with_no_engine_a_terminal_is_asked_and_a_script_is_told() {
    let (desk, archive) = (Desk::with("1. e4 e5 *"), packed(&small_engine()));
    let (server, here) = (Server::start(vec![ok(&archive)]), desk.json("engine"));
    let all = here["others"].as_array().unwrap().iter().chain([&here["path"]]);
    let hide: String = all.map(|path| format!("mount --bind /dev/null {path} && ")).collect();
    let run = |shell: &str| {
        let mut command = desk.program("unshare");
        command.args(["--mount", "--map-root-user", "sh", "-c", &format!("{hide}{shell}")]);
        command.env("KIBITZER_STOCKFISH_FROM", &server.url).env("KIBITZER_STOCKFISH_SHA256", sum(&archive));
        finish(direct(command).env("K", env!("CARGO_BIN_EXE_kibitzer")))
    };
    let typed = |answer: &str, line: &str| run(&format!("echo {answer} | script -qec '\"$K\" {line}' /dev/null"));

    let script = run("echo y | \"$K\" games.pgn");
    assert!(script.status == 2 && script.stderr.contains("Run `kibitzer engine install`"), "{}", script.stderr);
    let declined = typed("n", "games.pgn");
    assert!(declined.status == 2 && declined.stdout.contains("? [y/N]"), "{}", declined.stdout);
    for needless in ["odds 1", "games.pgn --evals only", "games.pgn --engine none", "missing.pgn"] {
        assert!(!typed("y", needless).stdout.contains("[y/N]"), "{needless}");
    }
    assert!(server.requests().is_empty() && installed(&desk).is_empty());
    let accepted = typed("y", "games.pgn");
    assert!(
        accepted.status == 0 && accepted.stdout.contains("Installed ") && accepted.stdout.contains("ccuracy"),
        "{}",
        accepted.stdout
    );
}
