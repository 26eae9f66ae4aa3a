pub mod input;
pub mod pgn;
