//! Lets in the owner alone.
//!
//! The secret is the first part of every path. A cookie would also be sent to every other port of the machine.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use sha2::{Digest, Sha256};

use super::error::Refusal;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub struct Guard {
    port: u16,
    secret: String,
}

impl Guard {
    pub fn new(port: u16) -> Guard {
        Guard { port, secret: random_id() }
    }

    pub fn root(&self) -> String {
        format!("/{}/", self.secret)
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}{}", self.port, self.root())
    }

    fn objection(&self, request: &Request) -> Option<&'static str> {
        let value = |name| request.headers().get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
        let host = value(header::HOST).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let secret = request.uri().path().split('/').nth(1).unwrap_or_default();
        // A foreign site can make its own name lead here.
        if !matches!(name, "127.0.0.1" | "localhost") || port.parse() != Ok(self.port) {
            Some("kibitzer answers only to 127.0.0.1 and localhost")
        } else if value(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            Some("kibitzer answers only its own pages")
        // Digests are compared, so that the time taken says nothing of the secret.
        } else if Sha256::digest(secret) != Sha256::digest(&self.secret) {
            Some("open the whole address that `kibitzer serve` printed; it is a new one at each start")
        } else {
            None
        }
    }
}

pub async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.objection(&request) {
        Some(why) => Refusal::new(StatusCode::FORBIDDEN, why).into_response(),
        None if !request.uri().path().starts_with(&guard.root()) => Redirect::temporary(&guard.root()).into_response(),
        None => next.run(request).await,
    };
    let headers = HEADERS.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

/// 128 bits that nobody can guess.
pub fn random_id() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    format!("{:032x}", u128::from_be_bytes(bytes))
}
