//! Our errors as Python's exceptions.

use std::path::Path;

use clap::error::ContextKind;
use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyFileNotFoundError, PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

use crate::{input, search};

const ENOENT: i32 = 2;

create_exception!(kibitzer, Error, PyException, "The base of kibitzer's own exceptions.");
create_exception!(kibitzer, EngineError, Error, "The engine is missing, is no engine, or refuses its options.");
create_exception!(
    kibitzer,
    InputError,
    Error,
    "A source could not be read to its end, or has none of the games asked for."
);
create_exception!(kibitzer, ReviewWarning, PyUserWarning, "A game, or a part of one, was not reviewed.");

pub fn raised(error: anyhow::Error) -> PyErr {
    let message = format!("{error:#}");
    match error {
        _ if error.is::<search::EngineError>() => EngineError::new_err(message),
        _ if error.is::<input::InputError>() => InputError::new_err(message),
        _ if error.is::<std::io::Error>() => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// What is wrong with the options, without the advice on how to call the command.
pub fn refused(mut error: clap::Error) -> PyErr {
    error.remove(ContextKind::Usage);
    let text = error.to_string();
    let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    PyValueError::new_err(cause.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub fn not_found(path: &Path) -> PyErr {
    PyFileNotFoundError::new_err((ENOENT, "No such file or folder", path.as_os_str().to_owned()))
}
