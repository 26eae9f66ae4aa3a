//! A review for a terminal.

mod graph;
pub mod odds;
pub mod position;

use shakmaty::{ByColor, Color};

use super::ink::{Ink, WIDTH, clip, escape_control, fit, wrap};
use super::phrases;
use crate::chance::Phase;
use crate::review::{Label, MoveReview, Review};

const INDENT: usize = 6;

/// `sides` are those whose moves are listed; `all` lists unlabelled moves too.
pub fn review(review: &Review, sides: ByColor<bool>, all: bool, ink: Ink) -> String {
    let mut lines = heading(review, ink);
    lines.push(String::new());
    if review.moves.is_empty() {
        lines.push("No moves.".to_owned());
    } else {
        lines.extend(graph::draw(review, sides, ink));
        lines.push(String::new());
        lines.extend(moves(review, sides, all, ink));
        lines.push(String::new());
        lines.extend(figures(review, sides, ink));
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).chain(["\n"]).collect()
}

fn heading(review: &Review, ink: Ink) -> Vec<String> {
    let tags = &review.tags;
    let player = |side: Color| {
        let rating = tags.known(side.fold_wb("WhiteElo", "BlackElo")).map(|elo| format!(" ({})", clip(elo, 4)));
        clip(tags.player(side), 27) + &rating.unwrap_or_default()
    };
    let (players, result) =
        (format!("{} – {}", player(Color::White), player(Color::Black)), tags.outcome().to_string());
    let mut lines = vec![ink.banner(&players, &result)];
    let date = tags.date().map(|date| date.to_string());
    let occasion: Vec<&str> =
        [tags.known("Event"), date.as_deref(), tags.link().or(tags.known("Site"))].into_iter().flatten().collect();
    if !occasion.is_empty() {
        lines.extend(wrap(&clip(&occasion.join(" · "), 2 * WIDTH), 0).into_iter().map(|line| ink.dim(line)));
    }
    lines.extend(phrases::opening(review).into_iter().flat_map(|opening| wrap(&escape_control(&opening), 0)));
    let left_out = review.left_out.iter().map(|sentence| phrases::capitalised(&escape_control(sentence)) + ".");
    lines.extend(left_out.flat_map(|sentence| wrap(&sentence, 0)).map(|line| ink.bold(line)));
    lines
}

fn moves(review: &Review, sides: ByColor<bool>, all: bool, ink: Ink) -> Vec<String> {
    let shown = review.moves.iter().filter(|played| *sides.get(played.side) && (all || played.label.is_some()));
    let lines: Vec<String> = shown.flat_map(|played| one_move(played, ink)).collect();
    if lines.is_empty() {
        return vec!["No move earned a label.".to_owned()];
    }
    let time = if review.moves.iter().any(|played| played.seconds.is_some()) { "time" } else { "" };
    let head = format!("{:<29}{:^17}  {:^15}{:>7}{time:>10}", "move", "score", "White's chance", "swing");
    [ink.dim(head.trim_end())].into_iter().chain(lines).collect()
}

fn one_move(played: &MoveReview, ink: Ink) -> Vec<String> {
    let name = format!("{:<18}{:<11}", played, played.label.map_or("", Label::name));
    let (from_score, from_chance) = match &played.against {
        Some(other) => (format!("{} →", other.score), format!("{:.1}% →", other.win_chance)),
        None => Default::default(),
    };
    let mut lines = vec![format!(
        "{}{from_score:>9} {:<8}{from_chance:>9} {:<6}{:>7}{}",
        played.label.map_or_else(|| name.clone(), |label| ink.label(label, &name)),
        played.score.map(|score| score.to_string()).unwrap_or_default(),
        played.win_chance.map(|chance| format!("{chance:.1}%")).unwrap_or_default(),
        played.swing.filter(|&swing| swing != 0.0).map(|swing| format!("{swing:+.1}")).unwrap_or_default(),
        played.seconds.map(|seconds| ink.dim(format_args!("{:>10}", phrases::duration(seconds)))).unwrap_or_default(),
    )];
    lines.extend(played.reason.iter().flat_map(|reason| wrap(&escape_control(&reason.text), INDENT)));
    let _ = played.punishment(0);
    let better = played.better_line();
    let line = |plies| format!("Better: {}", played.quote(&better[..plies]));
    let longest = (1..=better.len()).rev().map(line).find(|line| INDENT + line.len() <= WIDTH);
    lines.extend(longest.map(|line| " ".repeat(INDENT) + &ink.dim(line)));
    lines
}

fn figures(review: &Review, sides: ByColor<bool>, ink: Ink) -> Vec<String> {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "–".to_owned());
    let quality = |accuracy: Option<f64>, acpl: Option<u32>| {
        format!("{:>7}{:>5}", or_dash(accuracy.map(|a| format!("{a:.1}%"))), or_dash(acpl.map(|acpl| acpl.to_string())))
    };
    let shown: Vec<Color> = [Color::White, Color::Black].into_iter().filter(|&side| *sides.get(side)).collect();
    let name = |side| ink.bold(fit(review.tags.player(side), 18));

    let labels = Label::ALL.iter().rev().map(|label| format!("  {}", label.name())).collect::<String>();
    let mut lines = vec![ink.dim(format!("{:18}{labels}", ""))];
    for &side in &shown {
        let count = |&label: &Label| match (review.figures(side).labels[label], label.name().len() + 2) {
            (0, width) => ink.dim(format_args!("{:>width$}", 0)),
            (count, width) => ink.label(label, format_args!("{count:>width$}")),
        };
        lines.push(name(side) + &Label::ALL.iter().rev().map(count).collect::<String>());
    }

    let has = |phase: &Phase| review.white.phases.contains_key(phase) || review.black.phases.contains_key(phase);
    let phases: Vec<Phase> = Phase::ALL.into_iter().filter(has).collect();
    let titles: String = phases.iter().map(|phase| format!("{:>13}", phase.name())).collect();
    let timed = shown.iter().any(|&side| review.figures(side).seconds_per_move.is_some());
    lines.push(String::new());
    lines.push(ink.dim(format!(
        "{:18}{:>13}{titles}{}",
        "accuracy, ACPL",
        "whole game",
        if timed { "   a move" } else { "" }
    )));
    for &side in &shown {
        let figures = review.figures(side);
        let mut line = format!("{} {}", name(side), ink.bold(quality(figures.accuracy, figures.acpl)));
        for phase in phases.iter().map(|phase| figures.phases.get(phase)) {
            line += &format!(" {}", quality(phase.and_then(|phase| phase.accuracy), phase.map(|phase| phase.acpl)));
        }
        line.extend(figures.seconds_per_move.map(|seconds| format!("{:>9}", phrases::duration(seconds))));
        lines.push(line);
    }

    lines.push(String::new());
    lines.extend(phrases::turning_point(review));
    lines.extend(shown.iter().filter_map(|&side| phrases::drift(review, side)));
    lines.push(ink.dim(clip(&format!("Judged by {}.", review.source()), WIDTH)));
    lines
}
