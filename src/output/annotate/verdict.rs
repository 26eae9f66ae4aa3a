//! The verdict on one move, and on the moves of its variations, as notes.

use pgn_reader::Nag;
use shakmaty::Chess;
use shakmaty::san::SanPlus;

use super::style::Style;
use crate::output::phrases;
use crate::pgn::mark::{self, Claim};
use crate::pgn::{self, Line, Node, Note};
use crate::review::{Label, MoveReview};

/// Plies of a refutation that a comment quotes.
const QUOTED: usize = 6;

/// A move whose earlier notes of ours have been taken out.
pub struct Place<'a> {
    pub node: &'a mut Node,
    /// Before the move.
    pub position: &'a Chess,
    /// The better line that it had.
    pub earlier_line: Option<Line>,
    /// How many variations it is in.
    pub depth: usize,
}

/// `remarks` follow the verdict. A move that was not judged gets nothing, and its variations lose what we once said.
pub fn write(place: Place, played: Option<&MoveReview>, remarks: Vec<String>, style: Style) {
    let mut judged = played.into_iter().flat_map(|played| &played.variations);
    for line in place.node.variations_mut() {
        let (mut moves, mut position) = (judged.next().into_iter().flatten(), place.position.clone());
        for node in &mut line.moves {
            let (play, (_, earlier_line)) = (node.play, mark::remove_ours(&mut node.notes));
            write(
                Place { node, position: &position, earlier_line, depth: place.depth + 1 },
                moves.next(),
                Vec::new(),
                style,
            );
            position = pgn::after(&position, play).expect("a line's moves are legal");
        }
    }
    if let Some(played) = played {
        add(place, played, remarks, style);
    }
}

fn add(Place { node, position, earlier_line, depth }: Place, played: &MoveReview, remarks: Vec<String>, style: Style) {
    let wanted = *style.sides.get(played.side);
    let label = played.label.filter(|_| wanted);
    // Only a search of this position can say that a better line no longer holds.
    let kept = earlier_line.filter(|_| wanted && played.best.is_none());
    let sentences: Vec<String> = label.into_iter().flat_map(|label| sentences(label, played)).chain(remarks).collect();
    if sentences.is_empty() && kept.is_none() {
        return;
    }

    let nag = label.and_then(nag).filter(|_| !has_verdict(node));
    let variation = label.and_then(|_| variation(position, played.better_line())).or(kept);
    // One level more could not be read back.
    let variation = variation.filter(|line| depth < pgn::MAX_NESTING && !is_given(&node.notes, line));
    let comment = style.comment(&sentences.join(" "), &Claim::verdict(nag, variation.as_ref()));
    insert(node, nag, comment, variation);
}

/// Whether the author has given the move a `!` or `?`.
pub fn has_verdict(node: &Node) -> bool {
    node.notes.iter().any(|note| matches!(note, Note::Nag(Nag(1..=6))))
}

/// Our comment follows the author's, and our variation theirs.
pub fn insert(node: &mut Node, nag: Option<Nag>, comment: Note, variation: Option<Line>) {
    let is_variation = |note: &Note| matches!(note, Note::Variation(_) | Note::Unread(_));
    let first = node.notes.iter().position(is_variation).unwrap_or(node.notes.len());
    let after_last = first + node.notes[first..].iter().take_while(|note| is_variation(note)).count();
    node.notes.splice(after_last..after_last, variation.map(Note::Variation));
    node.notes.insert(first, comment);
    node.notes.splice(..0, nag.map(Note::Nag));
}

fn sentences(label: Label, played: &MoveReview) -> impl Iterator<Item = String> {
    let class = played.class.map(|class| format!(" ({})", class.name())).unwrap_or_default();
    let time = played.seconds.map(|seconds| format!(", played in {}", phrases::duration(seconds))).unwrap_or_default();
    // A reason that tells what was missed has named the move.
    let best = played.better_line().first().filter(|_| played.reason.as_ref().is_none_or(|reason| !reason.missed));
    let sentences = [
        Some(format!("{}{class}{time}.", phrases::capitalised(label.name()))),
        played.reason.as_ref().map(|reason| reason.text.clone()),
        played.untold_punishment().map(|line| format!("Refutation: {}.", line.beginning(QUOTED))),
        best.map(|best| format!("{best} was best.")),
    ];
    sentences.into_iter().flatten()
}

pub fn nag(label: Label) -> Option<Nag> {
    Nag::from_ascii(label.mark().as_bytes()).ok()
}

/// The moves, as far as they are legal.
pub fn variation(start: &Chess, moves: &[SanPlus]) -> Option<Line> {
    let mut position = start.clone();
    let nodes = moves.iter().map_while(|san| {
        let play = Some(san.san.to_move(&position).ok()?);
        position = pgn::after(&position, play)?;
        Some(Node { play, notes: Vec::new() })
    });
    Some(Line { notes: Vec::new(), moves: nodes.collect() }).filter(|line| !line.moves.is_empty())
}

/// Whether one of the author's variations already starts with all of that line.
pub fn is_given(notes: &[Note], line: &Line) -> bool {
    let plays = |line: &Line| line.moves.iter().map(|node| node.play).collect::<Vec<_>>();
    notes.iter().any(|note| matches!(note, Note::Variation(theirs) if plays(theirs).starts_with(&plays(line))))
}
