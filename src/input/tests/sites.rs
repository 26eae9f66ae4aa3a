//! The real HTTP client against a local server that plays the sites' documented parts.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::json;

use super::{drain, game};
use crate::input::http::Client;
use crate::input::{Entries, Selection, Source, Squad};
use crate::pgn::Speed;

/// Ends a reply after which the server neither speaks nor hangs up.
const SILENCE: &str = "\0";

struct Server {
    url: String,
    requests: Receiver<String>,
}

impl Server {
    /// Gives the replies in order, one a connection.
    fn start(replies: Vec<String>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (sender, requests) = mpsc::channel();
        thread::spawn(move || {
            for (reply, stream) in replies.into_iter().zip(listener.incoming()) {
                let mut stream = stream.unwrap();
                let head = BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
                sender.send(head.collect::<Vec<_>>().join("\n").to_lowercase()).ok();
                stream.write_all(reply.trim_end_matches(SILENCE).as_bytes()).ok();
                if reply.ends_with(SILENCE) {
                    io::copy(&mut stream, &mut io::sink()).ok();
                }
            }
        });
        Self { url, requests }
    }

    fn client(&self) -> Client {
        Client {
            lichess_url: self.url.clone(),
            chesscom_url: self.url.clone(),
            lichess_token: Some("secret".to_owned()),
            contact: Some("ann at home".to_owned()),
            patience: Duration::from_secs(60),
            listener: None,
        }
    }

    fn open(&self, source: &str, selection: Selection) -> Entries {
        Entries::with_client(vec![Source::parse(source.as_ref()).unwrap()], selection, self.client())
    }

    fn requests(&self) -> Vec<String> {
        self.requests.try_iter().collect()
    }
}

