//! One game's bytes, cut from a stream but not yet understood.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use shakmaty::Outcome;

use super::error::{Fault, excerpt};
use super::header::Header;
use super::window::Piece;
use super::{Game, GameError, MAX_BYTES, Origin, Reading, Tags, fen, lexer, replay, syntax};

#[derive(Clone, Debug)]
pub struct RawGame {
    pub(super) origin: Origin,
    pub(super) piece: Piece,
    pub(super) has_result: bool,
}

impl RawGame {
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The bytes held.
    pub fn size(&self) -> usize {
        self.piece.bytes.len()
    }

    /// Whether the movetext goes on as far as a result, or `*`.
    pub fn has_result(&self) -> bool {
        self.has_result
    }

    /// The tags, as far as they can be read. Much cheaper than [`parse`](Self::parse).
    pub fn tags(&self) -> Tags {
        Header::read(&self.decode()).tags
    }

    /// The main line's clocks, at the cost of [`parse`](Self::parse).
    pub fn readings(&self) -> Vec<Reading> {
        self.parse().map(|game| game.readings()).unwrap_or_default()
    }

    /// The text as it was written, unless the game was too large to keep.
    pub fn text(&self) -> Option<Cow<'_, str>> {
        (!self.piece.oversized).then(|| self.decode())
    }

    pub fn parse(&self) -> Result<Game, GameError> {
        let too_large = || GameError::new(self.origin.clone(), format!("it is larger than {} MB", MAX_BYTES >> 20));
        let text = self.text().ok_or_else(too_large)?;
        parse(&text).map_err(|fault| {
            let line = self.origin.line + syntax::line_breaks(text.as_bytes(), fault.at);
            GameError::new(Origin { line, ..self.origin.clone() }, fault.message)
        })
    }

    fn decode(&self) -> Cow<'_, str> {
        let bytes = &self.piece.bytes;
        // The detector says the same of valid UTF-8, but takes far longer than parsing does.
        str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, !self.piece.oversized);
            detector.guess(None, Utf8Detection::Allow).decode(bytes).0
        })
    }
}

fn parse(text: &str) -> Result<Game, Fault> {
    let header = Header::read(text);
    if let Some(fault) = header.fault {
        return Err(fault);
    }
    let Header { preamble, tags, .. } = header;
    let chess960 = fen::is_chess960(&tags).map_err(|message| Fault::new(header.variant_at, message))?;
    let start = fen::start(&tags, chess960).map_err(|message| Fault::new(header.fen_at, message))?;
    let movetext = lexer::read(text, header.end, tags.get("Result"))?;
    if tags.iter().next().is_none() {
        match movetext.tokens.iter().find(|token| !matches!(token.kind, lexer::Kind::Comment(_))) {
            Some(&lexer::Token { kind: lexer::Kind::Number(number @ 2..), at, .. }) => {
                return Err(Fault::new(
                    at,
                    format!("it begins at move {number}, with no FEN tag to give the position"),
                ));
            }
            None if movetext.result.is_none() => return Err(no_game(text)),
            _ => {}
        }
    }
    let main = replay::replay(&start, &movetext.tokens)?;
    let result = movetext.result.filter(|result| *result != Outcome::Unknown).unwrap_or_else(|| tags.outcome());
    Ok(Game { preamble, tags, start, main, result })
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
