//! Lichess's export API.

use std::fmt::{self, Write};

use super::fetch::{Fetched, Kind, Quota, user_name};
use super::http::{self, Client, Request};
use super::spool::Spool;
use crate::input::InputError;
use crate::pgn::{Games, RawGame, Speed};

/// Studies and broadcasts come with all they have; games only if asked.
const CONTENT: &str = "clocks=true&evals=true&opening=true";
/// The API refuses earlier times.
const FIRST_MILLISECOND: i64 = 1_356_998_400_070;
const DAY_MILLISECONDS: i64 = 86_400_000;
/// Pages whose names could be ids.
const NOT_IDS: [&str; 6] = ["analysis", "calendar", "features", "practice", "streamer", "training"];

/// Each but the user by its id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    User(String),
    Game(String),
    Study(String),
    Chapter { study: String, chapter: String },
    Broadcast(String),
    Round(String),
    RoundGame { round: String, game: String },
    Arena(String),
    Swiss(String),
}

impl Page {
    pub(super) fn parse(path: &[&str]) -> Result<Self, String> {
        let unknown = "this is not a link to a Lichess game, user, study, broadcast or tournament";
        let id = |id: &str| {
            let is_id = id.len() == 8 && id.bytes().all(|byte| byte.is_ascii_alphanumeric()) && !NOT_IDS.contains(&id);
            is_id.then(|| id.to_owned()).ok_or(unknown)
        };
        // Links for downloading and embedding name the same things.
        let path: Vec<&str> = path.iter().map(|part| part.trim_end_matches(".pgn")).collect();
        let path = path.strip_prefix(&["api"]).or(path.strip_prefix(&["embed"])).unwrap_or(&path);
        Ok(match *path {
            ["@", name, ..] => Self::User(user_name(name)?),
            ["study", study] => Self::Study(id(study)?),
            ["study", study, chapter] | ["study", "embed", study, chapter] => {
                Self::Chapter { study: id(study)?, chapter: id(chapter)? }
            }
            ["broadcast", "round", round] | ["broadcast", _, _, round] => Self::Round(id(round)?),
            ["broadcast", broadcast] | ["broadcast", _, broadcast] => Self::Broadcast(id(broadcast)?),
            ["broadcast", _, _, round, game] => Self::RoundGame { round: id(round)?, game: id(game)? },
            ["tournament", arena] | ["tournament", arena, "games"] => Self::Arena(id(arena)?),
            ["swiss", swiss] | ["swiss", swiss, "games"] => Self::Swiss(id(swiss)?),
            [game] | [game, "white" | "black"] | ["game", game] | ["game", "export", game] => {
                // A player's own link has four more characters.
                Self::Game(id(game.get(..8).filter(|_| game.len() == 12).unwrap_or(game))?)
            }
            _ => return Err(unknown.to_owned()),
        })
    }

    pub(super) fn kind(&self) -> Kind {
        match self {
            Self::User(_) => Kind::Account,
            Self::Game(_) | Self::RoundGame { .. } => Kind::Game,
            Self::Study(_) | Self::Chapter { .. } => Kind::Study,
            Self::Arena(_) => Kind::Event { newest_first: true },
            Self::Broadcast(_) | Self::Round(_) | Self::Swiss(_) => Kind::Event { newest_first: false },
        }
    }

    pub(super) fn fetch(&self, client: &Client, quota: &Quota) -> Result<Fetched, String> {
        let source = self.to_string();
        let body = client.get(&source, &self.request(client, quota))?;
        // Where Lichess cannot be told how many games to send, this is what hangs up.
        let quota = quota.clone();
        let spool = Spool::new(body, |body| quota.fill(Games::new(body, "")).for_each(drop))
            .map_err(|error| format!("no temporary file can be made for the download ({error})"))?;
        let page = self.clone();
        let games = Games::new(spool, &source).filter(move |game| game.as_ref().map_or(true, |game| page.shows(game)));
        Ok(Box::new(games.map(move |game| match game {
            Ok(game) if game.has_result() => Ok(game),
            // Lichess ends every game with its result, or with `*`.
            Ok(_) => Err(InputError::new(&source, "the reply was cut short, or is not PGN")),
            Err(error) => Err(InputError::new(&source, http::interrupted(error))),
        })))
    }

