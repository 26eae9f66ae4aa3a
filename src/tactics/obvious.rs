//! Moves that anyone would find, and that earn no praise however much better they are than the rest.

use shakmaty::{Chess, Move, Position, Role, Square};

use super::material::{played, see, takeable, value};
use super::threat::{passed, threatens_mate};

pub fn is_obvious(position: &Chess, play: Move, previous: Option<Move>) -> bool {
    let after = played(position, play);
    let recapture =
        play.is_capture() && previous.is_some_and(|previous| previous.is_capture() && previous.to() == play.to());
    let trade = play.capture().is_some_and(|taken| value(taken) >= value(play.role()));
    let takes_loose = play.is_capture() && see(position, play) > 0;
    position.is_check()
        || position.legal_moves().len() == 1
        || after.is_checkmate()
        || play.promotion() == Some(Role::Queen)
        || (!is_shot(position, play) && (recapture || trade || takes_loose || meets_threat(position, play, &after)))
}

/// Putting a piece where it can be taken needs calculation, even if it all comes straight back.
pub fn is_shot(position: &Chess, play: Move) -> bool {
    play.role() != Role::Pawn && see(position, play) < 0
}

/// Whether a move meets a threat to the king, where there was a choice and nothing to take.
pub fn is_defence(position: &Chess, play: Move) -> bool {
    !play.is_capture() && (threatens_mate(position) || position.is_check() && position.legal_moves().len() > 2)
}

/// Whether the move rescues an attacked man, or stops a mate in one or a pawn about to queen.
fn meets_threat(position: &Chess, play: Move, after: &Chess) -> bool {
    let Some(passed) = passed(position) else { return false };
    let rescued = |square: Square| play.from() == Some(square) || (!after.is_check() && takeable(after, square) == 0);
    passed.legal_moves().iter().any(|&threat| {
        let wins = (threat.is_capture() || threat.is_promotion()) && see(&passed, threat) > 0;
        let stopped = || {
            if threat.is_capture() { rescued(threat.to()) } else { !after.is_legal(threat) || see(after, threat) <= 0 }
        };
        (wins && stopped()) || (played(&passed, threat).is_checkmate() && !after.is_check())
    })
}
