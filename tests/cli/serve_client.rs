//! A running `kibitzer serve`, and requests to it. The benchmark uses it too.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::http::{Request, Response};
use ureq::{Agent, AsSendBody, Body};

/// It is killed when this is dropped.
pub struct Served {
    pub child: Child,
    pub address: String,
}

impl Served {
    pub fn start(command: &mut Command) -> Served {
        let command = command.args(["--port", "0", "--no-open"]).stdin(Stdio::null()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().expect("it starts").unwrap();
        Served { child, address }
    }

    pub fn send(&self, method: &str, path: &str, body: impl AsSendBody) -> Response<Body> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.address));
        let request = request.header("content-type", "application/json").body(body).unwrap();
        let agent = Agent::config_builder().proxy(None).http_status_as_error(false).allow_non_standard_methods(true);
        agent.build().new_agent().run(request).unwrap()
    }

    /// The body of an answer that must be a success.
    pub fn text(&self, method: &str, path: &str, body: impl AsSendBody) -> String {
        let mut response = self.send(method, path, body);
        let text = response.body_mut().read_to_string().unwrap();
        assert_eq!(response.status(), 200, "{path}: {text}");
        text
    }

    pub fn get(&self, path: &str) -> Value {
        serde_json::from_str(&self.text("GET", &format!("api/{path}"), ())).unwrap()
    }

    pub fn post(&self, path: &str, body: Value) -> Value {
        serde_json::from_str(&self.text("POST", &format!("api/{path}"), body.to_string())).unwrap()
    }

    /// The top lines at each depth. Dropping them hangs up, as a closed tab does.
    pub fn depths(&self, game: i64, moves: &Value) -> impl Iterator<Item = Value> + use<> {
        let body = self.send("POST", &format!("api/games/{game}/lines"), moves.to_string()).into_body();
        BufReader::new(body.into_reader()).lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
    }

    /// Waits until every game has been read and reviewed.
    pub fn settled(self) -> Served {
        until(|| {
            let status = self.get("status");
            status["waiting"] == 0 && status["is_importing"] == false
        });
        self
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn until(mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(300), "it never came about");
        std::thread::sleep(Duration::from_millis(50));
    }
}
