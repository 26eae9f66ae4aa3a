//! "Try again": the position before an error, and what to say to each legal move in it.

use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position};

use super::step::Step;
use crate::analysis::Survey;
use crate::review::{MoveReview, Review, side_name};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exercise {
    ply: u32,
    #[serde(with = "crate::review::side")]
    #[cfg_attr(test, ts(type = "Color"))]
    pub side: Color,
    /// The position before the error, in which the page reads typed moves.
    fen: String,
    task: String,
    /// Which moves pass.
    rule: String,
    attempts: Vec<Attempt>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Attempt {
    step: Step,
    passes: bool,
    reply: String,
}

impl Exercise {
    /// For an error whose better move is known. Without a survey, only that move passes.
    pub fn new(position: &Chess, review: &Review, played: &MoveReview, survey: Option<&Survey>) -> Option<Exercise> {
        let better = played.better_line().first()?.san.to_move(position).ok()?;
        let attempt = |play: Move| {
            let (passes, reply) = match survey.and_then(|survey| survey.trials.iter().find(|trial| trial.play == play))
            {
                _ if play.to_uci(position.castles().mode()) == played.uci => {
                    (false, "is the move that was played.".to_owned())
                }
                _ if play == better => (true, "is the best move.".to_owned()),
                Some(trial) if trial.is_error => (false, format!("is not enough ({}).", trial.score)),
                Some(trial) => (true, format!("is good too ({}).", trial.score)),
                None if survey.is_some() => (false, "is not among the good moves.".to_owned()),
                None => (false, "is not the recorded move.".to_owned()),
            };
            Attempt::new(position, play, passes, &reply)
        };
        let rule = match survey {
            Some(_) => format!("Any move within {} points of the best counts.", review.method.thresholds.0[0]),
            None => "Only the review’s better move counts: no engine looked at the others.".to_owned(),
        };
        Some(Exercise {
            ply: played.ply,
            side: played.side,
            fen: crate::pgn::fen(position),
            task: format!("{played} was played. Find a better move for {}.", side_name(played.side)),
            rule,
            attempts: position.legal_moves().into_iter().map(attempt).collect(),
        })
    }
}

impl Attempt {
    fn new(position: &Chess, play: Move, passes: bool, reply: &str) -> Attempt {
        let mut after = position.clone();
        let san = SanPlus::from_move_and_play_unchecked(&mut after, play);
        Attempt { step: Step::new(san.to_string(), Some(play), &after), passes, reply: format!("{san} {reply}") }
    }
}
