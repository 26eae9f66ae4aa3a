//! Chess.com's published data, which comes a month at a time.

use std::io::{BufReader, Cursor, Read};
use std::{fmt, iter};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::fetch::{Fetched, Kind, user_name};
use super::http::{self, Client, Request};
use crate::input::{InputError, Selection};
use crate::pgn::{Date, Games};

/// Ten times the month of someone who plays bullet all day.
const MAX_REPLY: u64 = 256 << 20;
/// A game is filed under the month in which it ended, which can be the one after its date.
const OVERHANG_DAYS: i64 = 31;

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    games: Vec<Game>,
}

#[derive(Deserialize)]
struct Game {
    url: Option<String>,
    pgn: Option<String>,
    rules: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    User(String),
    /// The API has no way to a game but through the archives of a player.
    Game {
        player: String,
        id: GameId,
    },
}

/// Live and daily games are numbered apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameId {
    daily: bool,
    number: u64,
}

impl GameId {
    fn in_path(path: &[&str]) -> Option<Self> {
        let (at, number) = path.iter().enumerate().find_map(|(at, part)| Some((at, part.parse().ok()?)))?;
        match path[..at] {
            [.., "game", "daily"] | [.., "daily", "game"] => Some(Self { daily: true, number }),
            [.., "game", "live"] | [.., "game"] => Some(Self { daily: false, number }),
            _ => None,
        }
    }
}

impl Page {
    pub(super) fn parse(path: &[&str], query: &str) -> Result<Self, String> {
        // A language may come first.
        if let ["member", name, ..] | [_, "member", name, ..] | [.., "games", "archive", name] = path {
            return user_name(name).map(Self::User);
        }
        let id = GameId::in_path(path)
            .ok_or("this is not a link to a Chess.com member, or to a live or daily game: download the PGN instead")?;
        let player = query.split('&').find_map(|pair| pair.strip_prefix("username=")).ok_or_else(|| {
            format!("Chess.com publishes games only by player: name either one, as in 'https://www.{id}?username=NAME'")
        })?;
        Ok(Self::Game { player: user_name(player)?, id })
    }

    pub(super) fn kind(&self) -> Kind {
        match self {
            Self::User(_) => Kind::Account,
            Self::Game { .. } => Kind::Game,
        }
    }

    /// Newest first. A month is fetched only when its games are needed.
    pub(super) fn fetch(&self, client: &Client, selection: &Selection) -> Result<Fetched, String> {
        let (name, only) = match self {
            Self::User(name) => (name, None),
            Self::Game { player, id } => (player, Some(*id)),
        };
        let account = Account {
            client: client.clone(),
            source: format!("chesscom:{name}"),
            url: format!("{}/pub/player/{}/games", client.chesscom_url, name.to_ascii_lowercase()),
            only,
        };
        let Archives { archives } = account.get("archives", &format!("no such user as {name}"))?;
        let mut months: Vec<Date> = archives.iter().filter_map(|url| month_of(url)).collect();
        months.retain(|month| {
            selection.since.is_none_or(|since| month.last_day() >= since.first_day())
                && selection.until.is_none_or(|until| month.first_day() <= until.last_day() + OVERHANG_DAYS)
        });
        months.sort();
        // After a failure, older games would pass for the latest, and a site that is down would be asked for every month.
        let games = months.into_iter().rev().scan(false, move |broken, month| {
            let games = (!*broken).then(|| account.month(month))?;
            *broken = games.is_err();
            Some(games.unwrap_or_else(|error| Box::new(iter::once(Err(error)))))
        });
        // Of a single game only the first item is read, so this is seen only if there is no other.
        let span = if selection.since.or(selection.until).is_some() { " for those dates" } else { "" };
        let missing = format!("not in the archives of {name}{span}, which a finished game can take a day to reach");
        Ok(Box::new(games.flatten().chain(only.map(|_| Err(InputError::new(self, missing))))))
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::User(name) => write!(f, "chesscom:{name}"),
            Self::Game { id, .. } => id.fmt(f),
        }
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "chess.com/game/{}/{}", if self.daily { "daily" } else { "live" }, self.number)
    }
}

/// Only the month is taken from a listed address, so that a reply cannot send us elsewhere.
fn month_of(url: &str) -> Option<Date> {
    let url = url.trim_end_matches('/');
    url.get(url.len().checked_sub("2024/05".len())?..)?.parse().ok()
}

struct Account {
    client: Client,
    source: String,
    url: String,
    only: Option<GameId>,
}

impl Account {
    fn month(&self, month: Date) -> Result<Fetched, InputError> {
        let path = month.to_string().replace('-', "/");
        let source = format!("{}/{path}", self.source);
        let Month { mut games } = self
            .get(&path, "Chess.com lists this month, but does not have it")
            .map_err(|cause| InputError::new(&source, cause))?;
        games.retain(|game| self.only.is_none_or(|id| game.id() == Some(id)));
        let count = games.len();
        let texts: Vec<String> = games.into_iter().rev().filter_map(Game::text).collect();
        if texts.len() < count {
            if let Some(id) = self.only {
                return Err(InputError::new(id, "Chess.com has no PGN of this game"));
            }
            self.client
                .notice(&format!("{source}: skipping {} of {count} games for want of a PGN", count - texts.len()));
        }
        let games = Games::new(Cursor::new(texts.join("\n\n")), &source);
        Ok(Box::new(games.map(move |game| game.map_err(|error| InputError::new(&source, error)))))
    }

    fn get<T: DeserializeOwned>(&self, path: &str, not_found: &str) -> Result<T, String> {
        let url = format!("{}/{path}", self.url);
        let request = Request { url, accept: "application/json", token: None, not_found, forbidden: http::UNWELCOME };
        let body = self.client.get(&self.source, &request)?;
        serde_json::from_reader(BufReader::new(body.take(MAX_REPLY))).map_err(|error| match error.classify() {
            serde_json::error::Category::Io => http::interrupted(error.into()),
            serde_json::error::Category::Eof => "the reply was cut short".to_owned(),
            _ => format!("the reply is not what Chess.com documents ({error})"),
        })
    }
}

impl Game {
    fn id(&self) -> Option<GameId> {
        GameId::in_path(&self.url.as_ref()?.split(['/', '?']).collect::<Vec<_>>())
    }

    /// The PGN, which must name any variant lest it be judged as chess.
    fn text(self) -> Option<String> {
        let pgn = self.pgn.filter(|pgn| !pgn.trim().is_empty())?;
        match self.rules.filter(|rules| rules != "chess" && !pgn.contains("[Variant ")) {
            Some(rules) => Some(format!("[Variant \"{}\"]\n{pgn}", rules.replace(|c: char| !c.is_alphanumeric(), ""))),
            None => Some(pgn),
        }
    }
}
