//! How the user learns what went wrong.

use std::fmt::Display;
use std::io::{self, Write};

use crate::output::ink::escape_control;

/// How a command ended, as the exit status tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    Partly = 1,
    Failed = 2,
    Interrupted = 130,
}

/// Reports a problem. It may quote the user's files, and nobody may be listening.
pub fn report_error(message: impl Display) {
    let _ = writeln!(io::stderr(), "kibitzer: {}", escape_control(&message.to_string()));
}
