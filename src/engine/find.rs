//! Where the engine is, and why that one.

use std::env;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::release::{self, Build};
use crate::folders;
use crate::search::EngineError;

/// Where packages put engines, often without putting the folder on `PATH`.
const UNIX_FOLDERS: [&str; 6] = [
    "/usr/games",
    "/usr/local/games",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/home/linuxbrew/.linuxbrew/bin",
    "/opt/local/bin",
];
/// The same under the folders that these variables name. A terminal that is already open does not get a new `PATH`.
const WINDOWS_FOLDERS: [(&str, &str); 7] = [
    ("LOCALAPPDATA", r"Microsoft\WinGet\Links"),
    ("ProgramFiles", r"WinGet\Links"),
    ("USERPROFILE", r"scoop\shims"),
    ("ProgramData", r"chocolatey\bin"),
    ("LOCALAPPDATA", r"Programs\Stockfish"),
    ("ProgramFiles", "Stockfish"),
    ("ProgramFiles(x86)", "Stockfish"),
];

#[derive(Clone, Debug)]
pub struct Found {
    pub path: PathBuf,
    pub place: Place,
}

/// In the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Named,
    Installed,
    Path,
    Package,
    BesideKibitzer,
    CurrentFolder,
}

/// The engine at a path or of a name; by default Stockfish.
pub fn find(wanted: Option<&Path>) -> Result<Found, EngineError> {
    let Some(name) = wanted else {
        let advice = || format!("Stockfish was not found. {}, or name any UCI engine with --engine PATH", remedy());
        return stockfishes().next().ok_or_else(|| EngineError::Missing(advice()));
    };
    let in_folders = || usual_folders().find_map(|(folder, _)| which::which(folder.join(name)).ok());
    let path = which::which(name).ok().or_else(in_folders).ok_or_else(|| {
        let fault = if name.exists() { "is not a program that can be run" } else { "was not found" };
        EngineError::Missing(format!("the engine {} {fault}", name.display()))
    })?;
    Ok(Found { path, place: Place::Named })
}

/// All that are here, the preferred one first. One file may come up more than once.
pub fn stockfishes() -> impl Iterator<Item = Found> {
    let installed = release::installed_path().and_then(|path| which::which(path).ok());
    let others = usual_folders().filter_map(|(folder, place)| {
        Some(Found { path: which::which(folder.join("stockfish")).ok().or_else(|| official_build(&folder))?, place })
    });
    let first = [(installed, Place::Installed), (which::which("stockfish").ok(), Place::Path)];
    first.into_iter().filter_map(|(path, place)| Some(Found { path: path?, place })).chain(others)
}

fn usual_folders() -> impl Iterator<Item = (PathBuf, Place)> {
    let path: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let packages: Vec<PathBuf> = if cfg!(windows) {
        WINDOWS_FOLDERS.iter().filter_map(|(root, rest)| Some(folders::named_by(root)?.join(rest))).collect()
    } else {
        UNIX_FOLDERS.map(PathBuf::from).into()
    };
    let beside_us = env::current_exe().ok().and_then(|exe| Some(exe.parent()?.to_owned()));
    let places = [
        (path, Place::Path),
        (packages, Place::Package),
        (Vec::from_iter(beside_us), Place::BesideKibitzer),
        (vec![".".into()], Place::CurrentFolder),
    ];
    places.into_iter().flat_map(|(folders, place)| folders.into_iter().map(move |folder| (folder, place)))
}

/// Whether the file goes by one of Stockfish's names, such as `stockfish-windows-x86-64-avx2.exe`.
pub fn is_stockfish(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("stockfish"))
}

/// An official download under its own name, in this folder or in the `stockfish` folder that its archive unpacks to.
fn official_build(folder: &Path) -> Option<PathBuf> {
    let files =
        [folder.to_owned(), folder.join("stockfish")].into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    let builds = files.map(|file| file.path()).filter(|path| is_stockfish(path) && is_named_as_program(path));
    builds.filter_map(|path| which::which(path).ok()).max()
}

/// Some disks call every file a program.
fn is_named_as_program(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if cfg!(windows) { extension == "exe" } else { !["tar", "gz", "zip", "exe"].iter().any(|it| extension == *it) }
}

fn remedy() -> &'static str {
    match Build::for_this_machine() {
        Some(_) => "Run `kibitzer engine install` to download it",
        None => "Install it with your package manager or from https://stockfishchess.org/download",
    }
}
