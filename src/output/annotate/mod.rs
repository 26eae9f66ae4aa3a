//! A review written into its game. Everything of the author's stays; only `[%eval]` and our own earlier notes change.

mod mark;

use pgn_reader::Nag;
use shakmaty::{ByColor, Chess, Color, KnownOutcome};

pub use self::mark::remove_ours;
use super::phrases;
use crate::chance::Score;
use crate::pgn::{self, Game, Line, Node, Note};
use crate::review::{Label, MoveReview, Review, side_name};

/// `sides` are those whose moves get labels. Every move gets its score.
pub fn annotate(mut game: Game, review: &Review, sides: ByColor<bool>) -> Game {
    if review.moves.is_empty() {
        return game;
    }
    if game.tags.get("Annotator").is_none() {
        game.tags.push("Annotator", "kibitzer");
    }
    mark::remove_ours(&mut game.main.notes);
    game.main.notes.push(mark::comment(&summary(review), None, None));
    let positions: Vec<Chess> = game.positions().collect();
    for ((node, played), position) in game.main.moves.iter_mut().zip(&review.moves).zip(&positions) {
        mark::remove_ours(&mut node.notes);
        if let Some(eval) = played.score.and_then(eval) {
            // Evaluations that were reused stay as they were written.
            if review.engine.is_some() || node.commands().eval.is_none() {
                set_eval(&mut node.notes, &eval);
            }
        }
        add_verdict(node, position, review, played, *sides.get(played.side));
    }
    game
}

fn summary(review: &Review) -> String {
    let mut text = format!("Reviewed by kibitzer with {}.", review.source());
    for side in [Color::White, Color::Black] {
        let figures = review.figures(side);
        let Some((accuracy, acpl)) = figures.accuracy.zip(figures.acpl) else { continue };
        text += &format!(" {}: accuracy {accuracy}, ACPL {acpl}", side_name(side));
        let phases = figures
            .phases
            .iter()
            .filter_map(|(phase, figures)| Some(format!("{} {:.0}/{}", phase.name(), figures.accuracy?, figures.acpl)));
        let phases: Vec<String> = phases.collect();
        if phases.len() > 1 {
            text += &format!(" ({})", phases.join(", "));
        }
        text.extend(figures.seconds_per_move.map(|seconds| format!(", {} a move", phrases::duration(seconds))));
        text.push('.');
    }
    text
}

/// The command as Lichess writes it, which gives a mating move none.
fn eval(score: Score) -> Option<String> {
    match score {
        Score::Cp(cp) => Some(format!("[%eval {:?}]", f64::from(cp) / 100.0)),
        Score::Mate(moves) => Some(format!("[%eval #{moves}]")),
        Score::Result(KnownOutcome::Draw) => eval(Score::Cp(0)),
        Score::Result(_) => None,
    }
}

/// Replaces the older evaluation where it stands, or else joins the move's other commands.
fn set_eval(notes: &mut Vec<Note>, eval: &str) {
    let mut replaced = false;
    for note in notes.iter_mut() {
        let Note::Comment(text) = note else { continue };
        for span in pgn::eval_spans(text).into_iter().rev() {
            text.replace_range(span, eval);
            replaced = true;
        }
    }
    if !replaced {
        let at = notes.iter().position(|note| !matches!(note, Note::Nag(_))).unwrap_or(notes.len());
        match notes.get_mut(at) {
            Some(Note::Comment(text)) if text.starts_with("[%") => text.insert_str(0, &format!("{eval} ")),
            _ => notes.insert(at, Note::Comment(eval.to_owned())),
        }
    }
}

fn add_verdict(node: &mut Node, position: &Chess, review: &Review, played: &MoveReview, wanted: bool) {
    let label = played.label.filter(|_| wanted);
    let mut sentences = Vec::new();
    if let Some(label) = label {
        let time = played.seconds.map(|seconds| format!(", played in {}", phrases::duration(seconds)));
        sentences.push(format!("{}{}.", phrases::capitalised(label.name()), time.unwrap_or_default()));
        sentences.extend(played.reason.iter().map(|reason| reason.text.clone()));
        sentences.extend(played.better_line().first().map(|best| format!("{best} was best.")));
    }
    if let Some(opening) = &review.opening
        && opening.left_at.unwrap_or(review.moves.len() as u32) == played.ply
    {
        let leaves = if opening.left_at.is_some() { "Leaves the opening: " } else { "" };
        sentences.push(format!("{leaves}{} {}.", opening.eco, opening.name));
    }
    if review.turning_point == Some(played.ply) {
        sentences.push("The turning point.".to_owned());
    }
    if wanted && review.figures(played.side).drift.is_some_and(|drift| drift.to == played.ply) {
        sentences.extend(phrases::drift(review, played.side));
    }
    if sentences.is_empty() {
        return;
    }

    let has_own_verdict = node.notes.iter().any(|note| matches!(note, Note::Nag(Nag(1..=6))));
    let nag = label.and_then(nag).filter(|_| !has_own_verdict);
    let variation = label.and_then(|_| variation(position, played)).filter(|line| !is_given(&node.notes, line));
    let before_variations = node.notes.iter().position(|note| matches!(note, Note::Variation(_)));
    let comment = mark::comment(&sentences.join(" "), nag, variation.as_ref());
    node.notes.insert(before_variations.unwrap_or(node.notes.len()), comment);
    node.notes.splice(..0, nag.map(Note::Nag));
    node.notes.extend(variation.map(Note::Variation));
}

pub fn nag(label: Label) -> Option<Nag> {
    Nag::from_ascii(label.mark().as_bytes()).ok()
}

fn variation(start: &Chess, played: &MoveReview) -> Option<Line> {
    let mut position = start.clone();
    let nodes = played.better_line().iter().map_while(|san| {
        let play = Some(san.san.to_move(&position).ok()?);
        position = pgn::after(&position, play)?;
        Some(Node { play, notes: Vec::new() })
    });
    Some(Line { notes: Vec::new(), moves: nodes.collect() }).filter(|line| !line.moves.is_empty())
}

/// Whether one of the author's variations already starts with all of that line.
fn is_given(notes: &[Note], line: &Line) -> bool {
    let plays = |line: &Line| line.moves.iter().map(|node| node.play).collect::<Vec<_>>();
    notes.iter().any(|note| matches!(note, Note::Variation(theirs) if plays(theirs).starts_with(&plays(line))))
}

#[cfg(test)]
mod tests;
