//! What is most worth working on: of the topics that the sample supports, the causes that cost most.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::game::TROUBLE;
use super::lead::Lead;
use super::player::{PlayerStats, Topic, TopicStats};
use super::repeats::Habit;
use super::summary::{Advice, Moment, Opening, Profile};
use super::tally::{Ratio, Tally};
use super::theme::Theme;
use crate::chance::{Phase, tenths};

const PIECES: usize = 3;
const EXAMPLES: usize = 3;
/// A comparison of rates needs errors in this many games.
pub const ENOUGH_GAMES: u64 = 5;
/// A cause is seen on the board and not inferred from a rate, so it need only repeat: so many errors in so many games.
const CAUSE_ERRORS: u64 = 3;
const CAUSE_GAMES: u64 = 2;
/// Together they must cost as much as one blunder, in tenths of win chance.
const CAUSE_LOSS: u64 = 200;
/// The very same move in the very same position is no accident sooner.
const REPEATS: u64 = 3;
/// How many standard errors one rate must lie above another. Chance gives that about one time in forty.
const SURE: f64 = 2.0;

/// The player's figures, with the advice and what limits it.
pub fn advised(player: &PlayerStats, name: &str) -> Profile {
    let mut advice = choose(player);
    let mut shown = HashSet::new();
    for piece in &mut advice {
        // One error may serve several topics; the reader learns more from a fresh one.
        let place = |moment: &Moment| (moment.index, moment.ply);
        piece.examples.sort_by_key(|moment| shown.contains(&place(moment)));
        piece.examples.truncate(EXAMPLES);
        shown.extend(piece.examples.iter().map(place));
    }
    Profile { advice_note: note(player, advice.len()), advice, ..player.profile(name) }
}

/// Circumstances and phases gather the errors of many causes, so by cost alone they would crowd the causes out. The
/// costliest circumstance competes with the causes; the others, and then the phases, only fill free places.
fn choose(player: &PlayerStats) -> Vec<Advice> {
    let by_cost = |a: &Advice, b: &Advice| b.cost.total_cmp(&a.cost);
    let [mut chosen, mut circumstances, mut phases] = [const { Vec::new() }; 3];
    for topic in player.topics.keys() {
        let group = match topic {
            Topic::Theme(_) => &mut chosen,
            Topic::Phase(_) => &mut phases,
            _ => &mut circumstances,
        };
        group.extend(Case::on(player, topic).and_then(|case| case.advice(topic)));
    }
    chosen.extend(clock(player));
    chosen.extend(player.repeats.habits().first().and_then(|habit| repeat(habit)));
    circumstances.sort_by(by_cost);
    let places = PIECES.saturating_sub(chosen.len()).max(1);
    chosen.extend(circumstances.into_iter().take(places));
    chosen.sort_by(by_cost);
    if phases.is_empty() {
        phases.extend(costliest_phase(player));
    }
    phases.sort_by(by_cost);
    chosen.into_iter().chain(phases).take(PIECES).collect()
}

fn note(player: &PlayerStats, pieces: usize) -> Option<String> {
    let shortfall = match (pieces, player.overall.games()) {
        (PIECES, _) => None,
        (0, ..ENOUGH_GAMES) => Some(format!(
            "Too few games for advice: a cause must show in {CAUSE_ERRORS} errors and {CAUSE_GAMES} games."
        )),
        (0, games) => Some(format!("No weakness shows clearly enough in these {games} games.")),
        (_, games) => Some(format!("Nothing else shows clearly enough in these {games} games.")),
    };
    let unnamed = "The games' own evaluations come without lines; a search would also find the causes.";
    let notes: Vec<&str> = shortfall.as_deref().into_iter().chain((!player.searched).then_some(unnamed)).collect();
    (!notes.is_empty()).then(|| notes.join(" "))
}

/// Tenths of win chance as whole games.
fn points(loss: f64) -> f64 {
    tenths(loss / 1000.0)
}

