//! Material that a line wins: the engine's line suggests it, a siege proves it, and the scores bear it out.

use shakmaty::{Board, Role};

use super::case::Case;
use crate::tactics::motif::{self, Motif};
use crate::tactics::{Haul, Pv, Siege, see};

/// The engine must put a pawn of the claim at this many centipawns or more, or the material is paid for.
pub const LEAST_WORTH: i32 = 25;

pub struct Gain {
    /// The engine's or the siege's, whichever shows it better.
    pub line: Pv,
    pub haul: Haul,
    /// The haul's points, less what is lost after the other move too.
    pub size: i32,
    /// Without a siege, a trick can be pointed at but no prize promised.
    pub is_sure: bool,
}

impl Gain {
    /// What the line wins since `base`. `other` is what its victim is left with after the other move.
    pub fn proven(case: &Case, line: &Pv, base: &Board, other: i32) -> Option<Gain> {
        let (mut seen, is_shown) = (Gain::seen(case, line, base, other), line.gains(base)[1] > 0);
        if let Some(seen) = seen.take_if(|it| it.is_free(base)) {
            return Some(seen);
        }
        let is_promising = seen.is_some() || is_shown || line.is_forcing(0);
        let forced = Some(line).filter(|line| is_promising && line.moves.len() > 2).and_then(Siege::new);
        match (seen, forced.and_then(|siege| Gain::forced(case, siege, base, other))) {
            (Some(seen), Some(forced)) => Some(seen.checked_by(forced)),
            (Some(seen), None) => seen.unchecked(case),
            // What the engine's line does not show needs more of a fall to be believed.
            (None, forced) => forced.map(|it| it.at_least(line.gains(base)[0])).filter(|it| {
                let worth = if is_shown { 2 } else { 3 } * LEAST_WORTH;
                case.fall() >= worth * it.size.min(3) && (is_shown || it.size > 1)
            }),
        }
    }

    pub fn forced(case: &Case, siege: Siege, base: &Board, other: i32) -> Option<Gain> {
        let haul = siege.haul(base)?;
        Some(Gain::new(siege.line, haul, other)).filter(|it| it.is_borne_out(case))
    }

    /// What the line takes at once, unless it is soon given back by a capture that the `other` line does not have too.
    pub fn grabbed(line: &Pv, other: &Pv, base: &Board) -> Option<Gain> {
        let is_free = || see(&line.positions[0], line.moves[0]) > 0 || Siege::new(line).is_some();
        Some(Gain::new(line.after(0), line.grab(base, other).filter(|_| is_free())?, 0))
    }

    /// What a long run of captures by both sides comes to, whose end is past the siege's reach.
    pub fn scrambled(case: &Case, line: &Pv, base: &Board, other: i32) -> Option<Gain> {
        let is_long = line.moves.iter().take_while(|play| play.is_capture()).count() >= Pv::TRUSTED - 1;
        let haul = line.haul(base).filter(|_| is_long)?;
        Some(Gain::new(line.after(0), haul, other)).filter(|it| it.is_borne_out(case))
    }

    fn new(line: Pv, mut haul: Haul, other: i32) -> Gain {
        // What a new queen costs the victim is not the point of it.
        haul.trade.is_vague |= line.own(haul.at + 1).any(|at| line.moves[at].is_promotion());
        Gain { size: haul.points + other.min(0), line, haul, is_sure: true }
    }

    /// What the engine's line collects, if it looks forced.
    fn seen(case: &Case, line: &Pv, base: &Board, other: i32) -> Option<Gain> {
        let hauls = line.outcome(base).into_iter().chain(line.hauls(base));
        let is_forced = |it: &Gain| {
            case.fall() >= LEAST_WORTH * (3 * it.size - 1) && line.is_forcing(0) && line.is_resisted(0..it.haul.at)
        };
        let gains = hauls.map(|haul| Gain::new(line.after(0), haul, other));
        let is_kept = |it: &Gain| it.is_great(case) && line.gains(base)[0] > 1;
        let is_shown = |it: &Gain| it.haul.at == 0 || it.has_trick() || is_forced(it) || is_kept(it);
        let gains = gains.filter(|it| it.is_borne_out(case) && is_shown(it));
        let is_enough = |early: &Gain, late: &Gain| 2 * early.size > late.size || early.haul.at > late.haul.at;
        gains.reduce(|late, early| if is_enough(&early, &late) { early } else { late })
    }

