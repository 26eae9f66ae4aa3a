//! What tags, FENs and comment commands say.

use shakmaty::{CastlingMode, Color, Position};

use super::only;
use crate::pgn::{Commands, Date, Eval, Game, Speed, Tags, position};

fn tags(pairs: &[(&str, &str)]) -> Tags {
    let mut tags = Tags::default();
    pairs.iter().for_each(|&(name, value)| tags.push(name, value));
    tags
}

fn commands(comment: &str) -> Commands {
    only(format!("1. d4 {{{comment}}}")).unwrap().main.moves[0].commands()
}

#[test]
fn evals() {
    let cases = [
        ("0.35", Some(Eval::Cp(35)), None),
        ("-3", Some(Eval::Cp(-300)), None),
        ("+0.35,18", Some(Eval::Cp(35)), Some(18)),
        ("-35,\n18", Some(Eval::Cp(-35)), Some(18)),
        ("0.42/21", Some(Eval::Cp(42)), Some(21)),
        ("-2/9", Some(Eval::Cp(-200)), Some(9)),
        ("#-4", Some(Eval::Mate(-4)), None),
        ("#2,30", Some(Eval::Mate(2)), Some(30)),
        ("-M3", Some(Eval::Mate(-3)), None),
        ("32762,9", Some(Eval::Mate(3)), Some(9)),
        ("-32766,1", Some(Eval::Mate(-1)), Some(1)),
        ("#0", Some(Eval::Mate(0)), None),
        ("NaN", None, None),
        ("1e9", None, None),
    ];
    for (text, eval, depth) in cases {
        assert_eq!(commands(&format!("[%eval\n{text}]")), Commands { eval, depth, ..Commands::default() }, "{text}");
    }
    let comment = "[%evp 0,1] é [%eval 1] [x [%eval\n#2] [%eval 3";
    let spans: Vec<_> = crate::pgn::evals(comment).map(|(_, span)| &comment[span]).collect();
    assert_eq!(spans, ["[%eval 1]", "[%eval\n#2]"]);
}

#[test]
fn comments_of_engine_matches() {
    let of_black = |comment| {
        let Commands { eval, depth, elapsed, .. } = only(format!("1. c4 e5 {{{comment}}}")).unwrap().commands()[1];
        (eval, depth, elapsed)
    };
    let cases = [
        ("+0.31/12\n2.5s", (Some(Eval::Cp(-31)), Some(12), Some(2.5))),
        ("0.00/40 7s, Draw by adjudication", (Some(Eval::Cp(0)), Some(40), Some(7.0))),
        ("+M7/30 0.1s", (Some(Eval::Mate(-3)), Some(30), Some(0.1))),
        ("-M6/30 0.1s", (Some(Eval::Mate(3)), Some(30), Some(0.1))),
        ("0.004s", (None, None, Some(0.004))),
        ("+0.31/12 2.5s} {[%eval 0.5]", (Some(Eval::Cp(50)), None, Some(2.5))),
        ("d=19, mt=00:01:05, n=900, wv=-0.44,", (Some(Eval::Cp(-44)), Some(19), Some(65.0))),
        ("d=19, mt=1500, wv=#-4", (Some(Eval::Mate(-3)), Some(19), Some(1.5))),
        ("d=1, mt=00:00:00, n=0, wv=0.00", (None, None, Some(0.0))),
    ];
    cases.into_iter().for_each(|(comment, read)| assert_eq!(of_black(comment), read, "{comment}"));
    for prose in ["book", "1/2 point", "+1/2", "1/2 5s", "4.5/9 so far", "0.31/12 3", "1970s theory", "1970s"] {
        assert_eq!(of_black(prose), (None, None, None), "{prose}");
    }
}

#[test]
fn clocks() {
    let found = commands("ok [%clk 1:02:\n03.5]} {[%emt 0:07] [%clk 0:00:01]");
    assert_eq!((found.clock, found.elapsed), (Some(3723.5), Some(7.0)));
    assert_eq!(commands("[%clk -:--]").clock, None);
}

