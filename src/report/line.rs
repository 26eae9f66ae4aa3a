//! The lines of a game's tree: the author's, with our verdicts where there are any, and the engine's.

use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position};

use super::ply::{Eval, Ply};
use super::remark::{Remark, signs};
use super::shape;
use crate::chance::Score;
use crate::output::phrases::opening_name;
use crate::pgn::mark::remove_ours;
use crate::pgn::{self, Game, Note};
use crate::review::{MoveReview, Review};

/// At least one move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Line {
    kind: LineKind,
    /// What the author says before its first move.
    #[serde(skip_serializing_if = "Option::is_none")]
    intro: Option<Remark>,
    moves: Vec<Ply>,
}

/// A refutation follows the move that it is about. The others replace it.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum LineKind {
    Variation,
    Refutation,
    /// Than an error.
    Better,
    /// The runner-up to a praised move.
    Other,
    /// The engine's, where the move played has no label.
    Choice,
}

/// The start, and each move of the main line with all that branches from it.
pub fn main_line(game: &Game, review: &Review) -> Vec<Ply> {
    let mut written = game.main.authors();
    remove_ours(&mut written.notes);
    written.moves.truncate(review.moves.len());
    let eval = Eval::new(review.start.score, review.start.win_chance);
    let mut plies = vec![Ply { eval, comment: Remark::of(&written.notes), ..Ply::default() }];
    plies.extend(annotated(&written, &review.moves, &game.start));
    let named = review.last_book_move().zip(review.opening.as_ref()).map(|(last, it)| (last.ply, opening_name(it)));
    for (ply, fact) in review.turning_point.map(|ply| (ply, "Turning point".to_owned())).into_iter().chain(named) {
        plies.get_mut(ply as usize).into_iter().for_each(|ply| ply.facts.insert(0, fact.clone()));
    }
    plies
}

/// The same for a game as it is written, with no verdicts beside its notes.
pub fn written(game: &Game) -> Vec<Ply> {
    let start = Ply { comment: Remark::of(&game.main.notes), ..Ply::default() };
    [start].into_iter().chain(annotated(&game.main, &[], &game.start)).collect()
}

/// `judged` is empty for a variation that was not.
fn annotated(written: &pgn::Line, judged: &[MoveReview], start: &Chess) -> Vec<Ply> {
    let (mut plies, mut position) = (Vec::new(), start.clone());
    for (at, node) in written.moves.iter().enumerate() {
        let mut ply = match judged.get(at) {
            Some(played) => Ply::judged(played, &position),
            None => Ply::bare(pgn::san(&position, node.play)),
        };
        let mut verdicts = judged.get(at).into_iter().flat_map(|played| &played.variations);
        for variation in node.variations() {
            let moves = annotated(variation, verdicts.next().map_or(&[], Vec::as_slice), &position);
            ply.lines.push(Line { kind: LineKind::Variation, intro: Remark::of(&variation.notes), moves });
        }
        let is_variation = |note: &Note| matches!(note, Note::Variation(line) if !line.moves.is_empty());
        let (before, after) = node.notes.split_at(node.notes.iter().position(is_variation).unwrap_or(node.notes.len()));
        plies.push(Ply { signs: signs(before), comment: Remark::of(before), after: Remark::of(after), ..ply });
        position = pgn::after(&position, node.play).expect("a line's moves are legal");
    }
    plies
}

impl Line {
    /// The refutation of a move that was played in the position `before`, and what could have been played instead.
    pub fn explaining(played: &MoveReview, before: &Chess) -> Vec<Line> {
        let after = played.uci.to_move(before).ok().and_then(|play| pgn::after(before, Some(play)));
        let refutation = after.and_then(|after| {
            Line::engines(LineKind::Refutation, played, &after, &played.refutation, played.score.zip(played.win_chance))
        });
        let instead = match &played.against {
            Some(other) => {
                let kind = if played.is_error() { LineKind::Better } else { LineKind::Other };
                Line::engines(kind, played, before, &other.line, Some((other.score, other.win_chance)))
            }
            None => {
                let best = played.best.filter(|&best| best != played.uci).and_then(|best| best.to_move(before).ok());
                let line = best.map(|best| pgn::san(before, best));
                Line::engines(LineKind::Choice, played, before, line.as_slice(), None)
            }
        };
        refutation.into_iter().chain(instead).collect()
    }

    /// As far as it is legal. Best play keeps the `value` of its start, and brings a mate nearer.
    fn engines(
        kind: LineKind,
        about: &MoveReview,
        start: &Chess,
        line: &[SanPlus],
        value: Option<(Score, f64)>,
    ) -> Option<Line> {
        let (mut position, (mut score, chance)) = (start.clone(), value.unzip());
        let step = |(at, &san): (usize, &SanPlus)| {
            let (mover, before) = (position.turn(), score);
            position.play_unchecked(san.san.to_move(&position).ok()?);
            // A line that is shorter than its mate must not announce one on the board.
            let nearer =
                |score: Score| if score.mate_by(mover) == Some(1) { score } else { score.after_move_by(mover) };
            score = score.map(|score| Score::finished(&position).unwrap_or(nearer(score)));
            let shapes = shape::in_line(about, kind, at + 1, &position, line.get(at + 1));
            let is_news = score != before || at == 0 && kind != LineKind::Refutation;
            Some(Ply { eval: Eval::new(score.filter(|_| is_news), chance), shapes, ..Ply::bare(san) })
        };
        let moves: Vec<Ply> = line.iter().enumerate().map_while(step).collect();
        (!moves.is_empty()).then_some(Line { kind, intro: None, moves })
    }
}
