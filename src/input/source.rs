//! What an argument on the command line stands for.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{InputError, local};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file or a folder.
    Path(PathBuf),
    Stdin,
    Lichess(String),
    /// By its id.
    LichessGame(String),
    ChessCom(String),
}

impl Source {
    pub fn parse(argument: &OsStr) -> Result<Self, String> {
        let path = Self::Path(argument.into());
        match argument.to_str() {
            Some("-") => Ok(Self::Stdin),
            Some("") => Err("the name is empty".to_owned()),
            Some(text) if !Path::new(text).exists() => Self::remote(text.trim()).unwrap_or(Ok(path)),
            _ => Ok(path),
        }
    }

    pub fn file(path: PathBuf) -> Self {
        Self::Path(path)
    }

    /// The user whose games a site is asked for.
    pub fn account(&self) -> Option<&str> {
        match self {
            Self::Lichess(name) | Self::ChessCom(name) => Some(name),
            _ => None,
        }
    }

    fn remote(text: &str) -> Option<Result<Self, String>> {
        let (scheme, rest) = text.split_once(':').unwrap_or(("", text));
        let address = rest.trim_start_matches("//").trim_start_matches("www.");
        match (scheme.to_ascii_lowercase().as_str(), address.strip_prefix("lichess.org/")) {
            ("lichess", _) => Some(user_name(rest).map(Self::Lichess)),
            ("chesscom" | "chess.com", _) => Some(user_name(rest).map(Self::ChessCom)),
            ("" | "http" | "https", Some(page)) => Some(Self::lichess_page(page)),
            ("http" | "https", None) if address.starts_with("chess.com/") => {
                Some(Err("Chess.com does not publish single games: use chesscom:NAME, or download the PGN".to_owned()))
            }
            ("http" | "https", None) => Some(Err("of links, only those to Lichess games can be read".to_owned())),
            _ => None,
        }
    }

    fn lichess_page(page: &str) -> Result<Self, String> {
        let path = page.split(['?', '#']).next().unwrap_or(page);
        // A player's own link has four more characters.
        let is_id = |id: &str| matches!(id.len(), 8 | 12) && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
        match path.trim_end_matches('/').split('/').collect::<Vec<_>>()[..] {
            ["@", name, ..] => user_name(name).map(Self::Lichess),
            [id] | [id, "white" | "black"] | ["game", "export", id] if is_id(id) => {
                Ok(Self::LichessGame(id[..8].to_owned()))
            }
            _ => Err("this is not a link to a game, such as https://lichess.org/abcd1234".to_owned()),
        }
    }
}

/// Both sites allow only characters that need no escaping in a URL.
fn user_name(name: &str) -> Result<String, String> {
    let name = name.trim().trim_start_matches('@');
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
    match (1..=50).contains(&name.len()) && name.bytes().all(allowed) {
        true => Ok(name.to_owned()),
        false => Err("a user name of letters, digits, _ and - must follow the site's name".to_owned()),
    }
}

/// All the local files that would be read.
pub fn files(sources: &[Source]) -> Vec<PathBuf> {
    let paths = sources.iter().filter_map(|source| if let Source::Path(path) = source { Some(path) } else { None });
    paths.flat_map(|path| expand(path)).filter_map(Result::ok).collect()
}

/// A file, or the game files under a folder in the order of their names.
pub(super) fn expand(path: &Path) -> Vec<Result<PathBuf, InputError>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let walk = WalkDir::new(path).follow_links(true).sort_by(|a, b| a.file_name().cmp(b.file_name())).into_iter();
    let mut found: Vec<_> = walk
        .filter_entry(|entry| entry.depth() == 0 || !local::is_hidden(&entry.file_name().to_string_lossy()))
        .filter_map(|entry| match entry {
            Ok(entry) => {
                (entry.file_type().is_file() && local::holds_games(entry.path())).then(|| Ok(entry.path().into()))
            }
            Err(error) => Some(Err(InputError::new(path.display(), error))),
        })
        .collect();
    if found.is_empty() {
        found.push(Err(InputError::new(path.display(), "no PGN files in this folder")));
    }
    found
}
