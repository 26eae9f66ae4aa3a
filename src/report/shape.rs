//! Arrows and rings on the board: the author's, and those that show a reason.

use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Position, Square};

use super::line::LineKind;
use crate::pgn;
use crate::review::{self, MoveReview};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Shape {
    #[cfg_attr(test, ts(type = "Key"))]
    orig: String,
    /// With none, it is a ring.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "Key"))]
    dest: Option<String>,
    brush: Brush,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Brush {
    Green,
    Red,
    Blue,
    Yellow,
    /// What a refutation attacks.
    Threat,
    /// What a good move does.
    Chance,
}

impl Shape {
    /// One item of `[%cal Ge2e4,Rd7d5]` or `[%csl Gd4]`.
    pub fn authors(item: &str) -> Option<Shape> {
        let (colour, squares) = item.trim().split_at_checked(item.trim().len() % 2)?;
        let brush = match colour {
            "R" => Brush::Red,
            "B" | "C" => Brush::Blue,
            "Y" | "O" => Brush::Yellow,
            _ => Brush::Green,
        };
        let square = |text: &str| text.parse::<Square>().ok().map(|square| square.to_string());
        let (orig, dest) = squares.split_at_checked(2)?;
        let dest = if dest.is_empty() || dest == orig { None } else { Some(square(dest)?) };
        Some(Shape { orig: square(orig)?, dest, brush })
    }

    fn arrow(position: &Chess, san: &SanPlus, brush: Brush) -> Option<Shape> {
        Shape::along(san.san.to_move(position).ok()?.to_uci(position.castles().mode()), brush)
    }

    pub fn along(play: UciMove, brush: Brush) -> Option<Shape> {
        let UciMove::Normal { from, to, .. } = play else { return None };
        Some(Shape { orig: from.to_string(), dest: Some(to.to_string()), brush })
    }
}

/// The line that a move's reason is drawn on, if it is one of the engine's, and the reason's shapes.
fn reasons(played: &MoveReview) -> (Option<LineKind>, &[review::Shape]) {
    let Some(reason) = &played.reason else { return (played.is_error().then_some(LineKind::Refutation), &[]) };
    let kind = if reason.missed { LineKind::Better } else { LineKind::Refutation };
    (played.is_error().then_some(kind), &reason.shapes)
}

fn drawn(shape: &review::Shape, kind: Option<LineKind>) -> Shape {
    let brush = if kind == Some(LineKind::Refutation) { Brush::Threat } else { Brush::Chance };
    Shape { orig: shape.from.clone(), dest: shape.to.clone(), brush }
}

/// For the position after a move that was played in `before`: the reply that punishes it, the better move, and what
/// the one that the reason is about attacks.
pub fn on_move(played: &MoveReview, before: &Chess) -> Vec<Shape> {
    let (kind, shapes) = reasons(played);
    let reply = played
        .refutation
        .first()
        .filter(|_| kind == Some(LineKind::Refutation))
        .and_then(|reply| Shape::arrow(&pgn::after(before, played.uci.to_move(before).ok())?, reply, Brush::Red));
    let better = played.better_line().first().and_then(|best| Shape::arrow(before, best, Brush::Green));
    let is_repeated =
        |shape: &review::Shape| shape.ply == 1 && shapes.contains(&review::Shape { ply: 0, ..shape.clone() });
    let near = shapes.iter().filter(|shape| shape.ply <= 1 && !is_repeated(shape)).map(|shape| drawn(shape, kind));
    better.into_iter().chain(reply).chain(near).collect()
}

/// For the `position` after so many plies of a line about a move. Up to the reason's last shape, an arrow leads on.
pub fn in_line(about: &MoveReview, line: LineKind, ply: usize, position: &Chess, next: Option<&SanPlus>) -> Vec<Shape> {
    let (kind, shapes) = reasons(about);
    if kind != Some(line) {
        return Vec::new();
    }
    let is_ahead = ply.is_multiple_of(2) && shapes.iter().any(|shape| shape.ply >= ply);
    let brush = if line == LineKind::Refutation { Brush::Red } else { Brush::Green };
    let onwards = next.filter(|_| is_ahead).and_then(|next| Shape::arrow(position, next, brush));
    onwards.into_iter().chain(shapes.iter().filter(|shape| shape.ply == ply).map(|shape| drawn(shape, kind))).collect()
}
