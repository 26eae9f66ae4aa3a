//! A game's line in the list of games.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::{ByColor, Color};

use super::card::Card;
use super::layout::pack;
use crate::batch::Outcome;
use crate::input::Squad;
use crate::output::phrases::opening_name;
use crate::review::{Label, Review};
use crate::stats::{GameStats, Lead, Leads};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    /// The game's place in the input.
    pub index: u64,
    date: Option<String>,
    /// Seconds into the day, which put its games in order.
    time: Option<u32>,
    white: Side,
    black: Side,
    result: &'static str,
    speed: Option<&'static str>,
    opening: Option<String>,
    moves: Option<u32>,
    /// Why there is no review, or only one of the first moves.
    error: Option<String>,
    /// A `Card` for each position that counts in a figure, packed.
    cards: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Side {
    name: String,
    /// The name under which the summary knows this player.
    player: String,
    accuracy: Option<f64>,
    blunders: Option<u32>,
    /// The figures that this side counts in, each with how many positions; with none, by the game as a whole.
    #[cfg_attr(test, ts(type = "Record<string, number>"))]
    leads: BTreeMap<Lead, u32>,
}

impl Listing {
    pub fn new(outcome: &Outcome, squad: &Squad, stats: Option<&GameStats>) -> Listing {
        let (index, review) = (outcome.index, outcome.reviewed.as_ref().map(|reviewed| &reviewed.review));
        let (tags, error) = (outcome.tags(), outcome.rejection.as_ref().map(|rejection| rejection.error.to_string()));
        let whole = outcome.whole().map(|reviewed| &reviewed.review);
        let is_wanted = |side| squad.is_empty() || squad.member(tags.player(side)).is_some();
        let leads =
            ByColor::new_with(|side| stats.filter(|_| is_wanted(side)).map(|it| it.leads(side)).unwrap_or_default());
        let moments = leads.iter().flat_map(|leads| &leads.moments);
        let cards = pack(&moments.map(|(moment, leads)| Card::new(moment, leads)).collect::<Vec<_>>());
        let side = |side| Side {
            name: tags.player(side).to_owned(),
            player: squad.member(tags.player(side)).unwrap_or(tags.player(side)).to_owned(),
            accuracy: whole.and_then(|review| review.figures(side).accuracy),
            blunders: whole.map(|review| review.figures(side).labels[Label::Blunder]),
            leads: counted(leads.get(side)),
        };
        let opening = |review: &Review| review.opening.as_ref().map(opening_name);
        let (date, time) = tags.moment();
        Listing {
            index,
            date: date.map(|date| date.to_string()),
            time,
            white: side(Color::White),
            black: side(Color::Black),
            result: tags.outcome().as_str(),
            speed: review.map_or_else(|| tags.speed(Vec::new), Review::speed).map(|speed| speed.name()),
            opening: review.and_then(opening),
            moves: review.map(|review| review.moves.len().div_ceil(2) as u32),
            error,
            cards,
        }
    }
}

fn counted(Leads { game, moments }: &Leads) -> BTreeMap<Lead, u32> {
    let mut counts: BTreeMap<Lead, u32> = game.iter().map(|lead| (lead.clone(), 0)).collect();
    moments.iter().flat_map(|(_, leads)| leads).for_each(|lead| *counts.entry(lead.clone()).or_default() += 1);
    counts
}
