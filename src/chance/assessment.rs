//! A score in a player's words.

use std::fmt;

use shakmaty::Color;

use super::Score;

/// Who stands better, and by how much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assessment {
    Equal,
    Slight(Color),
    Clear(Color),
    Winning(Color),
    Mate(Color),
}

impl Score {
    /// The side for which the position is won: the one meaning of that word, in labels, statistics and puzzles.
    pub(crate) fn winner(self) -> Option<Color> {
        let assessment = Assessment::of(self);
        Color::ALL.into_iter().find(|&side| assessment.rank(side) == 3)
    }

    /// Whether `side` is so far ahead, by seven pawns, that it hardly matters how it wins.
    pub(crate) fn is_crushing_for(self, side: Color) -> bool {
        side.fold_wb(1, -1) * self.capped(1000) >= 694
    }
}

impl Assessment {
    pub fn of(score: Score) -> Assessment {
        if let Some((winner, _)) = score.mate() {
            return Assessment::Mate(winner);
        }
        let cp = score.capped(1000);
        let ahead = Color::from_white(cp > 0);
        match cp.abs() {
            0..30 => Assessment::Equal,
            30..80 => Assessment::Slight(ahead),
            80..200 => Assessment::Clear(ahead),
            _ => Assessment::Winning(ahead),
        }
    }

    /// From 3 where `side` is winning to -3 where it is losing.
    pub fn rank(self, side: Color) -> i32 {
        let (size, ahead) = match self {
            Assessment::Equal => (0, side),
            Assessment::Slight(ahead) => (1, ahead),
            Assessment::Clear(ahead) => (2, ahead),
            Assessment::Winning(ahead) | Assessment::Mate(ahead) => (3, ahead),
        };
        if ahead == side { size } else { -size }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Assessment::Equal => "=",
            Assessment::Slight(side) => side.fold_wb("⩲", "⩱"),
            Assessment::Clear(side) => side.fold_wb("±", "∓"),
            Assessment::Winning(side) | Assessment::Mate(side) => side.fold_wb("+-", "-+"),
        }
    }

    /// How the position is for one side: "White is ...".
    pub fn for_side(self, side: Color) -> &'static str {
        let words =
            ["losing", "clearly worse", "slightly worse", "equal", "slightly better", "clearly better", "winning"];
        words[(self.rank(side) + 3) as usize]
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Assessment::Equal => f.write_str("equal"),
            Assessment::Mate(side) => write!(f, "{} has a forced mate", side.fold_wb("White", "Black")),
            Assessment::Slight(side) | Assessment::Clear(side) | Assessment::Winning(side) => {
                write!(f, "{} is {}", side.fold_wb("White", "Black"), self.for_side(side))
            }
        }
    }
}

#[test]
fn each_band_starts_at_its_bound() {
    let symbols = [29, 30, -79, 80, -199, 200].map(|cp| Assessment::of(Score::Cp(cp)).symbol());
    assert_eq!(symbols, ["=", "⩲", "⩱", "±", "∓", "+-"]);
    assert_eq!(Assessment::of(Score::Mate(-4)).to_string(), "Black has a forced mate");
}
