//! Where kibitzer keeps things between runs.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;

/// Of what can be computed again.
pub fn cache() -> Option<PathBuf> {
    named_by("KIBITZER_CACHE").or_else(|| Some(choose_native_strategy().ok()?.cache_dir().join("kibitzer")))
}

/// Of what cannot.
pub fn data() -> Option<PathBuf> {
    named_by("KIBITZER_DATA").or_else(|| Some(choose_native_strategy().ok()?.data_dir().join("kibitzer")))
}

/// The folder that an environment variable names.
pub fn named_by(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}
