//! A position of a batch, as the overview shows it beside a diagram.

use serde::Serialize;
use shakmaty::Color;

use super::ply::Verdict;
use super::shape::{Brush, Shape};
use crate::stats::{Lead, Moment};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Card<'a> {
    index: u64,
    ply: u32,
    #[serde(with = "crate::review::side")]
    #[cfg_attr(test, ts(type = "Color"))]
    side: Color,
    player: &'a str,
    opponent: &'a str,
    date: Option<&'a str>,
    fen: &'a str,
    shapes: Vec<Shape>,
    played: &'a str,
    verdict: Option<Verdict>,
    explanation: String,
    /// The player's win chance without the move, and with it.
    chances: [f64; 2],
    /// The figures that it counts in.
    #[cfg_attr(test, ts(type = "string[]"))]
    leads: &'a [Lead],
}

impl<'a> Card<'a> {
    pub fn new(moment: &'a Moment, leads: &'a [Lead]) -> Card<'a> {
        let is_error = moment.label.is_some_and(|label| label.is_error());
        let brushes = [if is_error { Brush::Red } else { Brush::Green }, Brush::Green];
        Card {
            index: moment.index,
            ply: moment.ply,
            side: moment.side,
            player: &moment.player,
            opponent: &moment.opponent,
            date: moment.date.as_deref(),
            fen: &moment.fen,
            shapes: moment
                .moves
                .iter()
                .zip(brushes)
                .filter_map(|(play, brush)| Shape::along((*play)?, brush))
                .collect(),
            played: &moment.played,
            verdict: moment.label.map(|label| Verdict::new(label, None)),
            explanation: moment.explanation(),
            chances: [moment.from, moment.to],
            leads,
        }
    }
}
