//! Moves in the reader's own letters, or in figurines.

use std::borrow::Cow;
use std::str::FromStr;

use shakmaty::san::San;

use super::language::{ENGLISH, FIGURINES, OTHERS};

/// What stands for the king, queen, rook, bishop and knight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pieces([&'static str; 5]);

impl Pieces {
    pub const ENGLISH: Pieces = Pieces(["K", "Q", "R", "B", "N"]);

    fn of(letters: &'static str) -> Pieces {
        let mut letters = letters.split_inclusive(|_| true);
        Pieces(std::array::from_fn(|_| letters.next().expect("there are five pieces")))
    }

    pub fn letters(self) -> [&'static str; 5] {
        self.0
    }

    /// Our own words, with each move in them respelled. Not for names or an author's words: `Ke2` may be a player.
    pub fn spell(self, text: &str) -> Cow<'_, str> {
        if self == Pieces::ENGLISH {
            return text.into();
        }
        let (mut spelled, is_gap) = (String::new(), |c: char| !c.is_alphanumeric());
        for word in text.split_inclusive(is_gap) {
            let promotes = spelled.ends_with("8=") || spelled.ends_with("1=");
            let is_move = || promotes || word.trim_end_matches(is_gap).parse::<San>().is_ok();
            match Pieces::ENGLISH.0.iter().position(|letter| word.starts_with(letter)).filter(|_| is_move()) {
                Some(piece) => spelled.extend([self.0[piece], &word[1..]]),
                None => spelled += word,
            }
        }
        spelled.into()
    }
}

impl FromStr for Pieces {
    type Err = String;

    fn from_str(text: &str) -> Result<Pieces, String> {
        let (text, languages) = (text.trim().to_lowercase(), || [&ENGLISH].into_iter().chain(&OTHERS));
        match languages().find(|language| language.codes.contains(&text.as_str())) {
            // The Russian king has two letters, which are read as its figurine.
            Some(language) => Ok(Pieces(Pieces::of(language.letters).0.map(|it| if it == "♔" { "Кр" } else { it }))),
            None if text == "figurines" || text == "figurine" => Ok(Pieces::of(FIGURINES)),
            None => {
                let codes: Vec<&str> = languages().flat_map(|language| language.codes).copied().collect();
                Err(format!("give figurines, or one of {}", codes.join(", ")))
            }
        }
    }
}

#[test]
fn only_moves_are_respelled() {
    let text = "B20 Black: Kings? 3... Rxe1+ (Kd2) 4. Nbd2 exd8=Q# O-O, Be5. Be quick, Qe4x.";
    let spelled = |name: &str| name.parse::<Pieces>().unwrap().spell(text);
    assert_eq!(spelled("fr"), "B20 Black: Kings? 3... Txe1+ (Rd2) 4. Cbd2 exd8=D# O-O, Fe5. Be quick, Qe4x.");
    assert!(spelled("RU").contains("Лxe1+ (Крd2) 4. Кbd2 exd8=Ф#") && spelled("figurines").contains("♖xe1+ (♔d2)"));
    assert!("klingon".parse::<Pieces>().unwrap_err().contains("de, da"));
}
