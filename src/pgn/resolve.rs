//! From a move as written to the legal move that is meant.

use shakmaty::san::{San, SanError};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, File, Move, Rank, Role, Square};

/// The legal move that is meant, or the end of a sentence that says why there is none.
pub fn resolve(san: San, position: &Chess, lower_case: impl Fn() -> bool) -> Result<Move, &'static str> {
    let explain = |error| match error {
        SanError::AmbiguousSan => "is ambiguous: more than one piece can go there",
        SanError::IllegalSan => "is not legal",
    };
    let San::Normal { role, file, rank, capture, to, promotion } = san else {
        return san.to_move(position).map_err(explain);
    };
    // The board knows better than the `x` whether something is taken, but `d5` never means `exd5`.
    let find = |role, file: Option<File>, promotion| {
        let with = |capture| San::Normal { role, file, rank, capture, to, promotion }.to_move(position);
        match with(capture) {
            Err(SanError::IllegalSan) if role != Role::Pawn || file.is_some() => with(!capture),
            found => found,
        }
    };
    let found = match (role, file, rank) {
        (Role::Pawn, Some(file), Some(rank)) => {
            let uci = UciMove::Normal { from: Square::from_coords(file, rank), to, promotion };
            uci.to_move(position).map_err(|_| SanError::IllegalSan)
        }
        (Role::Pawn, Some(File::B), None) => match (find(role, file, promotion), find(Role::Bishop, None, promotion)) {
            (Ok(_), Ok(_)) if lower_case() => return Err("is ambiguous: b may be the pawn or the bishop"),
            (Err(_), Ok(bishop)) if find(role, file, Some(Role::Queen)).is_err() => Ok(bishop),
            (pawn, _) => pawn,
        },
        _ => find(role, file, promotion),
    };
    found.map_err(|error| {
        let last_rank = matches!(to.rank(), Rank::First | Rank::Eighth);
        match last_rank && promotion.is_none() && find(role, file, Some(Role::Queen)).is_ok() {
            true => "does not say what the pawn becomes",
            false => explain(error),
        }
    })
}
