//! The numbers by which the search is spread over a game. They are part of the store's key.

use serde::{Deserialize, Serialize};

use super::evidence::Level;
use super::reading::{Bias, Noise};
use crate::chance::{Chance, Points};
use crate::search::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScheduleParams {
    pub depths: DepthSchedule,
    /// The last level.
    pub top: Level,
    /// How much search a wrong label is worth. With none, a position is searched again only after a conflict.
    pub label_worth: f64,
    pub risk: Risk,
    /// Praise is given only from this level up,
    pub praise_level: Level,
    /// and sacrifices, brilliant moves and a game's last move are judged only from this one.
    pub sacrifice_level: Level,
    /// How many nodes are spent looking for a mate before a move is said to have lost or allowed one,
    pub mate_nodes: u64,
    /// where the winner has this chance without it.
    pub nearly_mate: Chance,
    /// Searches that should agree and differ by more than this are not both nearly right: one has missed something.
    pub conflict: Points,
    pub bias: Bias,
    pub noise: Noise,
    pub pooling: Pooling,
    /// Longer chunks reuse more of the engine's memory; shorter ones share a single game among more cores.
    pub chunk: usize,
    pub shallow_depth: u8,
    /// The searches that explain a label. Under the user's own limit, the lines that there are must do for a proof.
    pub proof: Option<Limit>,
    pub threat: Limit,
}

/// How likely a longer search is to put something right, and what it costs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Risk {
    /// What a point of error in the chart is worth, in wrong labels.
    pub chart: f64,
    /// The risk in a move that the engine chose, as a share of that in any other.
    pub best_move: f64,
    /// The same for a move in a decided game, where less is said,
    pub decided: f64,
    /// and for a loss to turn out smaller, since searches more often overlook a blow than a defence.
    pub smaller: f64,
    /// A loss is unsure by this share of itself, besides the spreads on either side,
    pub of_loss: f64,
    /// and likeliest to cross a threshold if it is this far above it.
    pub above: f64,
    /// How fast the risk falls with the distance. Searches miss whole tactics, so it is slower than a bell curve.
    pub tail: f64,
    /// The cost is this power of the nodes so far, in ten thousands,
    pub cost_power: f64,
    /// times e to this for each ply over 10. Depth counts most, so an engine that needs fewer nodes for it gains.
    pub cost_depth: f64,
}

/// How much a position's score says of one that best moves lead to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pooling {
    /// Each move between them multiplies its weight by this, as their searches share their faults.
    pub decay: f64,
    /// The points by which such a move may yet change the value.
    pub slack: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DepthSchedule {
    /// Every level is the limit that the user chose.
    Fixed(Limit),
    /// The nodes rein in positions, and engines, for which a depth is unusually dear.
    Rising { first: u8, step: u8, nodes: u64 },
}

const fn small(depth: u8, nodes: u64) -> Limit {
    Limit { depth: Some(depth), nodes: Some(nodes), movetime: None }
}

impl ScheduleParams {
    /// Fitted by the tuner, as docs/performance.md tells.
    pub const STANDARD: ScheduleParams = ScheduleParams {
        depths: DepthSchedule::Rising { first: 7, step: 3, nodes: 400_000 },
        top: 6,
        label_worth: 3.5,
        risk: Risk {
            chart: 0.03,
            best_move: 0.15,
            decided: 0.8,
            smaller: 0.6,
            of_loss: 0.25,
            above: 0.7,
            tail: 1.6,
            cost_power: 0.25,
            cost_depth: 0.245,
        },
        praise_level: 1,
        sacrifice_level: 2,
        mate_nodes: 100_000,
        nearly_mate: Chance(79.0),
        conflict: Points(5.0),
        bias: Bias { growth: -0.009, lead: 0.023, ending: 0.022, material: 0.006, trail: 0.3 },
        noise: Noise { base: -0.1, nodes: -0.18, lead: 0.6, rout: -0.45, trail: 0.3, ending: 0.25, zero: -0.3 },
        pooling: Pooling { decay: 0.55, slack: 0.3 },
        chunk: 9,
        shallow_depth: 6,
        proof: Some(small(11, 16_000)),
        threat: small(8, 4_000),
    };
    pub const FAST: ScheduleParams = ScheduleParams {
        label_worth: 0.8,
        sacrifice_level: 1,
        mate_nodes: 30_000,
        proof: Some(small(9, 4_000)),
        threat: small(7, 2_000),
        ..ScheduleParams::STANDARD
    };
    pub const DEEP: ScheduleParams = ScheduleParams {
        depths: DepthSchedule::Rising { first: 10, step: 3, nodes: 1_500_000 },
        label_worth: 8.0,
        mate_nodes: 600_000,
        proof: Some(small(13, 50_000)),
        threat: small(10, 10_000),
        ..ScheduleParams::STANDARD
    };

    pub const fn fixed(limit: Limit) -> ScheduleParams {
        let (depths, usual) = (DepthSchedule::Fixed(limit), ScheduleParams::STANDARD);
        ScheduleParams {
            depths,
            top: 1,
            label_worth: 0.0,
            praise_level: 0,
            sacrifice_level: 0,
            mate_nodes: 0,
            bias: Bias { growth: 0.0, lead: 0.0, ending: 0.0, material: 0.0, trail: 0.0 },
            proof: None,
            threat: limit,
            ..usual
        }
    }

    pub fn is_effort(&self) -> bool {
        matches!(self.depths, DepthSchedule::Rising { .. })
    }

    pub fn limit(&self, level: Level) -> Limit {
        match self.depths {
            DepthSchedule::Fixed(limit) => limit,
            DepthSchedule::Rising { first, step, nodes } => small(first + step * level, nodes),
        }
    }
}
