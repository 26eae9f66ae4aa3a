//! The real HTTP client against a local server that plays the sites' documented parts.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::json;
use ureq::Proxy;
use ureq::tls::RootCerts;

use super::drain;
use super::web_server::{SILENCE, Server, ok, reply};
use crate::input::sites::Client;
use crate::input::{Content, Entries, Selection, Source, Squad};
use crate::pgn::Speed;

impl Server {
    fn client(&self) -> Client {
        Client {
            lichess_url: self.url.clone(),
            chesscom_url: self.url.clone(),
            lichess_token: Some("secret".to_owned()),
            contact: Some("ann at home".to_owned()),
            proxy: None,
            patience: Duration::from_secs(60),
            listener: None,
        }
    }

    fn open(&self, source: &str, selection: Selection) -> Entries {
        open(source, selection, self.client())
    }
}

fn open(source: &str, selection: Selection, client: Client) -> Entries {
    Entries::with_client(super::input(vec![Source::parse(source.as_ref()).unwrap()], selection), client)
}

fn last(games: usize) -> Selection {
    Selection { last: Some(games), ..Selection::default() }
}

/// A finished game.
fn game(event: &str, tags: &[(&str, &str)]) -> String {
    super::game(event, &[tags, &[("Result", "1-0")]].concat())
}

fn ongoing(event: &str, tags: &[(&str, &str)]) -> String {
    game(event, tags).replace("1-0", "*")
}

/// More than the buffers of a socket can hold.
fn flood() -> String {
    game("z", &[("Annotator", &"z".repeat(32 << 10))]).repeat(1000)
}

/// A streamed reply that never gets its last chunk.
fn unfinished(body: &str) -> Vec<u8> {
    format!("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n{:x}\r\n{body}\r\n", body.len()).into()
}

fn archives(months: &[&str]) -> Vec<u8> {
    let urls: Vec<_> =
        months.iter().map(|month| format!("https://chess.invalid/pub/player/ann/games/{month}")).collect();
    ok(json!({ "archives": urls }).to_string())
}

