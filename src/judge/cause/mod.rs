//! Why a move got its label. `errors` and `praise` find a cause, and `words` makes its sentence.

mod case;
mod choice;
mod errors;
mod gain;
mod material;
mod means;
mod position;
mod praise;
mod shapes;
#[cfg(test)]
mod tests;
mod value;
mod words;

use self::case::Case;
use super::verdict::Verdict;
use super::{Judge, Ply};
use crate::review::{Reason, gives_back};

pub fn reason(judge: &Judge, at: Ply, verdict: &Verdict) -> Reason {
    let case = Case::new(judge, at, verdict);
    let gift = at.back(1).and_then(|at| judge.verdict(at)).filter(Verdict::is_error);
    let returns_gift = gift.is_some_and(|gift| gives_back(gift.swing.0, verdict.swing.0));
    words::reason(
        &if verdict.is_error() { errors::explain(&case) } else { praise::explain(&case) },
        &case,
        returns_gift,
    )
}
