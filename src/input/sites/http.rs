//! Asks the sites as they want to be asked: by name, one request at a time, and waiting when told to.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{env, thread};

use ureq::config::RedirectAuthHeaders;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy};

/// What Lichess asks for after a 429.
const PAUSE: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_secs(600);
const TRIES: u32 = 4;
/// What a 403 means where nothing is private.
pub const UNWELCOME: &str =
    "the site refused the request; it may want your e-mail address, which you can give in KIBITZER_CONTACT";

type Listener = Arc<Mutex<dyn Fn(&str) + Send>>;

/// Has no `Debug`, so that the token cannot be printed.
#[derive(Clone)]
pub struct Client {
    pub lichess_url: String,
    pub chesscom_url: String,
    pub lichess_token: Option<String>,
    pub contact: Option<String>,
    pub proxy: Option<Proxy>,
    /// How long a site may be silent. A whole export may take hours.
    pub patience: Duration,
    pub listener: Option<Listener>,
}

pub struct Request<'a> {
    pub url: String,
    pub accept: &'a str,
    pub token: Option<&'a str>,
    /// What a 404 and a 403 mean.
    pub not_found: &'a str,
    pub forbidden: &'a str,
}

impl Client {
    pub fn from_environment() -> Self {
        let variable =
            |name| env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
        let url = |name, usual: &str| variable(name).as_deref().unwrap_or(usual).trim_end_matches('/').to_owned();
        Self {
            lichess_url: url("KIBITZER_LICHESS_URL", "https://lichess.org"),
            chesscom_url: url("KIBITZER_CHESSCOM_URL", "https://api.chess.com").trim_end_matches("/pub").to_owned(),
            lichess_token: variable("LICHESS_TOKEN"),
            contact: variable("KIBITZER_CONTACT"),
            proxy: Proxy::try_from_env(),
            patience: Duration::from_secs(60),
            listener: None,
        }
    }

    pub fn notice(&self, message: &str) {
        if let Some(listener) = &self.listener {
            listener.lock().unwrap_or_else(PoisonError::into_inner)(message);
        }
    }

    /// The body of the reply, or what went wrong in plain words.
    pub fn get(&self, source: &str, request: &Request) -> Result<impl Read + Send + use<>, String> {
        self.body(source, request).map(Body::into_reader)
    }

    fn body(&self, source: &str, request: &Request) -> Result<Body, String> {
        let agent = self.agent();
        let mut tries = 0;
        loop {
            let mut call = agent.get(&request.url).header("Accept", request.accept);
            if let Some(token) = request.token {
                call = call.header("Authorization", format!("Bearer {token}"));
            }
            let reply = call.call().map_err(|error| self.describe(error, request))?;
            tries += 1;
            match reply.status().as_u16() {
                200 => return Ok(reply.into_body()),
                429 if tries < TRIES => {
                    let asked = reply.headers().get("Retry-After").and_then(|value| value.to_str().ok()?.parse().ok());
                    let pause = asked.map_or(PAUSE * tries, Duration::from_secs).min(LONGEST_PAUSE);
                    drop(reply);
                    self.notice(&format!("{source}: too many requests (HTTP 429); waiting {} s", pause.as_secs()));
                    thread::sleep(pause);
                }
                status => return Err(format!("{} (HTTP {status})", refusal(status, request))),
            }
        }
    }

    pub fn agent(&self) -> Agent {
        let product = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
        let printable = |contact: &String| contact.replace(|c: char| !c.is_ascii_graphic(), " ");
        let contact = self.contact.as_ref().map(|contact| format!(" ({})", printable(contact))).unwrap_or_default();
        Agent::config_builder()
            .user_agent(format!("{product}{contact}"))
            .proxy(self.proxy.clone())
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .http_status_as_error(false)
            .redirect_auth_headers(RedirectAuthHeaders::Never)
            .timeout_resolve(Some(self.patience))
            .timeout_connect(Some(self.patience))
            .timeout_per_read(Some(self.patience))
            .timeout_per_write(Some(self.patience))
            .build()
            .new_agent()
    }

    fn describe(&self, error: ureq::Error, request: &Request) -> String {
        // Its whole address could hold a password.
        let proxy = self.proxy.as_ref().filter(|proxy| request.url.parse().is_ok_and(|url| !proxy.is_no_proxy(&url)));
        let route = proxy.map(|proxy| format!(" through the proxy {}", proxy.host())).unwrap_or_default();
        match error {
            ureq::Error::Timeout(_) => format!("the site timed out{route}"),
            // This one could quote a header.
            ureq::Error::Http(_) => "the site's address or LICHESS_TOKEN has characters that cannot be sent".to_owned(),
            error => format!("the site cannot be reached{route} ({error})"),
        }
    }
}

/// A file from anywhere, and its size if that is told. What is meant for the chess sites is not sent.
pub fn download(url: &str, on_notice: fn(&str)) -> Result<(Option<u64>, impl Read + use<>), String> {
    struct InPlainWords<R>(R);
    impl<R: Read> Read for InPlainWords<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).map_err(|error| io::Error::other(interrupted(error)))
        }
    }
    let (not_found, forbidden) = ("there is no such file", "the site refused the request");
    let request = Request { url: url.to_owned(), accept: "*/*", token: None, not_found, forbidden };
    let client =
        Client { contact: None, listener: Some(Arc::new(Mutex::new(on_notice))), ..Client::from_environment() };
    let body = client.body(url, &request)?;
    Ok((body.content_length(), InPlainWords(body.into_reader())))
}

fn refusal<'a>(status: u16, request: &Request<'a>) -> &'a str {
    match status {
        401 if request.token.is_some() => "the site does not accept the token in LICHESS_TOKEN",
        401 | 403 => request.forbidden,
        404 => request.not_found,
        410 => "the site no longer offers this",
        429 => "the site still says that there are too many requests; try again later",
        500.. => "the site is out of order; try again later",
        _ => "the site gave an unexpected answer",
    }
}

/// What went wrong while a body was being read.
pub fn interrupted(error: io::Error) -> String {
    match ureq::Error::from(error) {
        ureq::Error::Timeout(_) => "the site timed out in the middle of its reply".to_owned(),
        error => format!("the reply was cut short ({error})"),
    }
}
