//! Has pgn-reader read the lexer's tokens, and plays every move out.

use std::ops::ControlFlow;

use pgn_reader::{Nag, RawComment, Reader, SanPlus, Skip, Visitor};
use shakmaty::san::San;
use shakmaty::{Chess, Move, Outcome, Position};

use super::error::{Fault, excerpt};
use super::language::{ENGLISH, Language, OTHERS, is_foreign};
use super::lexer::{self, Kind, Movetext, Token};
use super::notation::Word;
use super::resolve::resolve;
use super::{Line, MoveNumber, Node, Note, Unread, after, eboard, syntax};

/// What one language makes of a game's movetext.
pub struct Attempt {
    pub line: Line,
    pub tail: Option<Unread>,
    /// What ended the main line early.
    pub fault: Option<Fault>,
    /// Variations that could not be read.
    slips: usize,
}

impl Attempt {
    /// The language that gets furthest, with the fewest slips, is the likeliest.
    fn damage(&self) -> (usize, usize) {
        (self.fault.as_ref().map_or(0, |fault| usize::MAX - fault.at), self.slips)
    }
}

/// The moves of a text such as `1. e4 e5` or `e2e4 e7e5`, without its annotations.
pub fn read_moves(start: &Chess, text: &str) -> Result<Vec<Move>, String> {
    let movetext = lexer::read(text, 0, None);
    let attempt = replay(start, text, &movetext, Outcome::Unknown).map_err(|fault| fault.message)?;
    attempt.fault.or(movetext.fault).map_or(Ok(()), |fault| Err(fault.message))?;
    let moves = attempt.line.moves.iter();
    moves.map(|node| node.play.ok_or_else(|| "an engine cannot be given a null move".to_owned())).collect()
}

/// The game in English, unless it has letters that English lacks. Then the likeliest languages must agree.
pub fn replay(start: &Chess, text: &str, movetext: &Movetext, result: Outcome) -> Result<Attempt, Fault> {
    let read = |language| Builder::new(language, start, text, &movetext.tokens).read(movetext, result);
    let mut best = (&ENGLISH, read(&ENGLISH));
    let is_foreign = |token: &&Token| matches!(token.kind, Kind::Move(word, _) if is_foreign(word));
    let foreign = (best.1.damage() != (0, 0)).then(|| movetext.tokens.iter().find(is_foreign)).flatten();
    let Some(foreign) = foreign else { return Ok(best.1) };
    let mut rival = None;
    for language in &OTHERS {
        let attempt = read(language);
        if attempt.damage() < best.1.damage() {
            (best, rival) = ((language, attempt), None);
        } else if attempt.damage() == best.1.damage() && best.0.name != ENGLISH.name && attempt.line != best.1.line {
            rival = rival.or(Some(language.name));
        }
    }
    match (best, rival) {
        ((_, attempt), None) => Ok(attempt),
        ((_, Attempt { fault: Some(fault), .. }), _) => Err(fault),
        ((Language { name, .. }, _), Some(other)) => Err(Fault::new(
            foreign.at,
            format!("its piece letters give one legal game in {name} and another in {other}"),
        )),
    }
}

/// A line that is being read.
struct Branch {
    line: Line,
    position: Chess,
    /// Before the last move, which is where a variation starts.
    previous: Option<Chess>,
    /// Where its text begins.
    at: usize,
    /// What has made a variation unreadable.
    slip: Option<Fault>,
    /// The last move number that was written, and whether it was wrong.
    number: (u32, bool),
}

impl Branch {
    fn new(position: Chess, at: usize) -> Self {
        Self { line: Line::default(), position, previous: None, at, slip: None, number: (1, false) }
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
    language: &'a Language,
    text: &'a str,
    tokens: &'a [Token<'a>],
    next: usize,
    current: Branch,
    outer: Vec<Branch>,
    slips: usize,
    /// What to say of a comment that may have swallowed moves, unless the next move number shows that it has not.
    suspect: Option<Fault>,
}

