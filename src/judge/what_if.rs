//! Moves that were not played, put to the same judge as those that were.

use super::evidence::{PositionAnalysis, SearchResult, SearchTask};
use super::{Evidence, Judge, JudgeConfig, Line, Ply, review_variation};
use crate::chance::Points;
use crate::pgn::Commands;
use crate::review::MoveReview;
use crate::search::Variation;

/// The verdict on a move that might have been played.
#[derive(Clone, Copy)]
pub struct Trial {
    pub swing: Points,
    pub is_error: bool,
}

/// Judges the first move of `tried` as if it had been played in position `at`. The scores of both lines are taken as
/// they are, with no correction.
pub fn what_if(line: &Line, at: Ply, lines: [&Variation; 2], config: &JudgeConfig) -> Option<Trial> {
    let (branch, evidence) = supposed(line, at, lines)?;
    let verdict = Judge::within(&branch, &evidence, config, at..at + 2).verdict(at)?;
    Some(Trial { swing: verdict.swing, is_error: verdict.is_error() })
}

/// The same with its reason and refutation.
pub fn review_trial(line: &Line, at: Ply, lines: [&Variation; 2], config: &JudgeConfig) -> Option<MoveReview> {
    let (branch, evidence) = supposed(line, at, lines)?;
    review_variation(&branch, &[Commands::default()], &evidence, config).pop()
}

fn supposed(line: &Line, at: Ply, [best, tried]: [&Variation; 2]) -> Option<(Line, Evidence)> {
    let play = tried.moves[0].to_move(&line[at].position).ok()?;
    let score = tried.score.after_move_by(line[at].mover());
    let search = |best: Variation| SearchResult {
        task: SearchTask::All(0),
        best: Some(best),
        nodes: u64::MAX,
        trail: Vec::new(),
    };
    let known = [best.clone(), Variation { score, moves: tried.moves[1..].to_vec(), ..*tried }];
    let known = known.map(|best| PositionAnalysis { searches: vec![search(best)], ..PositionAnalysis::default() });
    Some((line.branch(at, [Some(play)]), Evidence::new(None, at, known.into())))
}
