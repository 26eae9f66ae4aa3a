//! Pure functions from a line and its evidence to verdicts and reasons, and to the next search. No I/O.

mod accuracy;
mod assemble;
mod cause;
mod config;
mod estimate;
mod evidence;
mod line;
mod lines;
mod opening;
mod params;
mod phase;
mod ply;
mod praise;
mod reading;
mod scheduler;
mod scored;
mod severity;
mod story;
mod verdict;
mod what_if;

pub use assemble::{review, review_variation, with_reasons};
pub use config::{JudgeConfig, Policy, USUAL_START};
pub use evidence::{Evidence, PositionAnalysis, SearchResult, SearchTask};
pub use line::{Claim, Line};
pub use params::ScheduleParams;
pub use ply::Ply;
pub use scheduler::{next_task, surroundings};
pub use scored::Judge;
pub use severity::stays_decided;
pub use what_if::{review_trial, what_if};
