//! The names of tags that mean something to us.

/// The seven tags that the standard asks of every game.
pub(super) const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
/// The tags without which the moves would mean something else.
pub(super) const SETUP: [&str; 3] = ["FEN", "SetUp", "Variant"];
#[rustfmt::skip]
const WELL_KNOWN: [&str; 29] = [
    "WhiteElo", "BlackElo", "WhiteTitle", "BlackTitle", "WhiteTeam", "BlackTeam", "WhiteFideId", "BlackFideId",
    "WhiteRatingDiff", "BlackRatingDiff", "ECO", "Opening", "Variation", "SubVariation", "TimeControl", "Termination",
    "UTCDate", "UTCTime", "Time", "StartTime", "EndDate", "EndTime", "EventDate", "Annotator", "PlyCount", "Board",
    "Mode", "Link", "GameURL",
];

/// A well-known tag name in its usual letter case.
pub(super) fn usual_name(name: &str) -> Option<&'static str> {
    ROSTER.iter().chain(&SETUP).chain(&WELL_KNOWN).copied().find(|usual| usual.eq_ignore_ascii_case(name))
}
