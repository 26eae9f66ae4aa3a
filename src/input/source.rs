//! What an argument on the command line stands for.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use glob::MatchOptions;
use walkdir::WalkDir;

use super::sites::Site;
use super::{InputError, packing};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file, a folder, or a pattern of them.
    Path(PathBuf),
    Stdin,
    Site(Site),
    /// What a file might hold, and what messages call it.
    #[cfg(feature = "python")]
    Memory {
        name: String,
        bytes: std::sync::Arc<[u8]>,
    },
}

impl Source {
    pub fn parse(argument: &OsStr) -> Result<Self, String> {
        let path = Self::Path(argument.into());
        match argument.to_str() {
            Some("-") => Ok(Self::Stdin),
            Some("") => Err("the name is empty".to_owned()),
            Some(text) if !Path::new(text).exists() => {
                Site::parse(text.trim()).map_or(Ok(path), |site| site.map(Self::Site))
            }
            _ => Ok(path),
        }
    }

    /// An account or a link, and never a file.
    pub fn site(text: &str) -> Result<Self, String> {
        Site::parse(text.trim()).unwrap_or_else(|| Err("expected an account or a link".to_owned())).map(Self::Site)
    }

    pub fn file(path: PathBuf) -> Self {
        Self::Path(path)
    }

    /// The path, if it stands for nothing that is there.
    pub fn missing(&self) -> Option<&Path> {
        let Self::Path(path) = self else { return None };
        (!path.exists() && matches!(&expand(path)[..], [Ok(same)] if same == path)).then_some(path)
    }

    pub fn may_hold_pgn(&self) -> bool {
        let Self::Path(path) = self else { return true };
        expand(path).iter().flatten().any(|file| file.exists() && !packing::is_jsonl(file))
    }

    /// The user whose games a site is asked for.
    pub fn account(&self) -> Option<&str> {
        match self {
            Self::Site(site) => site.account(),
            _ => None,
        }
    }
}

/// All the local files that would be read.
pub fn files(sources: &[Source]) -> Vec<PathBuf> {
    let paths = sources.iter().filter_map(|source| if let Source::Path(path) = source { Some(path) } else { None });
    paths.flat_map(|path| expand(path)).filter_map(Result::ok).collect()
}

/// The files that a path stands for, in the order of their names.
pub(super) fn expand(path: &Path) -> Vec<Result<PathBuf, InputError>> {
    let matches = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists()).map(matching);
    let Some(matches) = matches.filter(|matches| !matches.is_empty()) else { return files_of(path) };
    // With `**`, a folder and the files in it can both match.
    let mut seen = HashSet::new();
    let files = matches.iter().flat_map(|path| files_of(path));
    files.filter(|file| file.as_ref().map_or(true, |file| seen.insert(file.clone()))).collect()
}

/// Windows's shells leave wildcards to the program. Brackets are not among them there, and are common in names.
fn matching(pattern: &str) -> Vec<PathBuf> {
    let options = MatchOptions { case_sensitive: cfg!(unix), require_literal_leading_dot: true, ..MatchOptions::new() };
    // By itself, a last `**` would match folders only.
    let pattern = pattern.strip_suffix("**").map_or(pattern.to_owned(), |folder| format!("{folder}*"));
    let found = glob::glob_with(&pattern.replace('[', "[[]"), options).into_iter().flatten();
    // What cannot be read is kept, to be reported when it is opened.
    found.map(|path| path.unwrap_or_else(|error| error.path().to_owned())).collect()
}

/// A file, or the game files under a folder.
fn files_of(path: &Path) -> Vec<Result<PathBuf, InputError>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let walk = WalkDir::new(path).follow_links(true).sort_by(|a, b| a.file_name().cmp(b.file_name())).into_iter();
    let mut found: Vec<_> = walk
        .filter_entry(|entry| entry.depth() == 0 || !packing::is_hidden(&entry.file_name().to_string_lossy()))
        .filter_map(|entry| match entry {
            Ok(entry) => {
                (entry.file_type().is_file() && packing::holds_games(entry.path())).then(|| Ok(entry.path().into()))
            }
            Err(error) => Some(Err(InputError::new(path.display(), error))),
        })
        .collect();
    if found.is_empty() {
        found.push(Err(InputError::new(path.display(), "no PGN files in this folder")));
    }
    found
}
