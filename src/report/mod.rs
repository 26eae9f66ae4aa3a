//! Reviews as pages for a browser, which load nothing from the network.
//!
//! All that a page says is worked out here; its scripts only show it. Each game travels packed, so that a file of a
//! thousand opens without reading any of them.

mod assets;
mod batch;
mod bulletin;
mod card;
mod entry;
mod exercise;
mod game;
mod layout;
mod line;
mod listing;
mod overview;
mod page;
mod ply;
mod remark;
mod shape;

pub use assets::{NOTICE, shared_files};
pub use batch::Batch;
pub use bulletin::Bulletin;
pub use entry::Entry;
pub use game::Game as GameView;
pub use layout::{Layout, is_file_name};
pub use page::is_ours;
pub use ply::{Eval as EvalView, Ply as PlyView};
