//! From a game to its review.

use super::analyst::Analyst;
use super::given;
use super::variations::{Searched, Sources};
use crate::judge::{self, Evidence, Line, Ply, PositionAnalysis};
use crate::pgn::{Commands, Game};
use crate::review::Review;
use crate::search::EngineError;

const OWN_EVALUATIONS: &str = "the game's own evaluations";

impl Analyst {
    pub async fn review(&self, game: &Game) -> Result<Review, EngineError> {
        let (line, commands, mut left_out) = (Line::main(game), game.commands(), game.left_out());
        let reuses = self.reuse_evals && commands.iter().any(|commands| commands.eval.is_some());
        let given =
            if reuses { self.given(&line, &commands) } else { vec![PositionAnalysis::default(); commands.len() + 1] };
        let mut evidence = Evidence::new(None, Ply(0), given);
        let gaps = given::gaps(&line, &evidence);
        if gaps > 0 && !commands.is_empty() {
            match self.evidence(&line, &evidence).await {
                Ok(found) => evidence = found,
                Err(EngineError::Missing(why)) if reuses => left_out.push(format!(
                    "moves are left unjudged, since {gaps} of its {} positions have no evaluation and {why}",
                    commands.len() + 1
                )),
                // Games that bring their evaluations can still be reviewed.
                Err(EngineError::Missing(why)) if self.reuse_evals => {
                    return Err(EngineError::Unsupported(format!("it has no evaluations, and {why}")));
                }
                Err(error) => return Err(error),
            }
        }
        let mut review =
            judge::review(&game.tags_with_result(), &line, &commands, &evidence, &self.config, String::new());
        let mut sources = Sources { engine: review.engine.take(), reuses, no_engine: None };
        if self.variations {
            sources
                .add(self.add_variations(Searched { line, evidence }, &game.main.authors(), &mut review.moves).await?);
        }
        left_out.extend(
            sources.no_engine.map(|why| {
                format!("moves of its variations are left unjudged, since they have no evaluation and {why}")
            }),
        );
        review.method.search = match (sources.reuses, sources.engine.is_some()) {
            (true, true) => format!("{}, beside {OWN_EVALUATIONS}", self.search),
            (true, false) => OWN_EVALUATIONS.to_owned(),
            (false, _) if commands.is_empty() => "no moves".to_owned(),
            (false, _) => self.search.to_string(),
        };
        (review.engine, review.method.variations) = (sources.engine, self.variations);
        review.left_out.splice(..0, left_out);
        Ok(review)
    }

    fn given(&self, line: &Line, commands: &[Commands]) -> Vec<PositionAnalysis> {
        let start = self.config.policy().start.or(line.starts_as_usual().then_some(judge::USUAL_START));
        let start = PositionAnalysis::given(start.map(|score| (score, None)));
        std::iter::once(start).chain(given::after_each(line, Ply(0), commands)).collect()
    }
}
