//! What the page says at one position of a game.

use serde::Serialize;
use shakmaty::Chess;
use shakmaty::san::SanPlus;

use super::step::Step;
use crate::chance::{Assessment, Score};
use crate::output::phrases::{capitalised, duration, opening_name};
use crate::pgn::mark::remove_ours;
use crate::pgn::{Game, Note};
use crate::review::{Class, Label, MoveReview, Review, side_name};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ply {
    /// The move that led here.
    step: Step,
    #[cfg_attr(test, ts(type = "Color | null"))]
    side: Option<&'static str>,
    eval: Option<Eval>,
    verdict: Option<Verdict>,
    class: Option<String>,
    other: Option<Other>,
    refutation: Option<Other>,
    /// The opening, swing and depth, in words.
    facts: Vec<String>,
    /// What the game's author says here.
    pub comment: String,
    clock: Option<String>,
    spent: Option<Spent>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Eval {
    score: String,
    chance: f64,
    words: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Verdict {
    label: Label,
    name: String,
    mark: &'static str,
    reason: Option<String>,
}

/// A line off the game: what could have been played instead, or what punishes the move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Other {
    title: &'static str,
    /// The move played was an error, so this one earns an arrow.
    better: bool,
    eval: Option<Eval>,
    line: Vec<Step>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Spent {
    seconds: f64,
    text: String,
}

/// The start, and the position after each move.
pub fn plies(game: &Game, positions: &[Chess], review: &Review) -> Vec<Ply> {
    let start = Ply {
        step: Step::new("Start".to_owned(), None, &game.start),
        side: None,
        eval: Eval::new(review.start.score, review.start.win_chance),
        verdict: None,
        class: None,
        other: None,
        refutation: None,
        facts: Vec::new(),
        comment: comment(&game.main.notes),
        clock: None,
        spent: None,
    };
    let moves = review.moves.iter().zip(&game.main.moves).zip(positions.windows(2));
    let moves = moves.map(|((played, node), positions)| Ply {
        step: Step::new(played.quote(&[played.san]).to_string(), node.play, &positions[1]),
        side: Some(played.side.fold_wb("white", "black")),
        eval: Eval::new(played.score, played.win_chance),
        verdict: played.label.map(|label| Verdict {
            label,
            name: capitalised(label.name()),
            mark: badge(label),
            reason: played.reason.as_ref().map(|reason| reason.text.clone()),
        }),
        class: played.class.map(|class| capitalised(class.name())),
        other: Other::new(played, &positions[0]),
        refutation: Other::refutation(played, &positions[1]),
        facts: facts(played, review),
        comment: comment(&node.notes),
        clock: played.clock.map(duration),
        spent: played.seconds.map(|seconds| Spent { seconds, text: duration(seconds) }),
    });
    std::iter::once(start).chain(moves).collect()
}

/// A sign for every label, so that none is told by its colour alone.
pub fn badge(label: Label) -> &'static str {
    if label == Label::Good { "✓" } else { label.mark() }
}

impl Eval {
    fn new(score: Option<Score>, chance: Option<f64>) -> Option<Eval> {
        let (score, chance) = score.zip(chance)?;
        let words = match (score, score.mate()) {
            (Score::Result(_), Some((winner, _))) => format!("{} wins by checkmate", side_name(winner)),
            (Score::Result(_), None) => "Drawn".to_owned(),
            _ => format!("{} · White’s chance {chance:.0}%", capitalised(&Assessment::of(score).to_string())),
        };
        Some(Eval { score: score.to_string(), chance, words })
    }
}

impl Other {
    fn new(played: &MoveReview, before: &Chess) -> Option<Other> {
        let better = played.is_error();
        let (title, eval, line) = match &played.against {
            Some(other) => (
                if better { "Better" } else { "Best other move" },
                Eval::new(Some(other.score), Some(other.win_chance)),
                Step::line(before, &other.line),
            ),
            None => {
                let best = played.best.filter(|&best| best != played.uci)?.to_move(before).ok()?;
                ("The engine’s choice", None, Step::line(before, &[SanPlus::from_move(before.clone(), best)]))
            }
        };
        (!line.is_empty()).then_some(Other { title, better, eval, line })
    }

    fn refutation(played: &MoveReview, after: &Chess) -> Option<Other> {
        let (eval, line) = (Eval::new(played.score, played.win_chance), Step::line(after, &played.refutation));
        (!line.is_empty()).then_some(Other { title: "Refutation", better: false, eval, line })
    }
}

fn facts(played: &MoveReview, review: &Review) -> Vec<String> {
    let swing = played.swing.filter(|&swing| swing != 0.0);
    let ends_book = review.last_book_move().is_some_and(|last| last.ply == played.ply);
    let facts = [
        review.opening.as_ref().filter(|_| ends_book).map(opening_name),
        (review.turning_point == Some(played.ply)).then(|| "Turning point".to_owned()),
        (played.best == Some(played.uci) && played.class != Some(Class::Best))
            .then(|| "The engine’s choice".to_owned()),
        swing.map(|swing| format!("{swing:+.1} points for {}", side_name(played.side))),
        played.depth.map(|depth| format!("Depth {depth}")),
    ];
    facts.into_iter().flatten().collect()
}

/// The author's words, without ours and without commands such as `[%clk 0:03:00]`.
fn comment(notes: &[Note]) -> String {
    let mut notes = notes.to_vec();
    remove_ours(&mut notes);
    let mut words = Vec::new();
    for note in &notes {
        let Note::Comment(text) = note else { continue };
        let mut parts = text.split("[%");
        let first = parts.next();
        let rest = parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after));
        words.extend(first.into_iter().chain(rest).flat_map(str::split_whitespace));
    }
    words.join(" ")
}