#[test]
fn dates() {
    let read = |text| tags(&[("Date", text)]).date().map_or(String::new(), |date| date.to_string());
    let cases = [
        ("2021.3.09", "2021-03-09"),
        ("2021.03.??", "2021-03"),
        ("2021.??.09", "2021"),
        ("2021.02.29", "2021-02"),
        ("09.03.2021", "2021-03-09"),
        ("03/19/2021 08:15PM", "2021-03-19"),
        ("03/09/2021", "2021"),
        ("????.03.09", ""),
        ("03.19.2021", "2021-03-19"),
        ("Tue Mar 09 2021 20:15:00 GMT+0100", "2021-03-09"),
        ("Tue Mar 9 20:15:00 +0000 2021", "2021-03-09"),
        ("9th March 2021", "2021-03-09"),
        ("Sept. 9, 2021", "2021-09-09"),
        ("09-MAR-2021", "2021-03-09"),
        ("March 2021", "2021-03"),
        ("03/2021", "2021-03"),
        ("9 mars 2021", "2021"),
        ("20210309", "2021-03-09"),
        ("09032021", ""),
        ("2021-03-09T20:15:00-05:00", "2021-03-09"),
        ("09/03/21", ""),
    ];
    cases.into_iter().for_each(|(text, date)| assert_eq!(read(text), date, "{text}"));
    assert_eq!(tags(&[("Date", "????.??.??"), ("UTCDate", "2021.03.09")]).date(), "2021-03-09".parse().ok());
    let among = |pairs| tags(pairs).date().unwrap().to_string();
    assert_eq!(among(&[("Date", "2021.??.??"), ("EndDate", "2021.03.09")]), "2021-03-09");
    assert_eq!(among(&[("Date", "1921.??.??"), ("UTCDate", "2021.03.09")]), "1921");
    assert_eq!(among(&[("Date", "2021.??.??"), ("EventDate", "2021.03.09")]), "2021");
    assert_eq!(among(&[("Date", "?"), ("EventDate", "2021.03.09")]), "2021-03-09");
    let february: Date = "2024/02".parse().unwrap();
    assert_eq!((february.first_day(), february.last_day()), (19_754, 19_782));
    for wrong in ["", "24-01-01", "2023-02-29", "2024-13", "01.02.2024", "2024-01-01-01", "yesterday"] {
        assert!(wrong.parse::<Date>().is_err(), "{wrong}");
    }
}

#[test]
fn time_controls() {
    let control = |text| tags(&[("TimeControl", text)]).time_control(Color::White, &[]);
    let cases = [
        ("180+2", 180.0, [2.0, 2.0, 2.0]),
        ("40/5400:20/1800:600+5", 5400.0, [0.0, 1800.0, 5.0]),
        ("40/3600", 3600.0, [0.0, 3600.0, 3600.0]),
        ("1/259200", 259_200.0, [259_200.0; 3]),
        ("25 min. + 5 s. a move", 1500.0, [5.0; 3]),
        ("3 minutes plus 2 seconds from move 1", 180.0, [2.0; 3]),
        ("90'/40 + 30' + 30\"", 5400.0, [30.0, 1830.0, 30.0]),
        ("40 moves in 2 hours, then 30 minutes", 7200.0, [0.0, 1800.0, 0.0]),
        ("1h 30m + 30", 5400.0, [30.0; 3]),
        ("2 hours/40, 1 hour/20, 15 min + 30 s from move 61", 7200.0, [0.0, 3600.0, 30.0]),
        ("90+30", 5400.0, [30.0; 3]),
        ("Blitz 3+2", 180.0, [2.0; 3]),
        ("40/90, 30 min + 30/move", 5400.0, [30.0, 1830.0, 30.0]),
        ("30|0", 1800.0, [0.0; 3]),
        ("40/90+30:30+30", 5400.0, [30.0, 1830.0, 30.0]),
        ("10+0.1", 10.0, [0.1; 3]),
        ("1:30+30", 5400.0, [30.0; 3]),
        ("1:30:00", 5400.0, [0.0; 3]),
        ("5:00+3", 300.0, [3.0; 3]),
        ("40/2:00", 7200.0, [0.0, 7200.0, 7200.0]),
        ("G/90+30", 5400.0, [30.0; 3]),
        ("G60 inc 10", 3600.0, [10.0; 3]),
        ("40/90, SD/30;d5", 5400.0, [5.0, 1805.0, 5.0]),
        ("40/120 20/60 SD/30", 7200.0, [0.0, 3600.0, 0.0]),
        ("40/2, SD/1", 7200.0, [0.0, 3600.0, 0.0]),
    ];
    for (text, base, added) in cases {
        let control = control(text).expect(text);
        let added_after = |number| control.increment(number) + control.period_after(number).unwrap_or(0.0);
        assert_eq!((control.base(), [1, 40, 80].map(added_after)), (base, added), "{text}");
    }
    for unknown in ["-", "?", "fast", "0/60", "40/5400+30:1800+30 or so"] {
        assert_eq!(control(unknown), None, "{unknown}");
    }
    for text in ["1500d5", "G/25;d5", "G/25 d/5", "25 min, 5 sec delay", "25+5 Bronstein"] {
        assert_eq!(
            control(text).map(|control| (control.base(), control.delay(1))),
            Some((1500.0, Some(5.0))),
            "{text}"
        );
    }
}

