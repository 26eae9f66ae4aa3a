//! Games as standard PGN.

use std::fmt::{self, Display, Formatter, Write};

use shakmaty::Chess;

use super::{Game, Line, MoveNumber, Note, after};

/// The standard's limit. A longer comment overruns it, because a break would change the comment.
const WIDTH: usize = 79;

impl Display for Game {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        // An escape line is the only free text that the standard allows outside a game.
        for line in self.preamble.iter().flat_map(|text| text.split(['\n', '\r'])) {
            writeln!(f, "%{}{line}", if line.is_empty() { "" } else { " " })?;
        }
        if !self.preamble.is_empty() {
            // Without it, Lichess does not find the tags.
            writeln!(f)?;
        }
        for (name, value) in self.tags.iter() {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " ");
            writeln!(f, "[{name} \"{value}\"]")?;
        }
        let has_tags = self.tags.iter().next().is_some();
        if has_tags {
            writeln!(f)?;
        }
        // pgn-extract knows no semicolon comments, but with no tags above it an escape line would be a title.
        let line_mark = if has_tags { '%' } else { ';' };
        let mut page = Page { out: f, column: 0, token: String::new(), line_mark };
        page.line(&self.main, &self.start)?;
        self.tail.iter().try_for_each(|tail| page.put(&tail.text))?;
        page.put(self.result)?;
        f.write_str("\n\n")
    }
}

/// Movetext, wrapped between tokens.
struct Page<'a, 'f> {
    out: &'a mut Formatter<'f>,
    column: usize,
    token: String,
    /// Begins a comment that takes a whole line.
    line_mark: char,
}

impl Page<'_, '_> {
    fn line(&mut self, line: &Line, start: &Chess) -> fmt::Result {
        self.notes(&line.notes, start)?;
        let (mut position, mut interrupted) = (start.clone(), true);
        for node in &line.moves {
            self.put(MoveNumber::of(&position).on(super::san(&position, node.play), !interrupted))?;
            self.notes(&node.notes, &position)?;
            interrupted = node.notes.iter().any(|note| !matches!(note, Note::Nag(_)));
            position = after(&position, node.play).ok_or(fmt::Error)?;
        }
        Ok(())
    }

    fn notes(&mut self, notes: &[Note], before: &Chess) -> fmt::Result {
        notes.iter().try_for_each(|note| match note {
            Note::Nag(nag) => self.put(nag),
            Note::Comment(text) if text.is_empty() => self.put("{ }"),
            // Braces cannot hold a closing brace.
            Note::Comment(text) if text.contains('}') => {
                if std::mem::take(&mut self.column) > 0 {
                    writeln!(self.out)?;
                }
                text.split(['\n', '\r']).try_for_each(|line| writeln!(self.out, "{} {line}", self.line_mark))
            }
            Note::Comment(text) => self.put(format_args!("{{ {text} }}")),
            Note::Unread(unread) => self.put(&unread.text),
            Note::Variation(line) => {
                self.put('(')?;
                self.line(line, before)?;
                self.put(')')
            }
        })
    }

    fn put(&mut self, token: impl Display) -> fmt::Result {
        self.token.clear();
        write!(self.token, "{token}")?;
        if self.column > 0 {
            let fits = self.column + 1 + self.token.find('\n').unwrap_or(self.token.len()) <= WIDTH;
            self.out.write_char(if fits { ' ' } else { '\n' })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column = self.token.rsplit_once('\n').map_or(self.column + self.token.len(), |(_, last)| last.len());
        self.out.write_str(&self.token)
    }
}

#[test]
fn lines_fill_to_the_limit_and_only_words_repeat_a_move_number() {
    let written =
        |text: &str| super::Games::new(text.as_bytes(), "").next().unwrap().unwrap().parse().unwrap().to_string();
    assert_eq!(written("1. e4 $1 e5 2. Nf3 {a} Nc6 *"), "1. e4 $1 e5 2. Nf3 { a } 2... Nc6 *\n\n");
    let first_line = |letters| written(&format!("1. e4 {{{}}} *", "x".repeat(letters))).find('\n');
    assert_eq!([69, 70].map(first_line), [Some(WIDTH), Some("1. e4".len())]);
}
