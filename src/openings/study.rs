//! From a player's games to their openings, by way of the few positions that an engine must look at.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use shakmaty::uci::UciMove;
use shakmaty::{ByColor, Chess, Color, Move, Position};

use super::played::{Key, Played, Verdict, key, replay};
use super::repertoire::{Book, Repertoire};
use super::standing::{self, mean};
use super::summary::{Deviation, Finding, Mover, OpeningMove, OpeningPosition, OpeningTree, Openings, Results};
use super::tree::{Node, Tree, Visit};
use crate::chance::{Score, tenths};
use crate::judge::Line;
use crate::pgn;
use crate::review::MoveReview;

const EXAMPLES: usize = 8;

/// What these moves are worth after that path from the usual start, or with none, what the position is.
pub struct Question {
    path: Vec<Move>,
    pub plays: Vec<Move>,
}

pub enum Answer {
    Score(Score),
    /// For each move that was asked about.
    Verdicts(Vec<MoveReview>),
}

pub struct Study {
    games: Vec<Played>,
    trees: ByColor<Tree>,
    books: ByColor<Book>,
    verdicts: HashMap<(Key, Move), Verdict>,
    scores: HashMap<Key, Score>,
    sources: BTreeSet<String>,
}

impl Question {
    pub fn line(&self) -> Line {
        Line::new(Chess::default(), self.path.iter().copied().map(Some))
    }
}

impl Study {
    pub fn new(games: Vec<Played>, repertoire: &Repertoire, min_games: Option<usize>) -> Study {
        let of_side = |side| games.iter().enumerate().filter(|(_, game)| game.side == side).collect::<Vec<_>>();
        let (trees, books) = (ByColor::new_with(|side| Tree::new(&of_side(side), min_games)), repertoire.books(&games));
        let sources = games.iter().filter_map(|game| game.source.clone()).collect();
        Study { games, trees, books, verdicts: HashMap::new(), scores: HashMap::new(), sources }
    }

    /// Whatever the games' reviews have not said. No position is in two of them.
    pub fn questions(&self) -> Vec<Question> {
        let (mut questions, mut judged) = (BTreeMap::new(), HashSet::new());
        let departures = self.departures().into_iter().map(|(visits, _)| visits);
        for visits in self.habits().chain(departures).filter(|visits| self.verdict(visits).is_none()) {
            let (game, at) = (&self.games[visits[0].0], visits[0].1);
            let question = Question { path: game.path(at), plays: Vec::new() };
            let plays = &mut questions.entry(game.key(at)).or_insert(question).plays;
            plays.extend(Some(game.steps[at].play).filter(|play| !plays.contains(play)));
            judged.insert(game.key(at + 1));
        }
        for nth in self.trees.iter().flat_map(standing::sample).filter(|&nth| self.score(nth).is_none()) {
            let (game, end) = (&self.games[nth], self.games[nth].plies);
            if !judged.contains(&game.key(end)) {
                questions.entry(game.key(end)).or_insert(Question { path: game.path(end), plays: Vec::new() });
            }
        }
        questions.into_values().collect()
    }

    /// `source` names what has answered.
    pub fn learn(&mut self, question: &Question, answer: Answer, source: String) {
        let position = replay(&question.path).0;
        self.sources.insert(source);
        match answer {
            Answer::Score(score) => _ = self.scores.insert(key(&position), score),
            Answer::Verdicts(reviews) => {
                for (&play, review) in question.plays.iter().zip(&reviews) {
                    let Some((verdict, after)) = Verdict::of(review).zip(pgn::after(&position, Some(play))) else {
                        continue;
                    };
                    let before = review.against.as_ref().filter(|_| review.is_error()).map(|best| best.score);
                    self.scores.entry(key(&position)).or_insert(before.unwrap_or(verdict.score));
                    self.scores.insert(key(&after), verdict.score);
                    self.verdicts.insert((key(&position), play), verdict);
                }
            }
        }
    }

    pub fn summary(&self, player: &str) -> Openings {
        let is_error = |visits: &Vec<Visit>| self.verdict(visits).is_some_and(|verdict| verdict.label.is_some());
        let mut errors: Vec<Finding> = self.habits().filter(is_error).map(|visits| self.finding(&visits)).collect();
        errors.sort_by(|a, b| b.cost.unwrap_or_default().total_cmp(&a.cost.unwrap_or_default()));
        let deviation = |(visits, expected): (Vec<Visit>, &[Move])| {
            let (game, at) = (&self.games[visits[0].0], visits[0].1);
            let position = replay(&game.path(at)).0;
            Deviation {
                finding: self.finding(&visits),
                expected: expected.iter().map(|&play| pgn::san(&position, play)).collect(),
                by: if position.turn() == game.side { Mover::Player } else { Mover::Opponent },
            }
        };
        Openings {
            player: player.to_owned(),
            games: self.games.len(),
            judged_by: self.sources.iter().cloned().collect(),
            white: self.tree(Color::White),
            black: self.tree(Color::Black),
            errors,
            deviations: self.departures().into_iter().map(deviation).collect(),
        }
    }

