//! One of many positions, as a line of JSONL or of CSV.

use std::borrow::Cow;

use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;

use super::csv;
use super::text::position::Evaluation;

#[derive(Serialize)]
pub struct Row {
    /// Its place among the input's positions, from 1.
    pub index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(flatten)]
    pub evaluation: Option<Evaluation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Default, Serialize)]
struct Cells<'a> {
    index: u64,
    id: Option<Cow<'a, str>>,
    fen: Option<&'a str>,
    turn: Option<String>,
    cp: Option<i32>,
    mate: Option<i32>,
    win_chance: Option<f64>,
    depth: Option<u32>,
    best: Option<UciMove>,
    san: Option<SanPlus>,
    line: Option<String>,
    solved: Option<bool>,
    engine: Option<Cow<'a, str>>,
    error: Option<Cow<'a, str>>,
}

impl Row {
    pub fn csv_header() -> String {
        csv::header::<Cells>()
    }

    /// With the best line only.
    pub fn csv(&self) -> String {
        let Row { index, ref id, ref evaluation, solved, ref error } = *self;
        let (id, error) = (id.as_deref().map(csv::text), error.as_deref().map(csv::text));
        let bare = Cells { index, id, solved, error, ..Cells::default() };
        let Some(Evaluation { fen, turn, engine, odds, depth, best, lines, .. }) = evaluation else {
            return csv::rows([bare]);
        };
        let line = lines.first().map(|line| &line.san);
        csv::rows([Cells {
            fen: Some(fen),
            turn: Some(turn.to_string()),
            cp: csv::cp(Some(odds.score)),
            mate: csv::mate(Some(odds.score)),
            win_chance: Some(odds.win_chance),
            depth: *depth,
            best: *best,
            san: line.and_then(|line| line.first().copied()),
            line: line.map(|line| line.iter().map(SanPlus::to_string).collect::<Vec<_>>().join(" ")),
            engine: engine.as_deref().map(csv::text),
            ..bare
        }])
    }

    pub fn jsonl(&self) -> String {
        serde_json::to_string(self).expect("a row has only text keys") + "\n"
    }
}
