//! A player's openings, as a tree of positions for each colour and against their repertoire. No I/O.
//!
//! Each game becomes a [`Played`], on any thread. A [`Study`] of them says which positions an engine should look at,
//! and with its answers gives the [`Openings`].

mod played;
mod repertoire;
mod standing;
mod study;
mod summary;
mod tree;

pub use played::Played;
pub use repertoire::Repertoire;
pub use study::{Answer, Question, Study};
pub use summary::*;
