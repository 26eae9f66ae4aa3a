//! The positions that enough of one colour's games have reached, and the moves between them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use shakmaty::{Chess, Move};

use super::played::{Key, Played, key};

/// Unless a least number of games is asked for, it is the one that leaves no more positions than these.
const POSITIONS: usize = 300;

/// A game among all, and the ply from 0 at which it made some move.
pub type Visit = (usize, usize);

pub struct Tree {
    pub min_games: usize,
    /// The start is first.
    pub nodes: Vec<Node>,
    /// Each node with the one that its line comes from, after that one.
    pub order: Vec<(usize, usize)>,
    places: HashMap<Key, usize>,
}

#[derive(Default)]
pub struct Node {
    /// The commonest way here.
    pub path: Vec<Move>,
    pub games: Vec<usize>,
    /// Those of them that reach no later position of the tree.
    pub leaving: Vec<usize>,
    /// The commonest first.
    pub branches: Vec<Branch>,
}

pub struct Branch {
    pub play: Move,
    pub to: usize,
    pub visits: Vec<Visit>,
    /// It is not on the commonest way to its position.
    pub transposes: bool,
}

impl Tree {
    /// Of the games, each with its place among all.
    pub fn new(games: &[(usize, &Played)], min_games: Option<usize>) -> Tree {
        let mut counts: HashMap<Key, usize> = HashMap::new();
        games.iter().flat_map(|(_, game)| game.opening()).for_each(|step| *counts.entry(step.to).or_default() += 1);
        let min_games = min_games.unwrap_or_else(|| {
            let mut counts: Vec<usize> = counts.values().copied().collect();
            let is_many = counts.len() > POSITIONS;
            if is_many { *counts.select_nth_unstable_by_key(POSITIONS, |&it| Reverse(it)).1 + 1 } else { 1 }
        });
        counts.retain(|_, count| *count >= min_games);
        let mut tree = Tree { min_games, nodes: Vec::new(), order: Vec::new(), places: HashMap::new() };
        tree.place(key(&Chess::default()));
        for bridges in [false, true] {
            games.iter().for_each(|(_, game)| tree.grow(game, |key| counts.contains_key(&key), bridges));
        }
        games.iter().for_each(|&(nth, game)| tree.count(nth, game));
        tree.span();
        tree
    }

    fn place(&mut self, key: Key) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        })
    }

    /// Adds the game's moves between common positions. One that is common only by many rare orders of moves is out of
    /// their reach, and needs `bridges`.
    fn grow(&mut self, game: &Played, is_common: impl Fn(Key) -> bool, bridges: bool) {
        let mut last = 0;
        for (step, at) in game.opening().iter().zip(1..).filter(|(step, _)| is_common(step.to)) {
            let is_known = self.places.contains_key(&step.to);
            if at == last + 1 || bridges && !is_known {
                (last..at).for_each(|at| self.join(game.key(at), game.steps[at].play, game.key(at + 1)));
            } else if !is_known {
                continue;
            }
            last = at;
        }
    }

    fn join(&mut self, from: Key, play: Move, to: Key) {
        let from = self.place(from);
        if self.nodes[from].branches.iter().all(|branch| branch.play != play) {
            let to = self.place(to);
            self.nodes[from].branches.push(Branch { play, to, visits: Vec::new(), transposes: true });
        }
    }

    fn count(&mut self, nth: usize, game: &Played) {
        let mut last = 0;
        for at in 0..=game.plies {
            let Some(&place) = self.places.get(&game.key(at)) else { continue };
            let (node, next) = (&mut self.nodes[place], game.opening().get(at).map(|step| step.play));
            node.games.push(nth);
            node.branches.iter_mut().filter(|it| Some(it.play) == next).for_each(|it| it.visits.push((nth, at)));
            last = place;
        }
        self.nodes[last].leaving.push(nth);
    }

    /// Gives each position its line, by always taking next the commonest move that leads to a new one.
    fn span(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.branches.sort_by_key(|branch| Reverse(branch.visits.len())));
        let onwards = |node: &Node, from: usize| -> Vec<_> {
            node.branches.iter().enumerate().map(|(nth, it)| (it.visits.len(), Reverse((from, nth)))).collect()
        };
        let mut frontier = BinaryHeap::from(onwards(&self.nodes[0], 0));
        while let Some((_, Reverse((from, nth)))) = frontier.pop() {
            let Branch { play, to, .. } = self.nodes[from].branches[nth];
            if to > 0 && self.nodes[to].path.is_empty() {
                self.nodes[from].branches[nth].transposes = false;
                self.nodes[to].path = [&self.nodes[from].path[..], &[play]].concat();
                self.order.push((to, from));
                frontier.extend(onwards(&self.nodes[to], to));
            }
        }
    }
}
