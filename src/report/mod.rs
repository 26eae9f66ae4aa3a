//! Reviews as pages for a browser, which load nothing from the network.
//!
//! All that a page says is worked out here; its scripts only show it. Each game travels packed, so that a file of a
//! thousand opens without reading any of them.

mod assets;
mod exercise;
mod game;
mod listing;
mod overview;
mod page;
mod ply;
mod step;

use shakmaty::ByColor;

pub use self::assets::shared_files;
use self::exercise::Exercises;
use self::game::Game;
use self::listing::Listing;
pub use self::page::{Layout, is_file_name, is_ours};
use crate::analysis::{Analyst, Search};
use crate::batch::{Outcome, Reviewed};
use crate::judge::Replay;
use crate::output::Focus;

/// What a report holds of one game.
pub struct Entry {
    listing: Listing,
    /// All that its view needs, unless it could not be reviewed.
    packed: Option<String>,
}

impl Entry {
    /// The players in focus sit at the bottom of the board, and only their errors are searched for "Try again".
    pub async fn new(outcome: &Outcome, focus: &Focus, analyst: &Analyst, search: Option<Search>) -> Entry {
        let listing = Listing::new(outcome, &focus.squad);
        let Some(reviewed) = &outcome.reviewed else { return Entry { listing, packed: None } };
        let Reviewed { game, review } = &**reviewed;
        let sides = Some(focus.sides(review)).filter(|sides| sides.white || sides.black);
        let sides = sides.unwrap_or(ByColor::new_with(|_| true));
        let (replay, analyst) =
            (Replay::new(game), (review.engine.is_some() && !outcome.is_read_back()).then_some(analyst));
        let exercises = Exercises { replay: &replay, review, analyst, search }.of(sides).await;
        Entry { listing, packed: Some(page::pack(&Game::new(reviewed, &replay, sides, exercises))) }
    }

    /// The game's own page in a folder, with its name.
    pub fn page(&self) -> Option<(String, String)> {
        self.packed.as_ref()?;
        let layout = Layout::Game;
        Some((page::file_name(self.listing.index), layout.start() + &layout.entry(self) + &layout.end(None)))
    }
}
