//! Finds the squad's members among the names in the games.
//!
//! A name that is in the games means that player. Failing that it may be a surname, which only the end of the input
//! can show to be one player's.

use std::collections::BTreeMap;

use deunicode::deunicode;

use super::Squad;
use super::squad::{Spelling, key};

/// Below this similarity, a name is not worth suggesting.
const NEAR: f64 = 0.7;
/// Comparing takes time in proportion to both lengths, and no real name is longer.
const LONGEST: usize = 200;
const MOST_LISTED: usize = 8;

pub(super) struct RollCall {
    squad: Squad,
    /// For each spelling of each member.
    searches: Vec<Search>,
    /// For each member: whether a game of theirs has passed the other filters.
    selected: Vec<bool>,
}

struct Search {
    words: String,
    /// The names that it could be short for, by their keys.
    candidates: BTreeMap<String, String>,
    nearest: (f64, Option<String>),
}

impl RollCall {
    pub fn new(squad: &Squad) -> Self {
        let search = |spelling: &Spelling| Search {
            words: words(&spelling.typed),
            candidates: BTreeMap::new(),
            nearest: (NEAR, None),
        };
        let searches = spellings(squad).map(search).collect();
        Self { squad: squad.clone(), searches, selected: vec![false; squad.members().len()] }
    }

    pub fn is_complete(&self) -> bool {
        spellings(&self.squad).all(Spelling::is_found)
    }

    /// Whether games that have been seen may yet turn out to be a member's.
    pub fn is_in_doubt(&self) -> bool {
        spellings(&self.squad).zip(&self.searches).any(|(it, search)| !it.is_found() && !search.candidates.is_empty())
    }

    /// Notes a name, and tells whether it is or may be a member's.
    pub fn hear(&mut self, name: &str) -> bool {
        let mut wanted = self.squad.place(name).is_some();
        if self.is_complete() || name.len() > LONGEST {
            return wanted;
        }
        // With no comma, the surname may stand at either end.
        let mut ends = name.split_whitespace();
        let surnames = name.split_once(',').map_or([ends.next(), ends.last()], |(surname, _)| [Some(surname), None]);
        let forms: Vec<String> = surnames.into_iter().flatten().chain([name]).map(words).collect();
        for (_, search) in spellings(&self.squad).zip(&mut self.searches).filter(|(it, _)| !it.is_found()) {
            if !search.words.is_empty() && forms.contains(&search.words) {
                search.candidates.entry(key(name)).or_insert_with(|| name.to_owned());
                wanted = true;
            }
            let part = if forms.iter().any(|form| form.contains(&search.words)) { 0.9 } else { 0.0 };
            let likeness = forms.iter().map(|form| strsim::jaro(&search.words, form)).fold(part, f64::max);
            if likeness > search.nearest.0 {
                search.nearest = (likeness, Some(name.to_owned()));
            }
        }
        wanted
    }

    pub fn note_selected(&mut self, name: &str) {
        self.squad.place(name).inspect(|&place| self.selected[place] = true);
    }

    /// At the end of the input, lets each surname that fits one player stand for them.
    pub fn close(&self) {
        for (spelling, search) in spellings(&self.squad).zip(&self.searches) {
            search
                .candidates
                .values()
                .filter(|_| search.candidates.len() == 1)
                .for_each(|name| spelling.stand_for(name));
        }
    }

    /// A message for each name that fits several players, and for each member with no selected game.
    pub fn missing(&self) -> Vec<String> {
        let mut searches = self.searches.iter();
        let members = self.squad.members().iter().zip(&self.selected).zip(self.squad.names());
        let message = |((member, &selected), name): ((&super::squad::Member, &bool), &str)| {
            let own = member.spellings.iter().zip(searches.by_ref());
            let open: Vec<(&Spelling, &Search)> = own.filter(|(spelling, _)| !spelling.is_found()).collect();
            if let Some((spelling, search)) = open.iter().find(|(_, search)| !search.candidates.is_empty()) {
                let names: Vec<_> =
                    search.candidates.values().take(MOST_LISTED).map(|name| format!("\"{name}\"")).collect();
                let (count, more) =
                    (search.candidates.len(), if search.candidates.len() > MOST_LISTED { ", ..." } else { "" });
                let advice = "name one, or join the spellings of one person with =";
                return Some(format!(
                    "\"{}\" fits {count} players: {}{more}; {advice}",
                    spelling.typed,
                    names.join(", ")
                ));
            }
            let hint = open
                .first()
                .and_then(|(_, search)| Some(format!("; did you mean \"{}\"?", search.nearest.1.as_ref()?)));
            (!selected).then(|| match open.len() < member.spellings.len() {
                true => format!("no game of \"{name}\" passes the other filters"),
                false => format!("no game has a player named \"{name}\"{}", hint.unwrap_or_default()),
            })
        };
        members.filter_map(message).collect()
    }
}

fn spellings(squad: &Squad) -> impl Iterator<Item = &Spelling> {
    squad.members().iter().flat_map(|member| &member.spellings)
}

/// The words of a name without accents and in alphabetical order, so that it does not matter where the surname stands.
fn words(name: &str) -> String {
    let name = deunicode(name).to_lowercase();
    let mut words: Vec<&str> = name.split([' ', ',', '.', '-']).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}
