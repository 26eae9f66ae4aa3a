//! What boards and lines prove, with no scores involved.

mod defence;
pub mod ending;
pub mod harm;
pub mod idea;
pub mod mate;
mod material;
pub mod motif;
mod obvious;
pub mod plan;
mod pressure;
mod pv;
mod sacrifice;
mod siege;
mod structure;
pub mod threat;

pub use material::{Trade, balance, played, see, takeable, value};
pub use obvious::{is_defence, is_obvious, is_shot};
pub use pv::{Haul, Pv};
pub use sacrifice::{Offer, offered};
pub use siege::Siege;
pub use structure::has_bishop_pair;
