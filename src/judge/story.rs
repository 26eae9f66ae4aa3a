//! What a game's moves add up to: where it turned, and where it slid.

use shakmaty::Color;
use shakmaty::san::San;

use crate::chance::{Score, tenths};
use crate::pgn::{Tags, eboard};
use crate::review::{Drift, Label, MoveReview, Thresholds};

/// How far away an error still explains a change in the likely result.
const PLIES_TO_SHOW: usize = 10;

/// The ply after which the likely result stayed what it was at the end, or the nearest error that explains it.
pub fn turning_point(start: Option<Score>, moves: &[MoveReview]) -> Option<u32> {
    let likely = |score: Option<Score>| score.map(Score::winner);
    let last = moves.iter().rev().find_map(|played| likely(played.score))?;
    let before = |at: usize| likely(at.checked_sub(1).map_or(start, |at| moves[at].score));
    let (turn, earlier) = (0..moves.len()).rev().find_map(|at| Some((at, before(at).filter(|&was| was != last)?)))?;
    let loser = last.map(|winner| !winner).or(earlier)?;
    let (before, since) = moves.split_at(turn + 1);
    let mut near = before.iter().rev().take(PLIES_TO_SHOW).chain(since.iter().take(last.map_or(0, |_| PLIES_TO_SHOW)));
    let error = near.find(|played| played.side == loser && played.is_error());
    // With no error to blame, an advantage that merely brushed "winning" turned nothing.
    error.or(last.map(|_| &moves[turn])).map(|played| played.ply)
}

/// One side's costliest stretch without a mistake, if it lost as much as a blunder does.
pub fn drift(moves: &[MoveReview], side: Color, thresholds: Thresholds) -> Option<Drift> {
    let [inaccuracy, mistake, blunder] = thresholds.0;
    // A stretch must lose at least this much a move, or the noise of a long game would add up to one.
    let toll = inaccuracy / 4.0;
    let mut worst: Option<(Drift, f64)> = None;
    let mut run = None;
    for played in moves.iter().filter(|played| played.side == side) {
        let loss = -played.swing.unwrap_or(0.0).min(0.0);
        let (drift, excess) = run.unwrap_or((Drift { from: played.ply, to: played.ply, loss: 0.0 }, 0.0));
        let longer = (Drift { to: played.ply, loss: tenths(drift.loss + loss), ..drift }, excess + loss - toll);
        run = Some(longer).filter(|&(_, excess)| excess > 0.0 && loss < mistake);
        if run.is_some_and(|(drift, excess)| {
            drift.loss >= blunder && loss > toll && worst.is_none_or(|(_, most)| excess > most)
        }) {
            worst = run;
        }
    }
    worst.map(|(drift, _)| drift)
}

/// Whether a game's last move is no move at all, but a king put in the centre of an electronic board.
pub fn is_placed_king(last: &MoveReview, tags: &Tags) -> bool {
    let (result, San::Normal { role, to, .. }) = (tags.outcome(), last.san.san) else { return false };
    // Players resign after their own errors, and nobody lets off one as grave as a mistake.
    let goes_unpunished =
        result.winner() != Some(!last.side) && last.label.is_some_and(|label| label <= Label::Mistake);
    eboard::may_be_placed(role, to, result) && goes_unpunished && !tags.played_online()
}
