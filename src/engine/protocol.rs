//! The text of UCI, and the only user of vampirc-uci.
//!
//! That crate writes our commands and reads `id` and `option`. Search output is split here, since it drops whatever
//! follows `wdl`, wraps long mates and does not know `bestmove (none)`.

use std::fmt;

use serde::Serialize;
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Move};
use vampirc_uci::{UciFen, UciMessage, UciOptionConfig, UciPiece, UciSearchControl, UciSquare, UciTimeControl};

use crate::chance::{Score, Wdl};
use crate::search::Limit;

pub const HELLO: &str = "uci";
pub const HELLO_DONE: &str = "uciok";
pub const PING: &str = "isready";
pub const PONG: &str = "readyok";
pub const NEW_GAME: &str = "ucinewgame";
pub const STOP: &str = "stop";
pub const QUIT: &str = "quit";

/// What an engine says of itself.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub name: String,
    pub options: Vec<UciOption>,
}

impl Identity {
    pub(super) fn learn(&mut self, line: &str) {
        if !line.starts_with("id") && !line.starts_with("option") {
            return;
        }
        match vampirc_uci::parse_one(line) {
            UciMessage::Id { name: Some(name), .. } => self.name = name,
            UciMessage::Option(option) => self.options.push(UciOption(option)),
            _ => {}
        }
    }

    pub fn option(&self, name: &str) -> Option<&UciOption> {
        self.options.iter().find(|option| option.name().eq_ignore_ascii_case(name))
    }
}

/// Whether this is lc0, whose depth is a mean over its tree and whose nodes cost a thousand times Stockfish's.
pub fn is_leela(name: &str) -> bool {
    name.to_lowercase().split_whitespace().any(|word| word == "lc0")
}

/// What Stockfish says before it exits, if it lacks its network or refuses a position.
pub fn reported_error(line: &str) -> Option<&str> {
    line.strip_prefix("info string ").filter(|text| text.to_lowercase().contains("error"))
}

/// An option that an engine lists.
#[derive(Clone, Debug)]
pub struct UciOption(UciOptionConfig);

impl UciOption {
    pub fn name(&self) -> &str {
        self.0.get_name()
    }

    pub fn default_value(&self) -> Option<String> {
        match &self.0 {
            UciOptionConfig::Check { default, .. } => default.map(|value| value.to_string()),
            UciOptionConfig::Spin { default, .. } => default.map(|value| value.to_string()),
            UciOptionConfig::Combo { default, .. } | UciOptionConfig::String { default, .. } => default.clone(),
            UciOptionConfig::Button { .. } => None,
        }
    }

    /// The allowed number nearest to `value`.
    pub(super) fn nearest(&self, value: i64) -> i64 {
        match self.0 {
            UciOptionConfig::Spin { min, max, .. } => value.min(max.unwrap_or(value)).max(min.unwrap_or(i64::MIN)),
            _ => value,
        }
    }

    /// The command that sets this option, if it takes that value. Engines ignore a bad one without a word.
    pub(super) fn set(&self, value: &str) -> Option<String> {
        let value = match &self.0 {
            _ if value.contains(char::is_control) => None,
            UciOptionConfig::Button { name } => return value.is_empty().then(|| format!("setoption name {name}")),
            UciOptionConfig::Check { .. } => value.to_lowercase().parse::<bool>().ok().map(|on| on.to_string()),
            UciOptionConfig::Spin { .. } => value.parse().ok().filter(|&n| self.nearest(n) == n).map(|n| n.to_string()),
            UciOptionConfig::Combo { var, .. } => var.iter().find(|var| var.eq_ignore_ascii_case(value)).cloned(),
            UciOptionConfig::String { .. } => Some(value.to_owned()),
        }?;
        Some(UciMessage::SetOption { name: self.name().to_owned(), value: Some(value) }.to_string())
    }
}

/// The values that the option takes.
impl fmt::Display for UciOption {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            UciOptionConfig::Check { .. } => f.write_str("true or false"),
            UciOptionConfig::Spin { min: Some(min), max: Some(max), .. } => write!(f, "{min} to {max}"),
            UciOptionConfig::Spin { .. } => f.write_str("a whole number"),
            UciOptionConfig::Combo { var, .. } => f.write_str(&var.join(", ")),
            UciOptionConfig::String { .. } => f.write_str("one line of text"),
            UciOptionConfig::Button { .. } => f.write_str("no value"),
        }
    }
}

impl Serialize for UciOption {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({"name": self.name(), "default": self.default_value(), "takes": self.to_string()})
            .serialize(serializer)
    }
}

pub fn position(start: &Chess, moves: &[Move], mode: CastlingMode) -> String {
    let fen = Fen::from_position(start, EnPassantMode::Legal);
    let startpos = fen == Fen::default();
    let fen = (!startpos).then(|| UciFen(fen.to_string()));
    UciMessage::Position { startpos, fen, moves: spell(moves, mode) }.to_string()
}

