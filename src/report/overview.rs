//! A batch's summary in charts. Its figures are those of `stats`, as they come.

use askama::Template;

use super::bulletin::Bulletin;
use super::card::Card;
use super::layout::json;
use crate::openings::Openings;
use crate::output::phrases::capitalised;
use crate::stats::{Lead, Moment, Profile, Row, Strength, Summary};

#[derive(Template)]
#[template(path = "overview.html")]
pub struct Overview {
    pub summary: Summary,
    /// Of each player who has a profile.
    pub openings: Vec<Openings>,
    pub bulletin: Option<Bulletin>,
}

impl Overview {
    /// The players that are set side by side.
    fn standings(&self) -> Vec<&Row> {
        let squad = self.summary.players.iter().map(|player| &player.overall);
        squad.chain(&self.summary.table).collect()
    }

    /// The monthly accuracies as JSON, for the chart that `trend.js` draws.
    fn months(&self, profile: &Profile) -> String {
        let months = profile.by_month.iter().filter_map(|month| Some((&month.name, month.accuracy?)));
        json(&months.collect::<Vec<_>>())
    }

    /// The first few of these as JSON, for `cards.js`.
    fn cards(&self, moments: &[Moment]) -> String {
        json(&moments.iter().take(3).map(|moment| Card::new(moment, &[])).collect::<Vec<_>>())
    }

    /// The length of a bar of errors, in percent of the longest among `rows`.
    fn bar(&self, errors: &Option<f64>, rows: &[Row]) -> String {
        let most = rows.iter().filter_map(|row| row.errors_per_100).fold(1.0, f64::max);
        format!("{:.1}%", 100.0 * errors.unwrap_or(0.0) / most)
    }

    fn figure(&self, figure: &Option<f64>, unit: &str) -> String {
        figure.map_or("–".to_owned(), |figure| format!("{figure:.1}{unit}"))
    }
}
