//! The moves that a player means to play, from chapters with variations.

use std::collections::{HashMap, HashSet};

use pgn_reader::Nag;
use shakmaty::{ByColor, Chess, Color, Move, Position};

use super::played::{Key, Played, key, replay};
use crate::pgn::{self, Game, Line, Note, Tags};

/// A chapter that leans this far is beyond doubt.
const CLEAR: i32 = 3;

#[derive(Default)]
pub struct Repertoire {
    chapters: Vec<Chapter>,
    /// Of all chapters, and how deep into a game they reach.
    pub(super) positions: HashSet<Key>,
    pub(super) plies: usize,
}

#[derive(Default)]
struct Chapter {
    /// Whose it is, if it says so.
    side: Option<Color>,
    /// Above 0 if it looks like White's: the opponent has the alternatives, and the owner the last word.
    lean: i32,
    edges: Vec<Edge>,
}

struct Edge {
    from: Key,
    play: Move,
    to: Key,
    /// For each side, whether this or a move on the way is shown as one that it should not play.
    warns: ByColor<bool>,
}

/// One colour's chapters together.
#[derive(Default)]
pub struct Book {
    pub chapters: usize,
    /// Where a line ends there are none.
    moves: HashMap<Key, Vec<Move>>,
}

impl Repertoire {
    pub fn add(&mut self, game: &Game) {
        let mut chapter = Chapter { side: declared(&game.tags), ..Chapter::default() };
        self.read(&mut chapter, &game.main.authors(), game.start.clone(), ByColor::default());
        self.chapters.extend(Some(chapter).filter(|chapter| !chapter.edges.is_empty()));
    }

    pub fn is_empty(&self) -> bool {
        self.chapters.is_empty()
    }

    fn read(&mut self, chapter: &mut Chapter, line: &Line, mut position: Chess, mut warns: ByColor<bool>) {
        for node in &line.moves {
            // What follows a null move shows a threat.
            let Some((play, next)) = node.play.zip(pgn::after(&position, node.play)) else { return };
            let so_far = warns;
            *warns.get_mut(position.turn()) |= node.notes.iter().any(|note| matches!(note, Note::Nag(Nag(2 | 4))));
            let (from, to) = (key(&position), key(&next));
            chapter.edges.push(Edge { from, play, to, warns });
            self.positions.extend([from, to]);
            self.plies = self.plies.max(2 * next.fullmoves().get() as usize);
            for variation in node.variations() {
                chapter.lean += position.turn().fold_wb(-1, 1);
                self.read(chapter, variation, position.clone(), so_far);
            }
            position = next;
        }
        chapter.lean += position.turn().fold_wb(-1, 1);
    }

    /// Each game in which the player was the one to leave: the ply from 1, the position, and the moves expected there.
    pub fn lapses<'a>(&self, games: &'a [Played]) -> Vec<(&'a Played, u32, Chess, Vec<Move>)> {
        let books = self.books(games);
        let lapse = |game: &'a Played| {
            let (at, expected) = books.get(game.side).exit(game).filter(|(_, expected)| !expected.is_empty())?;
            let position = replay(&game.path(at)).0;
            (position.turn() == game.side).then(|| (game, at as u32 + 1, position, expected.to_vec()))
        };
        games.iter().filter_map(lapse).collect()
    }

    /// The player's games help to tell whose each chapter is.
    pub(super) fn books(&self, games: &[Played]) -> ByColor<Book> {
        let mut reached = ByColor::<HashSet<Key>>::default();
        for game in games.iter().filter(|_| !self.is_empty()) {
            let keys = game.steps.iter().map(|step| step.to);
            reached.get_mut(game.side).extend(keys.filter(|key| self.positions.contains(key)));
        }
        let mut books = ByColor::<Book>::default();
        for chapter in &self.chapters {
            let side = chapter.side.unwrap_or_else(|| chapter.likely_side(&reached));
            let book = books.get_mut(side);
            book.chapters += 1;
            for edge in chapter.edges.iter().filter(|edge| !edge.warns.get(side)) {
                book.moves.entry(edge.to).or_default();
                let moves = book.moves.entry(edge.from).or_default();
                if !moves.contains(&edge.play) {
                    moves.push(edge.play);
                }
            }
        }
        books
    }
}

impl Chapter {
    fn likely_side(&self, reached: &ByColor<HashSet<Key>>) -> Color {
        let met = |side| self.edges.iter().filter(|edge| reached.get(side).contains(&edge.to)).count();
        let side = Color::from_white(self.lean >= 0);
        let is_overruled = self.lean.abs() < CLEAR && met(!side) > met(side) * if self.lean == 0 { 1 } else { 2 };
        if is_overruled { !side } else { side }
    }
}

/// By the title, or else the way round in which a study shows its board.
fn declared(tags: &Tags) -> Option<Color> {
    let titles = ["ChapterName", "StudyName", "Event", "White", "Black"].into_iter().filter_map(|name| tags.get(name));
    let named = titles.map(str::to_lowercase).find_map(|title| {
        let phrases = |side| [format!(" for {side}"), format!(" as {side}"), format!("{side} repertoire")];
        Color::ALL.into_iter().find(|&side| phrases(side).iter().any(|phrase| title.contains(phrase)))
    });
    named.or_else(|| tags.get("Orientation")?.trim().to_lowercase().parse().ok())
}

impl Book {
    /// The ply of the game's last position in the book, which lets it come back by another order of moves, and the
    /// moves that it passed over there. There are none if the line or the game ended.
    pub fn exit(&self, game: &Played) -> Option<(usize, &[Move])> {
        let (at, moves) = (0..=game.steps.len()).rev().find_map(|at| Some((at, self.moves.get(&game.key(at))?)))?;
        Some((at, if at < game.steps.len() { moves } else { &[] }))
    }
}
