//! What a praised move does.

use super::case::Case;
use super::value::{Cause, Stance};
use crate::chance::Assessment;
use crate::tactics::{Pv, motif};

pub fn cause<'a>(case: &Case<'a>) -> Cause<'a> {
    let Case { judge, at, verdict, side, .. } = *case;
    let line = Pv::new(&judge.line[at].position, &[&[judge.line[at].uci()], judge.evidence[at + 1].line()].concat());
    let mate = verdict.score.mate_by(side).map(|moves| (moves + 1, motif::is_back_rank_mate(&line)));
    if let Some(offer) = verdict.sacrifice {
        return Cause::Sacrifice { offer, temporary: judge.is_temporary(at, offer), mate };
    } else if let Some((moves, back_rank)) = mate {
        return Cause::Mate { stance: Stance::Played, moves, back_rank, line: line.quote(0) };
    }
    let gain = case.gain(&line);
    if let Some((at, motif)) = motif::find(&line).filter(|_| gain.points >= 2 && line.promotion().is_none()) {
        return Cause::Tactic { stance: Stance::Played, motif, trade: gain.trade, line: line.quote(at + 1) };
    }
    // "Only" is proven only where the other moves were searched.
    let [is, otherwise] = [verdict.score, case.other_score].map(|score| Assessment::of(score).rank(side));
    let is_only = is != otherwise && (is == 3 || otherwise <= -2 || otherwise <= 0 && is > 0);
    if is_only && !case.other.moves.is_empty() {
        Cause::OnlyMove
    } else {
        Cause::Rise { runner_up: case.other.quote(1) }
    }
}
