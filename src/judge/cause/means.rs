//! How a gain comes about, in the terms that a coach would reach for first.

use shakmaty::{Board, Role, Square};

use super::gain::Gain;
use super::value::{Cause, Explanation, Exposure, Man, Means, Stance};
use crate::tactics::idea::{Idea, Shown};
use crate::tactics::motif::{self, Motif};
use crate::tactics::{balance, plan, see, value};

/// An idea of this weight explains a gain better than a trick that only some defences meet.
const STRONG: i32 = 7;
/// One of this weight still says more than "wins material".
const SLIGHT: i32 = 3;

impl Gain {
    pub fn explain(&self, stance: Stance, base: &Board) -> Explanation {
        let mut found = motif::find(&self.line, self.haul.at);
        let trick = self.trick(&found, base);
        let is_plain = trick.is_some_and(|(_, motif)| motif.is_plain());
        let combination = |means| Cause::Combination { trade: self.is_sure.then_some(self.haul.trade), means };
        let by_idea = |it: Shown| match it.idea {
            // A pawn is not what an attack is for.
            Idea::Attacks if self.haul.points < 2 => (Cause::Idea(it.idea), it.plies),
            Idea::Promotes => (Cause::Promotion, it.plies),
            idea => (combination(Means::Idea(idea)), it.plies),
        };
        let by_trick = |(at, _)| (combination(Means::Trick { at }), self.haul.at + 1);
        let is_short = self.haul.at == 2 && self.is_sure && self.line.is_resisted(0..2);
        let (cause, plies) = (trick.filter(|&(at, _)| at == 0 && is_plain).map(by_trick))
            .or_else(|| Some((self.capture(base)?, 1)))
            .or_else(|| self.promotion().filter(|&at| at == 0).map(|_| (Cause::Promotion, 1)))
            .or_else(|| trick.filter(|&(at, _)| is_plain && at == 2 && self.line.is_violent(0)).map(by_trick))
            .or_else(|| Some((Cause::Promotion, self.promotion()? + 1)))
            .or_else(|| self.idea(STRONG).map(by_idea))
            .or_else(|| trick.map(by_trick))
            .or_else(|| self.idea(SLIGHT).filter(|_| !is_short).map(by_idea))
            .unwrap_or((combination(Means::Line), if is_short { 3 } else { 1 }));
        let point = trick.filter(|_| matches!(cause, Cause::Combination { means: Means::Trick { .. }, .. }));
        found.retain(|&it| it.1.is_plain() || Some(it) == point);
        found.sort_by_key(|&it| Some(it) != point);
        let motifs = found.into_iter().map(|(_, motif)| motif).collect();
        Explanation { motifs, ..Explanation::new(stance, cause, &self.line, plies) }
    }

    fn idea(&self, least: i32) -> Option<Shown> {
        let ideas = plan::find(&self.line).chain(plan::follow_up(&self.line));
        let ideas = ideas.filter(|it| it.idea.wins_material() && it.weight >= least);
        // Whatever else is attacked, it is the mate that leaves no time to save it.
        ideas.reduce(|one, other| if matches!(one.idea, Idea::ThreatensMate(_)) { one } else { one.weightier(other) })
    }

    /// The first of the motifs that is worth naming: it is reached by force, and adds something to a plain capture.
    fn trick(&self, found: &[(usize, Motif)], base: &Board) -> Option<(usize, Motif)> {
        let Gain { line, haul, .. } = self;
        let is_reached = |at: usize| match at {
            0 => true,
            2 => line.is_resisted(0..2) && (line.is_violent(0) || self.is_sure),
            _ => haul.points >= 3 && line.own(at).all(|step| line.is_violent(step)),
        };
        let wins = see(&line.positions[0], line.moves[0]);
        let adds = |motif: Motif| match motif {
            Motif::Pin(..) | Motif::Discovered(Role::King) | Motif::DoubleCheck => true,
            Motif::Discovered(_) => wins < haul.points.min(2),
            Motif::Fork(_) | Motif::Skewer(_) => haul.at > 0 && wins < haul.points,
            _ => false,
        };
        let is_simple = self.capture(base).is_some();
        // A move that takes the prize itself needs no trap besides.
        let is_idle =
            |at: usize, motif| matches!(motif, Motif::Trap(..)) && line.moves[at].capture() >= Some(Role::Rook);
        found
            .iter()
            .copied()
            .find(|&(at, motif)| is_reached(at) && !is_idle(at, motif) && (!is_simple || at == 0 && adds(motif)))
    }

    /// The first move, if what it takes is most of the gain.
    fn capture(&self, base: &Board) -> Option<Cause> {
        let Gain { line, haul, .. } = self;
        let (first, trade) = (line.moves[0], haul.trade);
        let (role, wins) = (first.capture()?, see(&line.positions[0], first));
        let gain = wins + balance(line.board(0), line.side()) - balance(base, line.side());
        let is_kept = haul.at == 0 && line.capture_of(first.to(), 1) != Some(1);
        let is_most = match role {
            Role::Pawn => {
                let is_prize = trade.net.pawn == haul.points || trade.net.pawn > 0 && haul.points < 3 && haul.at != 2;
                wins > 0 && is_prize && (gain > 0 || haul.at == 0) && self.promotion().is_none()
            }
            _ if wins >= value(role) - 1 && gain >= 2 && 2 * gain >= haul.points => true,
            _ => {
                trade.gives(role)
                    && (is_kept || gain > 0 && 2 * gain > haul.points || gain != 0 && wins >= haul.points.max(3))
            }
        };
        let passed = first.from().filter(|_| first.is_en_passant());
        let square = passed.map_or(first.to(), |from| Square::from_coords(first.to().file(), from.rank()));
        is_most.then_some(Cause::Capture {
            man: Man(role, square),
            how: Exposure::Left,
            trade,
            is_exchange: role == Role::Rook && wins == 2,
        })
    }

    /// The move that makes a queen, unless that is taken at once and has only cost the victim something.
    fn promotion(&self) -> Option<usize> {
        let at = self.line.own(self.haul.at + 1).find(|&at| self.line.moves[at].is_promotion())?;
        (self.line.capture_of(self.line.moves[at].to(), at + 1) != Some(at + 1)).then_some(at)
    }
}
