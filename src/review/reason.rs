//! Why a move got its label.

use serde::{Deserialize, Serialize};

use super::Shape;

/// One sentence, and its kind for counting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reason {
    /// What happened.
    pub kind: ReasonKind,
    /// The sentence.
    pub text: String,
    /// The sentence without its second clause, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brief: Option<String>,
    /// The error overlooked the mover's own chance, rather than allowing the opponent's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub missed: bool,
    /// Every tactical motif in the line that proves it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub motifs: Vec<ReasonKind>,
    /// What it points at on the board.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<Shape>,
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
    /// A piece can simply be taken.
    HangsPiece,
    /// A man could simply have been taken.
    MissesCapture,
    /// One man attacks two.
    Fork,
    /// A man is lost because it shields a greater one.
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
    /// The opponent's error goes unpunished. Only in reviews of the first release: this is now said beside a cause.
    FailsToPunish,
    /// Every other move gives a worse result.
    OnlyMove,
    /// Material is soundly given up.
    Sacrifice,
    /// Nothing concrete is proven; the assessment changes.
    Assessment,
    /// A pawn can simply be taken.
    DropsPawn,
    /// The opponent carries out what they had threatened.
    IgnoresThreat,
    /// A trade costs material, or helps the opponent.
    BadTrade,
    /// The same man should have been taken with another.
    WrongCapture,
    /// A guard is taken, lured away or overloaded.
    RemovesGuard,
    /// A capture is put off for a more urgent move.
    InBetween,
    /// Material is won through a weak back rank.
    BackRank,
    /// A draw by endless checks.
    PerpetualCheck,
    /// Checks or threats of mate against the king.
    Attack,
    /// The king's cover, or castling.
    KingSafety,
    /// A passed pawn is made or runs.
    PassedPawn,
    /// The ending that is entered, or the king's part in it.
    Ending,
    /// A weak pawn or square.
    Weakness,
    /// The centre is taken or struck at.
    Centre,
    /// A piece is brought out.
    Development,
    /// A piece is driven away, with gain of time.
    Tempo,
    /// A piece gets a good square or a poor one.
    Activity,
}

impl ReasonKind {
    /// Whether it is about mate or material, rather than the position.
    pub(crate) fn is_tactical(self) -> bool {
        use ReasonKind::*;
        !matches!(
            self,
            Assessment
                | FailsToPunish
                | OnlyMove
                | IgnoresThreat
                | Attack
                | KingSafety
                | PassedPawn
                | Ending
                | Weakness
                | Centre
                | Development
                | Tempo
                | Activity
        )
    }
}
