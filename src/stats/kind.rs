//! The kinds of error, and the themes into which a coach would gather them.

use crate::review::{Reason, ReasonKind};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    pub reason: ReasonKind,
    pub missed: bool,
}

/// Kinds that have one remedy.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Theme {
    HangingPieces,
    FreePieces,
    TacticsAllowed,
    TacticsMissed,
    MatesAllowed,
    MatesMissed,
    DrawsAllowed,
}

impl Kind {
    pub fn of(reason: Option<&Reason>) -> Kind {
        let unexplained = Kind { reason: ReasonKind::Assessment, missed: false };
        reason.map_or(unexplained, |reason| Kind { reason: reason.kind, missed: reason.missed })
    }

    pub fn name(self) -> String {
        use ReasonKind::*;
        let thing = match self.reason {
            HangsPiece => return "hanging a piece".to_owned(),
            Material if !self.missed => return "losing material".to_owned(),
            FailsToPunish => return "letting an error pass".to_owned(),
            AllowsMate | MissesMate => "a mate",
            BackRankMate => "a back-rank mate",
            MissesCapture => "a free piece",
            Fork => "a fork",
            Pin => "a pin",
            Skewer => "a skewer",
            DiscoveredAttack => "a discovered attack",
            TrappedPiece => "a piece trap",
            Promotion => "a promotion",
            Material => "a win of material",
            Repetition => "a repetition",
            Stalemate => "a stalemate",
            FiftyMoves => "a fifty-move draw",
            _ => return "no tactic named".to_owned(),
        };
        format!("{} {thing}", if self.missed { "missing" } else { "allowing" })
    }

    /// Whether it names a pattern that can be practised.
    pub fn is_specific(self) -> bool {
        self.theme().is_some() && self.reason != ReasonKind::Material
    }

    pub fn theme(self) -> Option<Theme> {
        use ReasonKind::*;
        let either = |allowed, missed| Some(if self.missed { missed } else { allowed });
        match self.reason {
            HangsPiece | MissesCapture => either(Theme::HangingPieces, Theme::FreePieces),
            AllowsMate | MissesMate | BackRankMate => either(Theme::MatesAllowed, Theme::MatesMissed),
            Fork | Pin | Skewer | DiscoveredAttack | TrappedPiece | Promotion | Material => {
                either(Theme::TacticsAllowed, Theme::TacticsMissed)
            }
            Repetition | Stalemate | FiftyMoves => Some(Theme::DrawsAllowed),
            _ => None,
        }
    }
}

impl Theme {
    /// Its topic, its title, what its errors did, and the remedy.
    pub fn words(self) -> [&'static str; 4] {
        match self {
            Theme::HangingPieces => [
                "hanging_pieces",
                "Stop hanging pieces",
                "left a piece to be taken",
                "Before each move, picture it played and list every capture that the opponent then has.",
            ],
            Theme::FreePieces => [
                "free_pieces",
                "Take what is offered",
                "passed over a piece that could be taken",
                "Start each turn by listing your captures, and ask what the last move left undefended.",
            ],
            Theme::TacticsAllowed => [
                "tactics_allowed",
                "See the opponent's tactics",
                "lost material to a tactic",
                "Once you have chosen a move, look for the opponent's checks, captures and threats against it.",
            ],
            Theme::TacticsMissed => [
                "tactics_missed",
                "Find your own tactics",
                "overlooked a way to win material",
                "Try the forcing moves first. `kibitzer puzzles` turns these positions into exercises.",
            ],
            Theme::MatesAllowed => [
                "mates_allowed",
                "Guard your king",
                "allowed a forced mate",
                "When enemy pieces come near your king, work out every check before you do anything else.",
            ],
            Theme::MatesMissed => [
                "mates_missed",
                "Finish the attack",
                "overlooked a forced mate",
                "Drill mates in two and three, and follow every check to its end when the king is short of squares.",
            ],
            Theme::DrawsAllowed => [
                "draws_allowed",
                "Deny the draw",
                "allowed a stalemate, a repetition or a fifty-move draw",
                "When ahead, make sure that the opponent keeps a legal move and has no endless checks.",
            ],
        }
    }
}