    /// The player's own moves of the trees that were made more than once.
    fn habits(&self) -> impl Iterator<Item = Vec<Visit>> {
        Color::ALL.into_iter().flat_map(|side| {
            let is_own = move |node: &&Node| node.path.len().is_multiple_of(2) == side.is_white();
            let branches = self.trees.get(side).nodes.iter().filter(is_own).flat_map(|node| &node.branches);
            branches.filter(|branch| branch.visits.len() > 1).map(|branch| branch.visits.clone())
        })
    }

    /// The moves that left the repertoire, the commonest first, each with those that it has there.
    fn departures(&self) -> Vec<(Vec<Visit>, &[Move])> {
        let mut departures = HashMap::new();
        for (nth, game) in self.games.iter().enumerate() {
            if let Some((at, expected @ [_, ..])) = self.books.get(game.side).exit(game) {
                let place = (game.side, game.key(at), UciMove::from_standard(game.steps[at].play));
                departures.entry(place).or_insert((Vec::new(), expected)).0.push((nth, at));
            }
        }
        let mut departures: Vec<_> = departures.into_values().collect();
        departures.sort_by_key(|(visits, _)| (Reverse(visits.len()), visits[0]));
        departures
    }

    /// On a move that these games made. Where their reviews differ, it is the middle one.
    fn verdict(&self, visits: &[Visit]) -> Option<&Verdict> {
        let own = visits.iter().filter_map(|&(nth, at)| self.games[nth].steps[at].verdict.as_deref());
        let (mut own, game, at) = (own.collect::<Vec<_>>(), &self.games[visits[0].0], visits[0].1);
        own.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        own.get(own.len() / 2).copied().or_else(|| self.verdicts.get(&(game.key(at), game.steps[at].play)))
    }

    /// Where that game's opening ends.
    fn score(&self, nth: usize) -> Option<Score> {
        let last = self.games[nth].opening().last()?;
        last.verdict.as_ref().map(|verdict| verdict.score).or_else(|| self.scores.get(&last.to).copied())
    }

    fn finding(&self, visits: &[Visit]) -> Finding {
        let (game, at, verdict) = (&self.games[visits[0].0], visits[0].1, self.verdict(visits));
        let (position, line) = replay(&game.path(at));
        let named = Line::new(Chess::default(), game.path(at).into_iter().map(Some));
        Finding {
            side: game.side,
            fen: pgn::fen(&position),
            line,
            opening: named.opening().map(|opening| opening.name.clone()),
            played: pgn::san(&position, game.steps[at].play),
            games: visits.iter().map(|&(nth, _)| self.games[nth].index).collect(),
            loss: verdict.map(|verdict| verdict.loss),
            cost: verdict.map(|verdict| (verdict.loss * visits.len() as f64).round() / 100.0),
            label: verdict.and_then(|verdict| verdict.label),
            reason: verdict.and_then(|verdict| verdict.reason.clone()),
            better: verdict.map(|verdict| verdict.better.clone()).unwrap_or_default(),
        }
    }

    fn tree(&self, side: Color) -> OpeningTree {
        let (tree, book) = (self.trees.get(side), self.books.get(side));
        let standings = standing::standings(tree, side, |nth| self.score(nth)).into_iter().collect();
        let mut positions: Vec<_> = tree.nodes.iter().map(|node| self.position(node, side, &standings)).collect();
        for &(to, from) in &tree.order {
            if positions[to].opening.is_none() {
                (positions[to].eco, positions[to].opening) =
                    (positions[from].eco.clone(), positions[from].opening.clone());
            }
        }
        let follows = |game: &&Played| game.side == side && book.exit(game).is_some_and(|(_, moves)| moves.is_empty());
        let followed = self.games.iter().filter(follows).map(|game| game.index).collect();
        OpeningTree { min_games: tree.min_games, positions, chapters: book.chapters, followed }
    }

    /// With a name only if it has one of its own.
    fn position(&self, node: &Node, side: Color, standings: &HashMap<usize, f64>) -> OpeningPosition {
        let results = |games: &[usize]| {
            let outcomes = || games.iter().filter_map(|&nth| self.games[nth].outcome);
            let [wins, draws, losses] =
                [Some(side), None, Some(!side)].map(|winner| outcomes().filter(|it| it.winner() == winner).count());
            let finished = wins + draws + losses;
            let score = (finished > 0).then(|| tenths(50.0 * (2 * wins + draws) as f64 / finished as f64));
            let standing = mean(games.iter().filter_map(|nth| standings.get(nth).copied()));
            // Adding zero takes the sign off a negative one.
            let standing = standing.map(|pawns| (100.0 * pawns).round() / 100.0 + 0.0);
            Results { games: games.len(), wins, draws, losses, score, standing }
        };
        let (position, line) = replay(&node.path);
        let name = Line::new(position.clone(), []).opening().cloned();
        let (eco, opening) = name.map(|name| (name.eco, name.name)).unzip();
        let moves = node.branches.iter().map(|branch| OpeningMove {
            san: pgn::san(&position, branch.play),
            to: branch.to,
            transposes: branch.transposes,
            results: results(&branch.visits.iter().map(|&(nth, _)| nth).collect::<Vec<_>>()),
        });
        let examples = node.games.iter().rev().take(EXAMPLES).map(|&nth| self.games[nth].index).collect();
        let (fen, moves) = (pgn::fen(&position), moves.collect());
        OpeningPosition { fen, line, eco, opening, results: results(&node.games), examples, moves }
    }
}