/// The status may be followed by header lines.
fn reply(status: &str, body: impl ToString) -> String {
    let body = body.to_string();
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

fn ok(body: impl ToString) -> String {
    reply("200 OK", body)
}

/// A streamed reply that never gets its last chunk.
fn unfinished(body: &str) -> String {
    format!("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n{:x}\r\n{body}\r\n", body.len())
}

fn archives(months: &[&str]) -> String {
    let urls: Vec<_> =
        months.iter().map(|month| format!("https://chess.invalid/pub/player/ann/games/{month}")).collect();
    ok(json!({ "archives": urls }))
}

fn month(games: &[String]) -> String {
    ok(json!({ "games": games.iter().map(|pgn| json!({ "pgn": pgn, "rules": "chess" })).collect::<Vec<_>>() }))
}

fn notices(entries: &mut Entries) -> Receiver<String> {
    let (sender, notices) = mpsc::channel();
    entries.on_notice(move |notice| sender.send(notice.to_owned()).unwrap());
    notices
}

#[test]
fn lichess_is_asked_for_twenty_finished_games() {
    let server = Server::start(vec![ok(game("a", &[]).repeat(25))]);
    let entries = server.open("lichess:Ann", Selection::default());
    assert_eq!(entries.meter().expected(), Some(20));
    assert_eq!(entries.map(Result::unwrap).count(), 20);
    let request = &server.requests()[0];
    let parts =
        ["get /api/games/user/ann?", "max=20", "ongoing=false", "clocks=true", "accept: application/x-chess-pgn"];
    for part in parts.iter().chain(&["authorization: bearer secret", "user-agent: kibitzer/", "(ann at home)"]) {
        assert!(request.contains(part), "{part} in {request}");
    }
}

#[test]
fn lichess_gets_the_filters() {
    let tags = |black| [("Black", black), ("Date", "2024.01.31"), ("TimeControl", "60")];
    let server = Server::start(vec![ok(game("a", &tags("Cy")) + &game("b", &tags("Bo")) + &game("c", &tags("Bo")))]);
    let selection = Selection {
        squad: Squad::new(&["Bo".to_owned()]),
        since: "2024".parse().ok(),
        until: "2024-01".parse().ok(),
        speeds: vec![Speed::Bullet],
        last: Some(1),
        ..Selection::default()
    };
    assert_eq!(drain(server.open("lichess:Ann", selection)).0, "2b");
    let request = &server.requests()[0];
    assert!(request.contains("&since=1704067200000&until=1706745599999&perftype=ultrabullet,bullet "), "{request}");
}

#[test]
fn a_linked_game_must_be_finished() {
    let server = Server::start(vec![ok(game("a", &[("Result", "1-0")])), ok(game("b", &[("Result", "*")]))]);
    let open = || drain(server.open("https://lichess.org/abcd1234/black", Selection::default()));
    assert_eq!(open().0, "1a");
    assert!(open().1[0].contains("not finished"));
    assert!(server.requests()[0].starts_with("get /game/export/abcd1234?"));
}

#[test]
fn a_429_is_waited_out_but_not_for_ever() {
    let busy = reply("429 Too Many Requests\r\nRetry-After: 0", "");
    let server = Server::start([vec![busy.clone(), ok(game("a", &[]))], vec![busy; 4]].concat());
    let mut entries = server.open("lichess:Ann", Selection::default());
    let notices = notices(&mut entries);
    assert_eq!(drain(entries).0, "1a");
    assert_eq!(notices.try_iter().collect::<Vec<_>>(), ["lichess:Ann: too many requests (HTTP 429); waiting 0 s"]);
    assert!(drain(server.open("lichess:Ann", Selection::default())).1[0].contains("try again later (HTTP 429)"));
}

#[test]
fn faults_are_named() {
    let half = game("a", &[]) + "[Event \"b\"]\n\n1. c4";
    let cases = [
        ("lichess:Ann", reply("404 Not Found", "<html>"), "!", "lichess:Ann: no such user"),
        ("lichess:Ann", reply("401 Unauthorized", ""), "!", "LICHESS_TOKEN"),
        ("lichess:Ann", reply("503 Unavailable", ""), "!", "HTTP 503"),
        ("lichess:Ann", ok(""), "!", "no finished games"),
        ("lichess:Ann", ok("<html>"), "!", "not PGN"),
        ("lichess:Ann", unfinished(&half), "1a !", "cut short"),
        ("lichess:Ann", format!("HTTP/1.1 200 OK\r\n\r\n{half}"), "1a !", "cut short"),
        ("chesscom:Ann", reply("403 Forbidden", ""), "!", "KIBITZER_CONTACT"),
        ("chesscom:Ann", reply("404 Not Found", ""), "!", "chesscom:Ann: no such user"),
        ("chesscom:Ann", archives(&[]), "!", "no finished games"),
        ("chesscom:Ann", unfinished("{\"archives\":["), "!", "cut short"),
        ("chesscom:Ann", ok("<html>"), "!", "not what Chess.com documents"),
    ];
    for (source, reply, expected, cause) in cases {
        let (read, errors) = drain(Server::start(vec![reply]).open(source, Selection::default()));
        assert_eq!(read, expected, "{cause}");
        assert!(errors[0].contains(cause) && !errors[0].contains("secret"), "{errors:?}");
    }
}

#[test]
fn a_silent_site_times_out() {
    for reply in [String::new(), unfinished("[Event")] {
        let client = Client { patience: Duration::from_millis(200), ..Server::start(vec![reply + SILENCE]).client() };
        let errors =
            drain(Entries::with_client(vec![Source::Lichess("Ann".to_owned())], Selection::default(), client)).1;
        assert!(errors[0].contains("timed out"), "{errors:?}");
    }
}

#[test]
fn the_token_does_not_follow_a_redirect() {
    let other = Server::start(vec![ok(game("a", &[]))]);
    let server = Server::start(vec![reply(&format!("302 Found\r\nLocation: {}/moved", other.url), "")]);
    assert_eq!(drain(server.open("lichess:Ann", Selection::default())).0, "1a");
    assert!(!other.requests()[0].contains("secret"));
}

#[test]
fn chesscom_is_read_backwards_until_there_are_enough() {
    let newest = json!({ "games": [{ "pgn": game("c", &[]) }, { "rules": "bughouse" }, { "pgn": game("d", &[]) }] });
    let months = archives(&["2023/11", "2023/12", "2024/01", "2024/02"]);
    let server = Server::start(vec![months, ok(newest), month(&[]), month(&[game("a", &[]), game("b", &[])])]);
    let mut entries = server.open("chesscom:Ann", Selection { last: Some(3), ..Selection::default() });
    let notices = notices(&mut entries);
    assert_eq!(drain(entries).0, "1d 2c 3b");
    assert!(notices.try_recv().unwrap().contains("2024/02: skipping 1 of 3 games"));
    let requests = server.requests();
    let paths: Vec<_> = requests.iter().map(|request| request.split(' ').nth(1).unwrap()).collect();
    assert_eq!(paths, ["archives", "2024/02", "2024/01", "2023/12"].map(|end| format!("/pub/player/ann/games/{end}")));
    assert!(!requests.concat().contains("secret"));
}

#[test]
fn chesscom_months_outside_the_dates_are_not_fetched() {
    let games = ["2024.03.09", "2024.03.10"].map(|date| game("a", &[("Date", date)]));
    let server = Server::start(vec![archives(&["2024/02", "2024/03", "2024/06"]), month(&games)]);
    let selection =
        Selection { since: "2024-03-10".parse().ok(), until: "2024-03".parse().ok(), ..Selection::default() };
    assert_eq!(drain(server.open("chesscom:Ann", selection)).0, "1a");
    assert!(server.requests()[1].contains("2024/03"));
}

#[test]
fn chesscom_variants_are_named_and_a_bad_month_ends_the_account() {
    let variant = ok(json!({ "games": [{ "pgn": game("a", &[]), "rules": "threecheck" }] }));
    let server = Server::start(vec![archives(&["2024/01", "2024/02", "2024/03"]), variant, reply("500 Error", "")]);
    let read: Vec<_> = server.open("chesscom:Ann", Selection::default()).collect();
    let [Ok(entry), Err(error)] = &read[..] else { panic!("{read:?}") };
    assert!(
        matches!(&entry.content, crate::input::Content::Pgn(raw) if raw.tags().get("Variant") == Some("threecheck"))
    );
    assert!(error.to_string().starts_with("chesscom:Ann/2024/02: "));
}
