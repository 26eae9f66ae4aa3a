//! "Try again": the position before an error, and what to say to each legal move in it.

use serde::Serialize;
use shakmaty::{Chess, Color, Move, Position};

use super::ply::{Eval, Ply};
use crate::analysis::Survey;
use crate::pgn;
use crate::review::{Label, MoveReview, Thresholds};

/// Plies of a wrong answer's refutation: enough to see what is lost.
const REFUTATION: usize = 5;
/// Within so many points of the first threshold, another search may well see it the other way.
const CLOSE: f64 = 1.5;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exercise {
    ply: u32,
    #[serde(with = "crate::review::side")]
    #[cfg_attr(test, ts(type = "Color"))]
    pub side: Color,
    /// Which moves pass.
    rule: &'static str,
    attempts: Vec<Attempt>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Attempt {
    ply: Ply,
    /// Unknown if no engine has looked at the move.
    passes: Option<bool>,
    reply: String,
}

impl Exercise {
    /// For an error whose better move is known. Without a survey, only that move passes.
    pub fn new(
        position: &Chess,
        played: &MoveReview,
        thresholds: Thresholds,
        survey: Option<&Survey>,
    ) -> Option<Exercise> {
        let (better, best) = (played.better_line().first()?.san.to_move(position).ok()?, played.against.as_ref()?);
        let attempt = |play: Move| {
            let san = pgn::san(position, play);
            let tried = survey.and_then(|survey| survey.verdicts.iter().find(|tried| tried.san == san));
            let good = |score, chance| Ply { eval: Eval::new(score, chance), ..Ply::bare(san) };
            let (passes, ply, reply) = match tried.map(|tried| (tried, tried.label.filter(|label| label.is_error()))) {
                _ if san == played.san => (Some(false), wrong(played, position), "is the move that was played"),
                _ if play == better => {
                    let score = best.score.after_move_by(played.side);
                    (Some(true), good(Some(score), Some(best.win_chance)), "is the best move")
                }
                Some((tried, None)) => (Some(true), good(tried.score, tried.win_chance), "is good too"),
                Some((tried, Some(label))) => (Some(false), wrong(tried, position), blame(label, tried)),
                None => (None, Ply::bare(san), "is not the review’s move, and no engine has looked at it"),
            };
            let swing = tried.filter(|_| san != played.san && play != better).and_then(|tried| tried.swing);
            let is_close = swing.is_some_and(|swing| (swing + thresholds.0[0]).abs() < CLOSE);
            Attempt { ply, passes, reply: format!("{san} {reply}{}.", if is_close { ", but it is close" } else { "" }) }
        };
        let rule = match survey {
            Some(_) => "Any move counts that the review would not call an error.",
            None => "Only the review’s better move counts: no engine looked at the others.",
        };
        let attempts = position.legal_moves().into_iter().map(attempt).collect();
        Some(Exercise { ply: played.ply, side: played.side, rule, attempts })
    }
}

fn is_miss(tried: &MoveReview) -> bool {
    tried.reason.as_ref().is_some_and(|reason| reason.missed)
}

fn blame(label: Label, tried: &MoveReview) -> &'static str {
    match label {
        _ if is_miss(tried) => "misses something stronger",
        Label::Blunder => "is a blunder",
        Label::Mistake => "is a mistake",
        _ => "is an inaccuracy",
    }
}

fn wrong(tried: &MoveReview, position: &Chess) -> Ply {
    let Ply { san, eval, verdict, shapes, lines, .. } = Ply::judged(&tried.without_answer(REFUTATION), position);
    Ply { san, eval, verdict, shapes, lines, ..Ply::default() }
}
