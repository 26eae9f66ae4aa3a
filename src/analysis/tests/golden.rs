//! Whole reviews, which change only on purpose.

use futures_util::future::try_join_all;
use serde_json::Value;

use super::{games, read, recorded, write};
use crate::analysis::{Effort, Search, Settings};
use crate::review::Rules;
use crate::search::Limit;

fn check(name: &str, step: usize, settings: Settings) {
    let games: Vec<_> = games().into_iter().step_by(step).collect();
    let reviews = recorded(name, async |analyst| {
        let analyst = analyst(&settings);
        try_join_all(games.iter().map(|game| analyst.review(game))).await.unwrap()
    });
    let (file, lines) =
        (format!("{name}.jsonl.zst"), reviews.iter().map(|it| serde_json::to_string(it).unwrap() + "\n"));
    let found: String = lines.collect();
    if std::env::var_os("KIBITZER_RECORD").is_some() {
        write(&file, &found);
    }
    let expected = read(&file);
    for (place, pair) in found.lines().zip(expected.lines()).enumerate() {
        let [mut found, mut expected] =
            <[&str; 2]>::from(pair).map(|line| serde_json::from_str::<Value>(line).unwrap());
        let [moves, due] = [&mut found, &mut expected].map(|game| game["moves"].take());
        for (played, due) in moves.as_array().unwrap().iter().zip(due.as_array().unwrap()) {
            assert_eq!(played.to_string(), due.to_string(), "game {}", place * step + 1);
        }
        assert_eq!(found.to_string(), expected.to_string());
    }
    assert!(found == expected);
}

#[test]
fn the_standard_effort() {
    check("standard", 1, Settings::default());
}

#[test]
fn the_fast_effort() {
    check("fast", 5, Settings { search: Some(Search::Effort(Effort::Fast)), ..Settings::default() });
}

#[test]
fn each_set_of_rules_under_a_limit() {
    for (name, rules) in [("depth", Rules::Standard), ("plain", Rules::Plain), ("lichess", Rules::Lichess)] {
        check(name, 7, Settings { search: Some(Search::Limit(Limit::depth(8))), rules, ..Settings::default() });
    }
}
