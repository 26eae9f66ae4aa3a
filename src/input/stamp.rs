//! What a record says of the run that wrote it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::selection::{Selection, Shard};
use crate::pgn::RawGame;

/// A game's place in the run that reviewed it. The first release wrote no stamps.
#[derive(Clone, Debug, Serialize)]
pub struct Provenance {
    pub index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<Arc<Stamp>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    /// The same for all shards of a run, on whichever machines and whatever the input is called there.
    pub id: String,
    version: String,
    options: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// On a shard's last record: a checksum of the whole input, which that shard has read to its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<u32>,
}

impl Stamp {
    /// Every shard reads the input's first game, so that stands for the input.
    pub(super) fn new(mut options: Value, selection: &Selection, first: &RawGame) -> Stamp {
        options["filters"] = selection.filters();
        let version = env!("CARGO_PKG_VERSION").to_owned();
        let moves = first.parse().map_or(Vec::new(), |game| game.positions().map(crate::pgn::fen).collect());
        let digest = Sha256::digest(json!([version, options, first.tags(), moves]).to_string());
        let id = digest[..6].iter().map(|byte| format!("{byte:02x}")).collect();
        Stamp { id, version, options, shard: selection.shard, input: None }
    }

    pub(super) fn unsharded(&self) -> Stamp {
        Stamp { shard: None, input: None, ..self.clone() }
    }

    pub(super) fn closing(&self, input: u32) -> Stamp {
        Stamp { input: Some(input), ..self.clone() }
    }

    /// Whether the run took every game of its input.
    pub(super) fn is_unfiltered(&self) -> bool {
        self.options["filters"] == json!({})
    }
}
