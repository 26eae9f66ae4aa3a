//! The time left and the time spent, as far as the clocks and the time control prove them.

use shakmaty::{ByColor, Color, Position};

use super::commands::seconds;
use super::time_control::DAY;
use super::{Commands, Game, MoveNumber, Node, Speed, Tags, TimeControl, match_comment};

/// How far apart two clocks can seem that are written in whole seconds.
const ROUNDING: f64 = 1.0;
/// No increment is longer, and no later period shorter.
const MINUTE: f64 = 60.0;

/// A move of the main line, with the seconds left after it.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub side: Color,
    pub number: u32,
    pub clock: Option<f64>,
}

/// How one side's clock was set.
pub struct Setting {
    control: Option<TimeControl>,
    /// The seconds on it at the start, unless the first move's clock says otherwise.
    pub start: Option<f64>,
    /// The seconds on it after the first move since that start.
    first: Option<f64>,
    /// The increment of a game with no time control, if its clocks leave no doubt.
    shown: Option<f64>,
}

impl Setting {
    pub fn new(tags: &Tags, side: Color, readings: &[Reading]) -> Self {
        let lichess = tags.played_on_lichess();
        let first = readings.iter().find(|reading| reading.side == side);
        let first = first.filter(|first| lichess || first.number == 1).and_then(|first| first.clock);
        let control = tags.time_control(side, readings).map(|control| {
            let halved = first.is_some_and(|first| (first - control.base() / 2.0).abs() < ROUNDING);
            if lichess && halved { control.berserk() } else { control }
        });
        let increment = control.as_ref().map_or(0.0, |control| control.increment(1));
        let fits = |&start: &f64| {
            // Past this, time odds are as likely as a long think or a late arrival. Lichess has no shorter clocks.
            let longest = if start < 3600.0 { (start / 10.0).max(30.0) } else { start / 2.0 };
            first
                .is_none_or(|first| first <= start + 2.0 * increment + ROUNDING && (lichess || start - first < longest))
        };
        // Broadcasts put the latest clocks in these tags, and those are seldom round.
        let tagged = tags.known(side.fold_wb("WhiteClock", "BlackClock")).and_then(seconds);
        let tagged = tagged.filter(|tagged| first.is_some() && tagged % 30.0 == 0.0);
        let start = tagged.into_iter().chain(control.as_ref().map(TimeControl::base)).find(fits);
        Self { shown: control.is_none().then(|| shown_increment(readings)).flatten(), control, start, first }
    }

    fn increment(&self, number: u32) -> f64 {
        self.control.as_ref().map(|control| control.increment(number)).or(self.shown).unwrap_or(0.0)
    }
}

/// Broadcasts often have no time control. Quick moves that keep gaining nearly 30 seconds show the usual increment.
fn shown_increment(readings: &[Reading]) -> Option<f64> {
    let gains = readings.windows(3).filter_map(|moves| Some(moves[2].clock? - moves[0].clock?));
    let count = |above, most| gains.clone().filter(|&gain| above < gain && gain <= most).count();
    (count(20.0 + ROUNDING, 30.0 + ROUNDING) >= 5 && count(30.0 + ROUNDING, MINUTE) < 2).then_some(30.0)
}

impl Tags {
    /// That side's time control, in the unit that the game's clocks show.
    pub(super) fn time_control(&self, side: Color, readings: &[Reading]) -> Option<TimeControl> {
        let control = self.written_control(side)?;
        let own = readings.iter().filter(|reading| reading.side == side);
        let clock = own.chain(readings).find_map(|reading| reading.clock);
        // Servers and match runners keep to seconds. A simul's host on Lichess may well have sixty times as many.
        let lichess = self.played_on_lichess();
        let by_program = lichess
            || self.played_on_chesscom()
            || self.says("Site", "freechess")
            || self.get("GameDuration").is_some();
        Some(control.settled(clock.filter(|_| !lichess), by_program))
    }

    fn written_control(&self, side: Color) -> Option<TimeControl> {
        let names = [side.fold_wb("WhiteTimeControl", "BlackTimeControl"), "TimeControl"];
        TimeControl::from_tag(names.into_iter().find_map(|name| self.known(name))?)
    }

