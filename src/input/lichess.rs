//! Lichess's export API.

use std::fmt::Write;

use shakmaty::Outcome;

use super::http::{self, Client, Request};
use super::{InputError, Item, Selection, Stream, failed, or_else};
use crate::pgn::{Games, Speed};

const CONTENT: &str = "clocks=true&evals=true&opening=true";
/// The API refuses earlier times.
const FIRST_MILLISECOND: i64 = 1_356_998_400_070;
const DAY_MILLISECONDS: i64 = 86_400_000;

/// A user's finished games, newest first.
pub(super) fn user(client: &Client, name: &str, selection: &Selection) -> Stream<'static> {
    let source = format!("lichess:{name}");
    let path = format!("/api/games/user/{name}?{}", query(name, selection));
    // Lichess also answers 404 to clients that it does not like.
    let games = export(client, &source, &path, "no such user, or Lichess turned the request away");
    let nothing = if selection.filters_by_tags() { "no finished games pass the filters" } else { "no finished games" };
    or_else(games, InputError::new(source, nothing))
}

pub(super) fn game(client: &Client, id: &str) -> Stream<'static> {
    let source = format!("lichess.org/{id}");
    let games = export(client, &source, &format!("/game/export/{id}?{CONTENT}"), "no such game");
    let ongoing = InputError::new(&source, "the game is not finished, and games in progress are never analysed");
    let finished = games.map(move |item| match item {
        Ok(Item::Game(game)) if game.tags().outcome() == Outcome::Unknown => Err(ongoing.clone()),
        other => other,
    });
    or_else(Box::new(finished), InputError::new(source, "the reply was empty"))
}

fn query(name: &str, selection: &Selection) -> String {
    let mut query = format!("{CONTENT}&sort=dateDesc&finished=true&ongoing=false");
    let mut add = |key: &str, value: Option<String>| value.map(|value| write!(query, "&{key}={value}"));
    let milliseconds = |day: i64, less: i64| (day * DAY_MILLISECONDS - less).max(FIRST_MILLISECOND).to_string();
    add("since", selection.since.map(|date| milliseconds(date.first_day(), 0)));
    add("until", selection.until.map(|date| milliseconds(date.last_day() + 1, 1)));
    let perf = |speed: &Speed| if *speed == Speed::Bullet { "ultraBullet,bullet" } else { speed.name() };
    let perfs: Vec<&str> = selection.speeds.iter().map(perf).collect();
    add("perfType", (!perfs.is_empty()).then(|| perfs.join(",")));
    // If only games against certain others are wanted, there is no telling how many must be read.
    let all_match = selection.squad.is_empty() || selection.squad.member(name).is_some();
    add("max", selection.site_limit().filter(|_| all_match).map(|limit| limit.to_string()));
    query
}

fn export(client: &Client, source: &str, path: &str, not_found: &str) -> Stream<'static> {
    let url = format!("{}{path}", client.lichess_url);
    let request = Request { url, accept: "application/x-chess-pgn", token: client.lichess_token.as_deref(), not_found };
    let games = match client.get(source, &request) {
        Ok(body) => Games::new(body, source),
        Err(cause) => return failed(InputError::new(source, cause)),
    };
    let source = source.to_owned();
    Box::new(games.map(move |game| match game {
        Ok(game) if game.has_result() => Ok(Item::Game(game)),
        // Lichess ends every game with its result.
        Ok(_) => Err(InputError::new(&source, "the reply was cut short, or is not PGN")),
        Err(error) => Err(InputError::new(&source, http::interrupted(error))),
    }))
}
