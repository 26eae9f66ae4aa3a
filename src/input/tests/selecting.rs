use tempfile::tempdir;

use super::{game, read, write};
use crate::input::{GameRange, Selection, Shard, Squad};
use crate::pgn::Speed;

fn select(change: impl FnOnce(&mut Selection)) -> (String, Vec<String>) {
    let games = [
        ("a", "Berg, Ann", "Bo", "2024.05.02", "18:00:00", "60"),
        ("b", "Bo", "berg,ann", "2024.05.02", "9:30", "300+2"),
        ("c", "Cy", "Bo", "2023.??.??", "?", "900"),
        ("d", "annb", "Cy", "2024.06.30", "?", "300"),
        ("e", "Cy", "Di", "????.??.??", "?", "-"),
    ];
    let text = games.map(|(event, white, black, date, time, control)| {
        game(event, &[("White", white), ("Black", black), ("Date", date), ("Time", time), ("TimeControl", control)])
    });
    let folder = tempdir().unwrap();
    let mut selection = Selection::default();
    change(&mut selection);
    read(&[write(&folder, "1.pgn", text[..2].concat()), write(&folder, "2.pgn", text[2..].concat())], selection)
}

fn squad(specs: &[&str]) -> Squad {
    Squad::new(&specs.iter().map(|spec| spec.to_string()).collect::<Vec<_>>())
}

#[test]
fn filters() {
    assert_eq!(select(|s| s.squad = squad(&["BERG , ann=AnnB"])).0, "1a 2b 4d");
    assert_eq!(select(|s| s.since = "2024-06".parse().ok()).0, "4d");
    assert_eq!(select(|s| s.since = "2023-06".parse().ok()).0, "1a 2b 3c 4d");
    assert_eq!(select(|s| s.until = "2024-05".parse().ok()).0, "1a 2b 3c");
    assert_eq!(select(|s| s.speeds = vec![Speed::Blitz, Speed::Rapid]).0, "2b 3c 4d");
    assert_eq!(select(|s| s.games = "2-3".parse().ok()).0, "2b 3c");
    assert_eq!(select(|s| s.games = "4-".parse().ok()).0, "4d 5e");
}

#[test]
fn last_goes_by_date_and_time_after_the_filters() {
    assert_eq!(select(|s| s.last = Some(2)).0, "1a 4d");
    assert_eq!(select(|s| (s.last, s.squad) = (Some(2), squad(&["Bo"]))).0, "1a 2b");
    let folder = tempdir().unwrap();
    let undated = write(&folder, "a.pgn", game("a", &[]).repeat(3));
    assert_eq!(read(&[undated], Selection { last: Some(2), ..Selection::default() }).0, "2a 3a");
}

#[test]
fn last_passes_over_variants() {
    let games = [("a", "Standard"), ("b", "Chess960"), ("c", "Atomic"), ("d", "From Position"), ("e", "Crazyhouse")];
    let folder = tempdir().unwrap();
    let file = write(&folder, "a.pgn", games.map(|(event, variant)| game(event, &[("Variant", variant)])).concat());
    assert_eq!(read(&[file], Selection { last: Some(2), ..Selection::default() }).0, "2b 4d");
}

#[test]
fn shards_share_out_the_selection() {
    let shards = |last| ["1/2", "2/2"].map(|shard| select(|s| (s.shard, s.last) = (shard.parse().ok(), last)).0);
    assert_eq!(shards(None), ["1a 3c 5e", "2b 4d"]);
    assert_eq!(shards(Some(3)), ["1a", "2b 4d"]);
    assert_eq!(select(|s| (s.shard, s.squad) = ("2/2".parse().ok(), squad(&["Di"]))).0, "");
}

#[test]
fn what_is_not_found_is_reported_last() {
    let (read, errors) = select(|s| s.squad = squad(&["Di", "Anna Berg", "Xerxes"]));
    assert_eq!(read, "5e ! !");
    assert_eq!(errors[0], "no game has a player named \"Anna Berg\"; did you mean \"Berg, Ann\"?");
    assert_eq!(errors[1], "no game has a player named \"Xerxes\"");
    let errors = select(|s| (s.squad, s.speeds) = (squad(&["Di"]), vec![Speed::Blitz])).1;
    assert_eq!(errors, ["no game of \"Di\" passes the other filters"]);
    assert_eq!(select(|s| s.since = "2025".parse().ok()).1, ["no game passes the filters, out of 5 games read"]);
    assert_eq!(select(|s| s.games = "9".parse().ok()).1, ["there is no game 9: the input has 5 games"]);
}

#[test]
fn a_surname_finds_its_one_player_as_the_games_spell_them() {
    let whites = ["Müller, Jo", "Ann Lind", "Lind, Bo", "Ek, Cy", "Mu\u{308}ller,Jo", "Ek", "Ek, Cy"];
    let folder = tempdir().unwrap();
    let path = write(&folder, "a.pgn", whites.map(|white| game("g", &[("White", white), ("Black", "Di")])).concat());
    let find = |specs: &[&str], shard: &str| {
        let squad = squad(specs);
        let selection = Selection { squad: squad.clone(), shard: shard.parse().ok(), ..Selection::default() };
        let (read, errors) = read(std::slice::from_ref(&path), selection);
        format!("{read}: {}{}", squad.names().collect::<Vec<_>>().join("; "), errors.concat())
    };
    for spelling in ["müller", "Mu\u{308}ller", "muller", "jo MÜLLER", "müller, jo"] {
        assert_eq!(find(&[spelling], ""), "1g 5g: Müller, Jo");
    }
    assert_eq!(find(&["muller", "ek"], ""), "1g 5g 6g: Müller, Jo; Ek");
    assert_eq!(find(&["ek"], "1/2"), ": Ek");
    assert!(find(&["Lind"], "").starts_with("!: Lind\"Lind\" fits 2 players: \"Ann Lind\", \"Lind, Bo\";"));
}

#[test]
fn spellings_lead_to_the_first() {
    let squad = squad(&["Öz, Ece = ece99", "Bo", "ECE99=E. Öz"]);
    assert_eq!(squad.names().collect::<Vec<_>>(), ["Öz, Ece", "Bo"]);
    assert_eq!([" öz,ece", "e.  öz", "Öz"].map(|name| squad.member(name)), [Some("Öz, Ece"), Some("Öz, Ece"), None]);
}

#[test]
fn senseless_ranges_and_shards_are_refused() {
    ["", "-", "0", "5-2", "a-b", "1-2-3"].iter().for_each(|text| assert!(text.parse::<GameRange>().is_err(), "{text}"));
    ["", "3", "0/4", "5/4", "1/0"].iter().for_each(|text| assert!(text.parse::<Shard>().is_err(), "{text}"));
}