fn percent(ratio: Ratio) -> f64 {
    100.0 * ratio.mean().unwrap_or(0.0)
}

/// The part of a rate that lies above the usual one, if chance does not explain it.
pub fn excess(rate: Ratio, usual: Ratio) -> Option<f64> {
    let (high, low) = (rate.mean()?, usual.mean()?);
    let pooled = (rate.count + usual.count) as f64 / (rate.of + usual.of) as f64;
    let error = (pooled * (1.0 - pooled) * (1.0 / rate.of as f64 + 1.0 / usual.of as f64)).sqrt();
    (high - low > SURE * error).then(|| 1.0 - low / high)
}

fn commonest<K: Copy>(counts: &BTreeMap<K, u64>) -> Vec<(K, u64)> {
    let mut counts: Vec<_> = counts.iter().map(|(&key, &count)| (key, count)).collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// A topic with enough errors.
struct Case<'a> {
    player: &'a PlayerStats,
    stats: &'a TopicStats,
    lead: Lead,
}

impl<'a> Case<'a> {
    fn on(player: &'a PlayerStats, topic: &Topic) -> Option<Case<'a>> {
        let stats @ TopicStats { errors, games, loss, .. } = player.topics.get(topic)?;
        let is_enough = match topic {
            Topic::Theme(_) => *errors >= CAUSE_ERRORS && games.count >= CAUSE_GAMES && *loss >= CAUSE_LOSS,
            _ => games.count >= ENOUGH_GAMES,
        };
        is_enough.then_some(Case { player, stats, lead: Lead::topic(topic) })
    }

    fn advice(&self, topic: &Topic) -> Option<Advice> {
        match topic {
            Topic::Theme(theme) => Some(self.theme(*theme)),
            Topic::Phase(phase) => self.weak_phase(*phase),
            Topic::Opening(name) => self.opening(name),
            Topic::Haste => self.haste(),
            Topic::Converting => self.converting(),
            Topic::Punishing => self.punishing(),
            Topic::TimeTrouble => None,
        }
    }

    fn theme(&self, theme: Theme) -> Advice {
        let [topic, title, deed, practice] = theme.words();
        let (TopicStats { errors, games, .. }, all) = (self.stats, self.player.overall.games());
        let finding = format!("{errors} errors in {} of {all} games {deed}.", games.count);
        self.write(topic, title, finding + &self.phases(), practice, 1.0)
    }

    /// Everybody errs most in the middlegame, so the yardstick is where the opponents' errors fall.
    fn weak_phase(&self, phase: Phase) -> Option<Advice> {
        let part = |phases: &[Tally; 3], all: &Tally| Ratio {
            count: phases[phase as usize].costly().count,
            of: all.costly().count,
        };
        let own = part(&self.player.phases, &self.player.overall);
        let theirs = part(&self.player.opponents_phases, &self.player.opponents);
        let finding = format!(
            "{} of {} costly errors came in the {}: {:.0}%, against {:.0}% of the opponents' {}.",
            own.count,
            own.of,
            phase.name(),
            percent(own),
            percent(theirs),
            theirs.of
        );
        Some(self.study(phase, finding, excess(own, theirs)?))
    }

    fn study(&self, phase: Phase, finding: String, part: f64) -> Advice {
        let practice = match phase {
            Phase::Opening => "Keep to a few openings, and look up the first error of every game.",
            Phase::Middlegame => {
                "Set these positions up, and calculate two candidate moves to the end before you choose."
            }
            Phase::Endgame => "Play these endings out against an engine, from the position before the error.",
        };
        self.write(phase.name(), &format!("Study the {}", phase.name()), finding, practice, part)
    }

    fn opening(&self, name: &Opening) -> Option<Advice> {
        let here = Ratio { count: self.stats.games.count, of: self.player.openings.get(name)?.games() };
        let anywhere = self.player.topics.get(&Topic::Phase(Phase::Opening))?.games.count;
        let elsewhere = Ratio { count: anywhere, of: self.player.overall.games() }.without(here);
        let finding = format!(
            "{} of these {} games had a costly error in the opening: {:.0}%, against {:.0}% of the other {}.",
            here.count,
            here.of,
            percent(here),
            percent(elsewhere),
            elsewhere.of
        );
        let practice = "Replay these games to the first error, and learn the move and the plan that belong there.";
        Some(self.write("opening_line", &format!("Repair the {name}"), finding, practice, excess(here, elsewhere)?))
    }

    fn haste(&self) -> Option<Advice> {
        let (hasty, all) = (self.stats.errors, self.player.overall.costly().count);
        let finding = format!(
            "{hasty} of {all} costly errors were played in under 1% of the starting time (6 s of 10 min), with over \
             half of it left."
        );
        let practice = "Spend the time you have. When the position changes, stop and compare two moves.";
        // Most moves are played quickly, so a few quick errors show nothing.
        (3 * hasty >= all).then(|| self.write("haste", "Slow down", finding, practice, 1.0))
    }

    fn converting(&self) -> Option<Advice> {
        let own = self.player.thrown_away;
        // Both sides of one game may have had one.
        let cases = if self.player.is_everyone {
            "sides with a winning position did not win"
        } else {
            "games with a winning position were not won"
        };
        let finding = format!(
            "{} of {} {cases}: {}. In {} games, a costly error gave the win away.",
            own.count,
            own.of,
            self.against_opponents(own, self.player.saved)?,
            self.stats.games.count
        );
        let practice =
            "Play these positions out against an engine. When ahead, stop counterplay first, then trade pieces.";
        Some(self.write("converting", "Win the won games", finding + &self.phases(), practice, 1.0))
    }

    fn punishing(&self) -> Option<Advice> {
        let own = self.player.punished.rest();
        let rate = self.against_opponents(own, self.player.opponents_punished.rest())?;
        let finding = format!("{} of the opponents' {} blunders went unpunished: {rate}.", own.count, own.of);
        let practice = "Before going on with your own plan, ask what the opponent's last move has given up.";
        Some(self.write("punishing", "Punish blunders", finding, practice, 1.0))
    }

    /// A rate of failure beside the opponents'. `None` if it is well below theirs, and so a strength.
    fn against_opponents(&self, own: Ratio, theirs: Ratio) -> Option<String> {
        if theirs.of < ENOUGH_GAMES || self.player.is_everyone {
            return Some(format!("{:.0}%", percent(own)));
        }
        let (own, theirs) = (percent(own), percent(theirs));
        (own >= 0.75 * theirs).then(|| format!("{own:.0}%, against the opponents' {theirs:.0}%"))
    }

    /// `part` is how much of the errors' cost the weakness accounts for.
    fn write(&self, topic: &'static str, title: &str, finding: String, practice: &'static str, part: f64) -> Advice {
        Advice {
            topic,
            title: title.to_owned(),
            lead: self.lead.clone(),
            evidence: finding + &self.kinds(),
            practice,
            cost: points(self.stats.loss as f64 * part),
            examples: self.stats.examples.moments(),
        }
    }

    /// The commonest specific kinds, unless they are all the same or too rare to tell.
    fn kinds(&self) -> String {
        let TopicStats { kinds, errors, .. } = self.stats;
        let telling = (commonest(kinds).into_iter())
            .filter(|&(kind, count)| kind.is_specific() && count >= REPEATS.max(errors / 10) && kinds.len() > 1);
        let words: Vec<String> = telling.take(3).map(|(kind, count)| format!("{} ({count})", kind.name())).collect();
        if words.is_empty() { String::new() } else { format!(" Among the errors: {}.", words.join(", ")) }
    }

    fn phases(&self) -> String {
        let errors = self.stats.errors;
        match commonest(&self.stats.phases)[..] {
            [(phase, _)] => format!(" All came in the {}.", phase.name()),
            [(phase, count), ..] if 3 * count >= 2 * errors => {
                format!(" Most came in the {} ({count} of {errors}).", phase.name())
            }
            _ => String::new(),
        }
    }
}

/// Where few weaknesses stand out, there is still the phase in which a move costs most.
fn costliest_phase(player: &PlayerStats) -> Option<Advice> {
    let rate = |phase: Phase| {
        let loss = player.topics.get(&Topic::Phase(phase)).map_or(0, |stats| stats.loss);
        Ratio { count: loss, of: player.phases[phase as usize].costly().of }
    };
    let cases = Phase::ALL.into_iter().filter_map(|phase| Some((phase, Case::on(player, &Topic::Phase(phase))?)));
    let (phase, case) = cases.max_by(|a, b| percent(rate(a.0)).total_cmp(&percent(rate(b.0))))?;
    let elsewhere: Ratio = Phase::ALL.into_iter().filter(|&other| other != phase).map(rate).sum();
    let (here, elsewhere) = (rate(phase).mean()?, elsewhere.mean()?);
    let finding = format!(
        "{} costly errors in {} {} moves gave away {:.0} points of win chance per 100 moves, against {:.0} in the other phases.",
        case.stats.errors,
        rate(phase).of,
        phase.name(),
        10.0 * here,
        10.0 * elsewhere
    );
    (here > elsewhere).then(|| case.study(phase, finding, 1.0 - elsewhere / here))
}

/// Errors when short of time, and games lost on time: either may be enough.
fn clock(player: &PlayerStats) -> Option<Advice> {
    let [usual, short] =
        [&player.clocks[..TROUBLE], &player.clocks[TROUBLE..]].map(|bands| bands.iter().map(Tally::costly).sum());
    let errors = Case::on(player, &Topic::TimeTrouble).map(|case| case.stats).zip(excess(short, usual));
    let (mut findings, mut examples, mut loss) = (Vec::new(), Vec::new(), 0.0);
    if let Some((stats, part)) = errors {
        loss += stats.loss as f64 * part;
        examples.extend(stats.examples.moments());
        findings.push(format!(
            "With under a quarter of the clock left, costly errors rise from {:.1} to {:.1} per 100 moves ({} in {} moves).",
            percent(usual), percent(short), short.count, short.of
        ));
    }
    let Ratio { count: flagged, of: losses } = player.lost_on_time;
    if flagged >= CAUSE_GAMES {
        examples.extend(player.flags.moments());
        loss += player.left_on_board as f64;
        findings.push(format!("{flagged} of {losses} losses came on time in a position that was not lost."));
        let [.., last] = &player.clocks;
        findings.extend(
            (last.games() > 0)
                .then(|| format!("The clock fell under 10% in {} of {} games.", last.games(), player.overall.games())),
        );
    }
    examples.sort_by(|a, b| (b.from - b.to).total_cmp(&(a.from - a.to)));
    (!findings.is_empty()).then(|| Advice {
        topic: "clock",
        title: "Stay out of time trouble".to_owned(),
        lead: Lead::topic(&Topic::TimeTrouble),
        evidence: findings.join(" "),
        practice: "Decide faster where several moves are fine, and aim to reach the endgame with a third of your time.",
        cost: points(loss),
        examples,
    })
}

fn repeat(habit: &Habit) -> Option<Advice> {
    let (times, examples) = (habit.games.count, habit.moments());
    let first = examples.first().filter(|_| times >= REPEATS)?;
    let opening = first.opening.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    Some(Advice {
        topic: "repeated_move",
        title: format!("Unlearn {}", first.played),
        lead: habit.lead.clone(),
        evidence: format!("It was played in the same position in {times} games{opening}."),
        practice: "Work out why it fails, and put the right move into your repertoire: the position will come again.",
        cost: points(habit.loss as f64),
        examples,
    })
}
