//! What a position is worth.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shakmaty::{Chess, Color, KnownOutcome, Position};

/// The value of a position, always from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// Hundredths of a pawn.
    Cp(i32),
    /// Mate in so many moves (not plies); negative if Black gives it. Never 0.
    Mate(i32),
    /// Mate, stalemate or insufficient material.
    #[serde(serialize_with = "write_outcome", deserialize_with = "read_outcome")]
    Result(KnownOutcome),
}

impl Score {
    /// Stockfish gives a win that a tablebase proves as these centipawns, less the plies that lead into the table.
    pub(crate) const TABLEBASE_WIN: i32 = 20_000;
    pub(crate) const TABLEBASE_FROM: i32 = 19_000;

    pub(crate) fn is_tablebase_win(self) -> bool {
        matches!(self, Score::Cp(cp) if (Score::TABLEBASE_FROM..=Score::TABLEBASE_WIN).contains(&cp.saturating_abs()))
    }

    /// The result, if the position ends the game without anyone's claim.
    pub(crate) fn finished(position: &Chess) -> Option<Score> {
        position.outcome().known().map(Score::Result)
    }

    pub(crate) fn mate_for(winner: Color, moves: i32) -> Score {
        Score::Mate(winner.fold_wb(moves, -moves))
    }

    /// Who mates and in how many moves, 0 if it has happened.
    pub(crate) fn mate(self) -> Option<(Color, i32)> {
        match self {
            Score::Mate(moves) => Some((Color::from_white(moves > 0), moves.saturating_abs())),
            Score::Result(KnownOutcome::Decisive { winner }) => Some((winner, 0)),
            _ => None,
        }
    }

    /// What the position was worth in which `side` made the best move that led here.
    pub(crate) fn before_move_by(self, side: Color) -> Score {
        match self.mate() {
            Some((winner, moves)) => Score::mate_for(winner, moves.saturating_add((winner == side).into())),
            None => Score::Cp(self.capped(i32::MAX)),
        }
    }

    /// What the position is worth after `side` has made the best move from here.
    pub(crate) fn after_move_by(self, side: Color) -> Score {
        match self.mate_by(side) {
            Some(1) => Score::Result(KnownOutcome::Decisive { winner: side }),
            Some(moves) => Score::mate_for(side, moves - 1),
            None => self,
        }
    }

    /// The moves in which `side` mates, if it does.
    pub(crate) fn mate_by(self, side: Color) -> Option<i32> {
        self.mate().filter(|&(winner, _)| winner == side).map(|(_, moves)| moves)
    }

    /// White's centipawns within `cap` either way; a mate counts as the cap.
    pub(crate) fn capped(self, cap: i32) -> i32 {
        match (self, self.mate()) {
            (Score::Cp(cp), _) => cp.clamp(-cap, cap),
            (_, Some((winner, _))) => winner.fold_wb(cap, -cap),
            _ => 0,
        }
    }

    /// Orders scores as `side` prefers them: a quick mate first, being mated soon last.
    pub(crate) fn rank(self, side: Color) -> i64 {
        let white = match self.mate() {
            Some((winner, moves)) => winner.fold_wb(1, -1) * ((1 << 40) - i64::from(moves)),
            None => self.capped(i32::MAX).into(),
        };
        side.fold_wb(white, -white)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Score::Cp(cp) if self.is_tablebase_win() => f.pad(if cp > 0 { "+TB" } else { "-TB" }),
            Score::Cp(0) => f.pad("0.00"),
            Score::Cp(cp) => {
                let (sign, size) = (if cp > 0 { '+' } else { '-' }, cp.unsigned_abs());
                f.pad(&format!("{sign}{}.{:02}", size / 100, size % 100))
            }
            Score::Mate(moves) => f.pad(&format!("#{moves}")),
            Score::Result(outcome) => f.pad(outcome.as_str()),
        }
    }
}

impl FromStr for Score {
    type Err = String;

    fn from_str(text: &str) -> Result<Score, String> {
        let text = text.trim().to_lowercase().replace(['−', '–'], "-").replace(',', ".").replace(' ', "");
        if let Ok(outcome) = text.parse() {
            return Ok(Score::Result(outcome));
        }
        let unknown = || "write pawns (+1.5, -0.7), centipawns (150cp) or a mate (#3, -M2)".to_owned();
        if let Some((sign, moves)) = text.split_once(['#', 'm']) {
            return match format!("{sign}{moves}").parse() {
                Ok(0) => Err("a mate is at least one move away; write 1-0 or 0-1 for a finished game".to_owned()),
                moves => moves.map(Score::Mate).map_err(|_| unknown()),
            };
        }
        if text.parse::<i32>().is_ok_and(|whole| whole.unsigned_abs() > 20) {
            return Err(format!("write {text}cp for centipawns or {text}.0 for pawns"));
        }
        let (number, unit) = text.strip_suffix("cp").map_or((text.as_str(), 100.0), |number| (number, 1.0));
        let cp = number.parse::<f64>().ok().map(|number| number * unit).filter(|cp| cp.abs() < 1e9);
        cp.map(|cp| Score::Cp(cp.round() as i32)).ok_or_else(unknown)
    }
}

fn write_outcome<S: Serializer>(outcome: &KnownOutcome, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(outcome.as_str())
}

fn read_outcome<'de, D: Deserializer<'de>>(deserializer: D) -> Result<KnownOutcome, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_scores_as_people_write_them() {
        for (text, score) in [
            ("+1.5", Score::Cp(150)),
            ("−0,7", Score::Cp(-70)),
            ("150 cp", Score::Cp(150)),
            ("3", Score::Cp(300)),
            ("#3", Score::Mate(3)),
            ("#-3", Score::Mate(-3)),
            ("-M2", Score::Mate(-2)),
            ("1/2-1/2", Score::Result(KnownOutcome::Draw)),
        ] {
            assert_eq!(text.parse(), Ok(score), "{text}");
        }
        for text in ["", "nan", "inf", "#0", "-#-2", "150", "good"] {
            assert!(text.parse::<Score>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_quicker_mate_ranks_higher() {
        let rising =
            [Score::Mate(-1), Score::Mate(-9), Score::Cp(-20000), Score::Cp(5), Score::Mate(7), Score::Mate(1)];
        assert!(rising.is_sorted_by_key(|score| score.rank(Color::White)));
        assert!(rising.iter().rev().is_sorted_by_key(|score| score.rank(Color::Black)));
    }
}
