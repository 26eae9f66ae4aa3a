//! White's win chance over a game, as bars that rise and fall from the line of equality.

use shakmaty::ByColor;

use crate::output::ink::{Ink, WIDTH};
use crate::review::{Label, MoveReview, Review};

/// Rows on each side of the line.
const ROWS: usize = 4;
const MARGIN: usize = 7;
const COLUMNS: usize = WIDTH - MARGIN;
/// A cell filled by so many eighths. Few blocks hang from the top, so Black's side is coarser.
const RISING: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const FALLING: [char; 9] = [' ', '▔', '▔', '▀', '▀', '▀', '▀', '█', '█'];

pub fn draw(review: &Review, sides: ByColor<bool>, ink: Ink) -> Vec<String> {
    let plies = review.moves.len();
    let width = if plies > COLUMNS { COLUMNS } else { plies * (COLUMNS / plies).min(4) };
    let column_of = |played: &MoveReview| (played.ply as usize - 1) * width / plies;
    // Where a column covers several moves it shows the last.
    let lead =
        |column: usize| review.moves[((column + 1) * plies - 1) / width].win_chance.map_or(0.0, |chance| chance - 50.0);
    let eighths: Vec<i32> = (0..width).map(|column| (lead(column) / 50.0 * (8 * ROWS) as f64).round() as i32).collect();
    let row = |blocks: &[char; 9], sign: i32, height: usize| {
        let cells: String =
            eighths.iter().map(|&bar| blocks[(sign * bar - 8 * height as i32).clamp(0, 8) as usize]).collect();
        cells.trim_end().to_owned()
    };
    let axis = |text: &str| ink.dim(format_args!("{text:>5} │"));

    let mut lines = Vec::new();
    for height in (0..ROWS).rev() {
        let tick = if height == ROWS - 1 {
            "White"
        } else if height == 0 {
            "50%_"
        } else {
            ""
        };
        lines.push(axis(tick) + &row(&RISING, 1, height));
    }
    for height in 0..ROWS {
        lines.push(axis(if height == ROWS - 1 { "Black" } else { "" }) + &ink.dim(row(&FALLING, -1, height)));
    }

    let mut ruler = vec!['─'; width];
    let step = [5, 10, 20, 50, 100, 500].into_iter().find(|step| 2 * step * width / plies >= 6).unwrap_or(1000) as u32;
    for played in review.moves.iter().filter(|played| played.side.is_white() && played.number % step == 0) {
        let number: Vec<char> = played.number.to_string().chars().collect();
        if let Some(cells) = ruler.get_mut(column_of(played)..column_of(played) + number.len()) {
            cells.copy_from_slice(&number);
        }
    }
    lines.push(ink.dim(format_args!("{:>5} └{}", "move", ruler.iter().collect::<String>())));

    let labelled = review.moves.iter().filter(|played| *sides.get(played.side));
    let marks = marks(labelled.filter_map(|played| Some((column_of(played), played.label?))).collect(), ink);
    lines.extend((!marks.is_empty()).then(|| " ".repeat(MARGIN) + &marks));
    lines
}

/// A row of marks under their columns. Where two would touch, the weightier one stays.
fn marks(mut wanted: Vec<(usize, Label)>, ink: Ink) -> String {
    wanted.retain(|(_, label)| !label.mark().is_empty());
    wanted.sort_by_key(|&(_, label)| (label as usize).min(5 - label as usize));
    let mut placed: Vec<(usize, Label)> = Vec::new();
    for (column, label) in wanted {
        let column = column.min(COLUMNS - label.mark().len());
        if placed.iter().all(|&(at, other)| column > at + other.mark().len() || at > column + label.mark().len()) {
            placed.push((column, label));
        }
    }
    placed.sort_unstable();
    let mut end = 0;
    let spaced = |&(column, label): &(usize, Label)| {
        let gap = column - std::mem::replace(&mut end, column + label.mark().len());
        " ".repeat(gap) + &ink.label(label, label.mark())
    };
    placed.iter().map(spaced).collect()
}