    /// Names no prize that is far less than the engine's line comes to.
    fn at_least(mut self, points: i32) -> Gain {
        self.haul.trade.is_vague |= points > self.haul.points + 1;
        self
    }

    /// Whether it is mostly the move's doing, and accounts for the fall.
    fn is_borne_out(&self, case: &Case) -> bool {
        self.size > 0 && 2 * self.size >= self.haul.points.min(6) - 1 && case.fall() >= LEAST_WORTH * self.size
    }

    /// Whether all that the line wins is a piece that can simply be taken.
    fn is_free(&self, base: &Board) -> bool {
        let Gain { line, haul, .. } = self;
        let is_all = haul.at == 0 && !haul.trade.is_vague && line.gains(base)[1] <= haul.points + 1;
        is_all && see(&line.positions[0], line.moves[0]) >= haul.points.max(2)
    }

    /// Whether it is more than pawns, and the score has fallen by all of it.
    fn is_great(&self, case: &Case) -> bool {
        self.size > 1 && !self.haul.trade.is_pawns() && case.fall() >= 4 * LEAST_WORTH * self.size.min(3)
    }

    /// The one that shows it better, with a prize that both agree on.
    fn checked_by(self, forced: Gain) -> Gain {
        let (first, is_at_once) = (self.line.moves[0], self.haul.at == 0);
        let is_free = see(&self.line.positions[0], first) > 0;
        let is_plainer = match motif::find(&self.line, self.haul.at).first() {
            Some((_, motif)) if motif.is_plain() => false,
            _ if is_at_once => !is_free && first.capture() > Some(Role::Pawn),
            Some(_) => forced.has_trick(),
            None => forced.has_trick() || forced.haul.at < self.haul.at && forced.size >= self.size,
        };
        let is_more = forced.size > self.size + 1 && (forced.has_trick() || !self.has_trick() && !is_at_once);
        let [seen, sure] = [self.haul.trade, forced.haul.trade];
        let is_queen = seen.net.queen > 0 && sure.net.queen > 0;
        let mut trade = if is_queen || sure.is_vague && self.size <= forced.size + 1 { seen } else { sure };
        // The victim may prefer to give more than it must.
        trade.is_vague |=
            !is_queen && seen.pieces() != sure.pieces() && !seen.is_pawns() && (!sure.is_vague || !is_at_once);
        let size = self.size.max(forced.size);
        match is_plainer || is_more && !(is_at_once && is_free && first.capture() > Some(Role::Pawn)) {
            true => Gain { size, haul: Haul { trade, ..forced.haul }, ..forced },
            false if is_at_once && !(seen.is_vague && forced.haul.at == 0) => Gain { size, ..self },
            false => Gain { size, haul: Haul { trade, ..self.haul }, ..self },
        }
    }

    /// What can still be said where the siege fails, which tries few quiet moves.
    fn unchecked(mut self, case: &Case) -> Option<Gain> {
        let is_great = self.is_great(case);
        if self.haul.at == 0 {
            // What looks like a trade, with the recapture put off, may be no more than that.
            return (is_great || see(&self.line.positions[0], self.line.moves[0]) != 0).then_some(self);
        }
        self.haul.trade.is_vague = true;
        self.is_sure = is_great && !self.has_deed();
        (is_great && self.line.is_forcing(0) || self.has_deed()).then_some(self)
    }

    /// Whether one of its first two moves plays a trick that is worth telling of by itself.
    pub fn has_deed(&self) -> bool {
        let is_deed = |motif: Motif| motif.is_plain() || matches!(motif, Motif::Guard { is_taken: true, .. });
        motif::find(&self.line, self.haul.at).first().is_some_and(|&(at, motif)| {
            is_deed(motif) && (at == 0 || at == 2 && self.line.is_violent(0) && self.line.is_resisted(0..2))
        })
    }

    pub fn has_trick(&self) -> bool {
        motif::find(&self.line, self.haul.at).iter().any(|(_, motif)| motif.is_plain())
    }
}
