//! What boards and lines prove, with no scores involved.

pub mod mate;
mod material;
pub mod motif;
mod obvious;
mod pv;
mod sacrifice;

pub use material::{Trade, balance, value};
pub use motif::Motif;
pub use obvious::is_obvious;
pub use pv::Pv;
pub use sacrifice::{Sacrifice, offered};
