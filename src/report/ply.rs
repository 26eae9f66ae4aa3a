//! What the page says at one position of a game's tree. The page plays the moves out itself.

use serde::Serialize;
use shakmaty::Chess;
use shakmaty::san::SanPlus;

use super::line::Line;
use super::remark::Remark;
use super::shape::{self, Shape};
use crate::chance::{Assessment, Score};
use crate::output::phrases::{capitalised, duration};
use crate::review::{Class, Label, MoveReview, Reason, side_name};

/// A move and the position after it. Whatever is not known is left out of the JSON.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Ply {
    /// `--` is a null move. The start has none.
    pub(super) san: String,
    /// In an engine's line, it is left out where it stays the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) eval: Option<Eval>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) class: Option<Class>,
    /// Those that show our reason.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Shape>>"))]
    pub(super) shapes: Vec<Shape>,
    /// The engine's, and then the author's variations.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Line>>"))]
    pub(super) lines: Vec<Line>,
    /// The opening, swing and depth, in words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>"))]
    pub(super) facts: Vec<String>,
    /// The author's, such as `!? ±`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) signs: Option<String>,
    /// What the author says before the variations.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) comment: Option<Remark>,
    /// And after them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) after: Option<Remark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) clock: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) spent: Option<Spent>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Eval {
    score: String,
    chance: f64,
    words: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Verdict {
    label: Label,
    mark: &'static str,
    reason: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Spent {
    seconds: f64,
    text: String,
}

impl Ply {
    pub fn bare(san: SanPlus) -> Ply {
        Ply { san: san.to_string(), ..Ply::default() }
    }

    /// A move that was played in the position `before`, with our verdict and the lines that explain it.
    pub fn judged(played: &MoveReview, before: &Chess) -> Ply {
        Ply {
            eval: Eval::new(played.score, played.win_chance),
            verdict: played.label.map(|label| Verdict::new(label, played.reason.as_ref())),
            class: played.class,
            shapes: shape::on_move(played, before),
            lines: Line::explaining(played, before),
            facts: facts(played),
            clock: played.clock.map(duration),
            spent: played.seconds.map(|seconds| Spent { seconds, text: duration(seconds) }),
            ..Ply::bare(played.san)
        }
    }
}

/// A sign for every label, so that none is told by its colour alone.
pub fn badge(label: Label) -> &'static str {
    if label == Label::Good { "✓" } else { label.mark() }
}

impl Verdict {
    pub fn new(label: Label, reason: Option<&Reason>) -> Verdict {
        Verdict { label, mark: badge(label), reason: reason.map(|reason| reason.text.clone()) }
    }
}

impl Eval {
    pub fn new(score: Option<Score>, chance: Option<f64>) -> Option<Eval> {
        let (score, chance) = score.zip(chance)?;
        let words = match (score, score.mate()) {
            (Score::Result(_), Some((winner, _))) => format!("{} wins by checkmate", side_name(winner)),
            (Score::Result(_), None) => "Drawn".to_owned(),
            _ => format!("{} · White’s chance {chance:.0}%", capitalised(&Assessment::of(score).to_string())),
        };
        Some(Eval { score: score.to_string(), chance, words })
    }
}

fn facts(played: &MoveReview) -> Vec<String> {
    let swing = played.swing.filter(|&swing| swing != 0.0);
    let facts = [
        (played.best == Some(played.uci) && played.class != Some(Class::Best))
            .then(|| "The engine’s choice".to_owned()),
        swing.map(|swing| format!("{swing:+.1} points for {}", side_name(played.side))),
        played.depth.map(|depth| format!("Depth {depth}")),
    ];
    facts.into_iter().flatten().collect()
}
