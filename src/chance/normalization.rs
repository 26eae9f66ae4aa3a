//! One scale for the centipawns of every Stockfish. A pawn of one version can be a pawn and a half of another.

use super::Score;

/// Scores of Stockfish 15.1, whose scale is ours.
const COMMON: [i32; 7] = [50, 100, 200, 300, 400, 600, 800];

/// From each version on, the scores that it gives as often as 15.1 gives those. `benches/scale.rs` measures a row.
const VERSIONS: [(f64, [i32; 7]); 7] = [
    (0.0, [56, 124, 298, 436, 517, 808, 1300]),
    (13.0, [69, 145, 307, 486, 643, 904, 1270]),
    (15.1, COMMON),
    (16.0, [47, 101, 204, 310, 402, 606, 793]),
    (17.0, [48, 106, 228, 309, 388, 601, 788]),
    (18.0, [51, 104, 207, 289, 369, 590, 783]),
    (19.0, [42, 106, 271, 416, 536, 780, 1006]),
];

/// From an engine's centipawns to ours. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Normalization(Option<&'static [i32; 7]>);

impl Normalization {
    /// For the engine that calls itself so. Of engines other than Stockfish nothing is known.
    pub fn of(name: &str) -> Normalization {
        let row = version(name).and_then(|version| VERSIONS.iter().rev().find(|(from, _)| version >= *from));
        Normalization(row.map(|(_, row)| row).filter(|&row| *row != COMMON))
    }

    pub fn apply(self, score: Score) -> Score {
        let (Score::Cp(cp), Some(theirs), false) = (score, self.0, score.is_tablebase_win()) else { return score };
        let size = cp.saturating_abs();
        // Straight lines between the measured points, and in proportion beyond the last.
        let (from, to) = match theirs.partition_point(|&point| point < size) {
            0 => ((0, 0), 0),
            next if next == theirs.len() => ((0, 0), next - 1),
            next => ((theirs[next - 1], COMMON[next - 1]), next),
        };
        let slope = f64::from(COMMON[to] - from.1) / f64::from(theirs[to] - from.0);
        Score::Cp(cp.signum() * (f64::from(from.1) + slope * f64::from(size - from.0)).round() as i32)
    }
}

/// A development build counts as the release of its year.
fn version(name: &str) -> Option<f64> {
    let word = name.strip_prefix("Stockfish ")?.split_whitespace().next()?;
    match word.strip_prefix("dev-") {
        Some(date) => Some(date.get(..4)?.parse::<f64>().ok()? - 2007.0),
        // Until 2022, such builds were called by their day, month and year.
        None => word.parse().ok().map(|number: f64| if word.len() == 6 { 15.0 } else { number }),
    }
}

#[test]
fn each_version_is_brought_to_the_common_scale() {
    let scaled = |name, score| Normalization::of(name).apply(score);
    for (name, theirs, ours) in [
        ("Stockfish 19", 416, 300),
        ("Stockfish 19 WASM", -476, -350),
        ("Stockfish 19", 21, 25),
        ("Stockfish 19", 2012, 1600),
        ("Stockfish 19", 19_985, 19_985),
        ("Stockfish 21", 416, 300),
        ("Stockfish dev-20250314-abcdef12", 289, 300),
        ("Stockfish 17.1", 228, 200),
        ("Stockfish 15.1", 416, 416),
        ("Stockfish 15", 486, 300),
        ("Stockfish 080722", 486, 300),
        ("Ethereal 12.00", 416, 416),
    ] {
        assert_eq!(scaled(name, Score::Cp(theirs)), Score::Cp(ours), "{name} {theirs}");
    }
    assert_eq!(scaled("Stockfish 19", Score::Mate(-3)), Score::Mate(-3));
    assert!(VERSIONS.iter().all(|(_, row)| row.is_sorted_by(|a, b| a < b)));
}
