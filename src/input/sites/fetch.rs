//! What the clients of both sites share.

use std::iter;

use shakmaty::Outcome;

use crate::input::{InputError, Selection};
use crate::pgn::{RawGame, Tags};

/// What decides which of a page's games are taken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Newest first, and all but endless.
    Account,
    /// A tournament or a round, which may still be going on.
    Event {
        newest_first: bool,
    },
    /// Its chapters need no result.
    Study,
    Game,
}

pub(super) type Fetched = Box<dyn Iterator<Item = Result<RawGame, InputError>> + Send>;

/// When a site has given enough.
#[derive(Clone)]
pub(super) struct Quota {
    pub selection: Selection,
    pub games: Option<usize>,
}

impl Quota {
    /// Everything up to the last game that is needed.
    pub fn fill<E, I: Iterator<Item = Result<RawGame, E>>>(self, mut games: I) -> impl Iterator<Item = I::Item> {
        let counts = move |game: &RawGame| {
            let tags = game.tags();
            is_reviewed(&tags)
                && self.selection.matches(&tags, || game.readings())
                && (!self.selection.evaluated || game.is_evaluated())
        };
        let mut left = self.games;
        iter::from_fn(move || {
            let game = (left != Some(0)).then(|| games.next())??;
            left = left.map(|left| left - usize::from(game.as_ref().is_ok_and(&counts)));
            Some(game)
        })
    }
}

pub(super) fn is_over(tags: &Tags) -> bool {
    tags.outcome() != Outcome::Unknown
}

pub(super) fn is_reviewed(tags: &Tags) -> bool {
    is_over(tags) && tags.is_chess()
}

/// Both sites allow only characters that need no escaping in a URL.
pub(super) fn user_name(name: &str) -> Result<String, String> {
    let name = name.trim().trim_start_matches('@');
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
    match (1..=50).contains(&name.len()) && name.bytes().all(allowed) {
        true => Ok(name.to_owned()),
        false => Err("expected a user name of letters, digits, _ and -".to_owned()),
    }
}
