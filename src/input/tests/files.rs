use std::io::{Cursor, Write};

use tempfile::tempdir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{game, read, write};
use crate::input::{Entries, Selection, Source, TextForm, files};

fn is_plain(path: &std::path::Path) -> bool {
    TextForm::of(path, None).is_ok()
}

fn tar(members: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    archive.into_inner().unwrap()
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(text: &str) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// With a window beyond what a decoder accepts unasked.
fn zstd(text: &str) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn zip(members: &[(&str, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn record(index: u64, white: &str) -> String {
    format!("{{\"format\":1,\"index\":{index},\"tags\":{{\"White\":\"{white}\"}},\"moves\":[]}}\n")
}

#[test]
fn wildcards_that_no_shell_expanded_stand_for_their_files() {
    let folder = tempdir().unwrap();
    for (name, event) in [("[2026]/r2.pgn", "b"), ("[2026]/r1.pgn", "a"), ("[2026]/.r0.pgn", "x"), ("2/r3.pgn", "c")] {
        write(&folder, name, game(event, &[]));
    }
    let found = |pattern: &str| read(&[folder.path().join(pattern)], Selection::default()).0;
    assert_eq!(["[2026]/*.pgn", "*/r?.pgn", "?", "*.pgn"].map(found), ["1a 2b", "1c 2a 3b", "1c", "!"]);
    write(&folder, "top.pgn", game("d", &[]));
    assert!(["**", "**/*", "**/*.pgn"].map(found).iter().all(|all| all.split(' ').count() == 4 && all.contains('d')));
}

#[test]
fn compressed_files_are_read_to_their_last_member_or_their_damage() {
    let folder = tempdir().unwrap();
    for (name, pack) in
        [("a.pgn.gz", gzip as fn(&str) -> Vec<u8>), ("a.BZ2", bzip2), ("a.pgn.zst", zstd), ("a.pgn", gzip)]
    {
        let bytes = [pack(&game("a", &[])), pack(&game("b", &[]))].concat();
        let path = write(&folder, name, &bytes);
        assert!(!is_plain(&path));
        assert_eq!(read(&[path], Selection::default()).0, "1a 2b", "{name}");
        let (read, errors) = read(&[write(&folder, name, &bytes[..bytes.len() - 20])], Selection::default());
        // bzip2's decoder drops what it had unpacked in the call that failed.
        assert_eq!(read.trim_start_matches("1a "), "!", "{name}");
        assert!(errors[0].ends_with(&format!("{name}: the file is cut short")), "{errors:?}");
    }
}

#[test]
fn zip_archives() {
    let folder = tempdir().unwrap();
    let members = [("b/2.PGN", "b"), ("a.pgn", "a"), ("notes.txt", "x"), ("__MACOSX/._a.pgn", "x")];
    let bytes = zip(&members.map(|(name, event)| (name, game(event, &[]))));
    let paths = [
        write(&folder, "whole.zip", &bytes),
        write(&folder, "cut.zip", &bytes[..bytes.len() / 2]),
        write(&folder, "other.zip", zip(&[("notes.txt", String::new())])),
    ];
    let (read, errors) = read(&paths, Selection::default());
    assert_eq!(read, "1a 2b ! !");
    assert!(errors[0].contains("cut.zip: the zip archive is damaged") && errors[1].contains("no PGN files"));
}

#[test]
fn tar_archives_and_what_is_refused_by_name() {
    let folder = tempdir().unwrap();
    let bytes =
        tar(&[("b.pgn", game("b", &[]).into()), ("x.txt", game("x", &[]).into()), ("a.pgn.gz", gzip(&game("a", &[])))]);
    let paths = [
        write(&folder, "whole.pgn", &bytes),
        write(&folder, "whole.tar.zst", zstd::encode_all(&bytes[..], 1).unwrap()),
        write(&folder, "cut.tar", &bytes[..520]),
        write(&folder, "word.pgn", "{\\rtf1 1. e4 e5 *}"),
    ];
    assert!(!paths.iter().any(|path| is_plain(path)));
    let (read, errors) = read(&paths, Selection::default());
    assert_eq!(read, "1b 2a 3b 4a ! !");
    assert!(errors[0].ends_with("cut.tar: the file is cut short") && errors[1].contains("RTF"), "{errors:?}");
}

#[test]
fn folders_are_walked_in_order_and_bad_sources_are_passed() {
    let folder = tempdir().unwrap();
    let found = [write(&folder, "all/a/z.PGN", game("a", &[])), write(&folder, "all/b.pgn.gz", gzip(&game("b", &[])))];
    write(&folder, "all/c.txt", game("x", &[]));
    write(&folder, "all/.trash/d.pgn", game("x", &[]));
    write(&folder, "none/e.txt", "");
    write(&folder, "empty.pgn", "\n");
    let paths = ["missing.pgn", "empty.pgn", "none", "all"].map(|name| folder.path().join(name));
    let (read, errors) = read(&paths, Selection::default());
    assert_eq!(read, "! ! ! 1a 2b");
    let causes =
        ["missing.pgn: no such file or folder", "empty.pgn: no games in it", "none: no PGN files in this folder"];
    assert!(errors.iter().zip(causes).all(|(error, cause)| error.ends_with(cause)), "{errors:?}");
    assert_eq!(files(&[Source::Stdin, Source::file(paths[3].clone())]), found);
    assert!(is_plain(&found[0]));
}

#[test]
fn shards_of_records_merge_by_index() {
    let folder = tempdir().unwrap();
    let paths = [
        write(&folder, "2.jsonl.gz", gzip(&(record(2, "Ann") + &record(5, "Bo")))),
        write(&folder, "3.jsonl", ""),
        write(&folder, "1.jsonl", record(1, "Bo") + "\n" + &record(4, "Ann") + &record(7, "Ann")),
    ];
    assert_eq!(read(&paths, Selection::default()).0, "1# 2# 4# 5# 7#");
    let squad = crate::input::Squad::new(&["ann".to_owned()]);
    assert_eq!(read(&paths, Selection { squad, games: "2-5".parse().ok(), ..Selection::default() }).0, "2# 4#");
}

#[test]
fn records_are_known_by_their_first_bytes_and_checked() {
    let folder = tempdir().unwrap();
    let text =
        record(1, "Ann") + &record(2, "Ann")[..30] + "\n" + &record(3, "Ann").replace(":1,", ":2,") + &record(4, "");
    let paths = [write(&folder, "review.out", text), write(&folder, "other.jsonl", "{\"a\":1}\n{\"a\":2}\n")];
    let (read, errors) = read(&paths, Selection::default());
    assert_eq!(read, "1# ! ! 4# !");
    let causes =
        ["review.out:2: the record is cut short", "review.out:3: the record has format 2", "jsonl:1: not a record"];
    assert!(errors.iter().zip(causes).all(|(error, cause)| error.contains(cause)), "{errors:?}");
    assert!(!is_plain(&paths[0]));
}

#[test]
fn the_meter_estimates_and_then_knows() {
    let folder = tempdir().unwrap();
    let text = game("a", &[]).repeat(4_000);
    for path in [write(&folder, "a.pgn", &text), write(&folder, "a.pgn.gz", gzip(&text[..text.len() / 8]).repeat(8))] {
        let selection = Selection { shard: "1/2".parse().ok(), ..Selection::default() };
        let plain = is_plain(&path);
        let mut entries = Entries::open(super::input(vec![Source::file(path)], selection));
        let meter = entries.meter();
        assert_eq!(meter.expected(), None);
        entries.nth(200);
        // A small archive is read whole long before it is unpacked.
        let least = if plain { 1_950 } else { 200 };
        assert!((least..2_050).contains(&meter.expected().unwrap()), "{meter:?}");
        entries.for_each(drop);
        assert_eq!(meter.expected(), Some(2_000));
    }
}

#[test]
fn arguments() {
    let parse = |text: &str| Source::parse(text.as_ref());
    assert_eq!(parse("-"), Ok(Source::Stdin));
    assert_eq!(parse(r"C:\games.pgn"), Ok(Source::file(r"C:\games.pgn".into())));
    assert_eq!(parse("ChessCom:Ann_1").unwrap().account(), Some("Ann_1"));
    assert_eq!(parse("https://lichess.org/@/Ann/all"), parse("lichess:Ann"));
    for wrong in ["", "lichess:", "lichess:a/../b", "chesscom:a?b", "https://lichess.org/tv", "https://a.test/abcd1234"]
    {
        assert!(parse(wrong).is_err(), "{wrong}");
    }
}
