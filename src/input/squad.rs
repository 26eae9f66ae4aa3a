//! The people whose games are wanted, under all the spellings of their names.

use std::sync::{Arc, OnceLock};

use unicode_normalization::UnicodeNormalization;

/// Clones share what has been learnt of how the games spell each name.
#[derive(Clone, Debug, Default)]
pub struct Squad(Arc<[Member]>);

#[derive(Debug)]
pub(super) struct Member {
    /// At least one.
    pub spellings: Vec<Spelling>,
}

/// A name as the user typed it.
#[derive(Debug)]
pub(super) struct Spelling {
    pub typed: String,
    key: String,
    /// The name in the games that it stands for, with its key.
    found: OnceLock<(String, String)>,
}

impl Squad {
    /// Each spec is one person, with spellings joined by `=`. Specs that share a spelling are the same person.
    pub fn new(specs: &[String]) -> Self {
        let mut members: Vec<Member> = Vec::new();
        for spec in specs {
            let mut typed: Vec<&str> = spec.split('=').map(str::trim).filter(|typed| !typed.is_empty()).collect();
            typed.extend(typed.is_empty().then_some(spec.as_str()));
            let has = |member: &Member, typed: &str| member.spellings.iter().any(|it| it.key == key(typed));
            let place = members.iter().position(|member| typed.iter().any(|typed| has(member, typed)));
            let place = place.unwrap_or_else(|| {
                members.push(Member { spellings: Vec::new() });
                members.len() - 1
            });
            for typed in typed {
                if !has(&members[place], typed) {
                    members[place].spellings.push(Spelling {
                        typed: typed.to_owned(),
                        key: key(typed),
                        found: OnceLock::new(),
                    });
                }
            }
        }
        Self(members.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(Member::name)
    }

    /// The name under which we show whoever goes by that one.
    pub fn member(&self, name: &str) -> Option<&str> {
        self.place(name).map(|place| self.0[place].name())
    }

    /// Each person as they were typed, with their spellings joined by `=`.
    pub fn specs(&self) -> Vec<String> {
        let spec = |member: &Member| member.spellings.iter().map(|it| &*it.typed).collect::<Vec<_>>().join("=");
        self.0.iter().map(spec).collect()
    }

    pub(super) fn members(&self) -> &[Member] {
        &self.0
    }

    pub(super) fn place(&self, name: &str) -> Option<usize> {
        let key = (!self.is_empty()).then(|| key(name))?;
        self.0.iter().position(|member| member.spellings.iter().any(|spelling| spelling.claims(name, &key)))
    }
}

impl Member {
    /// As the games spell it, unless the user has chosen among several spellings by putting one first.
    fn name(&self) -> &str {
        match &self.spellings[..] {
            [only] if let Some((name, _)) = only.found.get() => name,
            spellings => &spellings[0].typed,
        }
    }
}

impl Spelling {
    pub fn is_found(&self) -> bool {
        self.found.get().is_some()
    }

    pub fn stand_for(&self, name: &str) {
        self.found.get_or_init(|| (name.to_owned(), key(name)));
    }

    fn claims(&self, name: &str, key: &str) -> bool {
        if self.key == key {
            self.stand_for(name);
        }
        self.found.get().is_some_and(|(_, found)| found == key)
    }
}

/// A name without its letter case, its Unicode form and the spacing that means nothing.
pub fn key(name: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ").replace(", ", ",").replace(" ,", ",");
    if name.is_ascii() { name.to_lowercase() } else { name.to_lowercase().nfc().collect() }
}