impl<'a> Builder<'a> {
    fn new(language: &'a Language, start: &Chess, text: &'a str, tokens: &'a [Token<'a>]) -> Self {
        let current = Branch::new(start.clone(), 0);
        Builder { language, text, tokens, next: 0, current, outer: Vec::new(), slips: 0, suspect: None }
    }

    fn read(mut self, movetext: &Movetext, result: Outcome) -> Attempt {
        let (game, kings) = self.tokens.split_at(self.kings_from(result));
        let mut fault = self.follow(game).err();
        // One legal step to the centre may be a real move, which only its worth can tell. Two never are.
        let moves = kings.iter().filter(|token| matches!(token.kind, Kind::Move(..)));
        let is_tail = fault.is_none() && (moves.clone().count() > 1 || self.follow(self.tokens).is_err());
        let tail = kings.first().zip(kings.last()).filter(|_| is_tail).map(|(first, last)| {
            let spellings: Vec<&str> = moves.map(|token| &self.text[token.at..token.end]).collect();
            let why = eboard::left_out(format!("{} {}", MoveNumber::of(&self.current.position), spellings.join(" ")));
            // A comment that ends with its line would swallow the result.
            let end = if self.text[last.at..].starts_with([';', '%']) { "\n" } else { "" };
            Unread { text: lexer::unix_lines(&self.text[first.at..last.end]).into_owned() + end, why }
        });
        // With no number to clear it, a comment stays suspect if it hides the result, or runs on as moves do.
        let hides_end = |fault: &Fault| match self.text[fault.at..].strip_prefix('{') {
            Some(comment) => ends_with_numbered_move(comment.split('{').next().unwrap_or(comment)),
            None => movetext.result.is_none(),
        };
        fault = fault.or(self.suspect.filter(hides_end));
        let line = self.outer.into_iter().next().unwrap_or(self.current).line;
        Attempt { line, tail, fault, slips: self.slips }
    }

    /// The token from which all moves could be the kings being put in the centre.
    fn kings_from(&self, result: Outcome) -> usize {
        let mut from = self.tokens.len();
        for (at, token) in self.tokens.iter().enumerate().rev() {
            match token.kind {
                Kind::Move(word, _) => match self.language.translate(word) {
                    Some(San::Normal { role, to, .. }) if eboard::may_be_placed(role, to, result) => from = at,
                    _ => break,
                },
                Kind::Number(_) if from == at + 1 && from < self.tokens.len() => from = at,
                Kind::Open | Kind::Close | Kind::Unknown(_) => break,
                _ => {}
            }
        }
        from
    }

    /// Reads on to the end of these tokens, which begin with those read so far.
    fn follow(&mut self, tokens: &[Token]) -> Result<(), Fault> {
        // What pgn-reader would drop or misread goes as a placeholder: a comment may hold braces, and a word anything.
        let mut text = Vec::with_capacity(4 * (tokens.len() - self.next));
        for token in &tokens[self.next..] {
            match token.kind {
                Kind::Number(_) => continue,
                Kind::Move(word, _) => self.language.translate(word).unwrap_or(San::Null).append_ascii_to(&mut text),
                Kind::Unknown(_) => San::Null.append_ascii_to(&mut text),
                Kind::Nag(nag) => nag.append_ascii_to(&mut text),
                Kind::Comment(_) => text.extend(b"{}"),
                Kind::Open => text.push(b'('),
                Kind::Close => text.push(b')'),
            }
            text.push(b' ');
        }
        if !text.is_empty() {
            Reader::new(text.as_slice())
                .read_game(self)
                .map_err(|error| Fault::new(0, error.to_string()))?
                .transpose()?;
        }
        // As many tokens must have come back as were seen.
        let unread = tokens[self.next..].iter().find(|token| !matches!(token.kind, Kind::Number(_)));
        unread.map_or(Ok(()), |token| Err(not_understood(token)))
    }

    /// The token behind the present callback.
    fn token(&mut self) -> Result<&'a Token<'a>, Fault> {
        loop {
            let token = self.tokens.get(self.next).ok_or_else(|| Fault::new(0, "the movetext cannot be read"))?;
            self.next += 1;
            match token.kind {
                Kind::Number(number) => self.check_number(number, token.at).or_else(|fault| self.slip(fault))?,
                _ => return Ok(token),
            }
        }
    }

    /// A fault ends the main line, but in a variation it costs only that.
    fn slip(&mut self, fault: Fault) -> Result<(), Fault> {
        if self.outer.is_empty() {
            return Err(fault);
        }
        self.current.slip.get_or_insert(fault);
        Ok(())
    }

    /// Wrong numbers are usually slips and do no harm, but three kinds show that this is not the game that was meant.
    fn check_number(&mut self, number: u32, at: usize) -> Result<(), Fault> {
        let Branch { position, line, number: written, .. } = &mut self.current;
        let is_wrong = number != position.fullmoves().get();
        let (last, was_wrong) = std::mem::replace(written, (number, is_wrong));
        let fault = |message| Err(Fault::new(at, message));
        match self.suspect.take() {
            _ if !is_wrong => Ok(()),
            Some(fault) => Err(fault),
            None if !self.outer.is_empty() => Ok(()),
            None if number == 1 && last > 0 && line.moves.len() > 1 && position.turn().is_white() => {
                fault("the move numbers start again at 1; a result or a blank line must end each game")
            }
            None if was_wrong && number < last => {
                fault("the move numbers jump ahead and back, as in a sheet of two columns")
            }
            None => Ok(()),
        }
    }

    fn play(&mut self, san: San) -> Result<(), Fault> {
        let token = self.token()?;
        if self.current.slip.is_some() {
            return Ok(());
        }
        let (play, next) = match self.legal(san, token) {
            Ok(legal) => legal,
            Err(fault) => {
                let fault = self.suspect.take().unwrap_or(fault);
                return self.slip(fault);
            }
        };
        self.current.previous = Some(std::mem::replace(&mut self.current.position, next));
        self.current.line.moves.push(Node { play, notes: Vec::new() });
        Ok(())
    }

    /// The move, and the position after it.
    fn legal(&self, san: San, token: &Token) -> Result<(Option<Move>, Chess), Fault> {
        let (position, spelling) = (&self.current.position, &self.text[token.at..token.end]);
        let fault =
            |problem| Fault::new(token.at, format!("{} {} {problem}", MoveNumber::of(position), excerpt(spelling)));
        let play = match (san, &token.kind) {
            (San::Null, Kind::Move(Word::Null, _)) => None,
            (San::Null, _) => return Err(not_understood(token)),
            _ => Some(resolve(san, position, || self.has_lower_case_pieces()).map_err(fault)?),
        };
        Ok((play, after(position, play).ok_or_else(|| fault("is not legal"))?))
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
        let suspicion = match self.text.as_bytes()[token.at] {
            b';' if syntax::opens_moves(text.as_bytes()) => Some("a ; begins a comment, and hides the moves after it"),
            b'{' if text.contains('{') => Some("a comment opens with { and is not closed before the next one"),
            _ => None,
        };
        self.suspect = self.suspect.take().or(suspicion.map(|message| Fault::new(token.at, message)));
        self.current.note(Note::Comment(lexer::unix_lines(text).into_owned()));
        Ok(())
    }

    fn open(&mut self) -> Result<Skip, Fault> {
        let at = self.token()?.at;
        let Branch { position, previous, .. } = &self.current;
        let variation = Branch::new(previous.as_ref().unwrap_or(position).clone(), at);
        if previous.is_none() {
            self.slip(Fault::new(at, "a ( follows no move"))?;
        }
        self.outer.push(std::mem::replace(&mut self.current, variation));
        Ok(Skip(false))
    }

    fn close(&mut self) -> Result<(), Fault> {
        let token = self.token()?;
        let outer = self.outer.pop().ok_or_else(|| not_understood(token))?;
        let Branch { line, at, slip, .. } = std::mem::replace(&mut self.current, outer);
        self.slips += usize::from(slip.is_some());
        let note = match slip {
            None => Note::Variation(line),
            // The line that it is in is lost too, and will keep the text of both.
            Some(_) if self.current.slip.is_some() => return Ok(()),
            Some(slip) => Note::Unread(Box::new(Unread {
                text: lexer::unix_lines(&self.text[at..token.end]).into_owned(),
                why: format!("a variation is left out: {}", slip.message),
            })),
        };
        self.current.note(note);
        Ok(())
    }
}

fn ends_with_numbered_move(text: &str) -> bool {
    let tokens = lexer::read(text, 0, None).tokens;
    matches!(tokens.last(), Some(Token { kind: Kind::Move(..), .. }))
        && tokens.iter().rev().take(3).any(|token| matches!(token.kind, Kind::Number(_)))
}

fn not_understood(token: &Token) -> Fault {
    match token.kind {
        Kind::Move(_, word) | Kind::Unknown(word) => Fault::new(token.at, lexer::explain(word)),
        _ => Fault::new(token.at, "the movetext cannot be read from here on"),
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
