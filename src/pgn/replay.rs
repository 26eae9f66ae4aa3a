//! Has pgn-reader read the lexer's tokens, and plays every move out.

use std::ops::ControlFlow;

use pgn_reader::{Nag, RawComment, Reader, SanPlus, Skip, Visitor};
use shakmaty::san::{San, SanError};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, File, Move, Position, Rank, Role, Square};

use super::error::{Fault, excerpt};
use super::language::{ENGLISH, Language, OTHERS};
use super::lexer::{self, Kind, Token};
use super::notation::Word;
use super::write::MoveNumber;
use super::{Line, Node, Note, after};

/// The moves of a text such as `1. e4 e5` or `e2e4 e7e5`, without its annotations.
pub fn read_moves(start: &Chess, text: &str) -> Result<Vec<Move>, String> {
    let line = lexer::read(text, 0, None).and_then(|movetext| replay(start, &movetext.tokens));
    let moves = line.map_err(|fault| fault.message)?.moves;
    moves.iter().map(|node| node.play.ok_or_else(|| "an engine cannot be given a null move".to_owned())).collect()
}

/// The game in English if that is legal, and otherwise the one legal game that other languages make of it.
pub fn replay(start: &Chess, tokens: &[Token]) -> Result<Line, Fault> {
    let mut furthest = match replay_in(&ENGLISH, start, tokens) {
        Ok(line) => return Ok(line),
        Err(failure) => failure,
    };
    let first_foreign = furthest.fault.at;
    let mut found: Option<(&Language, Line)> = None;
    for language in &OTHERS {
        match (replay_in(language, start, tokens), &found) {
            (Ok(line), None) => found = Some((language, line)),
            (Ok(line), Some((other, known))) if line != *known => {
                let (one, other) = (other.name, language.name);
                let message = format!("its piece letters give one legal game in {one} and another in {other}");
                return Err(Fault::new(first_foreign, message));
            }
            (Err(failure), _) if failure.reached > furthest.reached => furthest = failure,
            _ => {}
        }
    }
    found.map(|(_, line)| line).ok_or(furthest.fault)
}

/// The language that reads the most tokens is the likeliest, so its fault is the one to report.
struct Failure {
    fault: Fault,
    reached: usize,
}

fn replay_in(language: &Language, start: &Chess, tokens: &[Token]) -> Result<Line, Failure> {
    // Comments go as placeholders, because those that began with a semicolon may hold braces.
    let mut text = Vec::with_capacity(4 * tokens.len());
    for token in tokens {
        match token.kind {
            Kind::Number(_) => continue,
            Kind::Move(word, _) => match language.translate(word) {
                Some(san) => san.append_ascii_to(&mut text),
                None => break,
            },
            Kind::Nag(nag) => nag.append_ascii_to(&mut text),
            Kind::Comment(_) => text.extend(b"{}"),
            Kind::Open => text.push(b'('),
            Kind::Close => text.push(b')'),
        }
        text.push(b' ');
    }
    let mut builder =
        Builder { tokens, next: 0, current: Branch::new(start.clone()), outer: Vec::new(), open_brace: None };
    let read = Reader::new(text.as_slice()).read_game(&mut builder);
    let failure = |fault| Failure { fault, reached: builder.next };
    read.map_err(|error| Fault::new(0, error.to_string())).and_then(Option::transpose).map_err(failure)?;
    // As many tokens must have come back as were seen.
    let unread = tokens[builder.next..].iter().find(|token| !matches!(token.kind, Kind::Number(_)));
    unread.map_or(Ok(builder.current.line), |token| Err(failure(not_understood(token))))
}

fn not_understood(token: &Token) -> Fault {
    match token.kind {
        Kind::Move(_, spelling) => Fault::new(token.at, format!("\"{}\" is not a move", excerpt(spelling))),
        _ => Fault::new(token.at, "the movetext cannot be read from here on"),
    }
}

/// A line that is being read.
struct Branch {
    line: Line,
    position: Chess,
    /// Before the last move, which is where a variation starts.
    previous: Option<Chess>,
}

impl Branch {
    fn new(position: Chess) -> Self {
        Self { line: Line::default(), position, previous: None }
    }

    fn note(&mut self, note: Note) {
        let notes = self.line.moves.last_mut().map_or(&mut self.line.notes, |node| &mut node.notes);
        // Most moves have one note, and a vector would begin with room for four.
        notes.reserve_exact(usize::from(notes.is_empty()));
        notes.push(note);
    }
}

/// Follows the tokens in step with pgn-reader's callbacks.
struct Builder<'a> {
    tokens: &'a [Token<'a>],
    next: usize,
    current: Branch,
    outer: Vec<Branch>,
    /// Where a comment with a `{` in it began, until the next move number shows that it swallowed no moves.
    open_brace: Option<usize>,
}

impl<'a> Builder<'a> {
    /// The token behind the present callback.
    fn token(&mut self) -> Result<&'a Token<'a>, Fault> {
        loop {
            let token = self.tokens.get(self.next).ok_or_else(|| Fault::new(0, "the movetext cannot be read"))?;
            self.next += 1;
            match token.kind {
                Kind::Number(number) => self.check_number(number, token.at)?,
                _ => return Ok(token),
            }
        }
    }

    /// Wrong numbers are usually slips and do no harm, but two kinds show that this is not the game that was meant.
    fn check_number(&mut self, number: u32, at: usize) -> Result<(), Fault> {
        let Branch { position, line, .. } = &self.current;
        let brace = self.open_brace.take();
        if number == position.fullmoves().get() {
            Ok(())
        } else if let Some(at) = brace {
            Err(Fault::new(at, "a comment opens with { and is not closed before the next one"))
        } else if number == 1 && line.moves.len() > 1 && position.turn().is_white() && self.outer.is_empty() {
            Err(Fault::new(at, "the move numbers start again at 1; a result or a blank line must end each game"))
        } else {
            Ok(())
        }
    }

