//! Positions and moves by themselves, outside any game's review.

use shakmaty::{Chess, Move};

use super::{Analyst, Effort, Search};
use crate::chance::Score;
use crate::judge::{self, Evidence, Line, PositionAnalysis};
use crate::pgn::Commands;
use crate::review::MoveReview;
use crate::search::{EngineError, Limit, Request};

impl Analyst {
    /// On each of these moves at the end of the line. What is `known` or found of that position serves them all.
    pub async fn verdicts(
        &self,
        line: &Line,
        plays: &[Move],
        mut known: Evidence,
    ) -> Result<Vec<MoveReview>, EngineError> {
        let mut verdicts = Vec::new();
        for &play in plays {
            let branch = line.branch(line.end(), [Some(play)]);
            known = self.evidence(&branch, &known.branch(line.end(), [PositionAnalysis::default()])).await?;
            verdicts.extend(judge::review_variation(&branch, &[Commands::default()], &known, &self.config));
        }
        Ok(verdicts)
    }

    /// From one short search, which is good enough for an average over many positions.
    pub async fn score(&self, position: &Chess) -> Result<Score, EngineError> {
        let limit = match self.search {
            Search::Limit(limit) => limit,
            Search::Effort(Effort::Fast) => Limit::nodes(8_000),
            Search::Effort(Effort::Standard) => Limit::nodes(30_000),
            Search::Effort(Effort::Deep) => Limit::nodes(200_000),
        };
        match Score::finished(position) {
            Some(result) => Ok(result),
            None => Ok(self.ask(&Request::new(position.clone(), Vec::new(), limit)).await?[0].score),
        }
    }

    /// The engine and its limits, in words.
    pub async fn source(&self) -> Result<String, EngineError> {
        Ok(format!("{}, {}", self.searcher().name().await?, self.search))
    }
}
