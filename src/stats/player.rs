//! Everything that is summed up for one player. Its size is bounded, however many games there are.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use shakmaty::Color;

use super::game::{CLOCKS, ErrorStats, GameStats};
use super::kind::Kind;
use super::lead::Lead;
use super::moment::Top;
use super::repeats::Repeats;
use super::strength::Ratings;
use super::summary::{Chances, KindCount, Opening, Part, Profile, Row};
use super::tally::{Ending, GameCount, Ratio, Tally, in_tenths};
use super::theme::Theme;
use crate::chance::Phase;
use crate::pgn::Speed;
use crate::review::Class;

/// In tenths of win chance.
const WHOLE_GAME: u64 = 1000;

/// A subject on which advice may be given.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Theme(Theme),
    Phase(Phase),
    /// The opening phase of one family with one colour.
    Opening(Opening),
    TimeTrouble,
    Haste,
    Converting,
    Punishing,
}

/// The errors on one topic: all of a theme's, and otherwise the costly ones.
#[derive(Default)]
pub struct TopicStats {
    pub errors: u64,
    pub games: GameCount,
    /// In tenths of win chance.
    pub loss: u64,
    /// The part of it that the latest game lost.
    latest: u64,
    pub kinds: BTreeMap<Kind, u64>,
    pub phases: BTreeMap<Phase, u64>,
    pub examples: Top<6>,
}

impl TopicStats {
    fn add(&mut self, serial: u64, error: &ErrorStats) {
        self.errors += 1;
        if self.games.meet(serial) {
            self.latest = 0;
        }
        // A fork that is missed on six moves running still costs one game at most.
        let loss = error.loss.min(WHOLE_GAME - self.latest);
        self.latest += loss;
        self.loss += loss;
        *self.kinds.entry(error.kind).or_default() += 1;
        *self.phases.entry(error.phase).or_default() += 1;
        self.examples.offer(serial, error.loss, &error.moment);
    }
}

#[derive(Default)]
pub struct PlayerStats {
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
    pub openings: BTreeMap<Opening, Tally>,
    speeds: BTreeMap<Speed, Tally>,
    months: BTreeMap<(u16, u8), Tally>,
    pub thrown_away: Ratio,
    pub saved: Ratio,
    pub punished: Ratio,
    pub opponents_punished: Ratio,
    pub lost_on_time: Ratio,
    /// The win chance that was left in those games, in tenths.
    pub left_on_board: u64,
    /// Their final positions, the best first.
    pub flags: Top<3>,
    classes: BTreeMap<Class, u64>,
    /// Of each kind's errors, the costly ones.
    kinds: BTreeMap<Kind, Ratio>,
    pub topics: BTreeMap<Topic, TopicStats>,
    pub repeats: Repeats,
    ratings: Ratings,
    best: Top<5>,
    worst: Top<5>,
}

impl PlayerStats {
    /// A player's, with room for so many wrong moves to be recognised when they come again.
    pub fn player(room: usize) -> PlayerStats {
        PlayerStats { repeats: Repeats::with_room(room), ..PlayerStats::default() }
    }

    pub fn everyone() -> PlayerStats {
        PlayerStats { is_everyone: true, ..PlayerStats::default() }
    }

    pub fn add(&mut self, serial: u64, game: &GameStats, colour: Color) {
        let (own, other) = (game.sides.get(colour), game.sides.get(!colour));
        let ending = own.ending.filter(|_| !self.is_everyone);
        self.searched |= game.searched;
        let speed = game.speed.map(|speed| self.speeds.entry(speed).or_default());
        let month = game.month.map(|month| self.months.entry(month).or_default());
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

        own.sample.iter().filter(|_| !self.is_everyone).for_each(|sample| self.ratings.add(sample));
        self.thrown_away.note(game.thrown_away(colour));
        self.saved.note(game.saved(colour));
        self.punished.add(own.punished);
        self.opponents_punished.add(other.punished);
        self.lost_on_time.note((own.ending == Some(Ending::Loss)).then_some(own.flagged.is_some()));
        if let Some(end) = &own.flagged {
            self.left_on_board += in_tenths(end.from);
            self.flags.offer(serial, in_tenths(end.from), end);
        }
        own.classes.iter().for_each(|(&class, &count)| *self.classes.entry(class).or_default() += u64::from(count));
        own.best.as_ref().inspect(|(weight, moment)| self.best.offer(serial, *weight, moment));

        for error in &own.errors {
            self.kinds.entry(error.kind).or_default().note(Some(error.costly));
            self.repeats.add(serial, error);
            game.topics(colour, error).for_each(|topic| self.topics.entry(topic).or_default().add(serial, error));
            if error.costly {
                self.worst.offer(serial, error.loss, &error.moment);
            }
        }
    }

    /// The figures, without advice.
    pub fn profile(&self, name: &str) -> Profile {
        let mut by_opening =
            parts(self.openings.iter().map(|(opening, tally)| (Part::Opening(opening.clone()), tally)));
        by_opening.sort_by_key(|row| Reverse(row.games));
        Profile {
            overall: self.overall.row(name),
            opponents: (!self.is_everyone).then(|| self.opponents.row("opponents")),
            by_colour: parts([Color::White, Color::Black].map(Part::Colour).into_iter().zip(&self.colours)),
            by_phase: parts(Phase::ALL.map(Part::Phase).into_iter().zip(&self.phases)),
            by_opening,
            by_speed: rows(self.speeds.iter().map(|(speed, tally)| (speed.name(), Lead::speed(*speed), tally))),
            by_clock: rows(
                self.clocks.iter().enumerate().map(|(band, tally)| (CLOCKS[band].0, Lead::clock(band), tally)),
            ),
            by_month: self
                .months
                .iter()
                .map(|((year, month), tally)| tally.row(format!("{year:04}-{month:02}")))
                .collect(),
            chances: Chances {
                thrown_away: self.thrown_away.share(),
                saved: self.saved.share(),
                punished: self.punished.share(),
                lost_on_time: self.lost_on_time.share(),
            },
            strength: self.ratings.strengths(),
            classes: self.classes.clone(),
            kinds: self.kind_counts(),
            repeats: self.repeats.listed(),
            best: self.best.moments(),
            worst: self.worst.moments(),
            advice: Vec::new(),
            advice_note: None,
        }
    }

    fn kind_counts(&self) -> Vec<KindCount> {
        let errors = self.kinds.values().map(|kind| kind.of).sum();
        let count = |(kind, costly): (&Kind, &Ratio)| KindCount {
            name: kind.name(),
            lead: Lead::kind(*kind),
            kind: kind.reason,
            missed: kind.missed,
            share: Ratio { count: costly.of, of: errors }.share(),
            costly: costly.count,
        };
        let mut counts: Vec<KindCount> = self.kinds.iter().map(count).collect();
        counts.sort_by_key(|kind| (!kind.has_cause(), Reverse((kind.share.count, kind.costly))));
        counts
    }
}

fn rows<'a>(tallies: impl Iterator<Item = (&'static str, Lead, &'a Tally)>) -> Vec<Row> {
    tallies.filter(|(.., tally)| tally.games() > 0).map(|(name, lead, tally)| Row { lead, ..tally.row(name) }).collect()
}

fn parts<'a>(tallies: impl Iterator<Item = (Part, &'a Tally)>) -> Vec<Row> {
    let played = tallies.filter(|(_, tally)| tally.games() > 0);
    played
        .map(|(part, tally)| Row { part: Some(part.clone()), lead: Lead::part(&part), ..tally.row(part.to_string()) })
        .collect()
}
