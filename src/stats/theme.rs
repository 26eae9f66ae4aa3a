//! Causes that have one remedy, and what a coach would say of each.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Theme {
    HangingPieces,
    DroppedPawns,
    FreePieces,
    IgnoredThreats,
    TacticsAllowed,
    TacticsMissed,
    Trades,
    MatesAllowed,
    MatesMissed,
    KingSafety,
    DrawsAllowed,
    DrawsMissed,
    Endings,
    Weaknesses,
    Development,
    Activity,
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
            Theme::DroppedPawns => [
                "dropped_pawns",
                "Look after your pawns",
                "gave a pawn away",
                "Count each attacked pawn's attackers and defenders, and ask what a piece guards before you move it.",
            ],
            Theme::FreePieces => [
                "free_pieces",
                "Take what is offered",
                "passed over a piece or pawn that could be taken",
                "Start each turn by listing your captures, and ask what the last move left undefended.",
            ],
            Theme::IgnoredThreats => [
                "ignored_threats",
                "Ask what the opponent wants",
                "let the opponent carry out a threat or a plan",
                "After each of their moves, ask what they would play if you passed, and deal with that first.",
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
            Theme::Trades => [
                "trades",
                "Think before you trade",
                "mishandled a trade or a recapture",
                "Play each exchange to its end in your head, and see whose pieces are better after it. Before you \
                 take back, compare every way to do so, and look for a check or threat that comes first.",
            ],
            Theme::MatesAllowed => [
                "mates_allowed",
                "See the mate coming",
                "allowed a forced mate",
                "When enemy pieces come near your king, work out every check before you do anything else.",
            ],
            Theme::MatesMissed => [
                "mates_missed",
                "Finish the attack",
                "overlooked a forced mate or an attack on the king",
                "Drill mates in two and three, and follow every check to its end when the king is short of squares.",
            ],
            Theme::KingSafety => [
                "king_safety",
                "Put king safety first",
                "misjudged the safety of a king",
                "Castle early, leave the pawns before your king at home, and keep a defender near it. If the other \
                 king lacks these, open lines to it.",
            ],
            Theme::DrawsAllowed => [
                "draws_allowed",
                "Deny the draw",
                "let the opponent escape with a draw",
                "When ahead, make sure that the opponent keeps a legal move and has no endless checks.",
            ],
            Theme::DrawsMissed => [
                "draws_missed",
                "Find the saving draw",
                "overlooked a way to force a draw",
                "When behind, look for endless checks, a repetition or a stalemate before you settle for defending.",
            ],
            Theme::Endings => [
                "endings",
                "Learn passed pawns and endings",
                "misjudged a passed pawn or an ending",
                "Push your passed pawns, block theirs early, and use your king. Before trading into an ending, count \
                 the moves that each pawn needs to queen.",
            ],
            Theme::Weaknesses => [
                "weaknesses",
                "Mind the pawn structure",
                "misjudged a weak pawn or square",
                "Before a pawn moves or takes, ask which squares it stops guarding and whose pawns end up doubled or \
                 isolated.",
            ],
            Theme::Development => [
                "development",
                "Develop, and fight for the centre",
                "neglected the centre or development",
                "Bring every piece out before you attack, and look at both sides' central pawn moves on each turn.",
            ],
            Theme::Activity => [
                "activity",
                "Give your pieces good squares",
                "lost the fight for time or for good squares",
                "Put pieces where they cannot be chased away, and chase the opponent's. With nothing urgent to do, \
                 improve your worst piece.",
            ],
        }
    }
}
