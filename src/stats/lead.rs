//! The way from a figure back to its games and positions. A row or a piece of advice names its lead, and so does each
//! game and move that counts in it, so that no summary has to hold them all.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use shakmaty::Color;

use super::game::GameStats;
use super::kind::Kind;
use super::player::Topic;
use super::summary::{Moment, Part};
use crate::pgn::Speed;
use crate::pgn::mark::digest;

/// Written as a short name that can stand in an address.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lead(String);

/// What one side of one game counts in.
#[derive(Default)]
pub struct Leads {
    pub game: Vec<Lead>,
    pub moments: Vec<(Arc<Moment>, Vec<Lead>)>,
}

impl Lead {
    fn new(words: &str) -> Lead {
        let words = words.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        Lead(words.collect::<Vec<_>>().join("-").to_lowercase())
    }

    /// A phase leads to its errors; a colour or an opening to its games.
    pub(super) fn part(part: &Part) -> Lead {
        Lead::new(&part.to_string())
    }

    pub(super) fn speed(speed: Speed) -> Lead {
        Lead::new(speed.name())
    }

    pub(super) fn clock(band: usize) -> Lead {
        Lead(format!("clock-{band}"))
    }

    pub(super) fn kind(kind: Kind) -> Lead {
        Lead::new(&kind.name())
    }

    pub(super) fn repeat((position, play): &(u64, String)) -> Lead {
        Lead(format!("{play}-{}", digest(&position.to_string())))
    }

    pub(super) fn topic(topic: &Topic) -> Lead {
        let costly = |part: &str| Lead::new(&format!("costly {part}"));
        match topic {
            Topic::Theme(theme) => Lead::new(&format!("on {}", theme.words()[0])),
            Topic::Phase(phase) => costly(phase.name()),
            Topic::Opening(opening) => costly(&opening.to_string()),
            Topic::TimeTrouble => Lead::new("time trouble"),
            Topic::Haste => Lead::new("haste"),
            Topic::Converting => Lead::new("converting"),
            Topic::Punishing => Lead::new("punishing"),
        }
    }

    /// In the order of `Chances::listed`.
    pub fn chances() -> [Lead; 4] {
        ["thrown away", "saved", "punished", "lost on time"].map(Lead::new)
    }

    pub fn name(&self) -> &str {
        &self.0
    }
}

impl Serialize for Lead {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl GameStats {
    pub fn leads(&self, colour: Color) -> Leads {
        let (own, [thrown_away, saved, punished, lost_on_time]) = (self.sides.get(colour), Lead::chances());
        let game = [
            Some(Lead::part(&Part::Colour(colour))),
            own.opening.clone().map(|opening| Lead::part(&Part::Opening(opening))),
            self.speed.map(Lead::speed),
            (self.thrown_away(colour) == Some(true)).then_some(thrown_away),
            (self.saved(colour) == Some(true)).then_some(saved),
            (own.punished.count > 0).then_some(punished),
        ];
        let errors = own.errors.iter().map(|error| {
            let leads = [
                Some(Lead::part(&Part::Phase(error.phase))),
                error.clock.map(Lead::clock),
                Some(Lead::kind(error.kind)),
                error.matters.then(|| Lead::repeat(&error.key)),
            ];
            let topics = self.topics(colour, error).map(|topic| Lead::topic(&topic));
            (error.moment.clone(), leads.into_iter().flatten().chain(topics).collect())
        });
        let flag = own.flagged.clone().map(|end| (end, vec![lost_on_time, Lead::topic(&Topic::TimeTrouble)]));
        Leads { game: game.into_iter().flatten().collect(), moments: errors.chain(flag).collect() }
    }
}
