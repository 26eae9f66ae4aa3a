//! Why a move got its label.

use serde::{Deserialize, Serialize};

/// One sentence, and its kind for counting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reason {
    /// What happened.
    pub kind: ReasonKind,
    /// The sentence.
    pub text: String,
    /// The error overlooked the mover's own chance, rather than allowing the opponent's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub missed: bool,
}

/// The kinds of [`Reason`]. A motif may be allowed, missed or, in a praised move, played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// The opponent can now force mate.
    AllowsMate,
    /// A forced mate was there.
    MissesMate,
    /// The move forces mate.
    ForcesMate,
    /// Mate on the back rank, behind the king's own men.
    BackRankMate,
    /// An undefended piece can be taken.
    HangsPiece,
    /// An undefended piece could have been taken.
    MissesCapture,
    /// One man attacks two.
    Fork,
    /// A man is lost because it shields its king.
    Pin,
    /// A piece must step aside and expose another.
    Skewer,
    /// A move uncovers another piece's attack.
    DiscoveredAttack,
    /// An attacked piece has no safe square.
    TrappedPiece,
    /// A pawn promotes.
    Promotion,
    /// Material is won or lost by no named motif.
    Material,
    /// A draw by threefold repetition.
    Repetition,
    /// A draw by stalemate.
    Stalemate,
    /// A draw by the fifty-move rule.
    FiftyMoves,
    /// The opponent's error goes unpunished.
    FailsToPunish,
    /// Every other move gives a worse result.
    OnlyMove,
    /// Material is soundly given up.
    Sacrifice,
    /// Nothing concrete is proven; the assessment changes.
    Assessment,
}
