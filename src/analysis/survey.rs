//! Every legal move of a position in which an error was made, judged for "Try again".

use futures_util::future::join_all;
use shakmaty::{ByColor, Position};

use super::analyst::moves_key;
use super::{Analyst, Effort, Search};
use crate::chance::Score;
use crate::judge::{Line, Ply, review_trial, what_if};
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

    /// A short search of all moves finds the refutations of the plain errors, and a longer one decides among the rest.
    async fn survey(&self, line: &Line, played: &MoveReview) -> Option<Survey> {
        let (question, [wide, close, closer]) = (Question::new(self, line, played)?, self.survey_limits());
        let all = question.search(question.legal, wide).await.filter(|lines| lines.len() > 1)?;
        let mut top = question.contenders(&all, close).await?;
        // A search that does not see why the move played is an error cannot be trusted with the others.
        if closer != close && question.overlooks(&top) {
            top = question.contenders(&top, closer).await?;
        }
        question.rank_under_error(&mut top);
        let rest = all.iter().filter(|tried| top.iter().all(|it| it.moves[0] != tried.moves[0]));
        let rest = join_all(rest.map(|tried| question.outranked(tried, &top, close))).await;
        let tries = join_all(top.iter().chain(&rest).map(|tried| question.refuted(tried, &top, wide))).await;
        let pairs: Vec<_> = tries.iter().map(|tried| [question.best(&top, tried), tried]).collect();
        // Thirty reasons take long enough to be worth storing.
        let verdicts =
            async { Ok(pairs.iter().filter_map(|&it| review_trial(line, question.at, it, &self.config)).collect()) };
        let verdicts = self.stored((moves_key(line), played.ply, &pairs, self.config), verdicts).await.ok()?;
        Some(Survey { ply: played.ply, verdicts })
    }

    /// For all moves, for those that may pass, and for those again where the error is hard to see.
    fn survey_limits(&self) -> [Limit; 3] {
        // The nodes rein in a quiet position, in which twenty moves are as good as one another.
        let effort = |depths: [u8; 3], nodes: u64| {
            let nodes = [nodes, nodes, 2 * nodes];
            [0, 1, 2].map(|at| Limit { nodes: Some(nodes[at]), ..Limit::depth(depths[at]) })
        };
        match self.search {
            Search::Limit(limit) => [Limit { depth: Some(limit.depth.unwrap_or(8).min(8)), ..limit }, limit, limit],
            Search::Effort(Effort::Fast) => effort([6, 10, 13], 200_000),
            Search::Effort(Effort::Standard) => effort([7, 13, 16], 700_000),
            Search::Effort(Effort::Deep) => effort([9, 16, 19], 3_000_000),
        }
    }
}

/// What to play instead of an error. A list of lines has the best first.
struct Question<'a> {
    analyst: &'a Analyst,
    line: &'a Line,
    at: Ply,
    legal: usize,
    played: &'a MoveReview,
    /// The review's better move, and its score for the move played.
    better: Variation,
    error: Score,
}

impl<'a> Question<'a> {
    fn new(analyst: &'a Analyst, line: &'a Line, played: &'a MoveReview) -> Option<Question<'a>> {
        let (at, score) = (Ply::before(played.ply), played.against.as_ref()?.score);
        let position = &line[at].position;
        let moves = played.better_moves(position);
        let better = Variation { score, depth: played.depth.unwrap_or(0), wdl: None, moves };
        let (legal, error) = (position.legal_moves().len(), played.score?.before_move_by(played.side));
        (!better.moves.is_empty()).then_some(Question { analyst, line, at, legal, played, better, error })
    }

    fn request(&self, limit: Limit) -> Request {
        let (start, moves) = self.line.history(self.at);
        Request::new(start, moves, limit)
    }

    async fn search(&self, lines: usize, limit: Limit) -> Option<Vec<Variation>> {
        let request = Request { lines: lines.min(self.legal), ..self.request(limit) };
        self.analyst.ask(&request).await.ok().filter(|lines| !lines.is_empty())
    }

    /// The best lines down to the first error. An `earlier` search tells how many to ask for.
    async fn contenders(&self, earlier: &[Variation], limit: Limit) -> Option<Vec<Variation>> {
        let mut wanted = earlier.iter().filter(|tried| !self.is_error(earlier, tried)).count() + 2;
        loop {
            let lines = self.search(wanted, limit).await?;
            if lines.len() < wanted || wanted >= self.legal || self.is_error(&lines, lines.last()?) {
                return Some(lines);
            }
            wanted *= 2;
        }
    }

    /// The best play after a line's first move, unless that ends the game.
    async fn reply(&self, tried: &Variation, limit: Limit) -> Option<Variation> {
        let mut request = self.request(limit);
        request.moves.extend(tried.moves[0].to_move(&self.line[self.at].position));
        if request.position().is_game_over() {
            return None;
        }
        self.analyst.ask(&request).await.ok()?.into_iter().next()
    }

    /// A line from the short search for a move that is no better than the last of the `top`. If it looked good
    /// enough there, it needs a search of its own to show why it is not.
    async fn outranked(&self, tried: &Variation, top: &[Variation], limit: Limit) -> Variation {
        let mut tried = tried.clone();
        if !self.is_error(top, &tried)
            && let Some(reply) = self.reply(&tried, limit).await
        {
            tried.score = reply.score.before_move_by(self.played.side);
            tried.moves.splice(1.., reply.moves);
        }
        self.cap(&mut tried, top[top.len() - 1].score);
        tried
    }

    /// An engine may cut a line short, and an error needs its refutation.
    async fn refuted(&self, tried: &Variation, top: &[Variation], limit: Limit) -> Variation {
        let mut tried = tried.clone();
        if tried.moves.len() == 1 && self.is_error(top, &tried) {
            tried.moves.extend(self.reply(&tried, limit).await.into_iter().flat_map(|reply| reply.moves));
        }
        tried
    }

    /// What even this search ranks under the move played is worth no more than the review found that to be.
    fn rank_under_error(&self, lines: &mut [Variation]) {
        let under = lines.iter_mut().skip_while(|it| it.moves[0] != self.played.uci);
        under.filter(|it| it.moves[0] != self.better.moves[0]).for_each(|tried| self.cap(tried, self.error));
    }

    fn cap(&self, tried: &mut Variation, most: Score) {
        tried.score = std::cmp::min_by_key(tried.score, most, |score| score.rank(self.played.side));
    }

    /// What a move is measured against: the best of the same search, unless the review saw more. A move that
    /// scores no better than the error did is measured as that was, and so never passes.
    fn best<'b>(&'b self, lines: &'b [Variation], tried: &Variation) -> &'b Variation {
        let side = self.played.side;
        let chance = |line: &Variation| line.score.standard_chance().for_side(side);
        let sees_more = chance(&self.better) - chance(&lines[0]) > self.analyst.config.params.conflict;
        let is_no_better = tried.score.rank(side) <= self.error.rank(side);
        let is_higher = self.better.score.rank(side) > lines[0].score.rank(side);
        if is_higher && (sees_more || is_no_better) { &self.better } else { &lines[0] }
    }

    fn is_error(&self, lines: &[Variation], tried: &Variation) -> bool {
        let trial = what_if(self.line, self.at, [self.best(lines, tried), tried], &self.analyst.config);
        trial.is_none_or(|trial| trial.is_error)
    }

    fn overlooks(&self, lines: &[Variation]) -> bool {
        let misses_better = !std::ptr::eq(self.best(lines, &lines[0]), &lines[0]);
        misses_better || lines.iter().any(|it| it.moves[0] == self.played.uci && !self.is_error(lines, it))
    }
}
