//! Chess.com's published data, which comes a month at a time.

use std::io::{BufReader, Read};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::http::{self, Client, Request};
use super::{InputError, Item, Selection, Stream, failed, or_else};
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
    pgn: Option<String>,
    rules: Option<String>,
}

/// A user's finished games, newest first. A month is fetched only when its games are needed.
pub(super) fn user(client: &Client, name: &str, selection: &Selection) -> Stream<'static> {
    let account = Account {
        client: client.clone(),
        source: format!("chesscom:{name}"),
        url: format!("{}/pub/player/{}/games", client.chesscom_url, name.to_ascii_lowercase()),
    };
    let mut months: Vec<Date> = match account.get::<Archives>("archives", "no such user") {
        Ok(list) => list.archives.iter().filter_map(|url| month_of(url)).collect(),
        Err(cause) => return failed(InputError::new(&account.source, cause)),
    };
    months.retain(|month| {
        selection.since.is_none_or(|since| month.last_day() >= since.first_day())
            && selection.until.is_none_or(|until| month.first_day() <= until.last_day() + OVERHANG_DAYS)
    });
    months.sort();
    let nothing = if selection.filters_by_tags() { "no finished games pass the filters" } else { "no finished games" };
    let nothing = InputError::new(&account.source, nothing);
    // After a failure, older games would pass for the latest, and a site that is down would be asked for every month.
    let games = months.into_iter().rev().scan(false, move |broken, month| {
        let games = (!*broken).then(|| account.month(month))?;
        *broken = games.is_err();
        Some(games.unwrap_or_else(failed))
    });
    or_else(Box::new(games.flatten()), nothing)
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
}

impl Account {
    fn month(&self, month: Date) -> Result<Stream<'static>, InputError> {
        let path = month.to_string().replace('-', "/");
        let source = format!("{}/{path}", self.source);
        let Month { games } = self.get(&path, "no such month").map_err(|cause| InputError::new(&source, cause))?;
        let count = games.len();
        let texts: Vec<String> = games.into_iter().rev().filter_map(Game::text).collect();
        if texts.len() < count {
            self.client
                .notice(&format!("{source}: skipping {} of {count} games for want of a PGN", count - texts.len()));
        }
        let games = Games::new(std::io::Cursor::new(texts.join("\n\n")), &source);
        Ok(Box::new(games.map(move |game| game.map(Item::Game).map_err(|error| InputError::new(&source, error)))))
    }

    fn get<T: DeserializeOwned>(&self, path: &str, not_found: &str) -> Result<T, String> {
        let request =
            Request { url: format!("{}/{path}", self.url), accept: "application/json", token: None, not_found };
        let body = self.client.get(&self.source, &request)?;
        serde_json::from_reader(BufReader::new(body.take(MAX_REPLY))).map_err(|error| match error.classify() {
            serde_json::error::Category::Io => http::interrupted(error.into()),
            serde_json::error::Category::Eof => "the reply was cut short".to_owned(),
            _ => format!("the reply is not what Chess.com documents ({error})"),
        })
    }
}

impl Game {
    /// The PGN, which must name any variant lest it be judged as chess.
    fn text(self) -> Option<String> {
        let pgn = self.pgn.filter(|pgn| !pgn.trim().is_empty())?;
        match self.rules.filter(|rules| rules != "chess" && !pgn.contains("[Variant ")) {
            Some(rules) => Some(format!("[Variant \"{}\"]\n{pgn}", rules.replace(|c: char| !c.is_alphanumeric(), ""))),
            None => Some(pgn),
        }
    }
}
