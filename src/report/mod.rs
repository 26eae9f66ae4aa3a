//! Reviews as pages for a browser, which load nothing from the network.
//!
//! All that a page says is worked out here; its scripts only show it. Each game travels packed, so that a file of a
//! thousand opens without reading any of them.

mod assets;
mod exercise;
mod game;
mod listing;
mod page;
mod ply;
mod step;

use shakmaty::ByColor;

pub use self::assets::shared_files;
use self::exercise::Exercises;
pub use self::listing::Listing;
pub use self::page::{Layout, file_name};
use crate::analysis::{Analyst, Search};
use crate::batch::Reviewed;
use crate::judge::Replay;

/// All that the page of one game needs, packed. `sides` are those whose errors can be tried again.
pub async fn pack(analyst: &Analyst, search: Option<Search>, reviewed: &Reviewed, sides: ByColor<bool>) -> String {
    let replay = Replay::new(&reviewed.game);
    let analyst = (reviewed.review.engine.is_some() && !reviewed.read_back).then_some(analyst);
    let exercises = Exercises { replay: &replay, review: &reviewed.review, analyst, search }.of(sides).await;
    page::pack(&game::Game::new(reviewed, &replay, sides, exercises))
}
