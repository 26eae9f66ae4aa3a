//! What boards and lines prove, with no scores involved.

mod line;
pub mod mate;
pub mod material;
pub mod motif;
mod obvious;
pub mod sacrifice;

pub use line::Line;
pub use obvious::is_obvious;