pub fn go(limit: Limit, only: &[Move], mode: CastlingMode) -> String {
    let time_control =
        limit.movetime.map(|ms| UciTimeControl::MoveTime(vampirc_uci::Duration::milliseconds(ms.into())));
    let search =
        UciSearchControl { search_moves: spell(only, mode), mate: None, depth: limit.depth, nodes: limit.nodes };
    let command = UciMessage::Go { time_control, search_control: Some(search) }.to_string();
    // The crate leaves doubled and trailing spaces, which some engines take for an empty move.
    command.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn spell(moves: &[Move], mode: CastlingMode) -> Vec<vampirc_uci::UciMove> {
    let square = |square: shakmaty::Square| UciSquare { file: square.file().char(), rank: square.rank() as u8 + 1 };
    let spell_one = |uci: UciMove| {
        let promotion = uci.promotion().and_then(|role| role.char().to_string().parse::<UciPiece>().ok());
        Some(vampirc_uci::UciMove { from: square(uci.from()?), to: square(uci.to()?), promotion })
    };
    moves.iter().filter_map(|play| spell_one(play.to_uci(mode))).collect()
}

/// A line that an engine prints while it searches.
#[derive(Debug, PartialEq)]
pub enum Reply {
    Info(Info),
    /// `None` where no move follows the word.
    BestMove(Option<UciMove>),
    Other,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    pub depth: u32,
    pub nodes: u64,
    /// Counts from 0.
    pub rank: usize,
    pub score: Option<Score>,
    /// The score is only a bound.
    pub bound: bool,
    pub wdl: Option<Wdl>,
    pub pv: Vec<UciMove>,
}

/// Reads a line, turning scores from `turn`'s side to White's.
pub fn reply(line: &str, turn: Color) -> Reply {
    let mut words = line.split_ascii_whitespace().peekable();
    match words.next() {
        Some("bestmove") => return Reply::BestMove(words.next().and_then(|word| word.parse().ok())),
        Some("info") => {}
        _ => return Reply::Other,
    }
    let (mut info, mut has_tables) = (Info::default(), false);
    let white = |value: i32| turn.fold_wb(value, value.saturating_neg());
    while let Some(word) = words.next() {
        match word {
            "depth" => info.depth = take(&mut words).unwrap_or(0),
            "nodes" => info.nodes = take(&mut words).unwrap_or(0),
            "multipv" => info.rank = take(&mut words).unwrap_or(1usize).saturating_sub(1),
            "cp" => info.score = take(&mut words).map(white).map(Score::Cp),
            "mate" => info.score = take(&mut words).filter(|&moves| moves != 0).map(white).map(Score::Mate),
            "tbhits" => has_tables = take(&mut words).is_some_and(|hits: u64| hits > 0),
            "lowerbound" | "upperbound" => info.bound = true,
            "wdl" => {
                if let [Some(ours), Some(draw), Some(theirs)] = [(); 3].map(|()| take(&mut words)) {
                    let (win, loss) = turn.fold_wb((ours, theirs), (theirs, ours));
                    info.wdl = Some(Wdl { win, draw, loss });
                }
            }
            "pv" => {
                info.pv = std::iter::from_fn(|| take(&mut words)).take_while(|uci: &UciMove| !uci.is_null()).collect()
            }
            "string" => break,
            _ => {}
        }
    }
    // Before version 16, Stockfish gives a tablebase win as some 88 pawns or more, above all that it evaluates.
    if let Some(Score::Cp(cp)) = &mut info.score
        && has_tables
        && (8_000..Score::TABLEBASE_FROM).contains(&cp.saturating_abs())
    {
        *cp = cp.signum() * Score::TABLEBASE_WIN;
    }
    Reply::Info(info)
}

/// The next word, if it is a `T`.
fn take<'a, T: std::str::FromStr>(words: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>) -> Option<T> {
    let value = words.peek()?.parse().ok()?;
    words.next();
    Some(value)
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    use super::*;

    #[test]
    fn reads_past_wdl_and_keeps_large_numbers() {
        let line = "info depth 300 multipv 2 score mate 140 wdl 990 10 0 lowerbound nodes 1234567890123 pv e7e5 0000";
        let expected = Info {
            depth: 300,
            nodes: 1_234_567_890_123,
            rank: 1,
            score: Some(Score::Mate(-140)),
            bound: true,
            wdl: Some(Wdl { win: 0, draw: 10, loss: 990 }),
            pv: vec!["e7e5".parse().unwrap()],
        };
        assert_eq!(reply(line, Color::Black), Reply::Info(expected));
        assert_eq!(reply("info string score cp 5", Color::White), Reply::Info(Info::default()));
        assert_eq!(reply("bestmove (none)", Color::White), Reply::BestMove(None));
    }

    #[test]
    fn a_tablebase_win_is_known_from_old_and_new_engines() {
        let shown = |rest: &str| match reply(&format!("info score cp {rest}"), Color::Black) {
            Reply::Info(info) => info.score.unwrap().to_string(),
            other => panic!("{other:?}"),
        };
        assert_eq!(
            ["19985", "-8794 tbhits 3", "8794 tbhits 0", "450 tbhits 3"].map(shown),
            ["-TB", "+TB", "-87.94", "-4.50"]
        );
    }

    #[test]
    fn searchmoves_comes_last() {
        let limit = Limit { depth: Some(9), nodes: Some(500), movetime: Some(20) };
        let command = go(limit, &Chess::default().legal_moves()[..2], CastlingMode::Standard);
        assert_eq!(command, "go movetime 20 depth 9 nodes 500 searchmoves a2a3 b2b3");
    }

    #[test]
    fn options_take_only_what_they_list() {
        let mut identity = Identity::default();
        identity.learn("option name Hash type spin default 16 min 1 max 64");
        identity.learn("option name Clear Hash type button");
        identity.learn("option name Log File type string default");
        let set = |name, value| identity.option(name).unwrap().set(value);
        assert_eq!(set("hash", "64").unwrap(), "setoption name Hash value 64");
        assert_eq!(set("Clear Hash", "").unwrap(), "setoption name Clear Hash");
        assert_eq!(set("Hash", "65"), None);
        assert_eq!(set("Log File", "a\nquit"), None);
    }
}