    /// The speed of the side with more time. The clocks are asked for only if the tags leave a doubt.
    pub(crate) fn speed(&self, readings: impl FnOnce() -> Vec<Reading>) -> Option<Speed> {
        let in_doubt = |side| self.written_control(side).is_some_and(|control| control.may_be_minutes());
        let lichess = self.played_on_lichess();
        let readings = if !lichess && Color::ALL.into_iter().any(in_doubt) { readings() } else { Vec::new() };
        let controls = Color::ALL.into_iter().filter_map(|side| self.time_control(side, &readings));
        controls.map(|control| control.speed(self.played_on_chesscom())).max().or_else(|| {
            // Lichess gives such games no time control.
            (self.says("Event", "correspondence") || lichess && self.get("TimeControl") == Some("-"))
                .then_some(Speed::Correspondence)
        })
    }
}

impl Game {
    /// What is known of each move of the main line, from its commands, an engine's comment and the time control.
    pub fn commands(&self) -> Vec<Commands> {
        let movers = [self.start.turn(), !self.start.turn()].into_iter().cycle();
        let read = |(node, mover): (&Node, _)| {
            let own = node.commands();
            let other = node.comments().find_map(|comment| match_comment::read(comment, mover)).unwrap_or_default();
            let scored = if own.eval.is_some() { own } else { other };
            Commands { clock: own.clock.or(other.clock), elapsed: own.elapsed.or(other.elapsed), ..scored }
        };
        let mut commands: Vec<Commands> = self.main.moves.iter().zip(movers).map(read).collect();
        complete(self, &mut commands);
        commands
    }

    /// Each move of the main line, with its clock.
    pub fn readings(&self) -> Vec<Reading> {
        readings(self, &self.commands())
    }
}

fn readings(game: &Game, commands: &[Commands]) -> Vec<Reading> {
    let reading = |(it, MoveNumber { number, side }): (&Commands, _)| Reading { side, number, clock: it.clock };
    commands.iter().zip(MoveNumber::of(&game.start).onwards()).map(reading).collect()
}

/// Makes each clock the seconds left, and adds the time spent where it was not recorded.
fn complete(game: &Game, commands: &mut [Commands]) {
    if commands.iter().all(|commands| commands.clock.is_none()) {
        return;
    }
    let control = game.tags.time_control(game.start.turn(), &[]);
    let allowance = control.as_ref().and_then(TimeControl::allowance);
    if allowance.is_some_and(|allowance| are_tenths_of_time_spent(&game.tags, allowance, commands)) {
        for commands in commands {
            commands.elapsed = commands.elapsed.or(commands.clock.take().map(|tenth| tenth * 10.0));
        }
        return;
    }
    let in_hours = control.is_some_and(|control| expand_hours(game, &control, commands));
    let readings = readings(game, commands);
    let spent = match allowance {
        Some(all) if readings.iter().all(|reading| reading.clock <= Some(all)) => {
            readings.iter().map(|reading| Some(all - reading.clock?)).collect()
        }
        _ => spent(game, &readings, if in_hours { MINUTE } else { ROUNDING }),
    };
    for (commands, spent) in commands.iter_mut().zip(spent) {
        commands.elapsed = commands.elapsed.or(spent);
    }
}

/// Chess.com's daily games have either the time left, in whole seconds, or a tenth of the time spent.
fn are_tenths_of_time_spent(tags: &Tags, allowance: f64, commands: &[Commands]) -> bool {
    let clocks = || commands.iter().filter_map(|commands| commands.clock);
    tags.played_on_chesscom()
        && allowance >= DAY
        && (clocks().all(|clock| clock <= allowance / 10.0) || clocks().any(|clock| clock.fract() > 0.0))
}

/// Reads `1:30` as hours and minutes if the game starts with about that much, and says whether it does.
fn expand_hours(game: &Game, control: &TimeControl, commands: &mut [Commands]) -> bool {
    let first = game.main.moves.iter().find_map(|node| node.values("clk").next());
    let first = first.filter(|first| first.matches(':').count() == 1).and_then(seconds);
    let likely = control.base() / 2.0..=control.base() + 2.0 * control.increment(1);
    let in_hours = first.is_some_and(|first| likely.contains(&(first * 60.0)));
    for side in (0..2).filter(|_| in_hours) {
        let clocks = commands.iter_mut().skip(side).step_by(2).filter_map(|commands| commands.clock.as_mut());
        // A clock that runs low goes over to minutes and seconds.
        clocks.take_while(|clock| **clock * 60.0 <= 2.0 * control.base()).for_each(|clock| *clock *= 60.0);
    }
    in_hours
}

