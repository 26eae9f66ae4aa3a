//! Colour for a terminal, and foreign text made safe for one.

use std::borrow::Cow;
use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::pgn::Pieces;
use crate::review::Label;

/// Text is laid out for a terminal of this many columns.
pub const WIDTH: usize = 80;

/// How text is written: in colour or plain, and with which letters for the pieces.
#[derive(Clone, Copy)]
pub struct Ink {
    pub colour: bool,
    pub pieces: Pieces,
}

impl Ink {
    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// Our own words or moves, escaped and in the reader's letters.
    pub fn moves(self, text: impl Display) -> String {
        self.pieces.spell(&escape_control(&text.to_string())).into_owned()
    }

    pub fn bold(self, text: impl Display) -> String {
        self.paint(Style::new().bold(), text)
    }

    pub fn dim(self, text: impl Display) -> String {
        self.paint(Style::new().dimmed(), text)
    }

    /// Two escaped texts at the ends of a line, with a rule between them.
    pub fn banner(self, left: &str, right: &str) -> String {
        let rule = "━".repeat(WIDTH.saturating_sub(left.width() + right.width() + 2));
        format!("{} {} {}", self.bold(left), self.dim(rule), self.bold(right))
    }

    pub fn label(self, label: Label, text: impl Display) -> String {
        let style = match label {
            Label::Blunder => AnsiColor::Red.on_default().bold(),
            Label::Mistake => AnsiColor::Magenta.on_default().bold(),
            Label::Inaccuracy => AnsiColor::Yellow.on_default(),
            Label::Good => AnsiColor::Green.on_default(),
            Label::Excellent => AnsiColor::Green.on_default().bold(),
            Label::Brilliant => AnsiColor::Cyan.on_default().bold(),
        };
        self.paint(style, text)
    }
}

/// Whether a character could steer a terminal or reorder what it shows.
pub fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text from a file, a site or an engine, as one harmless line.
pub fn escape_control(text: &str) -> Cow<'_, str> {
    if !text.contains(steers) {
        return text.into();
    }
    text.replace(['\n', '\r', '\t'], " ").replace(steers, "\u{fffd}").into()
}

/// Foreign text, such as an engine's name, that cannot close a PGN comment or pass for a command in one.
pub fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() || "{}[]".contains(c), " ")
}

/// Escaped text of at most so many columns.
pub fn clip(text: &str, columns: usize) -> String {
    let text = escape_control(text);
    if text.width() <= columns {
        return text.into_owned();
    }
    let mut used = 1;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used <= columns
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// Escaped text of exactly so many columns.
pub fn fit(text: &str, columns: usize) -> String {
    let text = clip(text, columns);
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// Our own text broken into indented lines, never between a move and its number.
pub fn wrap(text: &str, indent: usize) -> Vec<String> {
    let margin = " ".repeat(indent);
    if indent + text.len() <= WIDTH {
        return vec![margin + text];
    }
    let is_number = |word: &str| word.ends_with('.') && word.trim_end_matches('.').parse::<u32>().is_ok();
    let glued: String = text.split(' ').flat_map(|word| [word, if is_number(word) { "\u{a0}" } else { " " }]).collect();
    let options = textwrap::Options::new(WIDTH).initial_indent(&margin).subsequent_indent(&margin);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(glued.trim_end(), options).iter().map(|line| line.replace('\u{a0}', " ")).collect()
}
