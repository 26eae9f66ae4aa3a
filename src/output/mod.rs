//! Views of a review. Nothing is judged here.

pub mod annotate;
pub mod csv;
pub mod ink;
pub mod openings;
pub mod phrases;
pub mod positions;
pub mod puzzles;
pub mod stats;
pub mod text;

use shakmaty::{ByColor, Color};

use crate::input::Squad;
use crate::review::Review;

/// Whose moves the reader cares about.
#[derive(Clone, Default)]
pub struct Focus {
    pub squad: Squad,
    pub side: Option<Color>,
}

impl Focus {
    /// For a view that must show something of every game.
    pub fn sides_or_both(&self, review: &Review) -> ByColor<bool> {
        Some(self.sides(review)).filter(|sides| sides.white || sides.black).unwrap_or(ByColor::new_with(|_| true))
    }

    pub fn sides(&self, review: &Review) -> ByColor<bool> {
        let named = |side| self.squad.is_empty() || self.squad.member(review.tags.player(side)).is_some();
        ByColor::new_with(|side| named(side) && self.side.is_none_or(|only| only == side))
    }
}
