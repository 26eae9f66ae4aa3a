//! What a report says of its games together: the statistics, each player's openings, and a round's bulletin.

use std::collections::BTreeMap;
use std::sync::Arc;

use shakmaty::Color;

use super::bulletin::Bulletin;
use super::overview::Overview;
use crate::batch::Outcome;
use crate::input::Squad;
use crate::openings::{Played, Repertoire, Study};
use crate::stats::{GameStats, Profile, Stats};

pub struct Batch {
    stats: Stats,
    repertoire: Arc<Repertoire>,
    /// Of each player who may get a profile.
    played: BTreeMap<String, Vec<Played>>,
    /// For as long as the games can make one.
    bulletin: Option<Bulletin>,
}

impl Batch {
    pub fn new(subjects: Squad, repertoire: Arc<Repertoire>, bulletin: Option<Bulletin>) -> Batch {
        Batch { stats: Stats::new(subjects), repertoire, played: BTreeMap::new(), bulletin }
    }

    pub fn add(&mut self, outcome: &Outcome, stats: Option<GameStats>) {
        stats.into_iter().for_each(|game| self.stats.add(game));
        self.bulletin = self.bulletin.take().and_then(|bulletin| bulletin.with(outcome));
        let Some(whole) = outcome.whole() else { return };
        for side in Color::ALL {
            let Some(name) = self.stats.follows(whole.review.tags.player(side)) else { continue };
            let played = Played::new(outcome.index, &whole.game, Some(&whole.review), side, &self.repertoire);
            self.played.entry(name.to_owned()).or_default().extend(played);
        }
    }

    /// `None` for a single game.
    pub(super) fn overview(mut self) -> Option<Overview> {
        let summary = self.stats.summary();
        let openings = |profile: &Profile| {
            let games = self.played.remove(&profile.overall.name).filter(|games| !games.is_empty())?;
            Some(Study::new(games, &self.repertoire, None).summary(&profile.overall.name))
        };
        let openings = summary.players.iter().filter_map(openings).collect();
        (summary.games > 1).then_some(Overview { summary, openings, bulletin: self.bulletin })
    }
}
