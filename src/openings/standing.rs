//! How the player stands when the opening ends. With many games a sample is searched, drawn from every line.

use shakmaty::Color;

use super::tree::Tree;
use crate::chance::Score;

/// About so many games of a colour are searched, and at least one of each line.
const SAMPLE: usize = 300;
/// In centipawns. A game that is over by then must not outweigh all the others.
const CAP: i32 = 500;

/// The games whose last opening position is wanted.
pub fn sample(tree: &Tree) -> impl Iterator<Item = usize> {
    let all = tree.nodes[0].games.len().max(SAMPLE);
    tree.nodes.iter().flat_map(move |node| {
        let (games, wanted) = (&node.leaving, (node.leaving.len() * SAMPLE).div_ceil(all));
        (0..wanted).map(move |nth| games[nth * games.len() / wanted])
    })
}

/// Each game with its standing in pawns, from the player's side. One with no `score` stands like the rest of its line.
pub fn standings(tree: &Tree, side: Color, score: impl Fn(usize) -> Option<Score>) -> Vec<(usize, f64)> {
    let pawns = |game| score(game).map(|score| f64::from(side.fold_wb(1, -1) * score.capped(CAP)) / 100.0);
    let mut standings = Vec::new();
    for games in tree.nodes.iter().map(|node| &node.leaving) {
        let usual = mean(games.iter().filter_map(|&game| pawns(game)));
        standings.extend(games.iter().filter_map(|&game| Some((game, pawns(game).or(usual)?))));
    }
    standings
}

pub fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| sum / count)
}
