//! What a batch of reviews says about its players. No I/O.
//!
//! Each game becomes a [`GameStats`], on any thread; [`Stats`] adds the games up in input order and gives the [`Summary`].

mod advice;
mod game;
mod kind;
mod lead;
mod moment;
mod player;
mod repeats;
pub mod strength;
mod summary;
mod tally;
mod theme;

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::Color;

use self::advice::advised;
pub use self::advice::{ENOUGH_GAMES, excess};
pub use self::game::GameStats;
pub use self::kind::Kind;
pub use self::lead::{Lead, Leads};
use self::player::PlayerStats;
pub use self::summary::*;
pub use self::tally::Ratio;
use self::tally::Tally;
use crate::input::Squad;

/// With nobody named, the games are about whoever plays in this percentage of them.
const NEARLY_ALL: u64 = 90;
/// Such a player is looked for in the first games only, since a full player for every name would be too large.
const FIRST_GAMES: u64 = 10;
/// How many different errors are remembered for a player who was not asked for.
const ROOM: usize = 5000;

pub struct Stats {
    squad: Squad,
    games: u64,
    sources: BTreeSet<String>,
    /// The squad's members who have played, or else the players of the first games.
    players: BTreeMap<String, PlayerStats>,
    /// These two are kept only where there is no squad.
    table: BTreeMap<String, Box<Tally>>,
    everyone: PlayerStats,
}

impl Stats {
    /// About these players. With none, about whoever has nearly every game, or else about all.
    pub fn new(squad: Squad) -> Stats {
        Stats {
            squad,
            games: 0,
            sources: BTreeSet::new(),
            players: BTreeMap::new(),
            table: BTreeMap::new(),
            everyone: PlayerStats::everyone(),
        }
    }

    pub fn add(&mut self, game: GameStats) {
        self.games += 1;
        for colour in Color::ALL {
            let side = game.sides.get(colour);
            let name = if self.squad.is_empty() {
                self.everyone.add(self.games, &game, colour);
                self.table.entry(side.name.clone()).or_default().add(self.games, &side.whole, side.ending);
                if self.games <= FIRST_GAMES && side.name != "?" {
                    self.players.entry(side.name.clone()).or_insert_with(|| PlayerStats::player(ROOM));
                }
                Some(side.name.as_str())
            } else {
                let member = self.squad.member(&side.name);
                member.inspect(|&name| {
                    _ = self.players.entry(name.to_owned()).or_insert_with(|| PlayerStats::player(usize::MAX))
                })
            };
            if let Some(player) = name.and_then(|name| self.players.get_mut(name)) {
                player.add(self.games, &game, colour);
            }
        }
        self.sources.extend(game.source);
    }

    /// The name under which that player may get a profile.
    pub fn follows<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.squad.member(name).or(Some(name).filter(|name| self.squad.is_empty() && self.players.contains_key(*name)))
    }

    pub fn summary(self) -> Summary {
        let Stats { squad, games, sources, players, table, everyone } = self;
        let players: Vec<Profile> = if squad.is_empty() {
            let evident = players.iter().filter(|(_, player)| 100 * player.overall.games() >= NEARLY_ALL * games);
            evident.map(|(name, player)| advised(player, name)).collect()
        } else {
            squad.names().filter_map(|name| Some(advised(players.get(name)?, name))).collect()
        };
        let is_open = players.is_empty() && !table.is_empty();
        let mut table: Vec<Row> = table.into_iter().filter(|_| is_open).map(|(name, tally)| tally.row(name)).collect();
        let score = |row: &Row| row.score.unwrap_or(-1.0);
        table.sort_unstable_by(|a, b| {
            b.games.cmp(&a.games).then(score(b).total_cmp(&score(a))).then(a.name.cmp(&b.name))
        });
        let everyone = is_open.then(|| advised(&everyone, "everyone"));
        Summary { games, judged_by: sources.into_iter().collect(), players, table, everyone }
    }
}
