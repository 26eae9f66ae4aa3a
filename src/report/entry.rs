//! What a report holds of one game.

use super::game::Game;
use super::layout::pack;
use super::listing::Listing;
use crate::analysis::Survey;
use crate::batch::Outcome;
use crate::output::Focus;
use crate::stats::GameStats;

pub struct Entry {
    pub(super) listing: Listing,
    /// All that its view needs, unless it could not be reviewed.
    pub(super) packed: Option<String>,
    /// What it adds to the overview, if it was reviewed to its end.
    pub stats: Option<GameStats>,
}

impl Entry {
    pub fn new(outcome: &Outcome, focus: &Focus, surveys: &[Survey]) -> Entry {
        let game = outcome.reviewed.as_ref().map(|it| Game::new(it, focus.sides_or_both(&it.review), surveys));
        Entry { packed: game.as_ref().map(pack), ..Entry::listed(outcome, focus) }
    }

    /// Without the game itself.
    pub fn listed(outcome: &Outcome, focus: &Focus) -> Entry {
        let stats = outcome.whole().map(|it| GameStats::new(outcome.index, &it.game, &it.review));
        Entry { listing: Listing::new(outcome, &focus.squad, stats.as_ref()), packed: None, stats }
    }
}
