use std::process::Command;

use crate::support::{Desk, corpus, finish, fixture, program};

const ANNOTATE: &str = "annotate games.pgn --depth 8";

/// With single spaces, so that where lines break does not matter.
fn flat(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_authors_notes_survive_in_order() {
    let text = flat(&Desk::with(&fixture("notes.pgn")).ok(ANNOTATE));
    let mut rest = text.as_str();
    for kept in [
        "[Annotator \"White\"] [TimeControl \"300+2\"] { My first tournament game. }",
        "Stockfish",
        "depth 8",
        "[%clk 0:05:00] } 1... e5 { [%eval 9.9]",
        "[%clk 0:05:00] } 2. Nf3 $14",
        "[%cal Gc4f7] Aiming at f7. }",
        "( 3. Bb5 a6 ( 3... Nf6 $5 ) 4. Ba4 )",
        "5. Nxf7 $1 { [%eval",
        "{ I was proud of this. } { Blunder",
        "( 5. Bxf7+",
        "{ [%eval #-1] }",
        "7... Nf3# 0-1",
    ] {
        rest = &rest[rest.find(kept).unwrap_or_else(|| panic!("{kept} is not in {rest}"))..];
    }
    assert_eq!((text.matches("[%eval").count(), text.matches("[Annotator").count()), (13, 1));
}

#[test]
fn annotating_again_gives_the_same_bytes_and_other_settings_leave_no_trace() {
    let desk = Desk::with(&(fixture("notes.pgn") + "\n" + &fixture("opera.pgn")));
    let first = desk.ok(ANNOTATE);
    desk.ok("annotate games.pgn --depth 3 --thresholds 1,2,3 --in-place");
    assert_ne!(desk.read("games.pgn"), first);
    for _ in 0..2 {
        desk.ok(&format!("{ANNOTATE} --in-place"));
        assert_eq!(desk.read("games.pgn"), first);
    }
}

#[test]
fn what_the_author_adds_to_our_notes_is_kept() {
    let ours = flat(&Desk::with(&fixture("opera.pgn")).ok("annotate games.pgn"));
    let edited = ours
        .replace("Qb8+ $3 { [%eval #1] } {", "Qb8+ $3 $1 { [%eval #1] Wow.")
        .replace("C41 Philidor", "My Philidor")
        .replacen(" ) ", " { My idea too. } ) ", 1);
    let again = flat(&Desk::with(&edited).ok("annotate games.pgn"));
    for kept in ["Qb8+ $1 { [%eval #1] Wow. } {", "{ My Philidor Defense. }", "My idea too."] {
        assert_eq!(again.matches(kept).count(), 1, "{kept} in {again}");
    }
    assert_eq!(
        (again.matches("force mate in 2").count(), again.matches(" ) ").count()),
        (1, ours.matches(" ) ").count())
    );
}

#[test]
fn only_our_own_evaluations_are_renewed() {
    let desk = Desk::with("1. e4 {[%eval 0.31,45]} e5 2. Nf3 {[%eval 0.2]} Nc6 3. Bb5 *");
    let annotate = |scores| {
        assert_eq!(
            finish(&mut desk.scripted("annotate games.pgn --rules plain --no-cache --in-place", &[("SCORES", scores)]))
                .status,
            0
        );
        let text = desk.read("games.pgn");
        text.split("[%eval ").skip(1).map(|rest| rest.split(']').next().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(annotate("0 1 2 3 4 5"), "0.31,45 0.02 0.2 0.04 0.05");
    desk.write("games.pgn", desk.read("games.pgn").replace("[%eval 0.04]", "[%eval 0.4]"));
    assert_eq!(annotate("9"), "0.31,45 0.09 0.2 0.4 0.09");
}

#[test]
fn reusing_our_own_evaluations_strips_nothing() {
    let desk = Desk::with(&fixture("opera.pgn"));
    let ours = desk.ok(ANNOTATE);
    desk.write("ours.pgn", &ours);
    assert_eq!(desk.ok("annotate ours.pgn --evals reuse --engine nowhere"), ours);
    let judged_anew = desk.ok("annotate ours.pgn --evals reuse --engine nowhere --thresholds 30,40,50");
    let lines = |text: &str| flat(text).matches(" ( ").count();
    assert!(lines(&ours) > 0 && lines(&judged_anew) == lines(&ours) && !judged_anew.contains("Mistake."));
    assert_eq!(Desk::with(&judged_anew).ok(ANNOTATE), ours);
}

#[test]
fn our_line_goes_before_a_comment_that_follows_the_variations() {
    let text = flat(&Desk::with("1. e4 e5 2. Ba6 (2. a3) {after} bxa6 *").ok(ANNOTATE));
    assert!(text.contains("( 2. a3 ) ( 2. ") && text.contains(") { after } 2... bxa6"), "{text}");
}

#[test]
fn a_file_is_written_back_as_it_was_saved() {
    use encoding_rs::{UTF_8, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

    let pgn = |name| format!("[White \"{name}\"]\n\n1. d4 {{a\nb}} Nf6 2. c4 g6 3. Nc3 d5 *\n\n1. Ke3 *\n");
    for (encoding, mark, end, name, option) in [
        (UTF_8, "\u{feff}", "\r\n", "Ян", ""),
        (UTF_16LE, "\u{feff}", "\r\n", "Ян", ""),
        (WINDOWS_1252, "", "\r", "Jürgen", ""),
        (WINDOWS_1251, "", "\r\n", "Ян", ""),
        (WINDOWS_1251, "", "\n", "Ян", "--encoding cp1251"),
    ] {
        let encode = |text: &str| match encoding == UTF_16LE {
            true => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            false => encoding.encode(text).0.into_owned(),
        };
        let desk = Desk::new();
        desk.write("games.pgn", encode(&(mark.to_owned() + &pgn(name).replace('\n', end))));
        let rewrite = || {
            assert_eq!(desk.run(&format!("annotate games.pgn --depth 2 --in-place {option}")).status, 1);
            std::fs::read(desk.path("games.pgn")).unwrap()
        };
        let bytes = rewrite();
        assert!(bytes.starts_with(&encode(&format!("{mark}[White \"{name}\"]{end}[Annotator"))), "{encoding:?}");
        let text = encoding.decode(&bytes).0.replace(end, "|");
        assert!(!text.contains(['\r', '\n']) && text.contains("a|b") && text.ends_with("|1. Ke3 *||"), "{text}");
        assert!(
            text.contains(if encoding != UTF_8 && encoding != UTF_16LE { "Grunfeld" } else { "Grünfeld" }),
            "{text}"
        );
        assert!(rewrite() == bytes);
    }
}

#[test]
fn a_file_that_cannot_be_written_back_is_left_alone() {
    for bytes in [&b"\xef\xbb\xbf1. e4 {\xe9} *"[..], b"My notes\n```pgn\n1. e4 *\n```", b"\0\0\n1. e4 *"] {
        let desk = Desk::new();
        desk.write("games.pgn", bytes);
        let output = desk.run("annotate games.pgn --depth 2 --in-place");
        assert!(output.status == 2 && output.stderr.contains("cannot rewrite"), "{}", output.stderr);
        assert_eq!(std::fs::read(desk.path("games.pgn")).unwrap(), bytes);
    }
}

#[test]
fn output_is_not_appended_to_an_input() {
    let desk = Desk::with("1. e4 *");
    let input = std::fs::File::options().append(true).open(desk.path("games.pgn")).unwrap();
    assert_eq!((finish(desk.command(ANNOTATE).stdout(input)).status, desk.read("games.pgn").as_str()), (2, "1. e4 *"));
}

#[test]
fn a_game_that_cannot_be_reviewed_is_copied() {
    let bad = "[Event  \"odd\"]\n\n1.e4   e5 {mine} 2.Ke3 1-0\n\n";
    let output = Desk::with(&(bad.to_owned() + &fixture("opera.pgn"))).run(ANNOTATE);
    assert!(
        output.status == 1 && output.stdout.starts_with(bad) && output.stdout.contains("[%eval"),
        "{}",
        output.stdout
    );
}

#[test]
fn no_option_loses_an_input() {
    let pgn = fixture("opera.pgn");
    let desk = Desk::with(&pgn);
    desk.write("old.pgn", "kept");
    for options in
        ["-o ./games.pgn", "--in-place --games 1", "--in-place --engine nowhere", "-o old.pgn --engine nowhere"]
    {
        assert_eq!(desk.run(&format!("{ANNOTATE} {options}")).status, 2, "{options}");
        assert_eq!((desk.read("games.pgn"), desk.read("old.pgn")), (pgn.clone(), "kept".to_owned()));
    }
}

#[test]
fn a_game_too_large_to_hold_keeps_its_file_as_it_was() {
    let pgn = format!("1. e4 {{{}}} *\n\n{}", "x".repeat(5 << 20), fixture("opera.pgn"));
    let desk = Desk::with(&pgn);
    assert_ne!(desk.run("annotate games.pgn --depth 2 --in-place").status, 0);
    assert!(desk.read("games.pgn") == pgn);
}

#[cfg(unix)]
#[test]
fn files_get_ordinary_permissions_and_a_failed_write_keeps_the_old_one() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::with(&fixture("opera.pgn"));
    let mode = |name| desk.path(name).metadata().unwrap().permissions().mode() & 0o777;
    desk.ok(&format!("{ANNOTATE} -o new.pgn"));
    assert_eq!(mode("new.pgn"), mode("games.pgn"));

    // A limit on file size fails a write just as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {ANNOTATE} --no-cache --in-place");
    let output =
        finish(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_kibitzer")]).current_dir(desk.path("")));
    assert!(output.status == 2 && output.stderr.contains("cannot write"), "{}", output.stderr);
    assert_eq!((desk.read("games.pgn"), std::fs::read_dir(desk.path("")).unwrap().count()), (fixture("opera.pgn"), 3));

    std::fs::set_permissions(desk.path("games.pgn"), std::fs::Permissions::from_mode(0o640)).unwrap();
    desk.ok(&format!("{ANNOTATE} --in-place"));
    assert_eq!(mode("games.pgn"), 0o640);
}

#[test]
#[ignore = "needs Debian's packages"]
fn debian_an_independent_reader_has_no_complaint() {
    let reader = program("pgn-extract");
    let desk = Desk::with(&(fixture("notes.pgn") + "\n" + &fixture("opera.pgn")));
    desk.ok(&format!("{ANNOTATE} -o out.pgn"));
    let output = finish(Command::new(reader).arg("-s").arg(desk.path("out.pgn")));
    assert_eq!((output.stderr.as_str(), output.stdout.matches("[Event ").count()), ("", 2));
}

#[test]
#[ignore = "needs KIBITZER_CORPUS"]
fn corpus_real_exports_keep_every_comment_and_annotate_to_a_fixed_point() {
    for name in
        ["chessbase-rubinstein-evp-deep", "chesscom-review-2026", "study-lichess-study-arrows", "scid-res-gameutf8"]
    {
        let path = corpus(&format!("exports/{name}.pgn"));
        let desk = Desk::new();
        let original = std::fs::read(path).unwrap();
        desk.write("games.pgn", &original);
        desk.ok("annotate games.pgn --depth 2 --in-place");
        let annotated = desk.read("games.pgn");
        desk.ok("annotate games.pgn --depth 2 --in-place");
        assert!(annotated == desk.read("games.pgn"), "{name}");
        let (original, annotated) = (String::from_utf8_lossy(&original), flat(&annotated));
        let comments = original.split('{').skip(1).filter_map(|text| Some(flat(text.split_once('}')?.0)));
        let mut rest = annotated.as_str();
        for comment in comments.filter(|comment| comment.is_ascii()) {
            rest = &rest[rest.find(&comment).unwrap_or_else(|| panic!("{name} lost {comment}"))..];
        }
    }
}
