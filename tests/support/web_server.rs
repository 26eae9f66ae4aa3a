//! A local server that gives the replies it is told to. Tests of the library and of the binary share it.

#![allow(dead_code, reason = "each of the two uses a part")]

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// Ends a reply after which the server neither speaks nor hangs up.
pub const SILENCE: &[u8] = b"\0silence";

pub struct Server {
    pub url: String,
    requests: Receiver<String>,
    /// Whether each reply was sent whole, once the server is done with it.
    pub sent: Receiver<bool>,
}

impl Server {
    /// Gives the replies in order, one a connection.
    pub fn start(replies: Vec<Vec<u8>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (sender, requests) = mpsc::channel();
        let (done, sent) = mpsc::channel();
        thread::spawn(move || {
            for (reply, stream) in replies.into_iter().zip(listener.incoming()) {
                let mut stream = stream.unwrap();
                let head = BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
                sender.send(head.collect::<Vec<_>>().join("\n").to_lowercase()).ok();
                let whole = stream.write_all(reply.strip_suffix(SILENCE).unwrap_or(&reply)).is_ok();
                if reply.ends_with(SILENCE) {
                    io::copy(&mut stream, &mut io::sink()).ok();
                }
                done.send(whole).ok();
            }
        });
        Self { url, requests, sent }
    }

    /// The heads of those since the last call, in lower case.
    pub fn requests(&self) -> Vec<String> {
        self.requests.try_iter().collect()
    }

    pub fn paths(&self) -> Vec<String> {
        self.requests().iter().map(|request| request.split(' ').nth(1).unwrap().to_owned()).collect()
    }

    pub fn sent_whole(&self) -> bool {
        self.sent.recv_timeout(Duration::from_secs(30)).expect("the connection is held open")
    }
}

/// The status may be followed by header lines.
pub fn reply(status: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.as_ref().len());
    [head.as_bytes(), body.as_ref()].concat()
}

pub fn ok(body: impl AsRef<[u8]>) -> Vec<u8> {
    reply("200 OK", body)
}
