//! One game's text, cut from a stream but not yet understood.

use shakmaty::{Outcome, Position};

use super::error::{Fault, excerpt};
use super::header::Header;
use super::window::Cutting;
use super::{Game, GameError, MAX_BYTES, MAX_PLIES, Origin, Reading, Tags, fen, lexer, replay, syntax};

#[derive(Clone, Debug)]
pub struct RawGame {
    pub(super) origin: Origin,
    pub(super) cutting: Cutting,
    pub(super) has_result: bool,
}

/// A game that cannot be read to its end.
#[derive(Debug)]
pub struct Unreadable {
    pub error: GameError,
    /// The game as far as the fault, if any move comes before it.
    pub beginning: Option<Box<Game>>,
}

impl RawGame {
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The bytes held.
    pub fn size(&self) -> usize {
        self.cutting.text.len()
    }

    /// Whether the movetext goes on as far as a result, or `*`.
    pub fn has_result(&self) -> bool {
        self.has_result
    }

    /// The tags, as far as they can be read. Much cheaper than [`parse`](Self::parse).
    pub fn tags(&self) -> Tags {
        Header::read(&self.cutting.text).tags
    }

    /// The main line's clocks, at the cost of [`parse`](Self::parse).
    pub fn readings(&self) -> Vec<Reading> {
        self.parse().map(|game| game.readings()).unwrap_or_default()
    }

    /// Whether every move has an evaluation, unless it ends the game. A damaged game counts as far as it goes.
    pub fn is_evaluated(&self) -> bool {
        // Most of a dump's games have none, which shows without parsing them.
        let comments = self.cutting.text.find(['{', ';']).map_or("", |first| &self.cutting.text[first..]);
        if !["eval", "wv=", "/"].iter().any(|sign| comments.contains(sign)) {
            return false;
        }
        let Some(game) = self.parse().map_or_else(|it| it.beginning.map(|game| *game), Some) else { return false };
        let commands = game.commands();
        match commands.iter().position(|commands| commands.eval.is_none()) {
            None => !commands.is_empty(),
            Some(gap) => gap > 0 && game.positions().nth(gap + 1).is_some_and(|position| position.is_game_over()),
        }
    }

    /// The text as it was written, unless the game was too large to keep.
    pub fn text(&self) -> Option<&str> {
        (!self.cutting.oversized).then_some(&self.cutting.text)
    }

    pub fn parse(&self) -> Result<Game, Unreadable> {
        let too_large = || Fault::new(0, format!("it is larger than {} MB", MAX_BYTES >> 20));
        let (game, fault) = match self.text().ok_or_else(too_large).and_then(parse) {
            Ok((game, None)) => return Ok(game),
            Ok((game, Some(fault))) => (Some(game), fault),
            Err(fault) => (None, fault),
        };
        let line = self.origin.line + syntax::line_breaks(self.cutting.text.as_bytes(), fault.at);
        Err(Unreadable {
            error: GameError::new(Origin { line, ..self.origin.clone() }, fault.message),
            beginning: game.filter(|game| !game.main.moves.is_empty()).map(Box::new),
        })
    }
}

/// The game, and the fault at which its main line ends early.
fn parse(text: &str) -> Result<(Game, Option<Fault>), Fault> {
    let header = Header::read(text);
    if let Some(fault) = header.fault {
        return Err(fault);
    }
    let Header { preamble, tags, .. } = header;
    let chess960 = fen::is_chess960(&tags).map_err(|message| Fault::new(header.variant_at, message))?;
    let start = fen::start(&tags, chess960).map_err(|message| Fault::new(header.fen_at, message))?;
    let movetext = lexer::read(text, header.end, tags.get("Result"));
    if tags.iter().next().is_none() {
        match movetext.tokens.iter().find(|token| !matches!(token.kind, lexer::Kind::Comment(_))) {
            Some(&lexer::Token { kind: lexer::Kind::Number(number @ 2..), at, .. }) => {
                return Err(Fault::new(at, format!("it begins at move {number}, with no FEN to give the position")));
            }
            None if movetext.result.is_none() => return Err(movetext.fault.unwrap_or_else(|| no_game(text))),
            _ => {}
        }
    }
    let result = movetext.result.filter(|result| *result != Outcome::Unknown).unwrap_or_else(|| tags.outcome());
    let replay::Attempt { line: main, tail, fault, .. } = replay::replay(&start, text, &movetext, result)?;
    // What is past a limit is refused whole.
    match fault.or(movetext.fault) {
        Some(fault) if main.moves.len() >= MAX_PLIES => Err(fault),
        fault => Ok((Game { preamble, tags, start, main, tail, result }, fault)),
    }
}

fn no_game(text: &str) -> Fault {
    let start = text.trim_start();
    let message = match text.contains('\0') {
        true => "this is not PGN, but binary data or UTF-16 without a byte order mark".to_owned(),
        false => format!(
            "this is not PGN: no tags or moves in \"{}\"",
            excerpt(&start[..syntax::line_len(start.as_bytes())])
        ),
    };
    Fault::new(text.len() - start.len(), message)
}
