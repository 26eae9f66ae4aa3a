//! The summary's figures as one table: a row for each player and each way of splitting their games.

use serde::Serialize;

use crate::output::csv::{header, rows, text};
use crate::stats::{Chances, Profile, Row, Summary};

#[derive(Default, Serialize)]
struct Key {
    player: String,
    split: &'static str,
}

/// Filled in a profile's overall row only.
#[derive(Default, Serialize)]
struct ChanceCells {
    won_positions: Option<u64>,
    thrown_away: Option<u64>,
    lost_positions: Option<u64>,
    saved: Option<u64>,
    opponent_blunders: Option<u64>,
    punished: Option<u64>,
    lost_on_time: Option<u64>,
}

type Line = (Key, Row, ChanceCells);

pub fn csv(summary: &Summary) -> String {
    let table = summary.table.iter().map(|row| line(&row.name, "overall", row, None));
    header::<Line>() + &rows(table.chain(summary.profiles().flat_map(lines)))
}

fn lines(profile: &Profile) -> Vec<Line> {
    let player = &profile.overall.name;
    let mut lines = vec![line(player, "overall", &profile.overall, Some(profile.chances))];
    lines.extend(profile.opponents.iter().map(|row| line(player, "opponents", row, None)));
    for (split, rows) in profile.splits() {
        lines.extend(rows.iter().map(|row| line(player, split, row, None)));
    }
    lines
}

fn line(player: &str, split: &'static str, row: &Row, chances: Option<Chances>) -> Line {
    let cells = chances.map(|Chances { thrown_away, saved, punished, lost_on_time }| ChanceCells {
        won_positions: Some(thrown_away.of),
        thrown_away: Some(thrown_away.count),
        lost_positions: Some(saved.of),
        saved: Some(saved.count),
        opponent_blunders: Some(punished.of),
        punished: Some(punished.count),
        lost_on_time: Some(lost_on_time.count),
    });
    let row = Row { name: text(&row.name).into_owned(), ..row.clone() };
    (Key { player: text(player).into_owned(), split }, row, cells.unwrap_or_default())
}
