//! One game: its spellings, what is kept of it, and what is refused.

use super::{assert_round_trip, main_line, only};
use crate::pgn::{MAX_NESTING, MAX_PLIES, MAX_TOKENS, position, read_moves};

const PROMOTION: &str = "[FEN \"3r4/2P5/8/8/8/6k1/8/K7 w - - 0 1\"]\n";

#[track_caller]
fn assert_reads(texts: &[&str], moves: &str) {
    for text in texts {
        let game = only(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(main_line(&game), moves, "{text}");
        assert_round_trip(&[game]);
    }
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = only(text).expect_err(text).to_string();
    assert!(error.contains(cause), "{error}");
}

#[track_caller]
fn assert_writes(text: &str, written: &str) {
    let game = only(text).unwrap();
    assert_eq!(game.to_string(), format!("{written}\n\n"));
    assert_round_trip(&[game]);
}

#[test]
fn notations() {
    let texts = [
        "1.d4 e5 2.dxe5 Nc6 3.Bf4 Qe7",
        "d4 e5 de5 nc6 bf4 qe7",
        "1. D4 E5 2. DXE5 NC6 3. BF4 QE7",
        "1. d2-d4 e7–e5 2. d4×e5 Nb8-c6 3. Bc1-f4 Qd8-e7",
        "1. d2 - d4 e7 – e5 2. d4 x e5 Nb8 - c6 3. Bc1 - f4 Qd8 - e7",
        "1. Pd4 Pe5 2. Pxe5 Nc6 3. Bf4 Qe7",
        "1\td4\te5\n2\tdxe5\tNc6\n3\tBf4\tQe7",
        "1. d4, e5\n2. dxe5, Nc6\n3. Bf4, Qe7",
        "1: d4 e5 2: dxe5 Nc6 3: Bf4 Qe7",
        "0. d4 e5 1. dxe5 Nc6 2. Bf4 Qe7",
        "d2d4 e7e5 d4e5 b8c6 c1f4 d8e7",
        "1. ♙d4 ♟\u{fe0e}e5 2. d:e5 ♞c6 3. ♗f4 ♛e7",
        "1) d4, e5, 2) dxe5, Nc6, 3) Bf4, Qe7",
        "1.\u{a0}d4\u{2009}1…e5 2 dxe5 2. ... N\u{200b}c6 3.\tBf4<br>Qe7",
        "1. d4 e5 \x1b[1;32m2. dxe5\x1b[0m Nc6 3. Bf4 Qe7",
        "[pgn]1. d4 e5 2. dxe5 Nc6 7. Bf4 Qe7[/pgn]",
    ];
    assert_reads(&texts, "d4 e5 dxe5 Nc6 Bf4 Qe7");
}

#[test]
fn special_moves() {
    for castle in ["O-O", "0-0", "o-o", "OO", "00", "O‑O", "О-О", "e1g1", "e1h1", "0–0+"] {
        assert_reads(&[&format!("1.g3 g6 2.Bg2 Bg7 3.Nf3 Nf6 4.{castle} *")], "g3 g6 Bg2 Bg7 Nf3 Nf6 O-O");
    }
    for promotion in ["cxd8=N", "cxd8N", "cd8(N)", "cxd8/N", "c7d8n", "cxd8=♘", "cxd8=C"] {
        assert_reads(&[&format!("{PROMOTION}1. {promotion}")], "cxd8=N");
    }
    for passing in ["dxc6", "dxc6ep", "dxc6 e.p.", "dc6e.p.", "d5c6 (ep)"] {
        assert_reads(&[&format!("1. d4 h6 2. d5 c5 3. {passing} e5")], "d4 h6 d5 c5 dxc6 e5");
    }
    assert_reads(&["1. c4 -- 2. d4", "1. c4 Z0 2. d4", "1. c4 <> 2. d4", "c2c4 0000 d2d4"], "c4 -- d4");
}

#[test]
fn languages() {
    let texts = [
        "1. d4 d5 2. Sc3 Lf5 3. Dd2 Kd7 4. Tb1",
        "1. d4 d5 2. Cc3 Ff5 3. Dd2 Rd7 4. Tb1",
        "1. d4 d5 2. Cc3 Af5 3. Dd2 Rd7 4. Tb1",
        "1. d4 d5 2. Cc3 Bf5 3. Dd2 Rd7 4. Tb1",
        "1. d4 d5 2. Pc3 Lf5 3. Dd2 Kd7 4. Tb1",
        "1. d4 d5 2. Sc3 Gf5 3. Hd2 Kd7 4. Wb1",
        "1. d4 d5 2. Jc3 Sf5 3. Dd2 Kd7 4. Vb1",
        "1. d4 d5 2. Кс3 Сf5 3. Фd2 Крd7 4. Лb1",
        "1. d4 d5 2. Hc3 Ff5 3. Vd2 Kd7 4. Bb1",
        "1. d4 d5 2. Rc3 Lf5 3. Dd2 Kd7 4. Tb1",
        "1. d4 d5 2. Cc3 Nf5 3. Dd2 Rd7 4. Tb1",
        "1. d4 d5 2. sc3 lf5 3. dd2 kd7 4. tb1",
    ];
    assert_reads(&texts, "d4 d5 Nc3 Bf5 Qd2 Kd7 Rb1");
    // A French king could go there too.
    assert_reads(&["[FEN \"7k/8/8/8/8/8/8/R1K5 w - -\"] 1. Rb1"], "Rb1");
    assert_refused("1. d4 d5 2. Bf4 Bf5 3. Rd2", "3. Rd2 is not legal");
    assert_refused("1. d4 d5 2. Pf3", "with P for a pawn and another in Dutch");
    assert_refused("1. d4 d5 2. Sd2", "one legal game in German and another in Czech");
    assert_refused("1. d4 d5 2. Sc3 Lf5 3. Dd5", "3. Dd5 is not legal");
    assert_refused("1. d4 d5 2. Nc3 Lf5", "\"Lf5\" is not a move");
}

#[test]
fn a_small_b_is_the_pawn_unless_all_pieces_are_small() {
    assert_reads(&["1. d4 e6 2. Nc3 Bb4 3. Bd2 Bxc3 4. bxc3"], "d4 e6 Nc3 Bb4 Bd2 Bxc3 bxc3");
    assert_refused("1. d4 e6 2. nc3 bb4 3. bd2 bxc3 4. bxc3", "4. bxc3 is ambiguous");
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let error = only("[Event \"?\"]\r\n\r\n1. d4 {a\r\nb} d5\r\n2. Kd3 *").unwrap_err();
    assert_eq!(error.to_string(), "test.pgn:5: game 1: 2. Kd3 is not legal");
    assert_refused("1. d4 e5 2. e5", "2. e5 is not legal");
    assert_refused("1. e4 f5 2. Qh5+ --", "2... -- is not legal");
    assert_refused("1. e4 e5 2. Nc3 Nc6 3. Ne2", "3. Ne2 is ambiguous");
    assert_refused(&format!("{PROMOTION}1. c8"), "what the pawn becomes");
    assert_refused("1. d4 d5 or else c5", "\"or\" is not a move");
    assert_refused("1. d4 d5 2. N c3", "\"N\" is not a move");
    assert_refused("1. d4 1.25 d5", "\"1.25\" is not a move");
    assert_refused("1. d4 $256", "\"$256\"");
    assert_refused("1. d4 d5 )", "closes no variation");
    assert_refused("1. d4 d5 }", "closes no comment");
    assert_refused("1. d4 d5; 2. c4 e6; 3. Nc3 *", "hides the moves");
    assert_refused("1. d4 d5; 2. c4 e6\n3. Nc3 Nf6 *", "hides the moves");
    assert_refused("1. d4 {solid d5 2. c4 {sharp} e6 3. Nc3", "not closed before the next");
    assert_refused("1. d4 {solid d5 2. c4 {sharp} e6 *", "not closed before the next");
    assert_refused("1. d4 d5\n1. c4 e6", "start again at 1");
    assert_refused("1. e4 e5 3. Bc4 Bc5\n2. Nf3 Nc6 4. c3 Nf6", "two columns");
    assert_refused("1. P-K4 P-K4", "descriptive");
    assert_refused("Game 1: 1. d4 d5 1-0", "\"Game\" is not a move");
    assert_refused("14. Nf3 d5", "begins at move 14");
    assert_refused("[White \"Ann\n1. d4", "the White tag is not closed");
    assert_refused("Dear Ann,\nsee you soon", "this is not PGN");
    assert_refused("Game 2: 1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7", "\"Game\" is not a move");
}

#[test]
fn a_semicolon_may_quote_moves_that_the_game_then_passes_over() {
    assert_reads(&["1. d4 d5 ; 2. Nf3 Nf6 is quieter\n2. c4 ; 2... e6 3. Nc3\n*"], "d4 d5 c4");
}

#[test]
fn a_slip_in_a_variation_costs_only_that_and_its_text_stays() {
    for (variation, why) in [
        ("(1.c4 {a}  c4 (1... e5) 2. g3)", "1... c4 is not legal"),
        ("(or else c4)", "\"or\" is not a move; remarks belong in {braces}"),
        ("( (1. c4) )", "a ( follows no move"),
    ] {
        let game = only(format!("1. d4 {variation} (1. e4) d5")).unwrap();
        assert_eq!(game.left_out(), [format!("a variation is left out: {why}")]);
        assert!(game.to_string().contains(&format!("{variation} ( 1. e4 ) 1... d5 *")), "{game}");
        assert_round_trip(&[game]);
    }
}

#[test]
fn a_slip_in_the_main_line_leaves_the_moves_before_it() {
    for damage in ["2. Kd3 e6", "2. what", "{open", "(1... e6", "}"] {
        let unreadable = super::split(format!("1. d4 d5 {damage}"))[0].parse().unwrap_err();
        assert_eq!(main_line(&unreadable.beginning.unwrap()), "d4 d5", "{damage}");
    }
}

#[test]
fn kings_put_in_the_centre_are_no_moves() {
    let start = "[FEN \"8/8/4k3/7p/7P/4K3/8/8 w - - 0 50\"]\n\n50. Kf3 Kf6";
    for kings in ["51. Ke4 {[%clk 0:01:00]} Kd5", "51. Kd4", "51. Ke4 Ke5"] {
        let game = only(format!("{start} {kings} 1/2-1/2")).unwrap();
        assert_eq!((main_line(&game).as_str(), game.left_out().len()), ("Kf3 Kf6", 1));
        assert!(game.to_string().ends_with(&format!("{kings} 1/2-1/2\n\n")) && game.left_out()[0].starts_with("51. K"));
        assert_round_trip(&[game]);
    }
    assert_reads(&[&format!("{start} 51. Ke4 1/2-1/2")], "Kf3 Kf6 Ke4");
    assert_refused(&format!("{start} 51. Kd4 *"), "not legal");
}

#[test]
fn notes_are_arranged_as_a_study_reads_them() {
    let mut game = only("1. d4 {a} $1 (1. c4 {b} $2) {or} {[%clk 0:01]} (1. e4) $3 {c} d5").unwrap();
    game.main.arrange();
    let arranged = "1. d4 $1 $3 { a } ( 1. c4 $2 { b } ) ( { or } 1. e4 ) { [%clk 0:01] } { c }\n1... d5 *\n\n";
    assert_eq!(game.to_string(), arranged);
}

#[test]
fn variants() {
    assert_refused("[Event \"?\"]\n[variant \" Atomic \"]\n1. d4", "test.pgn:2: game 1: the variant is Atomic");
    assert_refused("[Variant \"Crazyhouse960\"] *", "Crazyhouse960");
    assert_refused("1. e4 d5 2. exd5 Qxd5 3. N@e4", "N@e4 drops a piece");
    assert_reads(&["[Variant \" Standard  \"][FEN \"\"] 1. d4"], "d4");
    let fen = "[FEN \"1r4kr/8/8/8/8/8/8/1R4KR w KQkq - 0 1\"] 1. O-O-O O-O";
    assert_reads(&[fen, &format!("[Variant \"Fischer Random\"]{fen}")], "O-O-O O-O");
}

#[test]
fn annotations_survive_in_order() {
    assert_writes(
        "{a}{}1.d4!?N $36{ b }(1.c4±;c}\n)1...d5+-",
        "{ a } { } 1. d4 $5 $146 $36 { b } ( 1. c4 $16\n; c}\n) 1... d5 $18 *",
    );
    assert_writes(
        "1. d4\n%aside\nd5 (1... f5 0-1) ½:½ {agreed} early",
        "1. d4 { aside } 1... d5 ( 1... f5 { 0-1 } ) { agreed } { early } 1/2-1/2",
    );
    assert_writes("[A \"\"] 1. d4 ; {a}\nd5", "[A \"\"]\n\n1. d4\n% {a}\n1... d5 *");
    assert_writes("1. d4 {two\r\n\r\n%lines}", "1. d4 { two\n\n%lines } *");
    assert_writes(
        "[FEN \"7k/8/8/8/8/8/8/R1K5 b - - 3 40\"] Kg7",
        "[FEN \"7k/8/8/8/8/8/8/R1K5 b - - 3 40\"]\n\n40... Kg7 *",
    );
}

#[test]
fn headers_survive() {
    assert_writes(
        "1. Liga\n; by Ann\n[white \"A \"B\" \\\"]\"]\n[Site \"D:\\\"]\n[Round 4]\n\
         [Note “x”][Note 'y']\n[Result \"0-1\"]",
        "% 1. Liga\n% by Ann\n\n[White \"A \\\"B\\\" \\\"]\"]\n[Site \"D:\\\\\"]\n[Round \"4\"]\n\
         [Note \"x\"]\n[Note \"y\"]\n[Result \"0-1\"]\n\n0-1",
    );
    assert_writes("[Result \"0-0\"] 0-0", "[Result \"0-0\"]\n\n*");
}

#[test]
fn lines_wrap_between_tokens() {
    let written = only("Nf3 {[%clk 0:01:00]} Nf6 Ng1 {[%eval 0.15]} Ng8 ".repeat(20)).unwrap().to_string();
    assert!(written.lines().count() > 10);
    for line in written.lines() {
        assert!(line.len() < 80 && line.matches('{').count() == line.matches('}').count(), "{line}");
    }
}

#[test]
fn limits() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_PLIES / 4);
    assert_eq!(only(&shuffle).unwrap().main.moves.len(), MAX_PLIES);
    assert_refused(&(shuffle + "d4"), "longer than 6000 plies");
    assert_refused(&format!("1. d4 {}", "$1 ".repeat(MAX_TOKENS)), "more than 400000");
    assert_refused(&"[A \"\"]".repeat(20_000), "more than 10000 lines");
    let nested = |depth| format!("1. d4 {}{}", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_refused(&nested(MAX_NESTING + 1), "nested more than 200 deep");
    // On a test thread's stack of 2 MB, this clones, writes, compares and drops the deepest game allowed.
    assert_round_trip(&vec![only(nested(MAX_NESTING)).unwrap(); 2]);
}

#[test]
fn moves_alone() {
    let start = position("r3k3/8/8/8/8/8/8/4K3 b q -").unwrap();
    assert_eq!(read_moves(&start, "e8c8, Ke2"), read_moves(&start, "1... O-O-O 2. e1-e2"));
    assert_eq!(read_moves(&start, "e8c8 Ke2").unwrap().len(), 2);
    assert_eq!(read_moves(&start, "O-O").unwrap_err(), "1... O-O is not legal");
    assert!(read_moves(&start, "--").unwrap_err().contains("null move"));
}
