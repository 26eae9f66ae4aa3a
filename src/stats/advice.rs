//! What is most worth working on: of the topics that the sample supports, those that cost most.

use std::collections::BTreeMap;

use super::ledger::{Dossier, Ledger, Topic};
use super::repeats::Habit;
use super::summary::Advice;
use super::tally::Ratio;
use crate::chance::{Phase, tenths};

const PIECES: usize = 3;
/// A weakness must show in this many games.
const GAMES: u64 = 5;
/// The very same move in the very same position is no accident sooner.
const REPEATS: u64 = 3;
/// How many standard errors one rate must lie above another. Chance gives that about one time in forty.
const SURE: f64 = 2.0;

/// The advice, and why there is not more of it.
pub fn advise(ledger: &Ledger) -> (Vec<Advice>, Option<String>) {
    let supported = ledger.dossiers.iter().filter(|(_, dossier)| dossier.games.count >= GAMES);
    let mut advice: Vec<Advice> = (supported.filter_map(|(topic, dossier)| Case { ledger, dossier }.advice(topic)))
        .chain(clock(ledger))
        .chain(ledger.repeats.habits().first().and_then(|habit| repeat(habit)))
        .collect();
    advice.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    advice.truncate(PIECES);
    let note = match (advice.len(), ledger.overall.games()) {
        (PIECES, _) => None,
        (0, ..GAMES) => Some(format!("Too few games for advice: a weakness must show in at least {GAMES}.")),
        (0, games) => Some(format!("No weakness shows clearly enough in these {games} games.")),
        (_, games) => Some(format!("Nothing else shows clearly enough in these {games} games.")),
    };
    (advice, note)
}

/// Tenths of win chance as whole games.
fn points(loss: f64) -> f64 {
    tenths(loss / 1000.0)
}

fn percent(ratio: Ratio) -> f64 {
    ratio.percent().unwrap_or(0.0)
}

/// The part of a rate that lies above the usual one, if chance does not explain it.
fn excess(rate: Ratio, usual: Ratio) -> Option<f64> {
    let (high, low) = (rate.mean()?, usual.mean()?);
    let pooled = (rate.count + usual.count) as f64 / (rate.of + usual.of) as f64;
    let error = (pooled * (1.0 - pooled) * (1.0 / rate.of as f64 + 1.0 / usual.of as f64)).sqrt();
    (high - low > SURE * error).then(|| 1.0 - low / high)
}

fn commonest<K: Copy>(counts: &BTreeMap<K, u64>, wanted: impl Fn(K) -> bool) -> Vec<(K, u64)> {
    let mut counts: Vec<_> = counts.iter().map(|(&key, &count)| (key, count)).filter(|&(key, _)| wanted(key)).collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

struct Case<'a> {
    ledger: &'a Ledger,
    dossier: &'a Dossier,
}

