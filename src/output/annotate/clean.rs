//! A game for publication: signs, words and short lines at the moments that matter, and nothing for programs.

use pgn_reader::Nag;
use shakmaty::san::{San, SanPlus};
use shakmaty::{Chess, Color};

use super::style::Style;
use super::verdict::{has_verdict, insert, is_given, nag, variation};
use crate::chance::{Assessment, Score};
use crate::output::phrases::{capitalised, opening_name};
use crate::pgn::{self, Game, Line, Node, Note, mark};
use crate::review::{MoveReview, Review};

/// Plies of a better line, and how far it may run on so as not to stop before a capture.
const SHORT: usize = 3;
const LONGEST: usize = 7;

/// Our earlier notes go, and so does every command. The author's words, signs and variations stay.
pub fn clean(mut game: Game, review: &Review, style: Style) -> Game {
    game.main = game.main.authors();
    mark::remove_ours(&mut game.main.notes);
    remove_commands(&mut game.main);
    game.tail.iter_mut().for_each(|tail| tail.text = pgn::without_commands(&tail.text));
    if game.tags.get("Annotator").is_none() {
        game.tags.push("Annotator", "kibitzer");
    }
    if let Some((opening, last)) = review.opening.as_ref().zip(review.last_book_move()) {
        let name = Note::Comment(style.words(&(opening_name(opening) + ".")));
        insert(&mut game.main.moves[last.ply as usize - 1], None, name, None);
    }
    let plies: Vec<u32> = review.highlights().iter().map(|played| played.ply).collect();
    write(&mut game.main, &game.start, &review.moves, &|played| plies.contains(&played.ply), style, 0);
    game
}

fn remove_commands(line: &mut Line) {
    for notes in line.moves.iter_mut().map(|node| &mut node.notes).chain([&mut line.notes]) {
        notes.retain_mut(|note| {
            match note {
                Note::Comment(text) => *text = pgn::without_commands(text).trim().to_owned(),
                Note::Unread(unread) => unread.text = pgn::without_commands(&unread.text),
                Note::Variation(line) => remove_commands(line),
                Note::Nag(_) => {}
            }
            !matches!(note, Note::Comment(text) if text.is_empty())
        });
    }
}

/// `depth` is how many variations the line is in.
fn write(
    line: &mut Line,
    start: &Chess,
    judged: &[MoveReview],
    is_wanted: &dyn Fn(&MoveReview) -> bool,
    style: Style,
    depth: usize,
) {
    let mut position = start.clone();
    for (node, played) in line.moves.iter_mut().zip(judged) {
        for (line, judged) in node.variations_mut().zip(&played.variations) {
            write(line, &position, judged, &MoveReview::is_notable, style, depth + 1);
        }
        if *style.sides.get(played.side) && is_wanted(played) {
            // One level more could not be read back.
            let better = variation(&position, shortened(played.better_line())).filter(|_| depth < pgn::MAX_NESTING);
            add(node, played, better, style);
        }
        position = pgn::after(&position, node.play).expect("a line's moves are legal");
    }
}

fn add(node: &mut Node, played: &MoveReview, better: Option<Line>, style: Style) {
    // A turning point may have no label, and so no reason.
    let standing = || played.score.map(|score| capitalised(&format!("{}.", Assessment::of(score))));
    let Some(words) = played.reason.as_ref().map(|reason| reason.text.clone()).or_else(standing) else { return };
    let mut better = better.filter(|line| !is_given(&node.notes, line));
    if let Some((line, best)) = better.as_mut().zip(played.against.as_ref()) {
        line.notes.push(Note::Comment("Better is".to_owned()));
        line.moves.last_mut().into_iter().for_each(|last| last.notes.push(sign(best.score)));
    }
    let is_assessed = node.notes.iter().any(|note| matches!(note, Note::Nag(Nag(10..=21))));
    let signs = node.notes.iter().take_while(|note| matches!(note, Note::Nag(_))).count();
    node.notes.splice(signs..signs, played.score.filter(|_| !is_assessed && played.reason.is_some()).map(sign));
    let mark = played.label.and_then(nag).filter(|_| !has_verdict(node));
    insert(node, mark, Note::Comment(style.words(&words)), better);
}

fn shortened(line: &[SanPlus]) -> &[SanPlus] {
    let is_forcing = |next: &&SanPlus| next.suffix.is_some() || matches!(next.san, San::Normal { capture: true, .. });
    let more = line.iter().take(LONGEST).skip(SHORT).take_while(is_forcing).count();
    &line[..line.len().min(SHORT + more)]
}

/// The glyph for `=`, `±` and their kin.
fn sign(score: Score) -> Note {
    let rank = Assessment::of(score).rank(Color::White);
    Note::Nag(Nag([19, 17, 15, 10, 14, 16, 18][(rank + 3) as usize]))
}
