//! Engines that fail, other engines, and what is left when we exit.

use crate::support::{Desk, column, finish, fixture, game, program};

const REVIEW: &str = "review games.pgn --depth 5 --no-cache --format jsonl";

fn two_games() -> Desk {
    Desk::with(&(game("", "e4 e5 Nf3 Nc6") + &game("", "d4")))
}

fn recovers_from(fault: &str) {
    let desk = two_games();
    let scores = ("SCORES", "10 20 300 -40");
    let calm = finish(&mut desk.scripted(REVIEW, &[scores]));
    let disturbed = finish(&mut desk.scripted(REVIEW, &[scores, ("FAULT", fault), ("AT", "3"), ("ONCE", "happened")]));
    assert!(desk.path("happened").exists());
    assert_eq!((disturbed.status, disturbed.stdout), (0, calm.stdout), "{fault}: {}", disturbed.stderr);
}

#[test]
fn a_failed_search_is_done_again_on_a_fresh_engine() {
    ["crash", "garbage", "illegal-best", "no-score", "flood"].into_iter().for_each(recovers_from);
}

#[test]
fn a_hung_engine_is_replaced() {
    recovers_from("hang");
}

#[test]
fn a_long_silent_search_is_no_hang() {
    let desk = Desk::with(&game("", "e4"));
    let output = finish(&mut desk.scripted(&format!("{REVIEW} --jobs 1"), &[("FAULT", "slow"), ("AT", "1")]));
    assert_eq!((output.status, desk.engine_log().iter().filter(|line| *line == "uci").count()), (0, 1));
}

#[test]
fn a_position_that_keeps_failing_costs_its_game_only() {
    let output = finish(&mut two_games().scripted(REVIEW, &[("FAULT", "crash"), ("AT", "3")]));
    assert_eq!(
        (output.status, output.stderr.as_str()),
        (1, "kibitzer: games.pgn:1: game 1: the engine exited after 2. Nf3\n")
    );
    assert_eq!(column(&output.records()[1], "san"), "d4");
}

#[test]
fn a_dying_engine_is_quoted() {
    let output = finish(&mut two_games().scripted(REVIEW, &[("FAULT", "complain"), ("AT", "3")]));
    assert!(
        output.stderr.contains("noise no network file\" after 2. Nf3") && output.stderr.len() < 600,
        "{}",
        output.stderr
    );
}

#[test]
fn an_illegal_tail_and_a_forced_move_without_a_score_cost_nothing() {
    let desk = Desk::with(&game("", "e4 f5 Qh5+ g6 Qe2"));
    for fault in ["illegal-line", "no-score"] {
        let output =
            finish(&mut desk.scripted(
                &format!("{REVIEW} --rules plain"),
                &[("SCORES", "1 2 3 4 4 6"), ("FAULT", fault), ("AT", "3")],
            ));
        assert_eq!(output.records()[0]["moves"][2]["score"]["cp"], 4, "{fault}: {}", output.stderr);
    }
}

#[test]
fn contempt_is_switched_off_and_engines_are_asked_to_quit() {
    let desk = two_games();
    finish(&mut desk.scripted(REVIEW, &[]));
    let count = |command: &str| desk.engine_log().iter().filter(|line| *line == command).count();
    assert_eq!([count("setoption name Contempt value 0"), count("quit")], [count("uci").max(1); 2]);
}

#[test]
fn lc0_runs_alone_and_refuses_efforts_by_name() {
    let desk = Desk::with(&fixture("opera.pgn").repeat(3));
    let run =
        |options: &str| finish(&mut desk.scripted(&format!("review games.pgn {options}"), &[("NAME", "Lc0 v0.32.0")]));
    assert_eq!((run("--nodes 800").status, desk.engine_log().iter().filter(|line| *line == "uci").count()), (0, 1));
    let (searches, refused) = (desk.searches(), run(""));
    assert!(refused.status == 2 && refused.stderr.contains("Lc0 v0.32.0 does not"), "{}", refused.stderr);
    assert_eq!(desk.searches(), searches);
}

#[test]
fn a_newer_stockfish_is_put_on_our_scale_under_standard_rules_only() {
    let desk = Desk::with(&game("", "e4"));
    for (rules, cp) in [("standard", 300), ("plain", 416), ("lichess", 416)] {
        let script = [("NAME", "Stockfish 19"), ("SCORES", "416")];
        let review = &finish(&mut desk.scripted(&format!("{REVIEW} --rules {rules}"), &script)).records()[0];
        assert_eq!([&review["moves"][0]["score"]["cp"], &review["moves"][0]["engine_score"]["cp"]], [cp, 416]);
    }
}

#[test]
fn an_option_value_cannot_become_a_second_command() {
    let desk = two_games();
    let output = finish(desk.scripted(REVIEW, &[]).args(["--option", "Note=a\nbench"]));
    assert!(output.status == 2 && !desk.engine_log().iter().any(|line| line.contains("bench")));
}

