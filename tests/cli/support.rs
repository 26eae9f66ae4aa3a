//! Runs the real binary in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A working folder with its own store.
pub struct Desk(TempDir);

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    /// A folder that holds `games.pgn` with this text.
    pub fn with(pgn: &str) -> Desk {
        let desk = Desk::new();
        desk.write("games.pgn", pgn);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command for a line of arguments, quoted as in a shell.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_kibitzer"));
        command.args(shlex::split(line).unwrap());
        command
    }

    /// Any program, in this folder and with its settings.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(self.0.path()).env("KIBITZER_CACHE", self.path("cache"));
        command
            .env("KIBITZER_DATA", self.path("data"))
            .env_remove("KIBITZER_ENGINE")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR")
            .env_remove("LICHESS_TOKEN");
        command
    }

    pub fn run(&self, line: &str) -> Output {
        finish(&mut self.command(line))
    }

    /// What a run prints that must succeed.
    pub fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.status, 0, "{line}: {}", output.stderr);
        output.stdout
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --format json"))).unwrap()
    }
}

pub fn finish(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(name: &str) -> String {
    fs::read_to_string(project("fixtures").join(name)).unwrap()
}

/// A file of the corpus of real games, which is not part of the project.
pub fn corpus(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("KIBITZER_CORPUS").expect("KIBITZER_CORPUS names the corpus")).join(name)
}

pub fn scripted_engine() -> PathBuf {
    let name = format!("examples/scripted-engine{}", std::env::consts::EXE_SUFFIX);
    let engine = Path::new(env!("CARGO_BIN_EXE_kibitzer")).with_file_name(name);
    assert!(engine.exists(), "run `cargo build --examples` first");
    engine
}

impl Desk {
    /// A command that uses the scripted engine, with its settings by their names after `SCRIPT_`.
    pub fn scripted(&self, line: &str, script: &[(&str, &str)]) -> Command {
        let mut command = self.command(line);
        command.env("KIBITZER_ENGINE", scripted_engine()).env("SCRIPT_LOG", self.path("log"));
        command.envs(script.iter().map(|(name, value)| (format!("SCRIPT_{name}"), value)));
        command
    }

    /// The commands that scripted engines have been sent.
    pub fn engine_log(&self) -> Vec<String> {
        let log = fs::read_to_string(self.path("log")).unwrap_or_default();
        log.lines().filter_map(|line| Some(line.split_once(' ')?.1.to_owned())).collect()
    }

    pub fn searches(&self) -> usize {
        self.engine_log().iter().filter(|line| line.starts_with("go ")).count()
    }
}

impl Output {
    /// The objects of JSONL output.
    pub fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// One field of each move of a review, with `-` for null.
pub fn column(game: &Value, field: &str) -> String {
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string().replace("null", "-"), str::to_owned);
    game["moves"].as_array().unwrap().iter().map(|played| word(&played[field])).collect::<Vec<_>>().join(" ")
}

/// A game from a FEN, or from the usual start if that is empty.
pub fn game(fen: &str, moves: &str) -> String {
    let setup =
        if fen.is_empty() || fen == "startpos" { String::new() } else { format!("[SetUp \"1\"]\n[FEN \"{fen}\"]\n") };
    format!("[Event \"?\"]\n{setup}\n{moves} *\n\n")
}

/// A program from Debian's packages, which the test script installs.
pub fn program(name: &str) -> PathBuf {
    which::which(name).or_else(|_| which::which(Path::new("/usr/games").join(name))).expect(name)
}
