//! Searches for the numbers that make a loss least, one number at a time.

use anyhow::Result;
use serde_json::Value;

use crate::judge::ScheduleParams;

/// The first step, as a share of a number or of this least size. Each round takes a smaller one.
const FIRST_STEP: f64 = 0.5;
const LEAST_SIZE: f64 = 0.02;
const SHRINK: f64 = 0.7;
/// A change that gains less is taken for noise.
const LEAST_GAIN: f64 = 0.02;

/// The numbers that have a fraction, by their paths, such as `/noise/lead`.
pub fn numbers(params: &ScheduleParams) -> Vec<(String, f64)> {
    fn collect(path: String, value: &Value, found: &mut Vec<(String, f64)>) {
        match value {
            Value::Object(fields) => fields.iter().for_each(|(name, it)| collect(format!("{path}/{name}"), it, found)),
            _ => found.extend(value.as_f64().filter(|_| value.is_f64()).map(|number| (path, number))),
        }
    }
    let mut found = Vec::new();
    collect(String::new(), &serde_json::json!(params), &mut found);
    found
}

pub fn changed(params: &ScheduleParams, path: &str, value: Value) -> Result<ScheduleParams> {
    let mut all = serde_json::json!(params);
    *all.pointer_mut(path).ok_or_else(|| anyhow::anyhow!("no number is called {path}"))? = value;
    Ok(serde_json::from_value(all)?)
}

/// Moves each number whose path `is_free` for as long as that lessens the loss.
pub fn fit(
    mut params: ScheduleParams,
    is_free: impl Fn(&str) -> bool,
    rounds: i32,
    loss: impl Fn(ScheduleParams) -> Result<f64>,
) -> Result<ScheduleParams> {
    let mut least = loss(params)?;
    for round in 0..rounds {
        for (path, mut number) in numbers(&params).into_iter().filter(|(path, _)| is_free(path)) {
            let size = number.abs().max(LEAST_SIZE) * FIRST_STEP * SHRINK.powi(round);
            let first = number;
            for step in [size, -size] {
                loop {
                    let next = ((number + step) * 1e4).round() / 1e4;
                    let tried = changed(&params, &path, next.into())?;
                    let found = loss(tried)?;
                    if found.is_nan() || found > least - LEAST_GAIN {
                        break;
                    }
                    (params, number, least) = (tried, next, found);
                }
                if number != first {
                    break;
                }
            }
        }
    }
    Ok(params)
}

#[test]
fn the_free_numbers_find_their_best_values() {
    let start = ScheduleParams::STANDARD;
    let loss =
        |it: ScheduleParams| Ok(100.0 * ((it.noise.lead - 1.4).abs() + (it.bias.trail + 0.1).abs() + it.label_worth));
    let fitted = fit(start, |path| path != "/label_worth", 8, loss).unwrap();
    assert!((fitted.noise.lead - 1.4).abs() < 0.05 && (fitted.bias.trail + 0.1).abs() < 0.02, "{fitted:?}");
    assert_eq!((fitted.label_worth, fitted.noise.base), (start.label_worth, start.noise.base));
}
