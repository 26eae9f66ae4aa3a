//! Where the engine is.

use std::env;
use std::path::{Path, PathBuf};

use super::EngineError;

/// Where packages put engines, often without putting the folder on `PATH`.
const PACKAGE_FOLDERS: [&str; 6] = [
    "/usr/games",
    "/usr/local/games",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/home/linuxbrew/.linuxbrew/bin",
    "/opt/local/bin",
];

/// The engine at a path or of a name; by default Stockfish.
pub fn find(wanted: Option<&Path>) -> Result<PathBuf, EngineError> {
    let name = wanted.unwrap_or(Path::new("stockfish"));
    let in_packages = || which::which_in(name, env::join_paths(PACKAGE_FOLDERS).ok(), ".");
    which::which(name).or_else(|_| in_packages()).or_else(|_| which::which(Path::new(".").join(name))).map_err(|_| {
        EngineError::Setup(match wanted {
            Some(path) if path.exists() => format!("the engine {} is not a program that can be run", path.display()),
            Some(path) => format!("the engine {} was not found", path.display()),
            None => format!("Stockfish was not found. {}, or name any UCI engine with --engine PATH", how_to_install()),
        })
    })
}

fn how_to_install() -> String {
    let commands = [
        ("apt-get", "sudo apt-get install stockfish"),
        ("dnf", "sudo dnf install stockfish"),
        ("brew", "brew install stockfish"),
        ("winget", "winget install Stockfish.Stockfish"),
    ];
    match commands.iter().find(|(manager, _)| which::which(manager).is_ok()) {
        Some((_, command)) => format!("Install it with `{command}`"),
        None => "Install it from https://stockfishchess.org/download".to_owned(),
    }
}
