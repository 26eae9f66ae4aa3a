//! The same wrong move, played again in the same position.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::game::ErrorStats;
use super::lead::Lead;
use super::summary::{Moment, Repeat};
use super::tally::GameCount;

/// How many repeated errors are listed, and how many games of each.
const LISTED: usize = 10;
const EXAMPLES: usize = 3;

#[derive(Default)]
pub struct Repeats {
    /// How many different errors may be kept.
    room: usize,
    habits: BTreeMap<(u64, String), Habit>,
}

#[derive(Default)]
pub struct Habit {
    pub games: GameCount,
    /// Known from the second game on.
    pub lead: Lead,
    /// In tenths of win chance.
    pub loss: u64,
    moments: Vec<Arc<Moment>>,
}

impl Habit {
    pub fn moments(&self) -> Vec<Moment> {
        self.moments.iter().map(|moment| Moment::clone(moment)).collect()
    }
}

impl Repeats {
    pub fn with_room(room: usize) -> Repeats {
        Repeats { room, habits: BTreeMap::new() }
    }

    pub fn add(&mut self, serial: u64, error: &ErrorStats) {
        if !error.matters || (self.habits.len() >= self.room && !self.habits.contains_key(&error.key)) {
            return;
        }
        let habit = self.habits.entry(error.key.clone()).or_default();
        if habit.games.meet(serial) {
            if habit.games.count == 2 {
                habit.lead = Lead::repeat(&error.key);
            }
            habit.loss += error.loss;
            habit.moments.extend((habit.moments.len() < EXAMPLES).then(|| error.moment.clone()));
        }
    }

    /// The errors of more than one game, the most frequent and costly first.
    pub fn habits(&self) -> Vec<&Habit> {
        let mut habits: Vec<&Habit> = self.habits.values().filter(|habit| habit.games.count > 1).collect();
        habits.sort_by_key(|habit| Reverse((habit.games.count, habit.loss)));
        habits
    }

    pub fn listed(&self) -> Vec<Repeat> {
        let repeat =
            |habit: &Habit| Repeat { times: habit.games.count, lead: habit.lead.clone(), moments: habit.moments() };
        self.habits().into_iter().take(LISTED).map(repeat).collect()
    }
}
