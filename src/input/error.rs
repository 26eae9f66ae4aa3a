use std::fmt::Display;
use std::io;

/// Something that kept games from being read. The rest of the input still is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    /// A source is missing, unreadable or incomplete, so that the result lacks games which it should have.
    #[error("{0}")]
    Broken(String),
    /// All was read, but what was asked for is not there.
    #[error("{0}")]
    NoMatch(String),
}

impl InputError {
    pub(super) fn new(source: impl Display, cause: impl Display) -> Self {
        Self::Broken(format!("{source}: {cause}"))
    }
}

pub(super) fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        io::ErrorKind::UnexpectedEof => "the file is cut short".to_owned(),
        _ => error.to_string(),
    }
}