fn month(games: &[String]) -> Vec<u8> {
    ok(json!({ "games": games.iter().map(|pgn| json!({ "pgn": pgn, "rules": "chess" })).collect::<Vec<_>>() })
        .to_string())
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
    assert!(
        request.contains("&perftype=ultrabullet,bullet,blitz,rapid,classical,correspondence,chess960&"),
        "{request}"
    );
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
    let server = Server::start(vec![ok(game("a", &[])), ok(ongoing("b", &[]))]);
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
        ("lichess.org/study/abcd1234", reply("403 Forbidden", ""), "!", "study:read"),
        ("lichess.org/swiss/abcd1234", ok(ongoing("a", &[])), "!", "no finished games"),
        ("lichess:Ann", reply("401 Unauthorized", ""), "!", "LICHESS_TOKEN"),
        ("lichess:Ann", reply("503 Unavailable", ""), "!", "HTTP 503"),
        ("lichess:Ann", ok(""), "!", "no finished games"),
        ("lichess:Ann", ok("<html>"), "!", "not PGN"),
        ("lichess:Ann", unfinished(&half), "1a !", "cut short"),
        ("lichess:Ann", format!("HTTP/1.1 200 OK\r\n\r\n{half}").into(), "1a !", "cut short"),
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
    for reply in [Vec::new(), unfinished("[Event")] {
        let client =
            Client { patience: Duration::from_millis(200), ..Server::start(vec![[&reply, SILENCE].concat()]).client() };
        let errors = drain(open("lichess:Ann", Selection::default(), client)).1;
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
    let server =
        Server::start(vec![months, ok(newest.to_string()), month(&[]), month(&[game("a", &[]), game("b", &[])])]);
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
fn a_bad_month_ends_a_chesscom_account() {
    let months = archives(&["2024/01", "2024/02", "2024/03"]);
    let server = Server::start(vec![months, month(&[game("a", &[])]), reply("404 Not Found", "")]);
    let (read, errors) = drain(server.open("chesscom:Ann", Selection::default()));
    assert_eq!(read, "1a !");
    assert!(errors[0].starts_with("chesscom:Ann/2024/02: Chess.com lists this month"));
}

#[test]
fn variants_do_not_count_towards_an_accounts_games() {
    let games = [("a", "chess"), ("b", "chess960"), ("c", "threecheck"), ("d", "chess"), ("e", "crazyhouse")];
    let games = json!({ "games": games.map(|(event, rules)| json!({ "pgn": game(event, &[]), "rules": rules })) });
    let server = Server::start(vec![archives(&["2024/01"]), ok(games.to_string())]);
    assert_eq!(drain(server.open("chesscom:Ann", last(2))).0, "1d 2b");

    let server = Server::start(vec![ok((game("a", &[("Variant", "Atomic")]) + &game("b", &[])).repeat(25))]);
    let read = drain(server.open("lichess:Ann", Selection::default())).0;
    assert_eq!((read.matches('a').count(), read.matches('b').count()), (0, 20));
}

#[test]
fn a_download_does_not_wait_for_the_reader() {
    let server = Server::start(vec![ok(flood())]);
    let mut entries = server.open("lichess:Ann", Selection { games: "1-".parse().ok(), ..Selection::default() });
    assert!(entries.next().is_some());
    assert!(server.sent_whole());
    assert_eq!(entries.map(Result::unwrap).count(), 999);
}

#[test]
fn games_are_read_while_the_download_goes_on() {
    let server = Server::start(vec![[&unfinished(&flood()[..1 << 20]), SILENCE].concat()]);
    let client = Client { patience: Duration::from_secs(2), ..server.client() };
    let mut entries = open("lichess.org/swiss/abcd1234", Selection::default(), client);
    assert!(entries.next().unwrap().is_ok());
    assert!(server.sent.try_recv().is_err());
    assert!(entries.last().unwrap().unwrap_err().to_string().contains("timed out"));
}

#[test]
fn a_download_ends_when_there_are_enough_games() {
    // Neither request can tell Lichess how many games to send.
    let against_bo = Selection { squad: Squad::new(&["Bo".to_owned()]), ..Selection::default() };
    let server = Server::start(vec![ok(game("a", &[("Black", "Bo")]).repeat(20) + &flood())]);
    let mut entries = server.open("lichess:Ann", against_bo);
    assert!(entries.next().is_some());
    assert!(!server.sent_whole());
    assert_eq!(entries.map(Result::unwrap).count(), 19);
    let request = &server.requests()[0];
    assert!(!request.contains("max=") && !request.contains("perftype="), "{request}");

    let server = Server::start(vec![ok(ongoing("a", &[]) + &game("b", &[]) + &flood())]);
    assert_eq!(drain(server.open("lichess.org/tournament/abcd1234", last(1))).0, "1b");
    assert!(!server.sent_whole());
}

#[test]
fn lichess_links_lead_to_their_endpoints_and_a_404_names_them() {
    let cases: [(&[&str], _, _); 8] = [
        (
            &["abcd1234", "abcd1234WXYZ", "abcd1234/black#7", "embed/game/abcd1234?theme=auto", "game/export/abcd1234"],
            "/game/export/abcd1234?clocks=true&evals=true&opening=true",
            "lichess.org/abcd1234: no such game",
        ),
        (&["study/abcd1234", "study/abcd1234/", "api/study/abcd1234.pgn"], "/api/study/abcd1234.pgn", "no such study,"),
        (
            &["study/abcd1234/efgh5678#12", "study/embed/abcd1234/efgh5678", "study/abcd1234/efgh5678.pgn"],
            "/api/study/abcd1234/efgh5678.pgn",
            "lichess.org/study/abcd1234/efgh5678: no such study or chapter",
        ),
        (
            &["broadcast/open/abcd1234", "api/broadcast/abcd1234.pgn"],
            "/api/broadcast/abcd1234.pgn",
            "no such broadcast",
        ),
        (
            &["broadcast/open/round-1/abcd1234#boards", "broadcast/-/-/abcd1234", "api/broadcast/round/abcd1234.pgn"],
            "/api/broadcast/round/abcd1234.pgn",
            "no such round",
        ),
        (&["broadcast/open/round-1/abcd1234/efgh5678"], "/api/broadcast/round/abcd1234.pgn", "no such round"),
        (
            &["tournament/abcd1234", "tournament/abcd1234?a=b:c"],
            "/api/tournament/abcd1234/games?clocks=true&evals=true&opening=true",
            "no such arena",
        ),
        (&["swiss/abcd1234"], "/api/swiss/abcd1234/games?clocks=true&evals=true&opening=true", "no such Swiss"),
    ];
    for (pages, path, message) in cases {
        for (page, host) in
            pages.iter().zip(["https://lichess.org", "lichess.org", "HTTP://www.Lichess.org"].iter().cycle())
        {
            let server = Server::start(vec![reply("404 Not Found", "")]);
            let errors = drain(server.open(&format!("{host}/{page}"), Selection::default())).1;
            assert_eq!(server.paths(), [path], "{page}");
            assert!(errors[0].contains(message), "{errors:?}");
        }
    }
}

#[test]
fn other_links_are_refused() {
    let links = [
        "https://lichess.org.example/abcd1234",
        "https://lichess.org@site.example/abcd1234",
        "https://lichess.org:81/abcd1234",
        "https://lichess.org/training",
        "https://lichess.org/abcd123é",
        "https://lichess.org/study/../abcd1234",
        "https://lichess.org/study/%2e%2e%2",
        "https://lichess.org/swiss/abcd1234/round/2",
        "https://lichess.org/@/..",
        "https://www.chess.com/game/computer/12?username=ann",
        "https://www.chess.com/game/live/12?username=../ann",
        "https://www.chess.com/member/a%2Fb",
    ];
    for link in links {
        assert!(Source::parse(link.as_ref()).is_err(), "{link}");
    }
    let advice = Source::parse("chess.com/daily/game/12?move=3".as_ref()).unwrap_err();
    assert!(advice.contains("'https://www.chess.com/game/daily/12?username=NAME'"), "{advice}");
}

#[test]
fn only_a_study_gives_games_without_a_result() {
    let games = ongoing("a", &[]).repeat(2) + &game("b", &[]).repeat(21);
    let cases = [("study", 23), ("broadcast/-", 21), ("broadcast/-/-", 21), ("tournament", 21), ("swiss", 21)];
    for (page, count) in cases {
        let server = Server::start(vec![ok(&games)]);
        let source = format!("lichess.org/{page}/abcd1234");
        let mut entries = server.open(&source, Selection::default());
        let notices = notices(&mut entries);
        assert_eq!(entries.map(Result::unwrap).count(), count, "{page}");
        let expected = (count == 21).then(|| format!("{source}: skipping 2 games that are not finished"));
        assert_eq!(notices.try_iter().collect::<Vec<_>>(), expected.as_slice());
    }
}

#[test]
fn a_broadcast_game_is_picked_from_its_round() {
    let link = |id| format!("https://lichess.org/broadcast/open/round-1/abcd1234/{id}");
    let round = ongoing("a", &[("GameURL", &link("game0001"))]) + &game("b", &[("GameURL", &link("game0002"))]);
    let server = Server::start(vec![ok(round); 3]);
    let open = |id| drain(server.open(&link(id), Selection::default()));
    assert!(open("game0001").1[0].contains("not finished"));
    assert_eq!(open("game0002").0, "1b");
    assert!(open("game0003").1[0].ends_with("game0003: no such game"));
}

#[test]
fn a_chesscom_game_is_looked_for_in_its_players_archives() {
    let listed = |event, path, rules| json!({ "url": format!("https://www.chess.com/{path}"), "pgn": game(event, &[]), "rules": rules });
    let replies = vec![
        archives(&["2024/01", "2024/02"]),
        ok(json!({ "games": [listed("a", "game/daily/12", "chess"), listed("b", "game/live/123", "threecheck")] })
            .to_string()),
        ok(json!({ "games": [listed("c", "live/game/12", "chess"), { "url": "https://www.chess.com/game/live/7" }] })
            .to_string()),
    ];
    let open = |page: &str| {
        let server = Server::start(replies.clone());
        let entries = server.open(&format!("https://www.chess.com/{page}username=Ann"), Selection::default());
        (entries, server)
    };
    for page in ["game/live/12?", "game/12?", "live/game/12?", "de/analysis/game/live/12/review?move=3&"] {
        assert_eq!(drain(open(page).0).0, "1c", "{page}");
    }
    let (entries, server) = open("game/daily/12?");
    assert_eq!(drain(entries).0, "1a");
    assert_eq!(server.paths(), ["/pub/player/ann/games/archives", "/pub/player/ann/games/2024/02"]);
    assert_eq!(drain(open("game/7?").0).1, ["chess.com/game/live/7: Chess.com has no PGN of this game"]);
    assert!(drain(open("game/8?").0).1[0].starts_with("chess.com/game/live/8: not in the archives of Ann"));
    let variant = open("game/123?").0.next().unwrap().unwrap().content;
    assert!(matches!(variant, Content::Pgn(raw) if raw.tags().get("Variant") == Some("threecheck")));
}

#[test]
fn chesscom_member_links_are_accounts() {
    for page in ["member/Ann", "es/member/Ann/stats", "games/archive/Ann?page=2"] {
        assert_eq!(Source::parse(format!("www.chess.com/{page}").as_ref()).unwrap().account(), Some("Ann"), "{page}");
    }
}

#[test]
fn every_request_names_the_program() {
    for source in ["lichess:Ann", "chesscom:Ann"] {
        let server = Server::start(vec![ok("")]);
        drain(open(source, Selection::default(), Client { contact: None, ..server.client() }));
        let expected = concat!("user-agent: kibitzer/", env!("CARGO_PKG_VERSION"));
        assert!(server.requests()[0].lines().any(|line| line == expected), "{source}");
    }
}

#[test]
fn a_proxy_is_used_and_named_without_its_password() {
    let (site, proxy) = (Server::start(vec![ok("")]), Server::start(vec![reply("403 Forbidden", "")]));
    let client = Client {
        lichess_url: site.url.replace("http", "https"),
        proxy: Proxy::new(&proxy.url.replace("//", "//ann:hidden@")).ok(),
        ..site.client()
    };
    let errors = drain(open("lichess:Ann", Selection::default(), client)).1;
    assert!(errors[0].contains("through the proxy 127.0.0.1") && !errors[0].contains("hidden"), "{errors:?}");
    let request = &proxy.requests()[0];
    assert!(request.starts_with(&site.url.replace("http://", "connect ")) && !request.contains("secret"), "{request}");
}

#[test]
fn certificates_are_the_systems() {
    let agent = Server::start(Vec::new()).client().agent();
    assert!(matches!(agent.config().tls_config().root_certs(), RootCerts::PlatformVerifier));
}