    /// The API exports no less of a broadcast than a round.
    fn shows(&self, game: &RawGame) -> bool {
        let Self::RoundGame { game: id, .. } = self else { return true };
        game.tags().get("GameURL").is_some_and(|link| link.ends_with(&format!("/{id}")))
    }

    fn request<'a>(&self, client: &'a Client, quota: &Quota) -> Request<'a> {
        let (path, not_found) = match self {
            // Lichess also answers 404 to clients that it does not like.
            Self::User(name) => (
                format!("api/games/user/{name}?{}", query(name, quota)),
                "no such user, or Lichess turned the request away",
            ),
            Self::Game(id) => (format!("game/export/{id}?{CONTENT}"), "no such game"),
            Self::Study(id) => (format!("api/study/{id}.pgn"), "no such study, or it is private"),
            Self::Chapter { study, chapter } => {
                (format!("api/study/{study}/{chapter}.pgn"), "no such study or chapter, or it is private")
            }
            Self::Broadcast(id) => (format!("api/broadcast/{id}.pgn"), "no such broadcast"),
            Self::Round(round) | Self::RoundGame { round, .. } => {
                (format!("api/broadcast/round/{round}.pgn"), "no such round of a broadcast")
            }
            Self::Arena(id) => (format!("api/tournament/{id}/games?{CONTENT}"), "no such arena tournament"),
            Self::Swiss(id) => (format!("api/swiss/{id}/games?{CONTENT}"), "no such Swiss tournament"),
        };
        let forbidden = match self {
            Self::User(_) | Self::Game(_) | Self::Arena(_) | Self::Swiss(_) => http::UNWELCOME,
            _ => "Lichess does not let you export this; it may take a LICHESS_TOKEN with the scope study:read",
        };
        let (url, token) = (format!("{}/{path}", client.lichess_url), client.lichess_token.as_deref());
        Request { url, accept: "application/x-chess-pgn", token, not_found, forbidden }
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::User(name) => write!(f, "lichess:{name}"),
            Self::Game(id) => write!(f, "lichess.org/{id}"),
            Self::Study(id) => write!(f, "lichess.org/study/{id}"),
            Self::Chapter { study, chapter } => write!(f, "lichess.org/study/{study}/{chapter}"),
            Self::Broadcast(id) => write!(f, "lichess.org/broadcast/-/{id}"),
            Self::Round(id) => write!(f, "lichess.org/broadcast/-/-/{id}"),
            Self::RoundGame { round, game } => write!(f, "lichess.org/broadcast/-/-/{round}/{game}"),
            Self::Arena(id) => write!(f, "lichess.org/tournament/{id}"),
            Self::Swiss(id) => write!(f, "lichess.org/swiss/{id}"),
        }
    }
}

fn query(name: &str, Quota { selection, games }: &Quota) -> String {
    let mut query = format!("{CONTENT}&sort=dateDesc&finished=true&ongoing=false");
    let mut add = |key: &str, value: Option<String>| value.map(|value| write!(query, "&{key}={value}"));
    let milliseconds = |day: i64, less: i64| (day * DAY_MILLISECONDS - less).max(FIRST_MILLISECOND).to_string();
    add("since", selection.since.map(|date| milliseconds(date.first_day(), 0)));
    add("until", selection.until.map(|date| milliseconds(date.last_day() + 1, 1)));
    // If only games against certain others are wanted, there is no telling how many must be read.
    let max = games.filter(|_| selection.squad.is_empty() || selection.squad.member(name).is_some());
    let perfs = |speeds: &[Speed]| {
        let perf = |speed: &Speed| if *speed == Speed::Bullet { "ultraBullet,bullet" } else { speed.name() };
        speeds.iter().map(perf).collect::<Vec<_>>().join(",")
    };
    // Variants must not use up `max`. Without one, `perfType` is better left out: Lichess answers it from a search
    // index, which has been known to lack old games.
    let all_chess = || max.map(|_| perfs(&Speed::ALL) + ",chess960");
    add("perfType", if selection.speeds.is_empty() { all_chess() } else { Some(perfs(&selection.speeds)) });
    add("max", max.map(|max| max.to_string()));
    query
}
