//! A request that fails is answered with one sentence, which the page shows.

use std::fmt::Display;
use std::io;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::library::LibraryError;
use crate::search::EngineError;

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[error("{why}")]
pub struct Refusal {
    status: StatusCode,
    why: String,
}

impl Refusal {
    pub fn new(status: StatusCode, why: impl Display) -> Refusal {
        Refusal { status, why: why.to_string() }
    }

    /// The fault is in the request.
    pub fn bad(why: impl Display) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, why)
    }

    pub fn failed(why: impl Display) -> Refusal {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, why)
    }

    pub fn no_such_game() -> Refusal {
        Refusal::new(StatusCode::NOT_FOUND, "this game is not in the library")
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, self.why).into_response()
    }
}

impl From<LibraryError> for Refusal {
    fn from(error: LibraryError) -> Refusal {
        Refusal::failed(error)
    }
}

impl From<EngineError> for Refusal {
    fn from(error: EngineError) -> Refusal {
        Refusal::failed(error)
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Refusal {
        Refusal::failed(error)
    }
}
