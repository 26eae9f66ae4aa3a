//! The position and the rules with which a game starts.

use std::num::NonZeroU32;

use shakmaty::fen::{Fen, ParseFenError};
use shakmaty::{CastlingMode, Chess, Color, FromSetup, Position, PositionError, PositionErrorKinds as Kinds, Setup};

use super::error::excerpt;
use super::{Tags, notation};

/// Values of the Variant tag, in lower case and without spaces or signs.
const STANDARD: [&str; 9] =
    ["", "standard", "normal", "chess", "standardchess", "classical", "orthodox", "fromposition", "oddschess"];
const CHESS960: [&str; 9] = [
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "freestyle",
    "freestylechess",
    "wildfr",
];

/// Engines count in small integers, and index tables by the fifty-move counter.
const MAX_HALFMOVES: u32 = 150;
const MAX_FULLMOVES: NonZeroU32 = NonZeroU32::new(9_999).unwrap();

/// The position of a FEN, if an engine can safely be given it.
///
/// Stale castling rights and en passant squares are dropped, counters may be missing, and Chess960 is recognised by its
/// castling rights.
pub fn position(fen: &str) -> Result<Chess, String> {
    read(fen, false)
}

pub fn fen(position: impl std::borrow::Borrow<Chess>) -> String {
    Fen::from_position(position.borrow(), shakmaty::EnPassantMode::Legal).to_string()
}

/// An error if the game is neither Chess960 nor ordinary chess.
pub(super) fn is_chess960(tags: &Tags) -> Result<bool, String> {
    let variant = tags.get("Variant").unwrap_or_default();
    let name: String = variant.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let chess960 = CHESS960.contains(&name.as_str());
    match chess960 || STANDARD.contains(&name.as_str()) {
        true => Ok(chess960),
        false => Err(format!("the variant is {}: only chess and Chess960 are supported", excerpt(variant.trim()))),
    }
}

pub(super) fn start(tags: &Tags, chess960: bool) -> Result<Chess, String> {
    match tags.known("FEN") {
        Some(fen) => read(fen, chess960),
        None if chess960 => checked(Setup::default(), CastlingMode::Chess960),
        None => Ok(Chess::default()),
    }
}

fn read(fen: &str, chess960: bool) -> Result<Chess, String> {
    let fields: Vec<String> = fen.split_whitespace().map(|field| field.chars().map(notation::fold).collect()).collect();
    let mut setup = Fen::from_ascii(fields.join(" ").as_bytes()).map_err(malformed)?.into_setup();
    if setup.pockets.is_some() || setup.remaining_checks.is_some() {
        return Err(impossible(Kinds::VARIANT));
    }
    setup.halfmoves = setup.halfmoves.min(MAX_HALFMOVES);
    setup.fullmoves = setup.fullmoves.min(MAX_FULLMOVES);
    // Rights that are stale under both rules are no sign of Chess960.
    let fits = |mode| {
        let error = Chess::from_setup(setup.clone(), mode).err();
        error.is_none_or(|error| !error.kinds().contains(Kinds::INVALID_CASTLING_RIGHTS))
    };
    let mode = CastlingMode::from_chess960(chess960 || !fits(CastlingMode::Standard) && fits(CastlingMode::Chess960));
    checked(setup, mode)
}

fn checked(setup: Setup, mode: CastlingMode) -> Result<Chess, String> {
    // Composed positions need not be reachable, but they must fit an engine's lists of pieces and moves.
    let fits_engine = Color::ALL.into_iter().all(|color| {
        let men = setup.board.material_side(color);
        setup.board.by_color(color).count() <= 16 && men.pawn <= 8 && men.pawn + men.queen <= 9
    });
    let position = Chess::from_setup(setup, mode)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_impossible_check);
    let position = if fits_engine { position.or_else(PositionError::ignore_too_much_material) } else { position };
    let position = position.map_err(|error| impossible(error.kinds()))?;
    if position.checkers().count() > 2 { Err(impossible(Kinds::IMPOSSIBLE_CHECK)) } else { Ok(position) }
}

fn malformed(error: ParseFenError) -> String {
    let problem = match error {
        ParseFenError::InvalidBoard => "the board must have 8 ranks of 8 squares",
        ParseFenError::InvalidTurn => "the side to move must be w or b",
        ParseFenError::InvalidCastling => "the castling rights must be like KQkq, or -",
        ParseFenError::InvalidEpSquare => "the en passant field must be a square, or -",
        ParseFenError::InvalidHalfmoveClock | ParseFenError::InvalidFullmoves => "the move counters must be numbers",
        _ => "it must have a board, the side to move, castling rights, an en passant square and two counters",
    };
    format!("the FEN cannot be read: {problem}")
}

fn impossible(kinds: Kinds) -> String {
    let problems = [
        (Kinds::VARIANT, "it belongs to a variant such as Crazyhouse or Three-check"),
        (Kinds::EMPTY_BOARD, "the board is empty"),
        (Kinds::MISSING_KING, "a king is missing"),
        (Kinds::TOO_MANY_KINGS, "a side has more than one king"),
        (Kinds::PAWNS_ON_BACKRANK, "a pawn stands on the first or last rank"),
        (Kinds::OPPOSITE_CHECK, "the side that is not to move is in check"),
        (Kinds::TOO_MUCH_MATERIAL, "a side has too many pieces"),
    ];
    let found = problems.into_iter().find(|(kind, _)| kinds.contains(*kind));
    let problem = found.map_or("the king is in check from more than two pieces", |(_, problem)| problem);
    format!("the FEN is not a chess position: {problem}")
}

impl Tags {
    /// Whether the game is chess or Chess960, and no other variant.
    pub(crate) fn is_chess(&self) -> bool {
        is_chess960(self).is_ok()
    }
}
