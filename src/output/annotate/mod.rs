//! A review written into its game. Everything of the author's stays; only our own earlier notes change.

mod eval;
mod mark;

use pgn_reader::Nag;
use shakmaty::{ByColor, Chess, Color};

pub use self::mark::remove_ours;
use self::mark::{Claim, Mark};
use super::phrases;
use crate::pgn::{self, Game, Line, Node, Note};
use crate::review::{Label, Method, MoveReview, Review, side_name};

#[derive(Clone, Copy)]
pub struct Style {
    /// Those whose moves get labels. Every move gets its score.
    pub sides: ByColor<bool>,
    /// For a file that cannot hold every letter.
    pub ascii: bool,
}

impl Style {
    pub const FULL: Style = Style { sides: ByColor { white: true, black: true }, ascii: false };

    fn comment(self, text: &str, claim: &Claim) -> Note {
        if self.ascii { mark::comment(&deunicode::deunicode(text), claim) } else { mark::comment(text, claim) }
    }
}

pub fn annotate(mut game: Game, review: &Review, style: Style) -> Game {
    let mut notes = game.main.notes.clone();
    let (earlier_method, earlier_evals) = earlier(&game, mark::remove_ours(&mut notes).0);
    let (method, is_searched) = (method_digest(&review.method, style.sides), review.engine.is_some());
    // Evaluations alone say less than the search did that they came from.
    if review.moves.is_empty() || !is_searched && earlier_method == method {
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
        let Some(played) = played else { continue };
        // Only a search of this position can say that a better line no longer holds.
        let kept = earlier_line.filter(|_| played.best.is_none() && *style.sides.get(played.side));
        add_verdict(node, &positions[at], review, played, kept, style);
    }
    let method = if is_searched { method } else { "0".to_owned() };
    notes.push(style.comment(&summary(review), &Claim::Game { method, evals }));
    game.main.notes = notes;
    game
}

fn method_digest(method: &Method, sides: ByColor<bool>) -> String {
    mark::digest(
        &serde_json::json!([method.rules, method.curve, method.thresholds, sides.white, sides.black]).to_string(),
    )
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

fn add_verdict(
    node: &mut Node,
    position: &Chess,
    review: &Review,
    played: &MoveReview,
    kept: Option<Line>,
    style: Style,
) {
    let wanted = *style.sides.get(played.side);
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
    if sentences.is_empty() && kept.is_none() {
        return;
    }

    let has_own_verdict = node.notes.iter().any(|note| matches!(note, Note::Nag(Nag(1..=6))));
    let nag = label.and_then(nag).filter(|_| !has_own_verdict);
    let variation =
        label.and_then(|_| variation(position, played)).or(kept).filter(|line| !is_given(&node.notes, line));
    let comment = style.comment(&sentences.join(" "), &Claim::verdict(nag, variation.as_ref()));
    let is_variation = |note: &Note| matches!(note, Note::Variation(_) | Note::Unread(_));
    let first = node.notes.iter().position(is_variation).unwrap_or(node.notes.len());
    let after_last = first + node.notes[first..].iter().take_while(|note| is_variation(note)).count();
    node.notes.splice(after_last..after_last, variation.map(Note::Variation));
    node.notes.insert(first, comment);
    node.notes.splice(..0, nag.map(Note::Nag));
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
