//! The list of a review's moves, and of those in its variations.

use shakmaty::ByColor;

use crate::output::ink::{Ink, WIDTH, wrap};
use crate::output::phrases;
use crate::pgn::Quote;
use crate::review::{Class, Label, MoveReview, Review};

/// The columns of a move, and of all that comes before its score.
const MOVE: usize = 18;
const BEFORE: usize = 38;
/// How far what is said of a move stands in from it.
const INDENT: usize = 6;
/// Deeper variations stand in no further, or their rows would not fit.
const MAX_MARGIN: usize = 6;

struct List<'a> {
    review: &'a Review,
    sides: ByColor<bool>,
    all: bool,
    ink: Ink,
}

pub fn list(review: &Review, sides: ByColor<bool>, all: bool, ink: Ink) -> Vec<String> {
    let list = List { review, sides, all, ink };
    let lines = review.moves.iter().flat_map(|played| [list.one_move(played, 0), list.variations(played, 0)]);
    let lines: Vec<String> = lines.flatten().collect();
    if lines.is_empty() {
        return vec!["No move earned a label.".to_owned()];
    }
    let time = if review.moves.iter().any(|played| played.seconds.is_some()) { "time" } else { "" };
    let head = format!("{:<29}{:^17}  {:^15}{:>7}{time:>10}", "move", "score", "White's chance", "swing");
    [ink.dim(head.trim_end())].into_iter().chain(lines).collect()
}

impl List<'_> {
    /// The alternatives to a move that have anything to list. A line's own moves come before its branches, so that
    /// every move stands under the heading of its line.
    fn variations(&self, played: &MoveReview, margin: usize) -> Vec<String> {
        let (margin, mut lines) = (MAX_MARGIN.min(margin + 2), Vec::new());
        for moves in &played.variations {
            let mut body: Vec<String> = moves.iter().flat_map(|it| self.one_move(it, margin)).collect();
            body.extend(moves.iter().flat_map(|it| self.variations(it, margin)));
            if !body.is_empty() {
                let line = played.quote(&moves.iter().map(|it| it.san).collect::<Vec<_>>());
                let title = format!("Instead of {}", played.quote(&[played.san]));
                lines.extend(self.titled(margin, &title, &line).map(|heading| self.ink.bold(heading)));
                lines.append(&mut body);
            }
        }
        lines
    }

    fn one_move(&self, played: &MoveReview, margin: usize) -> Vec<String> {
        if !(*self.sides.get(played.side) && (self.all || played.label.is_some())) {
            return Vec::new();
        }
        let (indent, is_compared) = (margin + INDENT, !played.is_error() && self.review.method.praises_by_runner_up());
        let next_best = played.against.as_ref().filter(|_| is_compared).and_then(|other| {
            let next = self.ink.moves(played.quote(other.line.get(..1)?));
            Some(format!("{:indent$}Next best: {next} ({})", "", other.score))
        });
        let proofs = [
            played.untold_punishment().and_then(|line| self.titled(indent, "Refutation", &line)),
            self.titled(indent, "Better", &played.quote(played.better_line())),
            next_best,
        ];
        let mut lines = vec![self.row(played, margin, !is_compared)];
        lines.extend(played.reason.iter().flat_map(|reason| wrap(&self.ink.moves(&reason.text), indent)));
        lines.extend(proofs.into_iter().flatten().map(|line| self.ink.dim(line)));
        lines
    }

    /// `is_jump` is whether the move's swing starts from the score before it.
    fn row(&self, played: &MoveReview, margin: usize, is_jump: bool) -> String {
        let class = played.class.filter(|&class| self.all || class == Class::Miss);
        let words: Vec<&str> = played.label.map(Label::name).into_iter().chain(class.map(Class::name)).collect();
        let words = words.join(", ");
        let (from_score, from_chance) = match played.against.as_ref().filter(|_| is_jump) {
            Some(other) => (format!("{} →", other.score), format!("{:.1}% →", other.win_chance)),
            None => Default::default(),
        };
        // Long words take their room from the blanks after them, and then from those before.
        let room = (MOVE - 1)
            .min((BEFORE - 2).saturating_sub(words.len() + from_score.chars().count()))
            .saturating_sub(margin);
        let name = format!("{:margin$}{:<room$} {words}", "", self.ink.moves(played));
        let room = (BEFORE - 1).saturating_sub(name.chars().count());
        let figures = format!(
            " {from_score:>room$} {:<8}{from_chance:>9} {:<6}{:>7}",
            played.score.map(|score| score.to_string()).unwrap_or_default(),
            played.win_chance.map(|chance| format!("{chance:.1}%")).unwrap_or_default(),
            played.swing.filter(|&swing| swing != 0.0).map(|swing| format!("{swing:+.1}")).unwrap_or_default(),
        );
        let room = WIDTH.saturating_sub(name.chars().count() + figures.chars().count());
        let time = played.seconds.map(|seconds| self.ink.dim(format_args!("{:>room$}", phrases::duration(seconds))));
        played.label.map_or_else(|| name.clone(), |label| self.ink.label(label, &name))
            + &figures
            + &time.unwrap_or_default()
    }

    /// A title, and as much of a line as fits behind it.
    fn titled(&self, indent: usize, title: &str, line: &Quote) -> Option<String> {
        let spelled = (!line.is_empty()).then(|| self.ink.moves(line))?;
        let mut text = self.ink.moves(format_args!("{:indent$}{title}:", ""));
        let (mut columns, mut end) = (text.chars().count(), None);
        for word in spelled.split_terminator(' ') {
            columns += 1 + word.chars().count();
            if columns > WIDTH {
                break;
            }
            text.extend([" ", word]);
            // A number waits for its move.
            end = (!word.ends_with('.')).then_some(text.len()).or(end);
        }
        text.truncate(end?);
        Some(text)
    }
}
