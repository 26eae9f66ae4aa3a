mod corpus;
mod reading;
mod round_trip;
mod splitting;
mod values;

use shakmaty::san::SanPlus;

pub use self::corpus::corpus;
pub use self::round_trip::{config, game};
use super::{Decoded, Game, GameError, Games, RawGame, after};

fn split(bytes: impl AsRef<[u8]>) -> Vec<RawGame> {
    Games::new(Decoded::new(bytes.as_ref(), None), "test.pgn").collect::<Result<_, _>>().unwrap()
}

fn only(bytes: impl AsRef<[u8]>) -> Result<Game, GameError> {
    let games = split(bytes);
    assert_eq!(games.len(), 1, "{games:?}");
    games[0].parse().map_err(|unreadable| unreadable.error)
}

fn main_line(game: &Game) -> String {
    let mut position = game.start.clone();
    let sans = game.main.moves.iter().map(|node| {
        let san = node.play.map_or("--".to_owned(), |play| SanPlus::from_move(position.clone(), play).to_string());
        position = after(&position, node.play).unwrap();
        san
    });
    sans.collect::<Vec<_>>().join(" ")
}

/// Each game's main line, `EMPTY` or `ERROR`, with bars between them.
fn summary(bytes: impl AsRef<[u8]>) -> String {
    let one = |raw: &RawGame| match raw.parse() {
        Ok(game) if game.main.moves.is_empty() => "EMPTY".to_owned(),
        Ok(game) => main_line(&game),
        Err(_) => "ERROR".to_owned(),
    };
    split(bytes).iter().map(one).collect::<Vec<_>>().join(" | ")
}

/// Games written one after another must read back as they were, and write the same again.
#[track_caller]
fn assert_round_trip(games: &[Game]) {
    let text: String = games.iter().map(Game::to_string).collect();
    let again = split(&text);
    for (raw, game) in again.iter().zip(games) {
        assert_eq!(raw.parse().map_err(|it| it.error).as_ref(), Ok(game), "{game}");
        assert_eq!(raw.text().unwrap(), game.to_string());
    }
    assert_eq!(again.len(), games.len());
}
