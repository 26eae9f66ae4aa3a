//! Games that are fetched from Lichess and Chess.com.

mod chesscom;
mod fetch;
mod http;
mod lichess;
mod spool;

use std::{fmt, iter};

pub(super) use http::Client;
pub use http::download;

use self::fetch::{Fetched, Kind, Quota, is_over, is_reviewed, user_name};
use super::{Content, InputError, Selection, Stream, failed, or_else};
use crate::pgn::RawGame;

/// Something on a site that holds games. Of a link it keeps only checked names and ids, from which requests are built
/// anew, so that no link can steer them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Site {
    Lichess(lichess::Page),
    ChessCom(chesscom::Page),
}

impl Site {
    /// `None` if the text is neither a link nor an account.
    pub(super) fn parse(text: &str) -> Option<Result<Self, String>> {
        let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| !scheme.contains('/')).unwrap_or(("", text));
        let link = rest.split('#').next()?;
        let (address, query) = link.split_once('?').unwrap_or((link, ""));
        let parts: Vec<&str> = address.split('/').filter(|part| !part.is_empty()).collect();
        let (host, path) = parts.split_first().unwrap_or((&"", &[]));
        Some(match (scheme.to_ascii_lowercase().as_str(), host.to_ascii_lowercase().trim_start_matches("www.")) {
            ("lichess", _) => user_name(rest).map(lichess::Page::User).map(Self::Lichess),
            ("chesscom" | "chess.com", _) => user_name(rest).map(chesscom::Page::User).map(Self::ChessCom),
            ("" | "http" | "https", "lichess.org") => lichess::Page::parse(path).map(Self::Lichess),
            ("" | "http" | "https", "chess.com") => chesscom::Page::parse(path, query).map(Self::ChessCom),
            ("http" | "https", _) => Err("only links to lichess.org and chess.com can be read".to_owned()),
            _ => return None,
        })
    }

    pub(super) fn account(&self) -> Option<&str> {
        match self {
            Self::Lichess(lichess::Page::User(name)) | Self::ChessCom(chesscom::Page::User(name)) => Some(name),
            _ => None,
        }
    }

    /// As many games as it can add to the selection, where that is known in advance.
    pub(super) fn most(&self, selection: &Selection) -> Option<usize> {
        if self.kind() == Kind::Game { Some(1) } else { self.quota(selection).games }
    }

    pub(super) fn open(&self, client: &Client, selection: &Selection) -> Stream<'static> {
        let (kind, quota) = (self.kind(), self.quota(selection));
        let games = match self {
            Self::Lichess(page) => page.fetch(client, &quota),
            Self::ChessCom(page) => page.fetch(client, selection),
        };
        let games = match games {
            Ok(games) => quota.fill(games),
            Err(cause) => return failed(InputError::new(self, cause)),
        };
        let (games, nothing): (Fetched, _) = match kind {
            Kind::Account => {
                let chess = games.filter(|game| !game.as_ref().is_ok_and(|game| !is_reviewed(&game.tags())));
                match selection.filters_by_tags() {
                    true => (Box::new(chess), "no finished games pass the filters"),
                    false => (Box::new(chess), "no finished games of chess or Chess960"),
                }
            }
            Kind::Event { .. } => (self.finished(games, client), "no finished games"),
            Kind::Study => (Box::new(games), "the reply was empty"),
            Kind::Game => {
                let ongoing =
                    InputError::new(self, "the game is not finished, and games in progress are never analysed");
                let checked = move |game: RawGame| is_over(&game.tags()).then_some(game).ok_or_else(|| ongoing.clone());
                (Box::new(games.take(1).map(move |game| game.and_then(&checked))), "no such game")
            }
        };
        let nothing = match kind {
            Kind::Account | Kind::Event { .. } => InputError::NoMatch(format!("{self}: {nothing}")),
            Kind::Study | Kind::Game => InputError::new(self, nothing),
        };
        or_else(Box::new(games.map(|game| game.map(Content::Pgn))), nothing)
    }

    fn kind(&self) -> Kind {
        match self {
            Self::Lichess(page) => page.kind(),
            Self::ChessCom(page) => page.kind(),
        }
    }

    fn quota(&self, selection: &Selection) -> Quota {
        let games = match self.kind() {
            Kind::Account => selection.account_limit(),
            Kind::Event { newest_first: true } if selection.games.is_none() => selection.last,
            _ => None,
        };
        Quota { selection: selection.clone(), games }
    }

    /// Leaves out games in progress, and says at the end how many there were.
    fn finished(
        &self,
        games: impl Iterator<Item = Result<RawGame, InputError>> + Send + 'static,
        client: &Client,
    ) -> Fetched {
        let (source, client, mut games, mut skipped) = (self.to_string(), client.clone(), games, 0);
        let finished = iter::from_fn(move || {
            let game = games.find(|game| {
                let ongoing = game.as_ref().is_ok_and(|game| !is_over(&game.tags()));
                skipped += usize::from(ongoing);
                !ongoing
            });
            if game.is_none() && skipped > 0 {
                let games = if skipped == 1 { "game that is" } else { "games that are" };
                client.notice(&format!("{source}: skipping {skipped} {games} not finished"));
            }
            game
        });
        Box::new(finished.fuse())
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Lichess(page) => page.fmt(f),
            Self::ChessCom(page) => page.fmt(f),
        }
    }
}
