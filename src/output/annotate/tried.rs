//! Lines that a player has tried, written into a game as variations.

use shakmaty::Move;

use super::style::Style;
use super::verdict::{self, Place};
use crate::pgn::{self, Game, Line, Node, Note};
use crate::review::MoveReview;

/// Adds what the game lacks of each line from its start, with the verdict on the line's last move if that is new.
pub fn add_tried(game: &mut Game, tried: &[(Vec<Option<Move>>, Option<MoveReview>)], style: Style) {
    // A game keeps its end, so a line that goes on from there repeats the last move. A bare position has none to keep.
    let is_closed = !game.main.moves.is_empty();
    for (moves, verdict) in tried {
        let before = &moves[..moves.len().saturating_sub(1)];
        let position = before.iter().try_fold(game.start.clone(), |position, &play| pgn::after(&position, play));
        if let Some(((node, depth), position)) = graft(&mut game.main, moves, is_closed, 0).zip(position) {
            let place = Place { node, position: &position, earlier_line: None, depth };
            verdict::write(place, verdict.as_ref(), Vec::new(), style);
        }
    }
}

/// The node of the last move with its depth, if it had to be made.
fn graft<'a>(
    line: &'a mut Line,
    moves: &[Option<Move>],
    is_closed: bool,
    depth: usize,
) -> Option<(&'a mut Node, usize)> {
    let shared = line.moves.iter().zip(moves).take_while(|(node, play)| node.play == **play).count();
    if shared == moves.len() {
        return None;
    } else if shared == line.moves.len() && !is_closed {
        line.moves.extend(moves[shared..].iter().map(|&play| Node { play, notes: Vec::new() }));
        return line.moves.last_mut().map(|node| (node, depth));
    }
    let at = shared.min(line.moves.len() - 1);
    let node = &mut line.moves[at];
    let known = node.variations().position(|variation| variation.moves[0].play == moves[at]);
    if known.is_none() {
        // After the last variation, and before any words that follow it.
        let place = node.notes.iter().rposition(|note| matches!(note, Note::Variation(_)));
        node.notes.insert(place.map_or(node.notes.len(), |place| place + 1), Note::Variation(Line::default()));
    }
    let mut lines =
        node.notes.iter_mut().filter_map(|note| if let Note::Variation(line) = note { Some(line) } else { None });
    let variation = match known {
        Some(nth) => lines.filter(|line| !line.moves.is_empty()).nth(nth),
        None => lines.next_back(),
    };
    graft(variation?, &moves[at..], false, depth + 1)
}

#[test]
fn lines_join_the_variations_that_are_there_and_leave_the_end_alone() {
    let with = |pgn: &str, lines: &[&str]| {
        let mut game = pgn::Games::new(pgn.as_bytes(), "").next().unwrap().unwrap().parse().unwrap();
        let line = |moves| pgn::read_moves(&game.start, moves).unwrap().into_iter().map(Some).collect();
        let tried: Vec<_> = lines.iter().map(|moves| (line(moves), None)).collect();
        add_tried(&mut game, &tried, Style::FULL);
        game.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        with("1. e4 (1. d4) {or} e5 *", &["e4", "d4 d5", "c4", "d4 f5", "e4 e5 f4", "e4 e5 Nf3"]),
        "1. e4 ( 1. d4 d5 ( 1... f5 ) ) ( 1. c4 ) { or } 1... e5 ( 1... e5 2. f4 ( 2. Nf3 ) ) *"
    );
    assert_eq!(with("*", &["e4", "d4", "e4 e5"]), "1. e4 ( 1. d4 ) 1... e5 *");
}
