//! The kinds of error: what a player would call each, and its theme.

use super::theme::Theme;
use crate::review::{Reason, ReasonKind};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    pub reason: ReasonKind,
    pub missed: bool,
}

impl Kind {
    /// All errors that have no cause.
    pub const UNEXPLAINED: Kind = Kind { reason: ReasonKind::Assessment, missed: false };

    pub fn of(reason: Option<&Reason>) -> Kind {
        let kind = reason.map(|reason| Kind { reason: reason.kind, missed: reason.missed });
        kind.filter(|kind| kind.theme().is_some()).unwrap_or(Kind::UNEXPLAINED)
    }

    pub fn name(self) -> String {
        use ReasonKind::*;
        let either = |allowed: &str, missed: &str| if self.missed { missed } else { allowed }.to_owned();
        let thing = match self.reason {
            HangsPiece => return "hanging a piece".to_owned(),
            DropsPawn => return "dropping a pawn".to_owned(),
            BadTrade => return "making a bad trade".to_owned(),
            WrongCapture => return "taking with the wrong man".to_owned(),
            Material => return either("losing material", "missing a win of material"),
            IgnoresThreat => return either("ignoring a threat", "not stopping a plan"),
            KingSafety => return either("exposing the king", "not castling or opening up a king"),
            Ending => return either("misplaying an ending", "missing a better ending"),
            Weakness => return either("weakening a pawn or square", "not creating a weakness"),
            Centre => return either("giving up the centre", "missing play in the centre"),
            Development => return either("helping the opponent develop", "neglecting development"),
            Tempo => return either("losing time", "missing a gain of time"),
            Activity => return either("being left with the worse pieces", "missing an active move"),
            PassedPawn => return either("letting a passed pawn go", "not using a passed pawn"),
            Assessment | FailsToPunish | OnlyMove | Sacrifice | ForcesMate => return "no cause found".to_owned(),
            AllowsMate | MissesMate => "a mate",
            BackRankMate => "a back-rank mate",
            BackRank => "a back-rank trick",
            Attack => "an attack on the king",
            MissesCapture => "a simple capture",
            Fork => "a fork",
            Pin => "a pin",
            Skewer => "a skewer",
            DiscoveredAttack => "a discovered attack",
            TrappedPiece => "a piece trap",
            RemovesGuard => "the removal of a guard",
            InBetween => "an in-between move",
            Promotion => "a promotion",
            Repetition => "a repetition",
            PerpetualCheck => "a perpetual check",
            Stalemate => "a stalemate",
            FiftyMoves => "a fifty-move draw",
        };
        format!("{} {thing}", either("allowing", "missing"))
    }

    /// Whether it names a pattern that can be practised.
    pub fn is_specific(self) -> bool {
        self.theme().is_some() && self.reason != ReasonKind::Material
    }

    /// `None` for what is no cause of an error.
    pub fn theme(self) -> Option<Theme> {
        use ReasonKind::*;
        let either = |allowed, missed| if self.missed { missed } else { allowed };
        Some(match self.reason {
            HangsPiece => Theme::HangingPieces,
            DropsPawn => Theme::DroppedPawns,
            MissesCapture => Theme::FreePieces,
            IgnoresThreat => Theme::IgnoredThreats,
            Fork | Pin | Skewer | DiscoveredAttack | TrappedPiece | RemovesGuard | BackRank | Material => {
                either(Theme::TacticsAllowed, Theme::TacticsMissed)
            }
            BadTrade | WrongCapture | InBetween => Theme::Trades,
            AllowsMate | MissesMate | BackRankMate => either(Theme::MatesAllowed, Theme::MatesMissed),
            Attack => either(Theme::KingSafety, Theme::MatesMissed),
            KingSafety => Theme::KingSafety,
            Repetition | PerpetualCheck | Stalemate | FiftyMoves => either(Theme::DrawsAllowed, Theme::DrawsMissed),
            Promotion | PassedPawn | Ending => Theme::Endings,
            Weakness => Theme::Weaknesses,
            Centre | Development => Theme::Development,
            Tempo | Activity => Theme::Activity,
            Assessment | FailsToPunish | OnlyMove | Sacrifice | ForcesMate => return None,
        })
    }
}