/// The time that each move took by the clocks, which are out by up to `slack`.
fn spent(game: &Game, readings: &[Reading], slack: f64) -> Vec<Option<f64>> {
    let (tags, lichess) = (&game.tags, game.tags.played_on_lichess());
    let settings = ByColor::new_with(|side| Setting::new(tags, side, readings));
    let firsts = || settings.iter().filter_map(|own| Some((own.start?, own.first?, own.increment(1))));
    // Lichess starts the clocks after each side's first move, and tournament clocks start with an increment on them.
    let waits = lichess || firsts().all(|(start, first, _)| first == start);
    let starts_ahead = firsts().any(|(start, first, increment)| first > start + increment + slack);
    // Lichess adds nothing for a move that ends the game.
    let unpaid =
        |at| lichess && at + 1 == readings.len() && game.positions().last().is_some_and(|end| end.is_game_over());
    let fall = |(at, reading): (usize, &Reading)| {
        let (own, after) = (settings.get(reading.side), reading.clock?);
        let increment = Some(own.increment(reading.number)).filter(|&gain| gain > 0.0 && !unpaid(at)).unwrap_or(0.0);
        let before = match at.checked_sub(2) {
            Some(previous) => readings[previous].clock?,
            None if waits && own.first? == own.start? => return Some(0.0),
            None => own.first.and(own.start)? + if starts_ahead { increment } else { 0.0 },
        };
        Some(before + increment - after)
    };
    let mut spent: Vec<Option<f64>> = readings.iter().enumerate().map(fall).collect();
    add_periods(&settings, readings, &mut spent, slack);

    // Small gains show an increment that the tags do not. A few may be gifts, if there is a time control to believe.
    let gains = spent.iter().flatten().filter(|spent| (-MINUTE..-slack).contains(spent)).count();
    let is_known = ByColor::new_with(|side| match &settings.get(side).control {
        Some(control) if lichess => !may_hide_berserk(tags, control, side, readings),
        None if settings.get(side).shown.is_none() => gains == 0 && tags.speed(Vec::new) != Some(Speed::Correspondence),
        _ => gains < 3,
    });
    let known = |(spent, reading): (Option<f64>, &Reading)| {
        // A move made within the delay leaves no trace on the clock.
        let delay = settings.get(reading.side).control.as_ref().and_then(|control| control.delay(reading.number));
        let spent = spent.filter(|&spent| spent >= -slack && delay.is_none_or(|delay| spent > delay))?;
        is_known.get(reading.side).then_some(spent.max(0.0))
    };
    spent.into_iter().zip(readings).map(known).collect()
}

/// Counts a period's time in where the clock jumps: when it is due, a move later, or only once the time runs out.
fn add_periods(settings: &ByColor<Setting>, readings: &[Reading], spent: &mut [Option<f64>], slack: f64) {
    let added = |at: usize| settings.get(readings[at].side).control.as_ref()?.period_after(readings[at].number);
    for (due, seconds) in (0..readings.len()).filter_map(|at| Some((at, added(at)?))) {
        let period = (due..readings.len()).step_by(2).take_while(|&at| at == due || added(at).is_none());
        match period.clone().find(|&at| spent[at].is_some_and(|spent| spent < -slack)) {
            Some(jump) => spent[jump] = spent[jump].map(|spent| spent + seconds),
            // Either it never came, or a long think hides it.
            None => period.take(2).for_each(|at| spent[at] = None),
        }
    }
}

/// Where the increment is most of the time, as in 1+2, a berserk costs only that, and the clock merely never rises.
fn may_hide_berserk(tags: &Tags, control: &TimeControl, side: Color, readings: &[Reading]) -> bool {
    let clocks = readings.iter().filter(|reading| reading.side == side).filter_map(|reading| reading.clock);
    control.base() < 40.0 * control.increment(1)
        && (tags.says("Event", "arena") || tags.says("Event", "tournament"))
        && clocks.is_sorted_by(|before, after| before >= after)
}
