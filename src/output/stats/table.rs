//! Rows of figures in columns as wide as their numbers need.

use crate::output::ink::{Ink, WIDTH, fit};
use crate::stats::{ENOUGH_GAMES, Row};

const HEADS: [&str; 7] = ["games", "score", "accuracy", "ACPL", "moves", "errors", "blunders"];

/// Tables that share their columns.
pub struct Columns {
    widths: [usize; 7],
    ink: Ink,
}

fn cells(row: &Row) -> [String; 7] {
    let figure = |value: Option<f64>, digits, unit| value.map_or("–".to_owned(), |v| format!("{v:.digits$}{unit}"));
    [
        row.games.to_string(),
        figure(row.score, 1, "%"),
        figure(row.accuracy, 1, "%"),
        figure(row.acpl, 0, ""),
        row.moves.to_string(),
        figure(row.errors_per_100, 1, ""),
        figure(row.blunders_per_100, 1, ""),
    ]
}

impl Columns {
    /// Wide enough for any part of these rows.
    pub fn new<'a>(totals: impl Iterator<Item = &'a Row>, ink: Ink) -> Columns {
        let mut widths = [6, 7, 9, 5, 7, 8, 9];
        for cells in totals.map(cells) {
            widths.iter_mut().zip(cells).for_each(|(width, cell)| *width = (cell.chars().count() + 1).max(*width));
        }
        Columns { widths, ink }
    }

    /// A blank line, the title with the columns' names, and the rows under the names given. Nothing if there are none.
    pub fn table<'a>(&self, title: &str, rows: impl Iterator<Item = (&'a str, &'a Row)>) -> Vec<String> {
        let name_width = WIDTH.saturating_sub(self.widths.iter().sum());
        let line = |(name, row): (&str, &Row)| {
            let line = fit(&format!("  {name}"), name_width) + &self.align(cells(row));
            if row.games < ENOUGH_GAMES { self.ink.dim(line) } else { line }
        };
        let head = self.ink.bold(fit(title, name_width)) + &self.ink.dim(self.align(HEADS));
        section(head, rows.map(line))
    }

    fn align(&self, cells: [impl std::fmt::Display; 7]) -> String {
        cells.iter().zip(self.widths).map(|(cell, width)| format!("{cell:>width$}")).collect()
    }
}

/// A blank line, the head and the body. Nothing if there is no body.
pub fn section(head: String, body: impl IntoIterator<Item = String>) -> Vec<String> {
    let lines: Vec<String> = [String::new(), head].into_iter().chain(body).collect();
    if lines.len() > 2 { lines } else { Vec::new() }
}
