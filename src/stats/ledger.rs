//! Everything that is summed up for one player. Its size is bounded, however many games there are.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use shakmaty::Color;

use super::advice;
use super::kind::{Kind, Theme};
use super::moment::Top;
use super::repeats::Repeats;
use super::sheet::{CLOCKS, Sheet, Slip, TROUBLE};
use super::summary::{Chances, KindCount, Profile, Row};
use super::tally::{Ending, GameCount, Ratio, Tally};
use crate::chance::Phase;
use crate::pgn::Speed;

/// A subject on which advice may be given.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Theme(Theme),
    Phase(Phase),
    /// The opening phase of one family with one colour.
    Opening(String),
    TimeTrouble,
    Haste,
    Converting,
    Punishing,
}

/// The costly errors on one topic.
#[derive(Default)]
pub struct Dossier {
    pub errors: u64,
    pub games: GameCount,
    /// In tenths of win chance.
    pub loss: u64,
    pub kinds: BTreeMap<Kind, u64>,
    pub phases: BTreeMap<Phase, u64>,
    pub examples: Top<6>,
}

impl Dossier {
    fn add(&mut self, serial: u64, slip: &Slip) {
        self.errors += 1;
        self.games.meet(serial);
        self.loss += slip.loss;
        *self.kinds.entry(slip.kind).or_default() += 1;
        *self.phases.entry(slip.phase).or_default() += 1;
        self.examples.offer(serial, slip.loss, &slip.moment);
    }
}

#[derive(Default)]
pub struct Ledger {
    /// It takes both sides of each game, and so has no opponents and no score.
    pub is_everyone: bool,
    /// Some game was searched, rather than judged from its own evaluations.
    pub searched: bool,
    pub overall: Tally,
    pub opponents: Tally,
    colours: [Tally; 2],
    pub phases: [Tally; 3],
    pub opponents_phases: [Tally; 3],
    pub clocks: [Tally; 4],
    pub openings: BTreeMap<String, Tally>,
    speeds: BTreeMap<Speed, Tally>,
    months: BTreeMap<(u16, u8), Tally>,
    pub thrown_away: Ratio,
    pub saved: Ratio,
    pub punished: Ratio,
    pub opponents_punished: Ratio,
    pub lost_on_time: Ratio,
    /// The win chance that was left in those games, in tenths.
    pub left_on_board: u64,
    /// Of each kind's errors, the costly ones.
    kinds: BTreeMap<Kind, Ratio>,
    pub dossiers: BTreeMap<Topic, Dossier>,
    pub repeats: Repeats,
    best: Top<5>,
    worst: Top<5>,
}

impl Ledger {
    /// A player's, with room for so many wrong moves to be recognised when they come again.
    pub fn player(room: usize) -> Ledger {
        Ledger { repeats: Repeats::with_room(room), ..Ledger::default() }
    }

    pub fn everyone() -> Ledger {
        Ledger { is_everyone: true, ..Ledger::default() }
    }

