//! Views of the summary of many games.

mod csv;
mod table;
mod text;

pub use self::csv::csv;
pub(super) use self::table::section;
pub use self::text::text;
