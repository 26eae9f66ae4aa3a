//! A line of FEN, or of EPD with its operations: `... w - - bm Qg6; id "WAC.001";`.

use shakmaty::{Chess, Move};

use super::{position, read_moves};

pub struct Epd {
    pub position: Chess,
    /// `bm` and `am`.
    best: Vec<Move>,
    avoid: Vec<Move>,
}

impl Epd {
    /// The line's `id` is known even where the rest is not.
    pub fn read(line: &str) -> (Option<String>, Result<Epd, String>) {
        let (fields, operations) = split(line);
        let operands = |code: &str| operations.iter().find(|(it, _)| *it == code).map(|(_, operands)| *operands);
        let read = || {
            let counters = [operands("hmvc").unwrap_or("0"), operands("fmvn").unwrap_or("1")];
            let position = match fields[..] {
                ["startpos" | "start"] => Chess::default(),
                [_, _, _, _] => position(&[&fields[..], &counters].concat().join(" "))?,
                _ => position(&fields.join(" "))?,
            };
            let moves = |code| {
                let words = operands(code).unwrap_or_default().split([' ', '\t', ',', '"']).filter(|it| !it.is_empty());
                let moves: Result<Vec<_>, _> = words.map(|word| read_moves(&position, word)).collect();
                moves.map(|moves| moves.concat()).map_err(|why| format!("{code}: {why}"))
            };
            Ok(Epd { best: moves("bm")?, avoid: moves("am")?, position })
        };
        (operands("id").map(|id| id.trim_matches('"').to_owned()), read())
    }

    /// Whether the line names moves to find or to avoid.
    pub fn is_problem(&self) -> bool {
        !(self.best.is_empty() && self.avoid.is_empty())
    }

    pub fn is_solved_by(&self, play: Move) -> bool {
        (self.best.is_empty() || self.best.contains(&play)) && !self.avoid.contains(&play)
    }
}

/// The fields of the position, and each operation's code and operands.
fn split(line: &str) -> (Vec<&str>, Vec<(&str, &str)>) {
    let (mut fields, mut rest) = (Vec::new(), line.trim());
    while !rest.is_empty() && !rest.starts_with(';') {
        let word = rest.split(|c: char| c.is_whitespace() || c == ';').next().unwrap_or(rest);
        let is_field = match fields.len() {
            0 | 1 => true,
            2 | 3 => !["bm", "am", "id"].contains(&word),
            4 | 5 => !word.starts_with(char::is_alphabetic),
            _ => false,
        };
        if !is_field {
            break;
        }
        fields.push(word);
        rest = rest[word.len()..].trim_start();
    }
    let mut is_quoted = false;
    let operations = rest.split(|c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    });
    let operations = operations.filter_map(|operation| operation.trim().split_once(char::is_whitespace));
    (fields, operations.map(|(code, operands)| (code, operands.trim())).collect())
}

#[test]
fn operations_follow_four_fields_or_six_or_fewer() {
    for fields in ["w - -", "w - - 0 1", "w", "w - - 0 1;"] {
        let (id, epd) =
            Epd::read(&format!("6k1/5ppp/8/8/8/8/8/RR2K3 {fields} id \"a; bm Ke2\";\tbm Ra8#, b1b8; am Rb8"));
        let epd = epd.unwrap();
        let solves = ["Ra8", "Rb8", "Ke2"].map(|san| epd.is_solved_by(read_moves(&epd.position, san).unwrap()[0]));
        assert_eq!((id.as_deref(), solves), (Some("a; bm Ke2"), [true, false, false]), "{fields}");
    }
    let counted = Epd::read("6k1/8/8/8/8/8/8/R3K3 w - - hmvc 12; fmvn 40;").1.unwrap();
    assert!(super::fen(&counted.position).ends_with(" 12 40") && !counted.is_problem());
}
