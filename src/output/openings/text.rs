//! A player's openings for a terminal.

use shakmaty::Color;

use super::expectation;
use crate::openings::{Finding, Mover, OpeningMove, OpeningPosition, OpeningTree, Openings, Results, quote};
use crate::output::ink::{Ink, WIDTH, clip, escape_control, fit, wrap};
use crate::output::phrases::counted;
use crate::output::stats::section;
use crate::review::{Label, side_name};

// How much is shown, unless all is asked for. JSON and PGN have the rest.
const ROWS: usize = 30;
const FINDINGS: usize = 10;
const GAMES: usize = 10;
/// The columns of a row's moves and of its opening's name, and those of its indent at most.
const MOVES: usize = 31;
const NAME: usize = 28;
const INDENT: usize = 14;

const LEGEND: &str = "A position counts its games by any order of moves. It stands at the mean evaluation when the \
                      opening ends, in pawns. That and the score are from the player's side.";

struct Page<'a> {
    openings: &'a Openings,
    all: bool,
    ink: Ink,
}

pub fn text(openings: &Openings, all: bool, ink: Ink) -> String {
    let page = Page { openings, all, ink };
    let mut lines = vec![ink.banner(&clip(&openings.player, 50), &counted(openings.games as u64, "game"))];
    let judged = (!openings.judged_by.is_empty()).then(|| format!(" Judged by {}.", openings.judged_by.join("; ")));
    let legend = LEGEND.to_owned() + &escape_control(&judged.unwrap_or_default());
    lines.extend(wrap(&legend, 0).into_iter().map(|line| ink.dim(line)));
    lines.extend(openings.trees().into_iter().flat_map(|(side, tree)| page.tree(side, tree)));
    lines.extend(page.findings("Errors played again, costliest first", openings.errors.iter().map(|it| (it, None))));
    if openings.errors.is_empty() && !openings.judged_by.is_empty() {
        lines.extend([String::new(), "No error of these lines was played twice.".to_owned()]);
    }
    lines.extend(section(ink.bold("The repertoire"), page.coverage()));
    let titles = [(Mover::Player, "Where the player left it"), (Mover::Opponent, "Replies that it does not cover")];
    for (by, title) in titles {
        let deviations = openings.deviations.iter().filter(|deviation| deviation.by == by);
        lines.extend(page.findings(title, deviations.map(|it| (&it.finding, Some(expectation(it))))));
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Moves that the same games made one after another.
struct Row<'a> {
    depth: usize,
    /// Each with the position that it was made in.
    moves: Vec<(&'a OpeningPosition, &'a OpeningMove)>,
}

/// Depth first, down to moves of `least` games.
fn rows<'a>(tree: &'a OpeningTree, from: &'a OpeningPosition, depth: usize, least: usize) -> Vec<Row<'a>> {
    let games = |step: &OpeningMove| if step.transposes { step.results } else { tree.positions[step.to].results }.games;
    let mut listed = Vec::new();
    for first in from.moves.iter().filter(|step| games(step) >= least) {
        let (mut moves, mut last) = (vec![(from, first)], first);
        let mut line = vec![first.san];
        while let (false, at) = (last.transposes, &tree.positions[last.to])
            && let [only] = &at.moves[..]
            && [only.results.games, games(only)] == [games(last); 2]
        {
            line.push(only.san);
            // Room is left for a mark.
            if INDENT.min(depth + 2) + quote(from.line.len(), &line).to_string().len() + 2 > MOVES {
                break;
            }
            moves.push((at, only));
            last = only;
        }
        listed.push(Row { depth, moves });
        // One game's moves tell nothing more about the player.
        if !last.transposes && games(last) > 1 {
            listed.extend(rows(tree, &tree.positions[last.to], depth + 1, least));
        }
    }
    listed
}

impl Page<'_> {
    fn tree(&self, side: Color, tree: &OpeningTree) -> Vec<String> {
        let start = &tree.positions[0];
        if start.results.games == 0 {
            return Vec::new();
        }
        let mut counts: Vec<usize> = tree.positions.iter().map(|position| position.results.games).collect();
        counts.sort_unstable();
        counts.dedup();
        let choices = [1].into_iter().chain(counts).map(|least| (least, rows(tree, start, 0, least)));
        let mut fitting = choices.skip_while(|(_, rows)| !self.all && rows.len() > ROWS);
        let (least, rows) = fitting.next().unwrap_or_default();
        let least = least.max(tree.min_games);
        let head = self.ink.bold(fit(&format!("As {}", side_name(side)), MOVES)) + &self.ink.dim(" games score stands");
        let note = format!("  and lines of fewer than {least} games; --min-games lists more");
        let body = [fit("  all games", MOVES) + &figures(start.results)].into_iter();
        let body = body.chain(rows.iter().map(|row| self.row(side, tree, row)));
        section(head, body.chain((least > 1).then(|| self.ink.dim(note))))
    }

    fn row(&self, side: Color, tree: &OpeningTree, Row { depth, moves }: &Row) -> String {
        let (from, last) = (moves[0].0, moves[moves.len() - 1].1);
        let (to, numbers) = (&tree.positions[last.to], quote(from.line.len(), &[]).first.onwards());
        let words = moves.iter().zip(numbers).enumerate().map(|(nth, ((at, step), number))| {
            let label = self.openings.error(side, at, step).and_then(|error| error.label);
            format!("{}{}", number.on(step.san, nth > 0), label.map_or("", Label::mark))
        });
        let line = format!("{:1$}{2}", "", INDENT.min(depth + 2), self.ink.moves(words.collect::<Vec<_>>().join(" ")));
        let name = match &to.opening {
            _ if last.transposes => "transposes",
            Some(name) if to.opening != from.opening => new_part(name, from.opening.as_deref().unwrap_or_default()),
            _ => "",
        };
        let results = if last.transposes { last.results } else { to.results };
        format!("{}{}  {}", fit(&line, MOVES), figures(results), self.ink.dim(clip(name, NAME)))
    }

    fn coverage(&self) -> Vec<String> {
        let Openings { white, black, deviations, .. } = self.openings;
        let sentence = |(side, tree): (Color, &OpeningTree)| {
            let left = |by| -> usize {
                let own = deviations.iter().filter(|it| it.by == by && it.finding.side == side);
                own.map(|deviation| deviation.finding.games.len()).sum()
            };
            let (name, all, kept) = (side_name(side), tree.positions[0].results.games, tree.followed.len());
            let [own, theirs] = [Mover::Player, Mover::Opponent].map(left);
            let [chapters, games] = [counted(tree.chapters as u64, "chapter"), counted(all as u64, "game")];
            let outside = Some(all - kept - own - theirs).filter(|&games| games > 0);
            let outside = outside.map(|games| format!(" The other {games} never reached it.")).unwrap_or_default();
            match tree.chapters {
                0 => format!("As {name}: no chapter."),
                _ => format!(
                    "As {name}: {chapters}. Of {games}, {kept} kept to it, the player left it in {own}, and the \
                     opponent in {theirs}.{outside}"
                ),
            }
        };
        let trees = self.openings.trees().into_iter().filter(|_| white.chapters + black.chapters > 0);
        trees.flat_map(|tree| wrap(&sentence(tree), 2)).collect()
    }

    /// Each with what the repertoire says to it.
    fn findings<'a>(&self, title: &str, findings: impl Iterator<Item = (&'a Finding, Option<String>)>) -> Vec<String> {
        let findings: Vec<_> = findings.collect();
        let shown = if self.all { findings.len() } else { findings.len().min(FINDINGS) };
        let body = findings[..shown].iter().flat_map(|(finding, expected)| self.finding(finding, expected.as_deref()));
        let rest = (findings.len() > shown).then(|| self.ink.dim(format!("  and {} more", findings.len() - shown)));
        section(self.ink.bold(title), body.chain(rest))
    }

    fn finding(&self, finding: &Finding, expected: Option<&str>) -> Vec<String> {
        let Finding { side, line, opening, played, games, loss, label, .. } = finding;
        let played = format!("{}{}", finding.quote(&[*played]), label.map_or("", Label::mark));
        let played = fit(&self.ink.moves(played), 16);
        let played = label.map_or_else(|| self.ink.bold(&played), |label| self.ink.label(label, &played));
        let loss = loss.map(|loss| match loss {
            ..0.5 => ", loses nothing".to_owned(),
            _ => format!(", loses {loss:.1} points of win chance"),
        });
        let times = counted(games.len() as u64, "game");
        let mut lines = vec![format!("  {played}in {times} as {}{}", side_name(*side), loss.unwrap_or_default())];
        let after = (!line.is_empty()).then(|| format!("After {}.", quote(0, line)));
        let said = [after, expected.map(str::to_owned), finding.explanation()].into_iter().flatten();
        lines.extend(said.flat_map(|text| wrap(&self.ink.moves(text), 5)));
        let shown = if self.all { games.len() } else { GAMES };
        let numbers: Vec<String> = games.iter().take(shown).map(u64::to_string).collect();
        let name = opening.as_ref().map(|name| format!("{}; ", clip(name, WIDTH))).unwrap_or_default();
        let (noun, more) =
            (if games.len() > 1 { "games" } else { "game" }, if games.len() > shown { ", …" } else { "" });
        lines.extend(wrap(&format!("{name}{noun} {}{more}", numbers.join(", ")), 5).iter().map(|it| self.ink.dim(it)));
        lines
    }
}

fn figures(Results { games, score, standing, .. }: Results) -> String {
    let score = score.map_or("–".to_owned(), |score| format!("{score:.0}%"));
    format!("{games:>6}{score:>6}{:>7}", standing.map_or("–".to_owned(), |pawns| format!("{pawns:+.2}")))
}

/// A name without the family or variation that the one before it has given.
fn new_part<'a>(name: &'a str, before: &str) -> &'a str {
    let parts = name.split_inclusive([':', ',']).zip(before.split([':', ',']));
    let shared = parts.take_while(|(part, known)| part.strip_suffix([':', ',']) == Some(known));
    name[shared.map(|(part, _)| part.len()).sum()..].trim_start()
}
