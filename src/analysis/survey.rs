//! Every legal move of a position in which an error was made, judged for "Try again".

use futures_util::future::join_all;
use shakmaty::{ByColor, Position};

use super::{Analyst, Effort, Search};
use crate::judge::{Line, Ply, review_trial};
use crate::pgn::Game;
use crate::review::{MoveReview, Review};
use crate::search::{Limit, Request, Variation};

/// Verdicts on the moves that could have been played instead of the error of that ply.
pub struct Survey {
    pub ply: u32,
    pub verdicts: Vec<MoveReview>,
}

impl Analyst {
    /// One for each error of those sides. Where the engine cannot tell, the game can still be shown without.
    pub async fn surveys(&self, game: &Game, review: &Review, sides: ByColor<bool>) -> Vec<Survey> {
        let line = &Line::main(game);
        let errors = review.moves.iter().filter(|played| *sides.get(played.side) && !played.better_line().is_empty());
        join_all(errors.map(|played| self.survey(line, played))).await.into_iter().flatten().collect()
    }

    async fn survey(&self, line: &Line, played: &MoveReview) -> Option<Survey> {
        let (at, side) = (Ply::before(played.ply), played.side);
        let ((start, moves), legal) = (line.history(at), line[at].position.legal_moves().len());
        let lines =
            self.ask(&Request { lines: legal, ..Request::new(start, moves, self.survey_limit()) }).await.ok()?;
        let own = lines.first().filter(|_| lines.len() > 1)?;
        // The review may have seen more than this search does.
        let reviewed = Variation { score: played.against.as_ref()?.score, moves: vec![played.best?], ..*own };
        let sees_more = reviewed.score.standard_chance().for_side(side) - own.score.standard_chance().for_side(side);
        let best = if sees_more > self.config.params.conflict { &reviewed } else { own };
        let verdicts = lines.iter().filter_map(|tried| review_trial(line, at, [best, tried], &self.config)).collect();
        Some(Survey { ply: played.ply, verdicts })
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
