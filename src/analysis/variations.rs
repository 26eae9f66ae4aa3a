//! The author's variations: each a branch of its line, searched, stored and judged like a game.

use std::sync::Arc;

use futures_util::TryStreamExt;
use futures_util::stream::FuturesUnordered;

use super::analyst::Analyst;
use super::given;
use crate::judge::{self, Evidence, Line, Ply};
use crate::pgn::{self, Commands};
use crate::review::MoveReview;
use crate::search::EngineError;

/// Where the scores of some lines came from.
#[derive(Default)]
pub struct Sources {
    pub engine: Option<String>,
    /// Some are the game's own.
    pub reuses: bool,
    /// Why the positions that have none could not be searched.
    pub no_engine: Option<String>,
}

impl Sources {
    pub fn add(&mut self, other: Sources) {
        self.engine = self.engine.take().or(other.engine);
        self.reuses |= other.reuses;
        self.no_engine = self.no_engine.take().or(other.no_engine);
    }
}

/// A line with what has been found of it.
pub struct Searched {
    pub line: Line,
    pub evidence: Evidence,
}

/// What is `written` instead of the parent's move `at`.
struct Branch<'a> {
    parent: Arc<Searched>,
    at: Ply,
    written: &'a pgn::Line,
    place: Place,
}

/// Where a variation's review belongs: in the main line or an earlier variation, as the `nth` of a move.
#[derive(Clone, Copy)]
struct Place {
    line: Option<usize>,
    played: usize,
    nth: usize,
}

impl Analyst {
    /// Gives the main line's `moves` the variations that are `written` for them. Nothing flows back into a parent's
    /// evidence, so its own verdicts are the same with and without.
    ///
    /// A work list, since futures nested as deep as variations may be would overflow the stack.
    pub(super) async fn add_variations(
        &self,
        main: Searched,
        written: &pgn::Line,
        moves: &mut [MoveReview],
    ) -> Result<Sources, EngineError> {
        let (mut waiting, mut running) = (branches(main, written, moves, None), FuturesUnordered::new());
        let (mut done, mut sources) = (Vec::new(), Sources::default());
        loop {
            // Each branch copies some history, so only as many are begun as can be searched.
            while running.len() < self.searcher().size()
                && let Some(branch) = waiting.pop()
            {
                running.push(async move { self.variation(&branch).await.map(|found| (branch, found)) });
            }
            let Some((branch, (searched, mut variation, own))) = running.try_next().await? else { break };
            waiting.extend(branches(searched, branch.written, &mut variation, Some(done.len())));
            done.push((branch.place, variation));
            sources.add(own);
        }
        // A variation is done after its parent, so the last is always whole.
        while let Some((Place { line, played, nth }, variation)) = done.pop() {
            line.map_or(&mut *moves, |line| &mut done[line].1)[played].variations[nth] = variation;
        }
        Ok(sources)
    }

    async fn variation(&self, branch: &Branch<'_>) -> Result<(Searched, Vec<MoveReview>, Sources), EngineError> {
        let Branch { ref parent, at, written, .. } = *branch;
        let line = parent.line.branch(at, written.moves.iter().map(|node| node.play));
        let commands = self.evaluations(written);
        let mut evidence = parent.evidence.branch(at, given::after_each(&line, at, &commands));
        let mut no_engine = None;
        // A position that the parent searched may need more for this move, though nothing is unknown.
        if evidence.engine.is_some() || given::gaps(&line, &evidence) > 0 {
            match self.evidence(&line, &evidence).await {
                Ok(found) => evidence = found,
                Err(EngineError::Missing(why)) if self.reuse_evals => no_engine = Some(why),
                Err(error) => return Err(error),
            }
        }
        let moves = judge::review_variation(&line, &commands, &evidence, &self.config);
        let reuses = commands.iter().any(|commands| commands.eval.is_some());
        let sources = Sources { engine: evidence.engine.clone(), reuses, no_engine };
        Ok((Searched { line, evidence }, moves, sources))
    }

    /// The commands that count in a variation, for which no clock ran.
    fn evaluations(&self, written: &pgn::Line) -> Vec<Commands> {
        let own = |node: &pgn::Node| Commands { clock: None, elapsed: None, ..node.commands() };
        written.moves.iter().map(|node| if self.reuse_evals { own(node) } else { Commands::default() }).collect()
    }
}

/// The variations of one line, each with a place kept for it among its `moves`.
fn branches<'a>(
    parent: Searched,
    written: &'a pgn::Line,
    moves: &mut [MoveReview],
    line: Option<usize>,
) -> Vec<Branch<'a>> {
    let (parent, mut branches) = (Arc::new(parent), Vec::new());
    for (played, (node, review)) in written.moves.iter().zip(moves).enumerate() {
        for (nth, written) in node.variations().enumerate() {
            review.variations.push(Vec::new());
            let place = Place { line, played, nth };
            branches.push(Branch { parent: parent.clone(), at: Ply::before(review.ply), written, place });
        }
    }
    branches
}
