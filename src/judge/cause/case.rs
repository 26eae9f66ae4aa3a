//! All that a cause is found from: a labelled move, and the lines on either side of it.

use shakmaty::{Color, Move, Role};

use super::value::{Cause, Explanation, Stance};
use crate::chance::{Points, Score};
use crate::judge::verdict::Verdict;
use crate::judge::{Judge, Ply, SearchTask};
use crate::tactics::motif::{self, Motif};
use crate::tactics::{Pv, threat};

pub struct Case<'a> {
    pub judge: &'a Judge<'a>,
    pub at: Ply,
    pub verdict: &'a Verdict<'a>,
    pub side: Color,
    /// The move and the best play after it, and that play alone.
    pub played: Pv,
    pub reply: Pv,
    /// The move that it was measured against: for an error the best, for praise the next best.
    pub other: Pv,
    pub other_score: Score,
    /// What the opponent would have done with a free move instead, and what that was worth.
    pub threat: Option<(Pv, Score)>,
}

impl<'a> Case<'a> {
    pub fn new(judge: &'a Judge, at: Ply, verdict: &'a Verdict) -> Case<'a> {
        let (node, (other_score, runner_up)) = (&judge.line[at], verdict.against);
        let other = if verdict.is_error() { &judge.better_line(at) } else { runner_up };
        let threat = threat::passed(&node.position).zip(judge.evidence[at].found(SearchTask::Threat));
        Case {
            judge,
            at,
            verdict,
            side: node.mover(),
            played: judge.played_line(at),
            reply: Pv::new(&judge.line[at + 1].position, &judge.best_line(at + 1)),
            other: Pv::new(&node.position, other),
            other_score,
            threat: threat
                .map(|(free, line)| (Pv::new(&free, &line.moves), judge.estimates.normalization.apply(line.score))),
        }
    }

    pub fn play(&self) -> Move {
        self.played.moves[0]
    }

    /// Whether both moves capture on one square.
    pub fn takes_same(&self) -> bool {
        let takes = |play: &Move| play.is_capture() && play.to() == self.play().to();
        takes(&self.play()) && self.other.moves.first().is_some_and(takes)
    }

    /// The centipawns between the two moves, within bounds that a mate does not burst.
    pub fn fall(&self) -> i32 {
        (self.other_score.capped(1200) - self.verdict.score.capped(1200)).abs()
    }

    /// What the move is worth beside doing nothing at all.
    pub fn worth_beside_passing(&self) -> Option<Points> {
        let (_, passing) = self.threat.as_ref()?;
        Some(self.judge.chance(self.at, self.verdict.score) - self.judge.chance(self.at, *passing))
    }

    /// Whether the reply was the opponent's threat already, and as strong a one.
    pub fn reply_stance(&self) -> Stance {
        let is_same = self.threat.as_ref().is_some_and(|(threat, _)| threat.moves.first() == self.reply.moves.first());
        let was_as_strong = self.worth_beside_passing().is_some_and(|worth| worth.0 > self.verdict.swing.0 / 2.0);
        if is_same && was_as_strong { Stance::Ignored } else { Stance::Allowed }
    }
}

impl Explanation {
    /// Proven by so many plies of the line.
    pub fn new(stance: Stance, cause: Cause, line: &Pv, plies: usize) -> Explanation {
        Explanation { stance, cause, proof: line.quote(plies), motifs: Vec::new(), aside: None }
    }

    pub fn mate(stance: Stance, moves: i32, line: &Pv) -> Explanation {
        let end = line.moves.len().checked_sub(1).filter(|_| shakmaty::Position::is_checkmate(line.end()));
        let back_rank = end.is_some_and(|end| motif::is_back_rank_check(line, end));
        let motifs = end.map_or(Vec::new(), |end| motif::find(line, end));
        // Other mating lines may differ in between, and a king that is mated is not in need of an attack elsewhere.
        let is_part = |&(at, motif): &(usize, Motif)| match motif {
            Motif::Discovered(Role::King) | Motif::DoubleCheck => at <= 2,
            Motif::Discovered(_) => moves <= 3 && line.moves.last().is_some_and(|mate| mate.is_capture()),
            _ => motif.is_plain(),
        };
        let motifs = motifs.into_iter().filter(is_part).map(|(_, motif)| motif).collect();
        Explanation { motifs, ..Explanation::new(stance, Cause::Mate { moves, back_rank }, line, 1) }
    }
}

/// Whether the engine sees a forced draw, and not just a level game.
pub fn is_drawn(score: Score) -> bool {
    score.capped(100).abs() <= 10
}
