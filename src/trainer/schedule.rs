//! When a card comes back, by FSRS with its default parameters.

use std::sync::LazyLock;

use fsrs::FSRS;

use crate::library::{Answer, Grade};

const DAY: i64 = 86_400;
/// A card is due when the chance of still knowing it has fallen to this.
const RETENTION: f32 = 0.9;
/// FSRS counts in days. A missed card comes back within the same sitting, as in Anki.
const RELEARN: i64 = 10 * 60;
/// Cards come this much early, so that whoever trains each evening does not miss them by minutes.
const LEEWAY: i64 = 4 * 3600;

/// In seconds since 1970, after one card's answers in their order. `None` for a new card.
pub fn due<'a>(answers: impl IntoIterator<Item = &'a Answer>) -> Option<i64> {
    static MODEL: LazyLock<FSRS> = LazyLock::new(FSRS::default);
    let (mut memory, mut last, mut due) = (None, None, None);
    for &Answer { time, grade, .. } in answers {
        let days = last.replace(time).map_or(0, |last: i64| time.saturating_sub(last).saturating_add(DAY / 2) / DAY);
        let next = MODEL.next_states(memory, RETENTION, days.try_into().unwrap_or(u32::MAX)).ok()?;
        let next = match grade {
            Grade::Again => next.again,
            Grade::Hard => next.hard,
            Grade::Good => next.good,
        };
        let wait = if grade == Grade::Again { RELEARN } else { next.interval.round().max(1.0) as i64 * DAY - LEEWAY };
        (memory, due) = (Some(next.memory), Some(time.saturating_add(wait)));
    }
    due
}

#[test]
fn missed_cards_come_soon_and_known_ones_ever_more_rarely() {
    use Grade::*;
    // The wait after each answer, when each is given as soon as it is due.
    let waits = |grades: &[Grade]| {
        let mut answers = Vec::new();
        let wait = |&grade| {
            let time = due(&answers).unwrap_or(0);
            answers.push(Answer { id: String::new(), player: String::new(), position: String::new(), time, grade });
            due(&answers).unwrap() - time
        };
        grades.iter().map(wait).collect::<Vec<_>>()
    };
    let known = waits(&[Good; 4]);
    assert_eq!(known[0], 2 * DAY - LEEWAY);
    assert!(known.windows(2).all(|pair| pair[1] > 2 * pair[0]), "{known:?}");
    assert!(waits(&[Hard; 4])[3] < known[3] / 4);
    let lapsed = waits(&[Good, Good, Good, Again, Good]);
    assert!(lapsed[3] == RELEARN && lapsed[4] < known[1], "{lapsed:?}");
    assert_eq!(due([]), None);
}
