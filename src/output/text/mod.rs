//! A review for a terminal.

mod graph;
mod moves;
pub mod odds;
pub mod position;

use shakmaty::{ByColor, Color};

use super::ink::{Ink, WIDTH, clip, escape_control, fit, wrap};
use super::phrases;
use crate::chance::Phase;
use crate::review::{Class, Label, Review};

/// `sides` are those whose moves are listed; `all` lists unlabelled moves too.
pub fn review(review: &Review, sides: ByColor<bool>, all: bool, ink: Ink) -> String {
    let mut lines = heading(review, ink);
    lines.push(String::new());
    if review.moves.is_empty() {
        lines.push("No moves.".to_owned());
    } else {
        lines.extend(graph::draw(review, sides, ink));
        lines.push(String::new());
        lines.extend(moves::list(review, sides, all, ink));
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
    lines.extend(phrases::opening(review).into_iter().flat_map(|opening| wrap(&ink.moves(opening), 0)));
    let left_out = review.left_out.iter().map(|sentence| phrases::capitalised(&escape_control(sentence)) + ".");
    lines.extend(left_out.flat_map(|sentence| wrap(&sentence, 0)).map(|line| ink.bold(line)));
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

    if !review.white.classes.is_empty() {
        let row = |cell: &dyn Fn(Class) -> String| Class::ALL.map(|class| format!("{:>11}", cell(class))).concat();
        lines.extend([String::new(), ink.dim(format!("{:18}{}", "", row(&|class| class.name().to_owned())))]);
        let count = |side, class| or_dash(review.figures(side).classes.get(&class).map(u32::to_string));
        lines.extend(shown.iter().map(|&side| name(side) + &row(&|class| count(side, class))));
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
    lines.extend(phrases::turning_point(review).map(|text| ink.moves(text)));
    lines.extend(shown.iter().filter_map(|&side| phrases::drift(review, side)));
    lines.push(ink.dim(clip(&format!("Judged by {}.", review.source()), WIDTH)));
    lines
}
