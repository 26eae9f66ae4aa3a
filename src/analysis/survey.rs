//! The good moves of a position in which an error was made, for "Try again".

use futures_util::future::join_all;
use shakmaty::{ByColor, Position};

use super::{Analyst, Effort, Search};
use crate::judge::{Line, Ply, Trial, what_if};
use crate::pgn::Game;
use crate::review::{MoveReview, Review};
use crate::search::{Limit, Request, Variation};

/// The lines of the first search, which settles most positions.
const FIRST_LINES: usize = 4;

/// Verdicts on the best moves instead of the error of that ply. Every other move is an error.
pub struct Survey {
    pub ply: u32,
    pub trials: Vec<Trial>,
}

impl Analyst {
    /// One for each error of those sides. Where the engine cannot tell, the game can still be shown without.
    pub async fn surveys(&self, game: &Game, review: &Review, sides: ByColor<bool>) -> Vec<Survey> {
        let line = &Line::main(game);
        let errors = review.moves.iter().filter(|played| *sides.get(played.side) && !played.better_line().is_empty());
        join_all(errors.map(|played| self.survey(line, played))).await.into_iter().flatten().collect()
    }

    /// Asks for more lines until the last one is an error.
    async fn survey(&self, line: &Line, played: &MoveReview) -> Option<Survey> {
        let (at, side) = (Ply::before(played.ply), played.side);
        let ((start, moves), legal) = (line.history(at), line[at].position.legal_moves().len());
        let mut request = Request { lines: FIRST_LINES, ..Request::new(start, moves, self.survey_limit()) };
        loop {
            request.lines = legal.min(request.lines);
            let lines = self.ask(&request).await.ok()?;
            let own = lines.first()?;
            // The review may have seen more than this search does.
            let reviewed = Variation { score: played.against.as_ref()?.score, moves: vec![played.best?], ..*own };
            let sees_more =
                reviewed.score.standard_chance().for_side(side) - own.score.standard_chance().for_side(side);
            let best = if sees_more > self.config.params.conflict { &reviewed } else { own };
            let trials: Vec<Trial> =
                lines.iter().filter_map(|tried| what_if(line, at, [best, tried], &self.config)).collect();
            if trials.len() == legal || trials.last()?.is_error {
                return Some(Survey { ply: played.ply, trials });
            } else if trials.len() < request.lines {
                // An engine that gives no more lines leaves good moves unknown.
                return (trials.len() > 1).then_some(Survey { ply: played.ply, trials });
            }
            request.lines *= 3;
        }
    }

    /// Shallower than the review's own search, because each line costs about as much as a position does there.
    fn survey_limit(&self) -> Limit {
        match self.search {
            Search::Limit(limit) => Limit { depth: limit.depth.map(|depth| depth - depth / 4), ..limit },
            Search::Effort(Effort::Fast) => Limit::depth(8),
            Search::Effort(Effort::Standard) => Limit::depth(10),
            Search::Effort(Effort::Deep) => Limit::depth(13),
        }
    }
}
