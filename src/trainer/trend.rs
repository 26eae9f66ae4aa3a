//! Whether each kind of error is rarer in a player's newer games than in the older ones.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::library::{ErrorRow, GameId, Played};
use crate::stats::{ENOUGH_GAMES, Ratio, excess};

/// The most runs of games into which each half is cut, for a chart.
const RUNS: usize = 4;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trend {
    /// `None` for all errors together.
    cause: Option<String>,
    errors: u64,
    /// Per 100 moves, in the older half of the games and in the newer.
    older: Option<f64>,
    newer: Option<f64>,
    /// The same in shorter runs, the oldest first.
    runs: Vec<Option<f64>>,
    change: Change,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Change {
    Rarer,
    Commoner,
    /// Chance may explain the difference.
    Unclear,
}

/// All errors first, and then each cause, the commonest first. The oldest game comes first.
pub fn trends(games: &[Played], errors: &[ErrorRow]) -> Vec<Trend> {
    let mut counts: BTreeMap<Option<&String>, HashMap<GameId, u64>> = BTreeMap::new();
    for error in errors {
        for cause in std::iter::once(None).chain(error.cause.as_ref().map(Some)) {
            *counts.entry(cause).or_default().entry(error.game).or_default() += 1;
        }
    }
    let mut trends: Vec<Trend> =
        counts.iter().map(|(cause, counts)| Trend::new(cause.cloned(), counts, games)).collect();
    trends.sort_by_key(|trend| Reverse(trend.errors));
    trends
}

impl Trend {
    fn new(cause: Option<String>, counts: &HashMap<GameId, u64>, games: &[Played]) -> Trend {
        let rate = |nth: usize, parts: usize| -> Ratio {
            let games = &games[nth * games.len() / parts..(nth + 1) * games.len() / parts];
            games.iter().map(|it| Ratio { count: *counts.get(&it.game).unwrap_or(&0), of: it.moves.into() }).sum()
        };
        let (older, newer) = (rate(0, 2), rate(1, 2));
        let enough = games.len() / 2 / ENOUGH_GAMES as usize;
        let change = match (excess(older, newer), excess(newer, older)) {
            (Some(_), _) if enough > 0 => Change::Rarer,
            (_, Some(_)) if enough > 0 => Change::Commoner,
            _ => Change::Unclear,
        };
        let runs = 2 * enough.clamp(1, RUNS);
        Trend {
            cause,
            errors: counts.values().sum(),
            older: older.percent(),
            newer: newer.percent(),
            runs: (0..runs).map(|nth| rate(nth, runs).percent()).collect(),
            change,
        }
    }
}

#[test]
fn a_change_is_named_only_where_chance_does_not_explain_it() {
    let games: Vec<Played> = (0..20).map(|game| Played { game, moves: 30 }).collect();
    let errors = |cause: &str, games: &[GameId]| -> Vec<ErrorRow> {
        games.iter().map(|&game| ErrorRow { game, cause: Some(cause.to_owned()), ..ErrorRow::default() }).collect()
    };
    let errors = [
        errors("forks", &[0, 1, 1, 2, 4, 5, 7, 8, 9, 15]),
        errors("pins", &[10, 11, 13, 15, 17, 19]),
        errors("mates", &[1, 2, 3, 19]),
    ];
    let found = trends(&games, &errors.concat());
    let changes: Vec<_> = found.iter().map(|trend| (trend.cause.as_deref(), &trend.change)).collect();
    use Change::*;
    assert_eq!(
        changes,
        [(None, &Unclear), (Some("forks"), &Rarer), (Some("pins"), &Commoner), (Some("mates"), &Unclear)]
    );
    assert_eq!((found[1].older, found[1].newer, found[1].runs.len()), (Some(3.0), Some(0.3), 4));
    assert_eq!(trends(&games[6..14], &errors[0])[0].change, Unclear);
}