#[test]
fn speeds() {
    let cases = [
        ("120+1", Speed::Bullet, Speed::Bullet),
        ("180", Speed::Blitz, Speed::Blitz),
        ("300+5", Speed::Rapid, Speed::Blitz),
        ("1500", Speed::Classical, Speed::Rapid),
        ("15+10", Speed::Rapid, Speed::Blitz),
        ("1/86400", Speed::Correspondence, Speed::Correspondence),
    ];
    let speed = |site, control| tags(&[("Site", site), ("TimeControl", control)]).speed(Vec::new);
    for (control, usual, chesscom) in cases {
        assert_eq!((speed("Oslo", control), speed("Chess.com", control)), (Some(usual), Some(chesscom)), "{control}");
    }
    assert_eq!(speed("https://lichess.org/abcd1234", "-"), Some(Speed::Correspondence));
    assert_eq!(speed("https://lichess.org/abcd1234", "15+0"), Some(Speed::Bullet));
    assert_eq!(speed("https://lichess.org/broadcast/open/abcd1234", "15+0"), Some(Speed::Rapid));
    assert_eq!(speed("Oslo", "-"), None);
}

#[test]
fn names_links_and_json() {
    let tags = tags(&[("whiteelo", "1"), ("WhiteElo", "2"), ("Link", "javascript:x"), ("Site", "https://a.test/1")]);
    assert_eq!((tags.player(Color::White), tags.link()), ("?", Some("https://a.test/1")));
    let json = serde_json::to_string(&tags).unwrap();
    assert_eq!(json, r#"{"WhiteElo":"1","Link":"javascript:x","Site":"https://a.test/1"}"#);
}

#[test]
fn positions() {
    let mode = |fen| position(fen).unwrap().castles().mode();
    assert_eq!(mode("r3k3/8/8/8/8/8/8/4K1R1  w KQkq e6"), CastlingMode::Standard);
    assert_eq!(mode("1r4kr/8/8/8/8/8/8/1R4KR w KQkq - 0 1"), CastlingMode::Chess960);
    assert_eq!(position("7k/8/8/8/8/8/8/K7 w - - 4000000000 1").unwrap().halfmoves(), 150);
    let refused = [
        ("8/8/8/8/8/8/8/K7 w", "a king is missing"),
        ("7k/8/8/8/8/8/8/KP6 w", "first or last rank"),
        ("7k/8/8/8/8/8/8/K6R w", "not to move is in check"),
        ("7k/6pp/8/8/8/QQQQQ3/QQQQQ3/K7 b", "too many pieces"),
        ("7k/8/8/8/8/8/8/K7[Q] w", "Crazyhouse"),
        ("7k/8/8/8/8/8/K7 w", "8 ranks"),
        ("7k/8/8/8/8/8/8/K7 x", "w or b"),
    ];
    refused.into_iter().for_each(|(fen, cause)| assert!(position(fen).unwrap_err().contains(cause), "{fen}"));
}

#[test]
fn a_built_game_describes_its_start() {
    let start = position("7k/8/8/8/8/8/8/K7 b - - 0 9").unwrap();
    let game = Game::from_moves(tags(&[("Result", "½-½")]), start, [None]);
    let written = "[Result \"½-½\"]\n[SetUp \"1\"]\n[FEN \"7k/8/8/8/8/8/8/K7 b - - 0 9\"]\n\n9... -- 1/2-1/2\n\n";
    assert_eq!(game.to_string(), written);
}
