//! Fits the estimate of playing strength to rated Lichess games that have evaluations, and tests it on games that
//! were left out of the fit.

mod support;

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Parser;
use kibitzer::Review;
use kibitzer::shakmaty::Color;
use kibitzer::strength::{FEWEST_GAMES, Fit, Model, Sample};
use support::{arguments, kibitzer, measure, records};

/// A speed with fewer samples gets no model.
const FEWEST_SAMPLES: usize = 200;
const FOLDS: u64 = 5;

#[derive(Parser)]
struct Options {
    games: PathBuf,
    /// The games that are also searched, to see how our evaluations differ from Lichess's
    #[arg(long, default_value = "1-30")]
    searched: String,
    /// Replace src/stats/strength.json
    #[arg(long)]
    write: bool,
}

#[derive(Clone, Copy)]
struct Row {
    game: u64,
    side: Color,
    rating: f64,
    sample: Sample,
}

fn main() {
    let (options, folder) = (Options::parse_from(arguments()), tempfile::tempdir().unwrap());
    let review = |more: &str| {
        let output = folder.path().join("review.jsonl");
        measure(kibitzer(folder.path(), &format!("review -f jsonl {more}")).arg(&options.games), &output);
        records(&output).into_iter().flat_map(rows).collect::<Vec<Row>>()
    };
    let given = review("--evals only");
    let mut speeds: BTreeMap<&str, Vec<Row>> = BTreeMap::new();
    given.iter().for_each(|row| speeds.entry(row.sample.speed()).or_default().push(*row));
    let mut models = BTreeMap::new();
    for (speed, rows) in speeds {
        println!("{speed}: {} sides", rows.len());
        if rows.len() >= FEWEST_SAMPLES {
            test(&rows);
            models.insert(speed.to_owned(), fit(&rows));
        }
    }

    let twin = |own: Row| Some((own, *given.iter().find(|row| (row.game, row.side) == (own.game, own.side))?));
    let pairs: Vec<(Row, Row)> =
        review(&format!("--games {}", options.searched)).into_iter().filter_map(twin).collect();
    let searched =
        [0, 1].map(|at| mean(pairs.iter().map(|(own, row)| row.sample.features[at] - own.sample.features[at])));
    for (speed, model) in &models {
        let ratings = || pairs.iter().map(|(own, row)| [own, row].map(|it| model.rating(it.sample.features)));
        let gaps = || ratings().map(|[own, given]| own - given);
        let error = covariance(gaps().map(|gap| [gap; 2])).sqrt() / (pairs.len() as f64).sqrt();
        let slope = covariance(ratings()) / covariance(ratings().map(|[_, given]| [given; 2]));
        println!(
            "{speed}: searched, {} sides rate {:+.0} ± {error:.0}, with slope {slope:.2}",
            pairs.len(),
            mean(gaps())
        );
    }
    let json = serde_json::to_string_pretty(&Fit { models, searched }).unwrap() + "\n";
    match options.write {
        true => std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/stats/strength.json"), json).unwrap(),
        false => print!("{json}"),
    }
}

fn rows(record: serde_json::Value) -> impl Iterator<Item = Row> {
    let (game, review) = (record["index"].as_u64().unwrap(), serde_json::from_value::<Review>(record).unwrap());
    Color::ALL.into_iter().filter_map(move |side| {
        let rating = review.tags.get(side.fold_wb("WhiteElo", "BlackElo"))?.parse().ok()?;
        Some(Row { game, side, rating, sample: Sample::of(&review, side)? })
    })
}

/// Least squares gives ratings that are drawn towards the mean. They are stretched back, so that those of many games
/// can be averaged.
fn fit(rows: &[Row]) -> Model {
    let columns = |row: &Row| [row.sample.features[0], row.sample.features[1], row.rating];
    let between = |a: usize, b: usize| covariance(rows.iter().map(columns).map(|row| [row[a], row[b]]));
    let [early, all, rating] = [0, 1, 2].map(|at| mean(rows.iter().map(|row| columns(row)[at])));
    let determinant = between(0, 0) * between(1, 1) - between(0, 1).powi(2);
    let weight = |a, b| (between(b, b) * between(a, 2) - between(a, b) * between(b, 2)) / determinant;
    let explained = (weight(0, 1) * between(0, 2) + weight(1, 0) * between(1, 2)) / between(2, 2);
    let weights = [weight(0, 1), weight(1, 0)].map(|weight| (weight / explained).round());
    let spread = between(2, 2).sqrt();
    Model {
        mean: rating.round(),
        spread: spread.round(),
        intercept: (rating - weights[0] * early - weights[1] * all).round(),
        weights,
        noise: (spread * (1.0 / explained - 1.0).sqrt()).round(),
    }
}

/// Each game is rated by a fit that has not seen it. Few players have many games, so sides of like rating stand in
/// for one player.
fn test(rows: &[Row]) {
    let without = |fold| fit(&rows.iter().filter(|row| row.game % FOLDS != fold).copied().collect::<Vec<_>>());
    let models: Vec<Model> = (0..FOLDS).map(without).collect();
    let model = |row: &Row| &models[(row.game % FOLDS) as usize];
    let mut rows = rows.to_vec();
    rows.sort_by(|a, b| a.rating.total_cmp(&b.rating));
    for games in [1, FEWEST_GAMES] {
        let case = |pool: &[Row]| {
            let range = |row: &Row| model(row).range(model(row).rating(row.sample.features), games);
            let [low, high] = [0, 1].map(|end| mean(pool.iter().map(|row| range(row)[end])));
            let truth = mean(pool.iter().map(|row| row.rating));
            let guess = mean(pool.iter().map(|row| model(row).mean));
            let is_inside = (low..=high).contains(&truth);
            [((low + high) / 2.0 - truth).powi(2), (guess - truth).powi(2), is_inside.into(), high - low]
        };
        let cases: Vec<[f64; 4]> = rows.chunks_exact(games as usize).map(case).collect();
        let [error, guessing, inside, width] = [0, 1, 2, 3].map(|at| mean(cases.iter().map(|case| case[at])));
        println!(
            "  {} of {games} games: off by {:.0}, guessing the mean by {:.0}; {:.0}% in a range of {width:.0}",
            cases.len(),
            error.sqrt(),
            guessing.sqrt(),
            100.0 * inside
        );
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    sum / count
}

fn covariance(pairs: impl Iterator<Item = [f64; 2]> + Clone) -> f64 {
    let [a, b] = [0, 1].map(|at| mean(pairs.clone().map(|pair| pair[at])));
    mean(pairs.map(|pair| (pair[0] - a) * (pair[1] - b)))
}
