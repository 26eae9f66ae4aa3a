//! Where the engine is.

use std::env;
use std::path::{Path, PathBuf};

use crate::search::EngineError;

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
    let beside_us = env::current_exe().ok().and_then(|exe| Some(exe.parent()?.to_owned()));
    let folders: Vec<PathBuf> = (env::split_paths(&env::var_os("PATH").unwrap_or_default()))
        .chain(PACKAGE_FOLDERS.map(PathBuf::from))
        .chain(beside_us)
        .chain([".".into()])
        .collect();
    let official = |folder: &PathBuf| wanted.is_none().then(|| official_build(folder)).flatten();
    let in_folders =
        || folders.iter().find_map(|folder| which::which(folder.join(name)).ok().or_else(|| official(folder)));
    which::which(name).ok().or_else(in_folders).ok_or_else(|| {
        EngineError::Missing(match wanted {
            Some(path) if path.exists() => format!("the engine {} is not a program that can be run", path.display()),
            Some(path) => format!("the engine {} was not found", path.display()),
            None => format!("Stockfish was not found. {}, or name any UCI engine with --engine PATH", how_to_install()),
        })
    })
}

/// Whether the file goes by one of Stockfish's names, such as `stockfish-windows-x86-64-avx2.exe`.
pub fn is_stockfish(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("stockfish"))
}

/// An official download under its own name, in this folder or in the `stockfish` folder that its archive unpacks to.
fn official_build(folder: &Path) -> Option<PathBuf> {
    // Some disks call every file a program.
    let is_packed =
        |path: &PathBuf| path.extension().is_some_and(|end| ["tar", "gz", "zip"].iter().any(|it| end == *it));
    let files =
        [folder.to_owned(), folder.join("stockfish")].into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    let builds = files.map(|file| file.path()).filter(|path| is_stockfish(path) && !is_packed(path));
    builds.filter_map(|path| which::which(path).ok()).max()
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
