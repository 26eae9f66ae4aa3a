//! The people whose games are wanted, under all the spellings of their names.

use std::collections::HashMap;

use shakmaty::Color;

use super::InputError;
use crate::pgn::Tags;

/// Below this similarity, a name is not worth suggesting.
const NEAR: f64 = 0.7;

#[derive(Clone, Debug, Default)]
pub struct Squad {
    /// Each member's first spelling.
    names: Vec<String>,
    places: HashMap<String, usize>,
}

impl Squad {
    /// Each spec is one person, with spellings joined by `=`. Specs that share a spelling are the same person.
    pub fn new(specs: &[String]) -> Self {
        let mut squad = Self::default();
        for spec in specs {
            let spellings = || spec.split('=').map(str::trim).filter(|spelling| !spelling.is_empty());
            let place = spellings().find_map(|spelling| squad.place(spelling)).unwrap_or_else(|| {
                squad.names.push(spellings().next().unwrap_or(spec).to_owned());
                squad.names.len() - 1
            });
            for spelling in spellings() {
                squad.places.entry(key(spelling)).or_insert(place);
            }
        }
        squad
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The first spelling of whoever goes by that name.
    pub fn member(&self, name: &str) -> Option<&str> {
        self.place(name).map(|place| self.names[place].as_str())
    }

    fn place(&self, name: &str) -> Option<usize> {
        if self.places.is_empty() { None } else { self.places.get(&key(name)).copied() }
    }
}

/// A name without its letter case and the spacing that means nothing.
fn key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").replace(", ", ",").replace(" ,", ",").to_lowercase()
}

/// The words of a name in alphabetical order, so that it does not matter where the surname stands.
fn words(name: &str) -> String {
    let name = name.to_lowercase();
    let mut words: Vec<&str> = name.split([' ', ',', '.']).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

/// Which members have turned up in the input so far.
pub(super) struct RollCall(Vec<Presence>);

#[derive(Clone)]
enum Presence {
    /// With the most similar name that did.
    Absent {
        nearest: Option<String>,
        similarity: f64,
    },
    FilteredOut,
    Selected,
}

impl RollCall {
    pub fn new(squad: &Squad) -> Self {
        Self(vec![Presence::Absent { nearest: None, similarity: NEAR }; squad.names.len()])
    }

    pub fn note(&mut self, squad: &Squad, tags: &Tags, selected: bool) {
        if self.0.iter().all(|presence| matches!(presence, Presence::Selected)) {
            return;
        }
        for name in Color::ALL.map(|color| tags.player(color)) {
            match squad.place(name).map(|place| &mut self.0[place]) {
                Some(Presence::Selected) => {}
                Some(presence) => *presence = if selected { Presence::Selected } else { Presence::FilteredOut },
                // Comparing takes time in proportion to both lengths, and no real name is this long.
                None if name.len() > 200 => {}
                None => self.compare(squad, name),
            }
        }
    }

    fn compare(&mut self, squad: &Squad, name: &str) {
        for (presence, wanted) in self.0.iter_mut().zip(&squad.names) {
            let Presence::Absent { nearest, similarity } = presence else { continue };
            let (wanted_words, name_words) = (words(wanted), words(name));
            let part = if name_words.contains(&wanted_words) { 0.9 } else { 0.0 };
            let score = strsim::jaro_winkler(&key(wanted), &key(name)).max(strsim::jaro(&wanted_words, &name_words));
            if score.max(part) > *similarity {
                (*nearest, *similarity) = (Some(name.to_owned()), score.max(part));
            }
        }
    }

    /// An error for each member with no selected game.
    pub fn missing(&self, squad: &Squad) -> Vec<InputError> {
        let message = |(presence, name): (&Presence, &str)| match presence {
            Presence::Selected => None,
            Presence::FilteredOut => Some(format!("no game of \"{name}\" passes the other filters")),
            Presence::Absent { nearest: None, .. } => Some(format!("no game has a player named \"{name}\"")),
            Presence::Absent { nearest: Some(nearest), .. } => {
                Some(format!("no game has a player named \"{name}\"; did you mean \"{nearest}\"?"))
            }
        };
        self.0.iter().zip(squad.names()).filter_map(message).map(InputError).collect()
    }
}
