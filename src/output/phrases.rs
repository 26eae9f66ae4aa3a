//! Words that several views share.

use shakmaty::Color;

pub use crate::review::capitalised;
use crate::review::{Opening, Review, side_name};

/// "4.2 s", "35 s", "2:05" or "1:02:05".
pub fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        _ if seconds < 9.95 => format!("{seconds:.1} s"),
        whole @ ..60 => format!("{whole} s"),
        whole @ ..3600 => format!("{}:{:02}", whole / 60, whole % 60),
        whole => format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
    }
}

/// "C41 Philidor Defense".
pub fn opening_name(opening: &Opening) -> String {
    format!("{} {}", opening.eco, opening.name)
}

/// "C41 Philidor Defense, reached with 3. d4". Of the next move nothing is said: the names end before theory does.
pub fn opening(review: &Review) -> Option<String> {
    let reached = review.last_book_move().map(|played| format!(", reached with {}", played.quote(&[played.san])));
    Some(opening_name(review.opening.as_ref()?) + &reached.unwrap_or_default())
}

/// "Turning point: 9... b5?".
pub fn turning_point(review: &Review) -> Option<String> {
    Some(format!("Turning point: {}", review.at(review.turning_point?)?))
}

/// "Black lost 22 points of win chance in small steps over moves 14 to 21."
pub fn drift(review: &Review, side: Color) -> Option<String> {
    let drift = review.figures(side).drift?;
    let (from, to) = (review.at(drift.from)?.number, review.at(drift.to)?.number);
    Some(format!(
        "{} lost {:.0} points of win chance in small steps over moves {from} to {to}.",
        side_name(side),
        drift.loss
    ))
}

/// "1 game" or "3 games".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
