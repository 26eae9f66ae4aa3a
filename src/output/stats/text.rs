//! The summary for a terminal.

use shakmaty::Color;

use super::table::{Columns, section};
use crate::chance::Phase;
use crate::output::ink::{Ink, WIDTH, clip, escape_control, fit, wrap};
use crate::output::phrases::{capitalised, counted};
use crate::review::side_name;
use crate::stats::{Advice, KindCount, Moment, Part, Profile, Repeat, Row, Share, Strength, Summary};

// How much of the longer lists is shown. JSON and CSV have the rest.
const OPENINGS: usize = 6;
const MONTHS: usize = 12;
const KINDS: usize = 8;
const MOMENTS: usize = 3;
/// A squad's players to a block of columns.
const ABREAST: usize = 3;
const SIDES: [Color; 2] = [Color::White, Color::Black];

pub fn text(summary: &Summary, ink: Ink) -> String {
    let totals = || summary.profiles().map(|profile| &profile.overall);
    let page = Page { ink, columns: Columns::new(totals(), ink) };
    let judged = format!("Judged by {}.", summary.judged_by.join("; "));
    let legend = "Errors (inaccuracies, mistakes and blunders) and blunders are per 100 moves. A costly error is a \
                  mistake or blunder that did not leave the game just as won or lost.";
    let mut lines = match summary.games {
        0 => vec!["No games.".to_owned()],
        _ => [&escape_control(&judged), legend]
            .into_iter()
            .skip(summary.judged_by.is_empty().into())
            .flat_map(|note| wrap(note, 0))
            .map(|line| ink.dim(line))
            .collect(),
    };
    lines.extend(page.columns.table(&counted(summary.table.len() as u64, "player"), named(&summary.table)));
    if summary.players.len() > 1 {
        lines.extend(page.columns.table("Side by side", totals().map(|row| (row.name.as_str(), row))));
        lines.extend(summary.players.chunks(ABREAST).flat_map(|players| page.abreast(players)));
    }
    lines.extend(summary.everyone.iter().map(|_| ink.dim("  For one player's figures and advice, add --player NAME.")));
    lines.extend(summary.profiles().flat_map(|profile| page.profile(profile)));
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn named(rows: &[Row]) -> impl Iterator<Item = (&str, &Row)> {
    rows.iter().map(|row| (row.name.as_str(), row))
}

/// "13 of 225 (6%)".
fn share(share: Share) -> String {
    share.percent.map_or("–".to_owned(), |percent| format!("{} of {} ({percent:.0}%)", share.count, share.of))
}

/// "6% of 225".
fn brief(share: Share) -> String {
    share.percent.map_or("–".to_owned(), |percent| format!("{percent:.0}% of {}", share.of))
}

/// "book 31, best 120, miss 7". A game's own evaluations name no best move, so a count of none would mislead.
fn classes(profile: &Profile) -> Option<String> {
    let seen = profile.classes.iter().filter(|&(_, &count)| count > 0);
    let counts: Vec<String> = seen.map(|(class, count)| format!("{} {count}", class.name())).collect();
    (!counts.is_empty()).then(|| format!("  {}", counts.join(", ")))
}

fn strength(profile: &Profile, ink: Ink) -> Vec<String> {
    let line = |Strength { speed, games, moves, low, high }: &Strength| {
        format!("  {:<36}{low} to {high}, from {moves} moves of {games} games", capitalised(speed.name()))
    };
    let note = profile.strength.first().into_iter().flat_map(|_| wrap(Strength::NOTE, 2)).map(|line| ink.dim(line));
    profile.strength.iter().map(line).chain(note).collect()
}

struct Page {
    ink: Ink,
    columns: Columns,
}

impl Page {
    /// A column for each player.
    fn abreast(&self, players: &[Profile]) -> Vec<String> {
        let across = |cell: &dyn Fn(&Profile) -> String| -> String {
            players.iter().map(|player| format!(" {}", fit(&cell(player), 16))).collect()
        };
        let line = |name: &str, cell: &dyn Fn(&Profile) -> String| fit(&format!("  {name}"), 29) + &across(cell);
        let accuracy = |part: Part| {
            line(&format!("Accuracy, {part}"), &|player| {
                let row = player.by_colour.iter().chain(&player.by_phase).find(|row| row.part.as_ref() == Some(&part));
                let cell = row.and_then(|row| Some(format!("{:.1}% in {}", row.accuracy?, row.accuracy_games)));
                cell.unwrap_or("–".to_owned())
            })
        };
        let chances = (players[0].chances.listed().into_iter().enumerate())
            .map(|(at, (words, _))| line(words, &|player| brief(player.chances.listed()[at].1)));
        let head = fit("", 29) + &self.ink.bold(across(&|player| player.overall.name.clone()));
        let parts = SIDES.map(Part::Colour).into_iter().chain(Phase::ALL.map(Part::Phase));
        section(head, parts.map(accuracy).chain(chances))
    }

    fn profile(&self, profile: &Profile) -> Vec<String> {
        let Page { ink, columns } = self;
        let Row { name, games, wins, draws, losses, score, .. } = &profile.overall;
        let record = score.map(|_| format!(": {wins} won, {draws} drawn, {losses} lost")).unwrap_or_default();
        let mut lines = vec![String::new(), ink.banner(&clip(name, 30), &(counted(*games, "game") + &record))];
        let whose = profile.opponents.is_none();
        let advice = profile.advice.iter().zip(1..).flat_map(|(advice, number)| self.advice(number, advice, whose));
        let note = profile.advice_note.iter().flat_map(|note| [String::new()].into_iter().chain(wrap(note, 2)));
        lines.extend(section(ink.bold("What to work on"), advice.chain(note)));
        let overall = [("all games", &profile.overall)].into_iter();
        let colours = profile
            .by_colour
            .iter()
            .map(|row| (if row.part == Some(Part::Colour(Color::White)) { "as White" } else { "as Black" }, row));
        let opponents = profile.opponents.iter().map(|row| ("the opponents", row));
        lines.extend(columns.table("Overall", overall.chain(colours).chain(opponents)));
        lines.extend(columns.table("Phase", named(&profile.by_phase)));
        lines.extend(columns.table("Clock", named(&profile.by_clock)));
        lines.extend(columns.table("Speed", named(&profile.by_speed)));
        for side in SIDES {
            let rows = profile.by_opening.iter().filter_map(|row| match &row.part {
                Some(Part::Opening(opening)) if opening.is_white == side.is_white() => {
                    Some((opening.family.as_str(), row))
                }
                _ => None,
            });
            let rows: Vec<_> = rows.collect();
            lines.extend(
                columns.table(&format!("Openings as {}", side_name(side)), rows.iter().copied().take(OPENINGS)),
            );
            lines.extend(self.left_out(rows.len(), OPENINGS, "rarer opening"));
        }
        let months = profile.by_month.len();
        lines.extend(columns.table("Month", named(&profile.by_month).skip(months.saturating_sub(MONTHS))));
        lines.extend(self.left_out(months, MONTHS, "earlier month"));

        lines.extend(section(ink.bold("Playing strength"), strength(profile, *ink)));
        let chances = profile.chances.listed().map(|(words, count)| format!("  {words:<36}{}", share(count)));
        lines.extend(section(ink.bold("Results against positions"), chances));
        lines.extend(section(ink.bold("Kinds of move"), classes(profile)));
        lines.extend(section(ink.bold("Kinds of error"), self.kinds(profile)));
        let repeats = profile.repeats.iter().take(MOMENTS).flat_map(|repeat| self.repeat(repeat));
        lines.extend(section(ink.bold("The same wrong move again"), repeats));
        for (title, moments) in [("Best moments", &profile.best), ("Worst moments", &profile.worst)] {
            lines.extend(section(
                ink.bold(title),
                moments.iter().take(MOMENTS).flat_map(|moment| self.moment(moment, whose)),
            ));
        }
        lines
    }

    fn kinds(&self, profile: &Profile) -> Vec<String> {
        let line = |kind: &KindCount| {
            format!("  {:<36}{}, {} costly", capitalised(&kind.name), share(kind.share), kind.costly)
        };
        let mut lines: Vec<String> = profile.causes().take(KINDS).map(line).collect();
        lines.extend(self.left_out(profile.causes().count(), KINDS, "rarer kind"));
        lines.extend(profile.unexplained().iter().flat_map(|note| wrap(note, 2)));
        lines
    }

    fn left_out(&self, all: usize, shown: usize, noun: &str) -> Option<String> {
        (all > shown).then(|| self.ink.dim(format!("  and {}", counted((all - shown) as u64, noun))))
    }

    fn played(&self, moment: &Moment) -> String {
        let played = format!("{:<16}", self.ink.moves(&moment.played));
        moment.label.map_or_else(|| played.clone(), |label| self.ink.label(label, &played))
    }

    /// Where to find the move, over two lines if need be: a link is no use unless it is whole.
    fn place(&self, moment: &Moment, whose: bool, indent: usize) -> Vec<String> {
        let player = if whose { format!(", {}", clip(&moment.player, 20)) } else { String::new() };
        let date =
            moment.date.as_ref().filter(|_| moment.link.is_none()).map(|date| format!(", {date}")).unwrap_or_default();
        let game = format!("{:indent$}game {}{player} v {}{date}", "", moment.index, clip(&moment.opponent, 20));
        let lines = match moment.link.as_deref().map(escape_control) {
            Some(link) if game.len() + 2 + link.len() <= WIDTH => vec![format!("{game}  {link}")],
            Some(link) => vec![game, format!("{:indent$}{link}", "")],
            None => vec![game],
        };
        lines.into_iter().map(|line| self.ink.dim(line)).collect()
    }

    fn moment(&self, moment: &Moment, whose: bool) -> Vec<String> {
        let mut lines = vec![format!("  {}win chance {:.0}% → {:.0}%", self.played(moment), moment.from, moment.to)];
        lines.extend(wrap(&self.ink.moves(moment.explanation()), 5));
        lines.extend(self.place(moment, whose, 5));
        lines
    }

    fn repeat(&self, repeat: &Repeat) -> Vec<String> {
        let Some(first) = repeat.moments.first() else { return Vec::new() };
        let opening = first.opening.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
        let mut lines =
            vec![format!("  {}{}", self.played(first), clip(&format!("in {} games{opening}", repeat.times), 62))];
        lines.extend(wrap(&self.ink.moves(first.explanation()), 5));
        lines.extend(repeat.moments.iter().flat_map(|moment| self.place(moment, false, 5)));
        lines
    }

    fn advice(&self, number: usize, advice: &Advice, whose: bool) -> Vec<String> {
        let title = self.ink.bold(fit(&format!("{number}. {}", self.ink.moves(&advice.title)), 54));
        let cost = self.ink.dim(format_args!("{:>24}", format!("cost {:.1} game points", advice.cost)));
        let mut lines = vec![String::new(), format!("  {title}{cost}")];
        lines.extend([&advice.evidence, advice.practice].into_iter().flat_map(|text| wrap(&escape_control(text), 5)));
        for example in &advice.examples {
            let mut said = wrap(&self.ink.moves(format!("{} {}", example.played, example.explanation())), 7);
            said[0].replace_range(5..6, "·");
            lines.extend(said.into_iter().chain(self.place(example, whose, 7)));
        }
        lines
    }
}
