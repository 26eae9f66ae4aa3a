//! `serve`: who gets in, games in and out, and the life of its engines.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::serve_client::Served;
use crate::support::{Desk, fixture};

pub const SCHOLARS_MATE: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n";

impl Desk {
    pub fn serve(&self, line: &str) -> Served {
        Served::start(&mut self.command(&format!("serve -j1 {line}"))).settled()
    }
}

impl Served {
    fn upload(&self, kind: &str, name: &str, bytes: impl AsRef<[u8]>) -> Value {
        serde_json::from_str(&self.text("POST", &format!("api/import/{kind}?name={name}"), bytes.as_ref())).unwrap()
    }

    pub fn refusal(&self, path: &str, body: Value) -> (u16, String) {
        let mut response = self.send("POST", &format!("api/{path}"), body.to_string());
        (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
    }

    /// The whole answer to a request that is written out by hand. `HOST` and `SECRET` stand for the server's own.
    fn raw(&self, line: &str, headers: &str) -> String {
        let [_, _, host, secret, _] = self.address.split('/').collect::<Vec<_>>()[..] else {
            panic!("{}", self.address)
        };
        let request = format!("{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n");
        let request = request.replace("HOST", host).replace("PORT", &host[10..]).replace("SECRET", secret);
        let (mut stream, mut answer) = (TcpStream::connect(host).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }
}

#[test]
fn only_the_owner_gets_in() {
    let desk = Desk::new();
    let server = desk.serve("");
    assert!(server.address.starts_with("http://127.0.0.1:"));
    for (line, headers, status) in [
        ("GET /SECRET/", "Host: HOST", 200),
        ("GET /SECRET", "Host: HOST", 307),
        ("GET /SECRET/api/status", "Host: localhost:PORT\r\nOrigin: http://localhost:PORT", 200),
        ("GET /", "Host: HOST", 403),
        ("GET /api/status", "Host: HOST", 403),
        ("GET /SECRET0/library.sqlite", "Host: HOST", 403),
        ("GET /SECRET/", "Host: foreign.example:PORT", 403),
        ("GET /SECRET/", "Host: localhost.foreign.example:PORT", 403),
        ("GET /SECRET/", "Host: localhost", 403),
        ("POST /SECRET/api/import/opera", "Host: HOST\r\nOrigin: http://foreign.example", 403),
        ("POST /SECRET/api/import/opera", "Host: HOST\r\nOrigin: http://127.0.0.1:1", 403),
        ("POST /SECRET/api/import/opera", "Host: HOST\r\nOrigin: null", 403),
        ("GET /SECRET/..%2Fgames.pgn", "Host: HOST", 404),
    ] {
        let answer = server.raw(line, headers);
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{line}, {headers}: {answer}");
        assert!(answer.contains("content-security-policy: default-src 'none'"));
    }
    let answer = server.raw("POST /SECRET/api/import/file?name=big.pgn", "Host: HOST\r\nContent-Length: 50000001");
    assert!(
        answer.starts_with("HTTP/1.1 413") && answer.ends_with("big.pgn is larger than 50 MB, the limit for an upload")
    );

    desk.write("games.pgn", SCHOLARS_MATE);
    for source in ["games.pgn", "-", "lichess:../x"] {
        assert_eq!(server.refusal("import/site", json!({"source": source, "last": 1})).0, 400, "{source}");
    }
    assert_eq!(server.upload("file", "games.pgn", "")["problems"], json!(["games.pgn: no games in it"]));
    assert_eq!(server.get("games")["ids"], json!([]));
    assert_ne!(desk.serve("").address.split('/').nth(3), server.address.split('/').nth(3));
    #[cfg(unix)]
    for (path, mode) in [("data", 0o700), ("data/library.sqlite", 0o600)] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(desk.path(path).metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_start_that_cannot_work_says_why() {
    let (desk, taken) = (Desk::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let fails = |line: &str, why: &str| {
        let output = desk.run(&format!("serve --no-open {line}"));
        assert!(output.status == 2 && output.stdout.is_empty() && output.stderr.contains(why), "{}", output.stderr);
    };
    fails("--port 0 absent.pgn", "absent.pgn: no such file or folder");
    fails(&format!("--port {}", taken.local_addr().unwrap().port()), "try --port 0");
    fails("--port 0 --engine ./absent", "absent");
    desk.write("data/library.sqlite", SCHOLARS_MATE.repeat(9));
    fails("--port 0", "library.sqlite is damaged");
    assert_eq!(desk.read("data/library.sqlite"), SCHOLARS_MATE.repeat(9));
}

#[test]
fn games_stay_once_each_through_restarts_and_go_whole_into_another_library() {
    let desk = Desk::with(SCHOLARS_MATE);
    let server = desk.serve("games.pgn --depth 6");
    let annotated = server.text("GET", "games.pgn", ());
    assert_eq!(annotated, desk.ok("annotate games.pgn --depth 6"));
    let imported =
        server.upload("file", "more.pgn", format!("{annotated}{}\n1. e4 e5\n2. Ke3 *", fixture("notes.pgn")));
    assert_eq!([&imported["added"], &imported["known"]], [1, 1]);
    assert!(imported["problems"][0].as_str().unwrap().starts_with("more.pgn:"), "{imported}");
    server.post("games/1/tries", json!(["d4"]));
    drop(server.settled());

    desk.ok("cache clear");
    let (server, elsewhere) = (desk.serve(""), Desk::new());
    assert_eq!(
        (server.get("status")["done"].clone(), server.get("games?q=bob")["ids"].clone()),
        (json!(0), json!([1]))
    );
    let (export, other) =
        (server.send("GET", "library.sqlite", ()).body_mut().read_to_vec().unwrap(), elsewhere.serve(""));
    assert_eq!(other.upload("library", "backup", &export)["added"], 2);
    let download = other.text("GET", "games.pgn?game=1", ());
    assert!(download.contains("( 1. d4 )") && download == server.text("GET", "games.pgn?game=1", ()), "{download}");
    let mut refused = other.send("POST", "api/import/library?name=half", &export[..export.len() / 2]);
    assert!(refused.body_mut().read_to_string().unwrap().starts_with("half is damaged"));

    assert_eq!(server.text("DELETE", "api/games", "[1]"), "1");
    assert_eq!(server.get("games")["ids"], json!([2]));
    assert_eq!(server.refusal("games/1/verdict", json!(["e4"])), (404, "this game is not in the library".to_owned()));
}

#[test]
fn other_thresholds_hold_for_all_games_and_another_search_for_those_named() {
    let desk = Desk::with(SCHOLARS_MATE);
    desk.write("other.pgn", "1. e4 e5 2. Ba6 *");
    let reviewed = |line: &str| {
        let server = desk.serve(line);
        (server.get("status")["done"].as_u64().unwrap(), server.text("GET", "games.pgn?game=2", ()).contains("Blunder"))
    };
    assert_eq!(reviewed("games.pgn other.pgn --depth 5"), (2, true));
    assert_eq!(reviewed("games.pgn --depth 6"), (1, true));
    assert_eq!(reviewed("--depth 6 --thresholds 5,10,90"), (2, false));
}

#[test]
fn an_account_is_fetched_from_its_site() {
    let (desk, site) = (Desk::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let mut command = desk.command("serve -j1 --depth 4");
    command.env("KIBITZER_LICHESS_URL", format!("http://{}", site.local_addr().unwrap())).env("NO_PROXY", "127.0.0.1");
    let server = Served::start(&mut command);
    let site = std::thread::spawn(move || {
        let game = format!("[Result \"1-0\"]\n{SCHOLARS_MATE}");
        [("200 OK", game), ("404 Not Found", String::new())].map(|(status, body)| {
            let (mut stream, _) = site.accept().unwrap();
            let head: Vec<_> =
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
            write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len())
                .unwrap();
            head[0].clone()
        })
    });
    assert_eq!(server.post("import/site", json!({"source": "lichess:Ann", "last": 50}))["added"], 1);
    let missing = server.post("import/site", json!({"source": "lichess:nobody", "last": 50}));
    assert!(missing["problems"][0].as_str().unwrap().contains("HTTP 404"), "{missing}");
    assert!(site.join().unwrap()[0].starts_with("GET /api/games/user/Ann?"));
}

#[test]
fn two_servers_that_write_at_once_lose_nothing() {
    let desk = Desk::with(SCHOLARS_MATE);
    let servers = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| desk.serve("games.pgn --depth 4"))).map(|it| it.join().unwrap())
    });
    std::thread::scope(|scope| {
        for (server, rank) in servers.iter().zip([3, 4]) {
            scope.spawn(move || {
                ('a'..='h').for_each(|file| _ = server.post("games/1/tries", json!([format!("{file}{rank}")])))
            });
        }
    });
    for server in &servers {
        assert_eq!(server.get("games")["ids"], json!([1]));
        assert_eq!(server.get("games/1")["tries"].as_array().unwrap().len(), 16);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_dead_engine_restarts_and_ctrl_c_leaves_no_engine() {
    use rustix::process::{Pid, Signal, kill_process};
    let desk = Desk::with(SCHOLARS_MATE);
    let mut server = desk.serve("games.pgn --depth 6 --no-cache");
    let pid = server.child.id() as i32;
    let signal = |pid, signal| kill_process(Pid::from_raw(pid).unwrap(), signal).unwrap();
    let threads = |pid: i32| {
        std::fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten().map(|task| task.path())
    };
    let engines = || -> Vec<i32> {
        let children: Vec<_> =
            threads(pid).filter_map(|task| std::fs::read_to_string(task.join("children")).ok()).collect();
        children.join(" ").split_whitespace().map(|pid| pid.parse().unwrap()).collect()
    };

    let first = engines();
    assert!(!first.is_empty());
    first.iter().for_each(|&engine| signal(engine, Signal::KILL));
    assert_eq!(server.post("games/1/verdict", json!(["e4", "e5", "Ba6"]))["verdict"]["label"], "blunder");

    let mut depths = server.depths(1, &json!([]));
    depths.next().unwrap();
    let running = engines();
    signal(pid, Signal::INT);
    assert_eq!(server.child.wait().unwrap().code(), Some(130));
    assert_eq!(running.into_iter().flat_map(threads).count(), 0);
}

#[cfg(unix)]
#[test]
fn a_search_is_told_to_stop_when_its_page_hangs_up() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::with("1. e4 *");
    desk.write("overheard", format!("#!/bin/sh\ntee -a log | {}\n", crate::support::program("stockfish").display()));
    std::fs::set_permissions(desk.path("overheard"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let server = desk.serve("games.pgn --depth 2 --engine ./overheard");
    // More pages than can deepen at once, so each must have given up its engine.
    for pages in 1..=4 {
        assert_eq!(server.depths(1, &json!([])).next().unwrap()["lines"].as_array().unwrap().len(), 3);
        crate::serve_client::until(|| desk.read("log").lines().filter(|line| *line == "stop").count() == pages);
    }
}