impl Case<'_> {
    fn advice(&self, topic: &Topic) -> Option<Advice> {
        let Case { ledger, dossier } = *self;
        let (errors, games) = (dossier.errors, dossier.games.count);
        match *topic {
            Topic::Theme(theme) => {
                let [topic, title, deed, practice] = theme.words();
                let finding = format!("{errors} costly errors in {games} of {} games {deed}.", ledger.overall.games());
                Some(self.write(topic, title, finding + &self.kinds() + &self.phase(), practice, 1.0))
            }
            Topic::Phase(phase) => self.weak_phase(phase),
            Topic::Opening(ref name) => {
                let tally = ledger.openings.get(name)?;
                let here = Ratio { count: games, of: tally.games() };
                let all = ledger.dossiers.get(&Topic::Phase(Phase::Opening))?.games.count;
                let elsewhere = Ratio { count: all, of: ledger.overall.games() }.without(here);
                let finding = format!(
                    "{games} of these {} games had a costly error in the opening ({:.0}%), against {:.0}% of the other {}.",
                    here.of,
                    percent(here),
                    percent(elsewhere),
                    elsewhere.of
                );
                let title = format!("Repair the {name}");
                let practice =
                    "Replay these games to the first error, and learn the move and the plan that belong there.";
                Some(self.write("opening_line", &title, finding + &self.kinds(), practice, excess(here, elsewhere)?))
            }
            Topic::Converting => {
                let thrown = ledger.thrown_away;
                let finding = format!(
                    "{} of {} winning positions were not won ({:.0}%{}). In {games} of them, a costly error gave the win away.",
                    thrown.count,
                    thrown.of,
                    percent(thrown),
                    self.opponents(ledger.saved)
                );
                let practice = "Play these positions out against an engine. When ahead, stop counterplay first, then trade pieces.";
                Some(self.write(
                    "converting",
                    "Win the won games",
                    finding + &self.phase() + &self.kinds(),
                    practice,
                    1.0,
                ))
            }
            Topic::Punishing => {
                let spared = |punished: Ratio| Ratio { count: punished.of - punished.count, ..punished };
                let own = spared(ledger.punished);
                let finding = format!(
                    "{} of the opponents' {} blunders went unpunished ({:.0}%{}).",
                    own.count,
                    own.of,
                    percent(own),
                    self.opponents(spared(ledger.opponents_punished))
                );
                let practice = "Before going on with your own plan, ask what the opponent's last move has given up.";
                Some(self.write("punishing", "Punish blunders", finding + &self.kinds() + &self.phase(), practice, 1.0))
            }
            Topic::TimeTrouble => None,
        }
    }

    /// Everybody errs most in the middlegame, so the yardstick is the opponents in the same phase.
    fn weak_phase(&self, phase: Phase) -> Option<Advice> {
        let [own, theirs] = [&self.ledger.phases, &self.ledger.opponents_phases].map(|of| of[phase as usize].costly());
        let finding = format!(
            "{} costly errors in {} {} moves: {:.1} per 100, against the opponents' {:.1}.",
            own.count,
            own.of,
            phase.name(),
            percent(own),
            percent(theirs)
        );
        let practice = match phase {
            Phase::Opening => "Keep to a few openings, and look up the first error of every game.",
            Phase::Middlegame => {
                "Set these positions up, and calculate two candidate moves to the end before you choose."
            }
            Phase::Endgame => "Learn the basic pawn and rook endings, and play these positions out against an engine.",
        };
        let title = format!("Study the {}", phase.name());
        Some(self.write(phase.name(), &title, finding + &self.kinds(), practice, excess(own, theirs)?))
    }

    /// `part` is how much of the errors' cost the weakness accounts for.
    fn write(&self, topic: &'static str, title: &str, finding: String, practice: &'static str, part: f64) -> Advice {
        Advice {
            topic,
            title: title.to_owned(),
            evidence: finding + &self.haste(),
            practice,
            cost: points(self.dossier.loss as f64 * part),
            examples: self.dossier.examples.moments(),
        }
    }

    fn opponents(&self, theirs: Ratio) -> String {
        match theirs.percent() {
            Some(percent) if theirs.of >= GAMES && !self.ledger.is_everyone => format!("; opponents {percent:.0}%"),
            _ => String::new(),
        }
    }

    /// The commonest named kinds, unless they are all the same or too rare to tell.
    fn kinds(&self) -> String {
        let Dossier { kinds, errors, .. } = self.dossier;
        let named = commonest(kinds, |kind| kind.theme().is_some());
        let telling = named.iter().take(3).filter(|&&(_, count)| count >= REPEATS.max(errors / 10) && kinds.len() > 1);
        let words: Vec<String> = telling.map(|(kind, count)| format!("{} ({count})", kind.name())).collect();
        if words.is_empty() { String::new() } else { format!(" Most often: {}.", words.join(", ")) }
    }

    fn phase(&self) -> String {
        let errors = self.dossier.errors;
        match commonest(&self.dossier.phases, |_| true)[..] {
            [(phase, _)] => format!(" All the errors came in the {}.", phase.name()),
            [(phase, count), ..] if 2 * count > errors => {
                format!(" {count} of the {errors} errors came in the {}.", phase.name())
            }
            _ => String::new(),
        }
    }

    fn haste(&self) -> String {
        match self.dossier.hasty {
            hasty if 3 * hasty >= self.dossier.errors => {
                format!(" {hasty} were played quickly, with over half the clock left.")
            }
            _ => String::new(),
        }
    }
}

/// Errors when short of time, and games lost on time: either may be enough.
fn clock(ledger: &Ledger) -> Option<Advice> {
    let [calm @ .., short] = ledger.clocks.map(|tally| tally.costly());
    let mut usual = Ratio::default();
    calm.into_iter().for_each(|band| usual.add(band));
    let dossier = ledger.dossiers.get(&Topic::TimeTrouble).filter(|dossier| dossier.games.count >= GAMES);
    let errors = dossier.zip(excess(short, usual));
    let (mut findings, mut loss) = (Vec::new(), 0.0);
    if let Some((dossier, part)) = errors {
        loss += dossier.loss as f64 * part;
        findings.push(format!(
            "With under 10% of the clock left, costly errors rise from {:.1} to {:.1} per 100 moves ({} in {} moves).",
            percent(usual),
            percent(short),
            short.count,
            short.of
        ));
    }
    let Ratio { count: flagged, of: losses } = ledger.lost_on_time;
    if flagged >= GAMES {
        loss += ledger.left_on_board as f64;
        findings.push(format!("{flagged} of {losses} losses came on time in a position that was not lost."));
    }
    (!findings.is_empty()).then(|| Advice {
        topic: "clock",
        title: "Stay out of time trouble".to_owned(),
        evidence: findings.join(" "),
        practice: "Decide faster where several moves are fine, and aim to reach move 30 with a quarter of your time.",
        cost: points(loss),
        examples: errors.map(|(dossier, _)| dossier.examples.moments()).unwrap_or_default(),
    })
}

fn repeat(habit: &Habit) -> Option<Advice> {
    let (times, examples) = (habit.games.count, habit.moments());
    let first = examples.first().filter(|_| times >= REPEATS)?;
    let opening = first.opening.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    let better = first.better.as_ref().map(|better| format!(" Better is {better}.")).unwrap_or_default();
    Some(Advice {
        topic: "repeated_move",
        title: format!("Unlearn {}", first.played),
        evidence: format!("It was played in the same position in {times} games{opening}.{better}"),
        practice: "Work out why it fails, and put the right move into your repertoire: the position will come again.",
        cost: points(habit.loss as f64),
        examples,
    })
}
