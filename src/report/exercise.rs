//! "Try again": the position before an error, and what to say to each legal move in it.

use futures_util::future::join_all;
use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{ByColor, Chess, Color, Move, Position};

use super::step::Step;
use crate::analysis::{Analyst, Effort, Search};
use crate::chance::Score;
use crate::judge::{Replay, Scale};
use crate::review::{MoveReview, Review, side_name};
use crate::search::{Limit, Request, Variation};

/// A move passes within this many points of the best.
const WITHIN: f64 = 5.0;
/// The lines of the first search, which settles most positions.
const FIRST_LINES: usize = 4;
/// A longer search scores every good move a little higher; up to this many points, that says nothing against them.
const HINDSIGHT: f64 = 3.0;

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

pub struct Exercises<'a> {
    pub replay: &'a Replay,
    pub review: &'a Review,
    /// Without one, only the review's better move passes.
    pub analyst: Option<&'a Analyst>,
    pub search: Option<Search>,
}

/// What a search says about the best moves of a position.
struct Survey {
    lines: Vec<Variation>,
    /// The mover's chance that a move must keep.
    bar: f64,
}

impl Exercises<'_> {
    /// One for each error of those sides whose better move is known.
    pub async fn of(&self, sides: ByColor<bool>) -> Vec<Exercise> {
        let own = self.review.moves.iter().filter(|played| *sides.get(played.side) && played.is_error());
        join_all(own.map(|played| self.exercise(played))).await.into_iter().flatten().collect()
    }

    async fn exercise(&self, played: &MoveReview) -> Option<Exercise> {
        let position = &self.replay.positions[played.ply as usize - 1];
        let better = played.better_line().first()?.san.to_move(position).ok()?;
        let survey = self.survey(played).await;
        let attempt = |play: Move| {
            let uci = play.to_uci(position.castles().mode());
            let found = survey.as_ref().and_then(|survey| {
                let line = survey.lines.iter().find(|line| line.moves[0] == uci)?;
                Some((line.score, self.passes(played, survey, line)))
            });
            let (passes, reply) = match found {
                _ if uci == played.uci => (false, "is the move that was played.".to_owned()),
                _ if play == better => (true, "is the best move.".to_owned()),
                Some((score, true)) => (true, format!("is good too ({score}).")),
                Some((score, false)) => (false, format!("is not enough ({score}).")),
                None if survey.is_some() => (false, "is not among the good moves.".to_owned()),
                None => (false, "is not the recorded move.".to_owned()),
            };
            Attempt::new(position, play, passes, &reply)
        };
        let rule = match survey {
            Some(_) => format!("Any move within {WITHIN} points of the best counts."),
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

    /// Asks for more lines until the last one fails. Where the engine cannot tell, the game is still shown.
    async fn survey(&self, played: &MoveReview) -> Option<Survey> {
        let at = played.ply as usize - 1;
        let legal = self.replay.positions[at].legal_moves().len();
        let (start, moves) = self.replay.history(at);
        let mut request = Request { lines: FIRST_LINES, ..Request::new(start, moves, self.limit()) };
        loop {
            request.lines = legal.min(request.lines);
            let lines = self.analyst?.ask(&request).await.ok()?.lines;
            // The review may have seen more than this search does.
            let best = self
                .chance(played, lines.first()?.score)
                .max(self.chance(played, played.against.as_ref()?.score) - HINDSIGHT);
            let survey = Survey { lines, bar: best - WITHIN };
            if survey.lines.len() == legal || !self.passes(played, &survey, survey.lines.last()?) {
                return Some(survey);
            } else if survey.lines.len() < request.lines {
                // An engine that gives no more lines leaves good moves unknown.
                return (survey.lines.len() > 1).then_some(survey);
            }
            request.lines *= 3;
        }
    }

    /// Shallower than the review's own search, because each line costs about as much as a position does there.
    fn limit(&self) -> Limit {
        match self.search {
            Some(Search::Limit(limit)) => Limit { depth: limit.depth.map(|depth| depth - depth / 4), ..limit },
            Some(Search::Effort(Effort::Fast)) => Limit::depth(8),
            Some(Search::Effort(Effort::Standard)) | None => Limit::depth(10),
            Some(Search::Effort(Effort::Deep)) => Limit::depth(13),
        }
    }

    fn passes(&self, played: &MoveReview, survey: &Survey, line: &Variation) -> bool {
        self.chance(played, line.score) >= survey.bar
    }

    fn chance(&self, played: &MoveReview, score: Score) -> f64 {
        let method = &self.review.method;
        let scale = Scale::new(method.rules, method.curve, method.thresholds);
        scale.movers_chance(self.replay, played.ply as usize - 1, score)
    }
}

impl Attempt {
    fn new(position: &Chess, play: Move, passes: bool, reply: &str) -> Attempt {
        let mut after = position.clone();
        let san = SanPlus::from_move_and_play_unchecked(&mut after, play);
        Attempt { step: Step::new(san.to_string(), Some(play), &after), passes, reply: format!("{san} {reply}") }
    }
}
