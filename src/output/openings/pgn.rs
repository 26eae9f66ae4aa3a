//! A player's openings as a game for each colour, with the commonest moves as its main line.

use shakmaty::{Chess, Color, Position};

use super::expectation;
use crate::openings::{OpeningMove, OpeningPosition, OpeningTree, Openings, Results, quote};
use crate::output::annotate::nag;
use crate::output::ink::harmless;
use crate::output::phrases::counted;
use crate::pgn::{Game, Line, Node, Note, Pieces, Tags};
use crate::review::side_name;

struct Chapter<'a> {
    openings: &'a Openings,
    side: Color,
    tree: &'a OpeningTree,
    pieces: Pieces,
}

pub fn pgn(openings: &Openings, pieces: Pieces) -> String {
    let played = openings.trees().into_iter().filter(|(_, tree)| tree.positions[0].results.games > 0);
    played.map(|(side, tree)| Chapter { openings, side, tree, pieces }.game().to_string()).collect()
}

impl Chapter<'_> {
    fn game(&self) -> Game {
        let (player, start, mut tags) = (self.openings.player.as_str(), &self.tree.positions[0], Tags::default());
        tags.push("Event", format!("{player} as {}", side_name(self.side)));
        let [white, black] = self.side.fold_wb([player, "?"], ["?", player]);
        let roster = [("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", white), ("Black", black)];
        let rest = [("Result", "*"), ("Annotator", "kibitzer"), ("Orientation", self.side.fold_wb("white", "black"))];
        roster.into_iter().chain(rest).for_each(|(name, value)| tags.push(name, value));
        let mut game = Game::from_moves(tags, Chess::default(), []);
        game.main = self.line(start, Chess::default(), &start.moves);
        let legend = "Scores, and standings in pawns when the opening ends, are the player's.";
        game.main.notes.push(Note::Comment(format!("{} {legend}", figures(start.results))));
        game
    }

    /// The first of those moves and all that follows it, with the others as its variations.
    fn line<'a>(&'a self, mut at: &'a OpeningPosition, mut position: Chess, mut moves: &'a [OpeningMove]) -> Line {
        let mut line = Line::default();
        while let Some((step, others)) = moves.split_first() {
            let play = step.san.san.to_move(&position).expect("the tree's moves were played");
            let variations = others.chunks(1).map(|other| Note::Variation(self.line(at, position.clone(), other)));
            line.moves.push(Node { play: Some(play), notes: self.notes(at, step).chain(variations).collect() });
            position.play_unchecked(play);
            at = &self.tree.positions[step.to];
            moves = if step.transposes { &[] } else { &at.moves };
        }
        line
    }

    /// Only what has changed with the move.
    fn notes(&self, at: &OpeningPosition, step: &OpeningMove) -> impl Iterator<Item = Note> {
        let (to, error) = (&self.tree.positions[step.to], self.openings.error(self.side, at, step));
        let deviation = self.openings.deviations.iter().find(|it| it.finding.is(self.side, at, step));
        let name = to.eco.as_ref().zip(to.opening.as_ref()).filter(|_| to.opening != at.opening);
        let is_joined = !step.transposes && to.results.games > step.results.games;
        let sentences = [
            name.map(|(eco, name)| format!("{eco} {name}.")),
            (step.results.games != at.results.games).then(|| figures(step.results)),
            is_joined.then(|| format!("By all orders of moves, {}", figures(to.results))),
            step.transposes.then(|| format!("Transposes to {}.", quote(0, &to.line))),
            error.and_then(|error| error.explanation()),
            deviation.map(expectation),
        ];
        let words = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let comment = (!words.is_empty()).then(|| Note::Comment(harmless(&self.pieces.spell(&words))));
        error.and_then(|error| nag(error.label?)).map(Note::Nag).into_iter().chain(comment)
    }
}

/// "12 games, scores 54%, stands +0.31."
fn figures(Results { games, score, standing, .. }: Results) -> String {
    let score = score.map(|score| format!(", scores {score:.0}%")).unwrap_or_default();
    let standing = standing.map(|pawns| format!(", stands {pawns:+.2}")).unwrap_or_default();
    format!("{}{score}{standing}.", counted(games as u64, "game"))
}
