//! A review written into its game. Everything of the author's stays; only our own earlier notes change.

mod clean;
mod eval;
mod style;
mod tried;
mod verdict;

use shakmaty::{ByColor, Chess, Color};

pub use self::clean::clean;
pub use self::style::Style;
pub use self::tried::add_tried;
use self::verdict::Place;
pub use self::verdict::nag;
use super::phrases;
use crate::pgn::Game;
use crate::pgn::mark::{self, Claim, Mark};
use crate::review::{Method, MoveReview, Review, side_name};

pub fn annotate(mut game: Game, review: &Review, style: Style) -> Game {
    let mut notes = game.main.notes.clone();
    let (earlier_method, earlier_evals) = earlier(&game, mark::remove_ours(&mut notes).0);
    let method = method_digest(&review.method, style.sides);
    let with_variations = method_digest(&Method { variations: true, ..review.method.clone() }, style.sides);
    // Of the main line alone: variations get no evaluations from us, so they are searched on every run.
    let is_searched = review.moves.iter().any(|played| played.best.is_some() || played.engine_score.is_some());
    // Evaluations alone say less than the search did that they came from.
    if review.moves.is_empty() || !is_searched && [&method, &with_variations].contains(&&earlier_method) {
        return game;
    }
    if game.tags.get("Annotator").is_none() {
        game.tags.push("Annotator", "kibitzer");
    }
    game.main.arrange();
    let positions: Vec<Chess> = game.positions().collect();
    let mut evals = Vec::new();
    for (at, node) in game.main.moves.iter_mut().enumerate() {
        let (_, earlier_line) = mark::remove_ours(&mut node.notes);
        let (played, old) = (review.moves.get(at), earlier_evals.get(at).and_then(Option::as_deref));
        evals.push(eval::renew(&mut node.notes, old, played.and_then(|played| played.score)));
        let remarks = played.map(|played| remarks(review, played, style)).unwrap_or_default();
        verdict::write(Place { node, position: &positions[at], earlier_line, depth: 0 }, played, remarks, style);
    }
    let method = if is_searched { method } else { "0".to_owned() };
    notes.push(style.comment(&summary(review), &Claim::Game { method, evals }));
    game.main.notes = notes;
    game
}

fn method_digest(method: &Method, sides: ByColor<bool>) -> String {
    let usual = serde_json::json!([method.rules, method.curve, method.thresholds, sides.white, sides.black]);
    mark::digest(&format!("{usual}{}", if method.variations { "variations" } else { "" }))
}

/// What the marks before the first move claim.
fn earlier(game: &Game, marks: Vec<Mark>) -> (String, Vec<Option<String>>) {
    let claim = |Mark { words, claim }| match claim {
        Claim::Game { method, evals } => Some((method, evals)),
        // In format 1 a search replaced every evaluation, and its summary did not name the game's own.
        Claim::Verdict { .. } => words.filter(|words| !words.contains("evaluations")).map(|_| {
            let is_ours = |value: &&str| value.parse().ok().and_then(eval::spell).as_deref() == Some(value);
            let evals = game.main.moves.iter().map(|node| eval::values(&node.notes).find(is_ours).map(str::to_owned));
            (method_digest(&Method::usual(), Style::FULL.sides), evals.collect())
        }),
    };
    marks.into_iter().rev().find_map(claim).unwrap_or_default()
}

fn summary(review: &Review) -> String {
    let mut text = format!("Reviewed by kibitzer with {}.", review.source());
    // A game that starts in a named position has no move to carry the name.
    text.extend(phrases::opening(review).filter(|_| review.last_book_move().is_none()).map(|name| format!(" {name}.")));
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
        let classes: Vec<String> =
            figures.classes.iter().map(|(class, count)| format!("{} {count}", class.name())).collect();
        if !classes.is_empty() {
            text += &format!("; {}", classes.join(", "));
        }
        text.push('.');
    }
    text
}

/// What the game as a whole gives to say at a move.
fn remarks(review: &Review, played: &MoveReview, style: Style) -> Vec<String> {
    let opening = review.opening.as_ref().filter(|_| review.last_book_move().is_some_and(|it| it.ply == played.ply));
    let ends_drift = review.figures(played.side).drift.is_some_and(|drift| drift.to == played.ply);
    let remarks = [
        opening.map(|opening| phrases::opening_name(opening) + "."),
        (review.turning_point == Some(played.ply)).then(|| "The turning point.".to_owned()),
        (ends_drift && *style.sides.get(played.side)).then(|| phrases::drift(review, played.side)).flatten(),
    ];
    remarks.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests;
