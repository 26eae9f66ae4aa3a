//! Which moves earn praise, under standard rules.

use shakmaty::uci::UciMove;
use shakmaty::{Position, Role};

use super::{Judge, Ply, SearchTask};
use crate::chance::{Chance, Points, Score};
use crate::tactics::{self, Offer, Pv, motif, threat};

/// A sound offer is within this of the best move, and leaves its player at least that.
const SOUND_WITHIN: Points = Points(3.0);
const SOUND_KEEPS: Chance = Chance(42.0);
/// Where any move would crush, only a mate in at most this many moves is worth praise.
const QUICK_MATE: i32 = 4;

/// What could earn a move praise if the other moves turn out to be worse.
#[derive(Clone, Copy)]
pub enum Merit<'a> {
    Offer(&'a Offer),
    Subtle,
    /// Anyone would consider it, but it wins material by a trick, or parries a threat to the king.
    Tactic,
    Defence,
}

/// A move's grade of praise, from 0, and what it was measured against.
pub struct Praise<'a> {
    pub grade: usize,
    pub swing: Points,
    pub against: (Score, &'a [UciMove]),
    /// A piece that it gives up, or seems to.
    pub offer: Option<&'a Offer>,
}

impl<'a> Judge<'a> {
    /// `None` if move `at` is too poor, too obvious or too late for praise.
    pub(super) fn merit(&self, at: Ply) -> Option<Merit<'a>> {
        let ((before, after), node) = (self.scores(at)?, &self.line[at]);
        let (side, play) = (node.mover(), node.play.filter(|_| self.evidence[at].choice().is_some())?);
        let poor = !self.is_engines_choice(at) && self.chance(at, before) - self.chance(at, after) > SOUND_WITHIN;
        let mates = self.line[at + 1].finished.is_some_and(|end| end.mate().is_some());
        if poor || mates || after.winner() == Some(!side) || self.line.is_theory(at) || node.is_forced() {
            return None;
        }
        // A piece that stays on offer is offered once.
        let earlier = at.back(2).and_then(|at| self.line[at].offer()).map(|offer| offer.accept.to());
        let offer = node.offer().filter(|offer| !offer.is_left || earlier != Some(offer.accept.to()));
        // A piece that has just stepped into range is loose, however it seems guarded, if taking it costs nothing for good.
        let takes_arrival = self.line.previous(at).is_some_and(|it| it.to() == play.to() && it.role() != Role::Pawn);
        // The praise for a forced mate goes to the move that starts it.
        let mating = |at: Ply| self.estimates.after(at).is_some_and(|score| score.mate_by(side).is_some());
        match offer.filter(|_| self.chance(at, after) >= SOUND_KEEPS) {
            Some(offer) if !takes_arrival || self.is_sacrifice(at, offer) => Some(Merit::Offer(offer)),
            _ if takes_arrival || at.back(2).is_some_and(mating) && mating(at) => None,
            _ if !self.line.is_obvious(at) => Some(Merit::Subtle),
            _ if self.is_tactic(at) => Some(Merit::Tactic),
            _ => tactics::is_defence(&node.position, play).then_some(Merit::Defence),
        }
    }

    /// Move `at` and the best play after it.
    pub(super) fn played_line(&self, at: Ply) -> Pv {
        Pv::new(&self.line[at].position, &[vec![self.line[at].uci()], self.best_line(at + 1)].concat())
    }

    fn is_tactic(&self, at: Ply) -> bool {
        let line = self.played_line(at);
        let haul = line.haul(line.board(0)).filter(|haul| haul.points >= 2 && haul.at > 0);
        haul.is_some_and(|haul| {
            motif::find(&line, haul.at).first().is_some_and(|&(at, motif)| at == 0 && motif.is_plain())
        })
    }

    /// Move `at`, the capture that accepts its offer, and the best play after that.
    pub(super) fn accepted_line(&self, at: Ply, offer: &Offer) -> (Pv, Option<Score>) {
        let (accept, played) = (UciMove::from_standard(offer.accept), self.played_line(at));
        match self.evidence[at].found(SearchTask::Accepted) {
            Some(line) if played.moves.get(1).is_none_or(|reply| reply.to() != offer.accept.to()) => (
                Pv::new(&self.line[at].position, &[&[self.line[at].uci(), accept], &line.moves[..]].concat()),
                Some(line.score),
            ),
            _ => (played, self.estimates.after(at)),
        }
    }

    /// Whether the piece is really given up: once it has been taken, best play mates or does not soon win it back.
    pub(super) fn is_sacrifice(&self, at: Ply, offer: &Offer) -> bool {
        let (line, score) = self.accepted_line(at, offer);
        let is_taken = line.moves.get(1).is_some_and(|reply| reply.to() == offer.accept.to());
        let mates = score.is_some_and(|score| score.mate_by(line.side()).is_some());
        let lead = |board| tactics::balance(board, line.side());
        let stays_down = [3, 5].iter().all(|&plies| lead(line.settled(plies)) < lead(line.board(0)));
        is_taken && (mates || stays_down && line.haul(line.board(0)).is_none())
    }

    /// Whether move `at` looks unsound but was played like a sacrifice, which short searches are slow to believe.
    pub(super) fn is_doubtful_sacrifice(&self, at: Ply) -> bool {
        let Some((before, after)) = self.scores(at) else { return false };
        let (had, keeps) = (self.chance(at, before), self.chance(at, after));
        let forcing = self.line[at].play.is_some_and(|play| play.is_capture()) || self.line[at + 1].position.is_check();
        had - keeps > SOUND_WITHIN
            && SOUND_KEEPS - keeps <= Points(if forcing { 12.0 } else { -3.0 })
            && self.line[at].offer().is_some_and(|offer| forcing || !offer.is_left)
    }

    pub(super) fn praise(&self, at: Ply, score: Score) -> Option<Praise<'a>> {
        let (other, node) = (self.runner_up(at)?, &self.line[at]);
        let otherwise = self.estimates.corrected(at, other);
        let swing = self.chance(at, score) - self.chance(at, otherwise);
        let grade = self.config.thresholds.grade(swing);
        // Most moves end here, before the dearer question of whether they were obvious.
        if !self.is_engines_choice(at) && grade == 0 && node.offer().is_none() {
            return None;
        }
        let (merit, crushes_anyway) = (self.merit(at)?, otherwise.is_crushing_for(node.mover()));
        let mates_soonest = score.mate_by(node.mover()).is_some_and(|moves| moves < QUICK_MATE)
            && score.rank(node.mover()) > otherwise.rank(node.mover());
        // What the best other move loses too was forked, pinned or trapped, unless that move is an offer of its own.
        let is_free = |offer: &Offer| {
            let other = Pv::new(&node.position, &other.best.moves);
            let piece = if offer.is_left { offer.accept.to() } else { node.uci().from().unwrap_or(offer.accept.to()) };
            let offers_another = other.moves.first().is_some_and(|&it| tactics::offered(&node.position, it).is_some())
                && other.capture_of(piece, 0).is_none_or(|at| at > 3);
            let was_safe = !node.position.is_check() && !threat::is_threatened(&node.position, piece);
            let is_kept = !other.loses_within(2, piece) && -other.gains(other.board(0))[1] < offer.points;
            was_safe || offers_another || is_kept
        };
        let offer = match merit {
            Merit::Offer(offer) if (!crushes_anyway || mates_soonest) && swing >= -SOUND_WITHIN && is_free(offer) => {
                Some(offer)
            }
            _ => None,
        };
        // In a won game, a piece can be thrown away at little cost.
        let is_wasted = |offer: &Offer| {
            let mates = self.accepted_line(at, offer).1.is_some_and(|score| score.mate_by(node.mover()).is_some());
            swing < Points::ZERO && otherwise.winner() == Some(node.mover()) && !mates && self.is_sacrifice(at, offer)
        };
        let is_quiet = node.play.is_some_and(|play| !play.is_capture()) && !self.line[at + 1].position.is_check();
        let is_recapture = self.line.previous(at).is_some_and(|it| it.is_capture() && Some(it.to()) == node.uci().to());
        let is_shot = node.play.is_some_and(|play| tactics::is_shot(&node.position, play));
        let is_hidden = self.evidence[at].found(SearchTask::Shallow).is_some_and(|best| best.moves[0] != node.uci());
        let grade = match (merit, offer) {
            (_, Some(offer)) if is_wasted(offer) => return None,
            (_, Some(offer)) => (grade + 1).min(if self.is_sacrifice(at, offer) { 3 } else { 2 }),
            _ if crushes_anyway && !mates_soonest => return None,
            (Merit::Offer(_), None) if self.line.is_obvious(at) => grade.min(usize::from(!is_recapture)),
            (Merit::Subtle, None) if grade == 0 && is_shot => self.config.thresholds.grade(Points(2.0 * swing.0)),
            (Merit::Offer(_) | Merit::Subtle, None) => grade.min(if is_hidden && is_quiet { 3 } else { 2 }),
            (Merit::Tactic, None) => grade.min(1),
            (Merit::Defence, None) => usize::from(grade > 1 && otherwise.winner() == Some(!node.mover())),
        };
        Some(Praise { grade, swing, against: (otherwise, &other.best.moves), offer })
    }
}
