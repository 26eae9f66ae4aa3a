//! The numbers by which the search is spread over a game. They are part of the store's key.

use serde::{Deserialize, Serialize};

use super::evidence::Level;
use crate::chance::{Chance, Points};
use crate::search::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScheduleParams {
    pub depths: DepthSchedule,
    /// The last level.
    pub top: Level,
    /// How much search a wrong label is worth. With none, a position is searched again only after a conflict.
    pub label_worth: f64,
    /// What a point of error in the chart is worth, in wrong labels.
    pub chart_worth: f64,
    /// What a search costs, as this power of the nodes so far in ten thousands. The longer ones also settle more.
    pub cost_power: f64,
    /// The risk in a move that the engine chose, as a share of that in any other.
    pub best_move_risk: f64,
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
    /// How far off a score may be, in points: this power of its nodes in ten thousands,
    pub noise_power: f64,
    /// up to doubled where a side leads by so many points,
    pub noise_lead: f64,
    /// and this share of how far it moved over the last depths.
    pub noise_trail: f64,
    /// An advantage grows by this share for each factor of e in nodes, as a search sees more of what it leads to.
    pub growth: f64,
    /// Longer chunks reuse more of the engine's memory; shorter ones share a single game among more cores.
    pub chunk: usize,
    pub shallow_depth: u8,
    /// The searches that explain a label. Under the user's own limit, the lines that there are must do for a proof.
    pub proof: Option<Limit>,
    pub threat: Limit,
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
    /// Each effort's `label_worth` is set so that it costs what docs/performance.md says.
    pub const STANDARD: ScheduleParams = ScheduleParams {
        depths: DepthSchedule::Rising { first: 7, step: 3, nodes: 400_000 },
        top: 6,
        label_worth: 4.3,
        chart_worth: 0.025,
        cost_power: 0.8,
        best_move_risk: 0.2,
        praise_level: 1,
        sacrifice_level: 2,
        mate_nodes: 400_000,
        nearly_mate: Chance(79.0),
        conflict: Points(6.0),
        noise_power: -0.3,
        noise_lead: 15.0,
        noise_trail: 0.2,
        growth: 0.02,
        chunk: 12,
        shallow_depth: 6,
        proof: Some(small(12, 16_000)),
        threat: small(9, 6_000),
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
        label_worth: 20.0,
        mate_nodes: 1_500_000,
        proof: Some(small(15, 80_000)),
        threat: small(12, 20_000),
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
            growth: 0.0,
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
