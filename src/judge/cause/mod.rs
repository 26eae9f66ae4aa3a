//! Why a move got its label. `errors` and `praise` find a [`Cause`], one predicate a kind; `words` makes its sentence.

mod case;
mod errors;
mod praise;
mod value;
mod words;

use self::case::Case;
use super::verdict::Verdict;
use super::{Judge, Ply};
use crate::review::Reason;

pub fn reason(judge: &Judge, at: Ply, verdict: &Verdict) -> Reason {
    let case = Case::new(judge, at, verdict);
    words::reason(&if verdict.is_error() { errors::cause(&case) } else { praise::cause(&case) }, &case)
}
