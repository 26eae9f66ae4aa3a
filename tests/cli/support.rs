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
        let mut command = Command::new(env!("CARGO_BIN_EXE_kibitzer"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).env("KIBITZER_CACHE", self.path("cache"));
        command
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
pub fn corpus(name: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("KIBITZER_CORPUS");
    if folder.is_none() {
        // Written past the test harness, which hides what passing tests print.
        let _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped: {name} needs KIBITZER_CORPUS\n").as_bytes(),
        );
    }
    Some(Path::new(&folder?).join(name))
}