    pub fn add(&mut self, serial: u64, sheet: &Sheet, colour: Color) {
        let (own, other) = (sheet.sides.get(colour), sheet.sides.get(!colour));
        let ending = own.ending.filter(|_| !self.is_everyone);
        self.searched |= sheet.searched;
        let speed = sheet.speed.map(|speed| self.speeds.entry(speed).or_default());
        let month = sheet.month.map(|month| self.months.entry(month).or_default());
        for tally in [Some(&mut self.overall), speed, month].into_iter().flatten() {
            tally.add(serial, &own.whole, ending);
        }
        let opening = own.opening.clone().map(|name| self.openings.entry(name).or_default());
        for tally in opening.into_iter().chain([&mut self.colours[usize::from(colour.is_black())]]) {
            tally.add(serial, &own.whole, own.ending);
        }
        self.opponents.add(serial, &other.whole, other.ending);
        let parts = [
            (&mut self.phases[..], &own.phases[..]),
            (&mut self.clocks, &own.clocks),
            (&mut self.opponents_phases, &other.phases),
        ];
        for (tally, play) in parts.into_iter().flat_map(|(tallies, plays)| tallies.iter_mut().zip(plays)) {
            play.inspect(|play| tally.add(serial, play, ending));
        }

        let thrown_away = own.ending.filter(|_| own.was_winning).map(|ending| ending != Ending::Win);
        self.thrown_away.note(thrown_away);
        self.saved.note(own.ending.filter(|_| other.was_winning).map(|ending| ending != Ending::Loss));
        self.punished.add(own.punished);
        self.opponents_punished.add(other.punished);
        self.lost_on_time.note((own.ending == Some(Ending::Loss)).then_some(own.flagged.is_some()));
        self.left_on_board += own.flagged.unwrap_or(0);
        own.best.as_ref().inspect(|(weight, moment)| self.best.offer(serial, *weight, moment));

        for slip in &own.slips {
            self.kinds.entry(slip.kind).or_default().note(Some(slip.costly));
            self.repeats.add(serial, slip);
            if !slip.costly {
                continue;
            }
            self.worst.offer(serial, slip.loss, &slip.moment);
            let opening = own.opening.as_ref().filter(|_| slip.phase == Phase::Opening);
            let topics = [
                slip.kind.theme().map(Topic::Theme),
                Some(Topic::Phase(slip.phase)),
                opening.cloned().map(Topic::Opening),
                (slip.clock >= Some(TROUBLE)).then_some(Topic::TimeTrouble),
                slip.hasty.then_some(Topic::Haste),
                (slip.spoils_win && thrown_away == Some(true)).then_some(Topic::Converting),
                slip.spares_blunder.then_some(Topic::Punishing),
            ];
            topics.into_iter().flatten().for_each(|topic| self.dossiers.entry(topic).or_default().add(serial, slip));
        }
    }

    pub fn profile(&self, name: &str) -> Profile {
        let mut by_opening = rows(self.openings.iter());
        by_opening.sort_by_key(|row| Reverse(row.games));
        let (advice, advice_note) = advice::advise(self);
        Profile {
            overall: self.overall.row(name),
            opponents: (!self.is_everyone).then(|| self.opponents.row("opponents")),
            by_colour: rows(["white", "black"].into_iter().zip(&self.colours)),
            by_phase: rows(Phase::ALL.map(Phase::name).into_iter().zip(&self.phases)),
            by_opening,
            by_speed: rows(self.speeds.iter().map(|(speed, tally)| (speed.name(), tally))),
            by_clock: rows(CLOCKS.map(|(name, _)| name).into_iter().zip(&self.clocks)),
            by_month: rows(self.months.iter().map(|((year, month), tally)| (format!("{year:04}-{month:02}"), tally))),
            chances: Chances {
                thrown_away: self.thrown_away.share(),
                saved: self.saved.share(),
                punished: self.punished.share(),
                lost_on_time: self.lost_on_time.share(),
            },
            kinds: self.kind_counts(),
            repeats: self.repeats.listed(),
            best: self.best.moments(),
            worst: self.worst.moments(),
            advice,
            advice_note,
        }
    }

    fn kind_counts(&self) -> Vec<KindCount> {
        let errors = self.kinds.values().map(|kind| kind.of).sum();
        let count = |(kind, costly): (&Kind, &Ratio)| KindCount {
            name: kind.name(),
            kind: kind.reason,
            missed: kind.missed,
            share: Ratio { count: costly.of, of: errors }.share(),
            costly: costly.count,
        };
        let mut counts: Vec<KindCount> = self.kinds.iter().map(count).collect();
        counts.sort_by_key(|kind| Reverse(kind.share.count));
        counts
    }
}

fn rows<'a>(tallies: impl Iterator<Item = (impl Into<String>, &'a Tally)>) -> Vec<Row> {
    tallies.filter(|(_, tally)| tally.games() > 0).map(|(name, tally)| tally.row(name)).collect()
}
