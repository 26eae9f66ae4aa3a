//! Reads what stands before a game's moves: titles, tags and a bare FEN.

use super::error::{Fault, excerpt};
use super::{MAX_HEADER_LINES, Tags, syntax, tag_names};

const QUOTES: [char; 9] = ['"', '\'', '“', '”', '„', '‘', '’', '«', '»'];

#[derive(Default)]
pub struct Header {
    pub preamble: Vec<String>,
    pub tags: Tags,
    /// Where the movetext begins.
    pub end: usize,
    /// Where the two tags stand that can make a game unreadable.
    pub fen_at: usize,
    pub variant_at: usize,
    pub fault: Option<Fault>,
}

impl Header {
    pub fn read(text: &str) -> Self {
        let mut header = Self::default();
        // Comments belong to the movetext, unless more of the header follows them.
        let (mut comments, mut bare_fen) = (Vec::new(), None);
        let (mut at, mut line_start, mut tag_count) = (0, true, 0);
        while let Some(&byte) = text.as_bytes().get(at) {
            let rest = &text[at..];
            let bytes = rest.as_bytes();
            if let Some(len) = syntax::blank(bytes) {
                line_start |= syntax::is_break(byte);
                at += len;
                continue;
            }
            if tag_count + header.preamble.len() + comments.len() > MAX_HEADER_LINES {
                header.fault = Some(Fault::new(at, format!("more than {MAX_HEADER_LINES} lines precede the moves")));
                break;
            }
            let escape = std::mem::take(&mut line_start) && byte == b'%';
            let (len, in_header) = if byte == b'{' {
                let Some(end) = rest.find('}') else { break };
                // Some sites give the position as the first comment. It stays one.
                let text = rest[1..end].trim();
                let fen = syntax::fen(text.as_bytes())
                    .filter(|fen| fen.end == text.len() && header.tags.get("FEN").is_none());
                bare_fen = bare_fen.or(fen.map(|fen| (at, &text[fen])));
                comments.extend(rest[1..end].split(['\n', '\r']).filter(|line| !line.trim().is_empty()));
                (end + 1, false)
            } else if byte == b';' || escape {
                let end = syntax::line_len(bytes);
                comments.push(&rest[1..end]);
                (end, escape && tag_count == 0)
            } else if let Some(name) = syntax::tag_name(bytes).filter(|_| tag_count > 0 || syntax::opens_tag(bytes)) {
                let (value, len) = syntax::tag_value(bytes, name.end);
                header.push(at, &rest[name], value.map(|value| &rest[value]));
                tag_count += 1;
                (len, true)
            } else if let Some(fen) = syntax::fen(bytes) {
                bare_fen = Some((at, rest[fen.clone()].trim_end_matches('"')));
                (fen.end, true)
            } else if tag_count == 0 && !syntax::opens_moves(bytes) {
                let end = syntax::prose_len(bytes);
                comments.push(&rest[..end]);
                (end, true)
            } else {
                break;
            };
            at += len;
            if in_header {
                header.preamble.extend(comments.drain(..).map(|line| line.trim().to_owned()));
                header.end = at;
            }
        }
        match bare_fen {
            Some((_, fen)) if header.tags.get("FEN").is_some() => header.preamble.push(fen.to_owned()),
            Some((at, fen)) => {
                header.tags.get("SetUp").is_none().then(|| header.tags.push("SetUp", "1"));
                header.push(at, "FEN", Some(fen));
            }
            None => {}
        }
        header
    }

    fn push(&mut self, at: usize, name: &str, value: Option<&str>) {
        let Some(value) = value else {
            self.fault.get_or_insert_with(|| Fault::new(at, format!("the {} tag is not closed", excerpt(name))));
            return;
        };
        // Other programs would not find `[fen ...]` or `[white ...]`.
        let mut essential = tag_names::ROSTER.iter().chain(&tag_names::SETUP).copied();
        let name = essential.find(|usual| usual.eq_ignore_ascii_case(name)).unwrap_or(name);
        match name {
            "FEN" if self.tags.get(name).is_none() => self.fen_at = at,
            "Variant" if self.tags.get(name).is_none() => self.variant_at = at,
            _ => {}
        }
        self.tags.push(name, unquote(value.trim()));
    }
}

fn unquote(value: &str) -> String {
    let Some(value) = value.strip_prefix(QUOTES) else { return value.to_owned() };
    let value = value.strip_suffix(QUOTES).unwrap_or(value);
    if !value.contains('\\') {
        return value.to_owned();
    }
    let mut chars = value.chars().peekable();
    let unescaped = || match chars.next()? {
        '\\' => chars.next_if(|next| matches!(next, '"' | '\\')).or(Some('\\')),
        other => Some(other),
    };
    std::iter::from_fn(unescaped).collect()
}
