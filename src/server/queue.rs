//! The games that wait for their reviews.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::{Mutex, PoisonError};

use tokio::sync::watch;

use super::error::Result;
use crate::library::GameId;

#[derive(Default)]
pub struct Queue {
    state: watch::Sender<State>,
    /// Keeps a list that is being fetched from overtaking a newer one.
    refilling: Mutex<()>,
}

#[derive(Default)]
struct State {
    /// Those that somebody wants to read, and then the rest.
    wanted: VecDeque<GameId>,
    waiting: VecDeque<GameId>,
    active: HashSet<GameId>,
    /// How each game went that this server has taken up. None is taken up twice unless somebody asks for it.
    done: HashMap<GameId, Result<(), String>>,
}

impl State {
    fn has(&self, id: GameId) -> bool {
        self.active.contains(&id) || self.wanted.contains(&id) || self.waiting.contains(&id)
    }
}

impl Queue {
    pub fn refill(&self, unreviewed: impl FnOnce() -> Result<Vec<GameId>>) -> Result<()> {
        let _turn = self.refilling.lock().unwrap_or_else(PoisonError::into_inner);
        let games = unreviewed()?;
        self.state.send_modify(|State { wanted, waiting, active, done }| {
            let is_new = |id: &GameId| !(done.contains_key(id) || active.contains(id) || wanted.contains(id));
            *waiting = games.into_iter().filter(is_new).collect();
        });
        Ok(())
    }

    pub fn has(&self, id: GameId) -> bool {
        self.state.borrow().has(id)
    }

    /// How many games have been taken to an end since the start, and how many have not.
    pub fn progress(&self) -> (usize, usize) {
        let State { wanted, waiting, active, done } = &*self.state.borrow();
        (done.len(), wanted.len() + waiting.len() + active.len())
    }

    pub fn failure(&self, id: GameId) -> Option<String> {
        self.state.borrow().done.get(&id)?.clone().err()
    }

    /// Has that game reviewed before all that nobody waits for.
    pub async fn hurry(&self, id: GameId) -> Result<(), String> {
        self.state.send_modify(|state| {
            state.waiting.retain(|&other| other != id);
            if !state.has(id) {
                state.wanted.push_front(id);
            }
        });
        _ = self.state.subscribe().wait_for(|state| !state.has(id)).await;
        self.failure(id).map_or(Ok(()), Err)
    }

    pub async fn take(&self) -> GameId {
        let mut changes = self.state.subscribe();
        loop {
            let mut taken = None;
            self.state.send_if_modified(|state| {
                taken = state.wanted.pop_front().or_else(|| state.waiting.pop_front());
                state.active.extend(taken);
                false
            });
            match taken {
                Some(id) => return id,
                None => _ = changes.changed().await,
            }
        }
    }

    pub fn finish(&self, id: GameId, outcome: Result<(), String>) {
        self.state.send_modify(|state| {
            state.active.remove(&id);
            state.done.insert(id, outcome);
        });
    }
}