#[test]
fn finished_positions_are_not_searched() {
    let desk = Desk::with(&game("", "f3 e5 g4 Qh4#"));
    finish(&mut desk.scripted("review games.pgn --rules plain", &[]));
    assert_eq!(desk.searches(), 4);
}

#[test]
fn sixty_four_engines_search_at_the_same_time() {
    let desk = Desk::with(&fixture("opera.pgn").repeat(30));
    std::fs::create_dir(desk.path("crowd")).unwrap();
    // No engine answers until 64 are in a search, so with fewer this would fail as a hang.
    let output = finish(&mut desk.scripted(&format!("{REVIEW} --jobs 64"), &[("CROWD", "crowd,64")]));
    assert_eq!((output.status, std::fs::read_dir(desk.path("crowd")).unwrap().count()), (0, 64));
}

#[test]
#[ignore = "needs Debian's packages"]
fn debian_other_engines_work_whatever_options_they_lack() {
    for engine in ["ethereal-chess", "toga2"].into_iter().map(program) {
        let desk = Desk::with(&game("", "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4+ Be2 Nf3#"));
        for limit in ["--effort fast", "--depth 7", "--nodes 20k", "--movetime 30"] {
            let review = &desk.json(&format!("review games.pgn {limit} --engine {}", engine.display()))[0];
            assert_eq!(review["moves"][12]["score"]["mate"], -1, "{engine:?} {limit}");
            assert!(review["moves"][8]["swing"].as_f64().unwrap() < -5.0, "{engine:?} {limit}");
        }
    }
}

#[cfg(unix)]
mod processes {
    use std::io::Read;
    use std::os::unix::fs::PermissionsExt;
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process, test_kill_process};

    use super::*;

    /// A desk whose `./engine` runs the real Stockfish behind `filter`, and notes its process id in `pids`.
    fn watched(pgn: &str, filter: &str) -> Desk {
        let desk = Desk::with(pgn);
        let stockfish = desk.json("engine")["path"].clone();
        desk.write("engine", format!("#!/bin/sh\n{filter} sh -c 'echo $$ >> pids; exec {stockfish}'\n"));
        std::fs::set_permissions(desk.path("engine"), std::fs::Permissions::from_mode(0o755)).unwrap();
        desk
    }

    fn engines(desk: &Desk) -> Vec<Pid> {
        let pids = std::fs::read_to_string(desk.path("pids")).unwrap_or_default();
        pids.lines().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
    }

    #[test]
    fn stockfish_killed_in_a_search_changes_nothing() {
        let killer = "while read -r line; do echo \"$line\"; case $line in go*) n=$((n + 1));; esac; \
                      if [ \"$n\" = 5 ] && mkdir killed; then kill -9 $(cat pids); fi; done |";
        let desk = watched(&fixture("opera.pgn"), killer);
        let line = "review games.pgn --depth 9 --jobs 1 --no-cache --format jsonl";
        assert_eq!(desk.ok(&format!("{line} --engine ./engine")), desk.ok(line));
        assert_eq!(engines(&desk).len(), 2);
    }

    #[test]
    fn no_engine_outlives_a_signal_or_a_closed_pipe() {
        for (signal, status) in [(Some(Signal::INT), 130), (Some(Signal::TERM), 130), (None, 0)] {
            let desk = watched(&(game("", "e4") + &fixture("opera.pgn").repeat(200)), "exec");
            let mut command = desk.command("review games.pgn --depth 8 --no-cache --engine ./engine");
            let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
            child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            match signal {
                Some(signal) => kill_process(Pid::from_child(&child), signal).unwrap(),
                None => drop(child.stdout.take()),
            }
            assert_eq!(child.wait().unwrap().code(), Some(status));
            assert!(engines(&desk).into_iter().all(|pid| test_kill_process(pid).is_err()), "{signal:?}");
        }
    }

    #[test]
    fn games_that_were_finished_survive_kill_9() {
        let desk = Desk::with(&(game("", "e4") + &game("", "d4 d5")));
        let line = "review games.pgn --rules plain --jobs 2";
        let mut child = desk.scripted(line, &[("FAULT", "slow"), ("AT", "2")]).stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        std::fs::remove_file(desk.path("log")).unwrap();
        assert_eq!((finish(&mut desk.scripted(line, &[])).status, desk.searches()), (0, 3));
    }

    #[test]
    fn an_official_download_is_found_by_its_own_name() {
        let desk = Desk::new();
        std::fs::create_dir(desk.path("stockfish")).unwrap();
        let name = "stockfish/stockfish-linux-x86-64-universal";
        std::os::unix::fs::symlink(desk.json("engine")["path"].as_str().unwrap(), desk.path(name)).unwrap();
        let found = finish(desk.command("engine").env("PATH", desk.path("")));
        assert!(found.stdout.contains(name), "{}{}", found.stdout, found.stderr);
    }

    #[test]
    fn a_program_that_is_no_engine_stops_the_run() {
        let output = two_games().run("review games.pgn --engine true");
        assert!(output.status == 2 && output.stderr.contains("not a working UCI engine"), "{}", output.stderr);
        assert_eq!(output.stderr.lines().count(), 1);
    }
}