    fn play(&mut self, san: San) -> Result<(), Fault> {
        let token = self.token()?;
        let Kind::Move(_, spelling) = token.kind else { return Err(not_understood(token)) };
        let position = &self.current.position;
        let fault = |problem: &str| {
            let place = if self.outer.is_empty() { "" } else { " in a variation" };
            Fault::new(token.at, format!("{} {}{place} {problem}", MoveNumber(position), excerpt(spelling)))
        };
        let play = match san {
            San::Null => None,
            _ => Some(resolve(san, position, || self.has_lower_case_pieces()).map_err(fault)?),
        };
        let next = after(position, play).ok_or_else(|| fault("is not legal"))?;
        self.current.previous = Some(std::mem::replace(&mut self.current.position, next));
        self.current.line.moves.push(Node { play, notes: Vec::new() });
        Ok(())
    }

    /// Judged from the moves nearby, which keeps the work linear.
    fn has_lower_case_pieces(&self) -> bool {
        let leads =
            self.tokens[self.next.saturating_sub(100)..].iter().take(200).filter_map(|token| match token.kind {
                Kind::Move(Word::Step(step), _) => step.lead,
                _ => None,
            });
        leads.clone().any(|lead| "kqrn".contains(lead)) && !leads.clone().any(|lead| lead == 'B')
    }

    fn remark(&mut self) -> Result<(), Fault> {
        let token = self.token()?;
        let Kind::Comment(text) = token.kind else { return Err(not_understood(token)) };
        if text.contains('{') {
            self.open_brace = Some(token.at);
        }
        self.current.note(Note::Comment(lexer::unix_lines(text).into_owned()));
        Ok(())
    }

    fn open(&mut self) -> Result<Skip, Fault> {
        let at = self.token()?.at;
        let from = self.current.previous.clone().ok_or_else(|| Fault::new(at, "a variation follows no move"))?;
        self.outer.push(std::mem::replace(&mut self.current, Branch::new(from)));
        Ok(Skip(false))
    }

    fn close(&mut self) -> Result<(), Fault> {
        let token = self.token()?;
        let outer = self.outer.pop().ok_or_else(|| not_understood(token))?;
        let variation = std::mem::replace(&mut self.current, outer);
        self.current.note(Note::Variation(variation.line));
        Ok(())
    }
}

type Flow<T = ()> = ControlFlow<Result<(), Fault>, T>;

fn flow<T>(result: Result<T, Fault>) -> Flow<T> {
    result.map_or_else(|fault| ControlFlow::Break(Err(fault)), ControlFlow::Continue)
}

impl Visitor for Builder<'_> {
    type Tags = ();
    type Movetext = ();
    type Output = Result<(), Fault>;

    fn begin_tags(&mut self) -> Flow {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, _: ()) -> Flow {
        ControlFlow::Continue(())
    }

    fn san(&mut self, _: &mut (), san: SanPlus) -> Flow {
        flow(self.play(san.san))
    }

    fn nag(&mut self, _: &mut (), nag: Nag) -> Flow {
        flow(self.token().map(|_| self.current.note(Note::Nag(nag))))
    }

    fn comment(&mut self, _: &mut (), _: RawComment) -> Flow {
        flow(self.remark())
    }

    fn begin_variation(&mut self, _: &mut ()) -> Flow<Skip> {
        flow(self.open())
    }

    fn end_variation(&mut self, _: &mut ()) -> Flow {
        flow(self.close())
    }

    fn end_game(&mut self, _: ()) -> Self::Output {
        Ok(())
    }
}

/// The legal move that is meant, or the end of a sentence that says why there is none.
fn resolve(san: San, position: &Chess, lower_case: impl Fn() -> bool) -> Result<Move, &'static str> {
    let explain = |error| match error {
        SanError::AmbiguousSan => "is ambiguous: more than one piece can go there",
        SanError::IllegalSan => "is not legal",
    };
    let San::Normal { role, file, rank, capture, to, promotion } = san else {
        return san.to_move(position).map_err(explain);
    };
    // The board knows better than the `x` whether something is taken, but `d5` never means `exd5`.
    let find = |role, file: Option<File>, promotion| {
        let with = |capture| San::Normal { role, file, rank, capture, to, promotion }.to_move(position);
        match with(capture) {
            Err(SanError::IllegalSan) if role != Role::Pawn || file.is_some() => with(!capture),
            found => found,
        }
    };
    let found = match (role, file, rank) {
        (Role::Pawn, Some(file), Some(rank)) => {
            let uci = UciMove::Normal { from: Square::from_coords(file, rank), to, promotion };
            uci.to_move(position).map_err(|_| SanError::IllegalSan)
        }
        (Role::Pawn, Some(File::B), None) => match (find(role, file, promotion), find(Role::Bishop, None, promotion)) {
            (Ok(_), Ok(_)) if lower_case() => return Err("is ambiguous: b may be the pawn or the bishop"),
            (Err(_), Ok(bishop)) if find(role, file, Some(Role::Queen)).is_err() => Ok(bishop),
            (pawn, _) => pawn,
        },
        _ => find(role, file, promotion),
    };
    found.map_err(|error| {
        let last_rank = matches!(to.rank(), Rank::First | Rank::Eighth);
        match last_rank && promotion.is_none() && find(role, file, Some(Role::Queen)).is_ok() {
            true => "does not say what the pawn becomes",
            false => explain(error),
        }
    })
}
