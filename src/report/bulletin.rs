//! A round for print: its results, its prizes, and each game as `annotate --clean` writes it.

use askama::Template;
use serde::Serialize;
use shakmaty::{Color, KnownOutcome, Outcome as Ending};

use super::layout::json;
use super::line::written;
use super::ply::Ply;
use super::shape::{Brush, Shape};
use crate::batch::{Outcome, Reviewed};
use crate::output::annotate::{Style, clean};
use crate::pgn::{self, Pieces, Tags};
use crate::review::{Label, MoveReview, Opening, Review, side_name};

/// Of a game at most, and the plies between two of them at least.
const DIAGRAMS: usize = 3;
const APART: u32 = 6;
/// A shorter game was hardly a contest.
const CONTEST: usize = 40;
/// What counts for the best game, in points of accuracy: a brilliant move of the winner's, and a point of win chance
/// in its worst error.
const BRILLIANCE: f64 = 5.0;
const BLEMISH: f64 = 0.25;

#[derive(Template)]
#[template(path = "bulletin.html")]
pub struct Bulletin {
    /// An event or a round was asked for. Otherwise the games must all be of one round.
    is_wanted: bool,
    pieces: Pieces,
    rounds: Vec<Round>,
    /// The best move, the best game and the biggest swing.
    prizes: [Option<Prize>; 3],
    source: Option<String>,
}

struct Round {
    event: Option<String>,
    number: Option<String>,
    /// The place and the day.
    occasion: Vec<String>,
    boards: Vec<Board>,
}

struct Board {
    index: u64,
    /// What its Round tag has after the round.
    number: Option<u32>,
    /// White and Black, each with their title and rating.
    players: [(String, String); 2],
    result: &'static str,
    opening: Option<Opening>,
    /// An `Article`, if the game has moves.
    article: Option<String>,
    /// Why those are not all its moves.
    error: Option<String>,
}

/// A game as it is printed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Article {
    fen: String,
    result: &'static str,
    /// The start, and each move.
    plies: Vec<Ply>,
    /// The plies that get one.
    diagrams: Vec<u32>,
}

struct Prize {
    merit: f64,
    index: u64,
    ply: u32,
    game: String,
    /// Ours, and so in the reader's letters.
    words: String,
    fen: String,
    shapes: String,
}

impl Bulletin {
    pub fn new(is_wanted: bool, pieces: Pieces) -> Bulletin {
        Bulletin { is_wanted, pieces, rounds: Vec::new(), prizes: Default::default(), source: None }
    }

    /// `None` if that game shows that there is no bulletin to make.
    pub(super) fn with(mut self, outcome: &Outcome) -> Option<Bulletin> {
        let tags = outcome.tags();
        let round = Round::of(tags);
        let known = self.rounds.iter().position(|it| (&it.event, &it.number) == (&round.event, &round.number));
        let is_one_round =
            round.event.is_some() && round.number.is_some() && (known.is_some() || self.rounds.is_empty());
        if !self.is_wanted && !is_one_round {
            return None;
        }
        let at = known.unwrap_or_else(|| {
            self.rounds.push(round);
            self.rounds.len() - 1
        });
        let (board, boards) = (self.board(outcome), &mut self.rounds[at].boards);
        boards.insert(boards.partition_point(|other| other.number <= board.number), board);
        if let Some(whole) = outcome.whole().filter(|whole| !whole.review.moves.is_empty()) {
            self.source.get_or_insert_with(|| whole.review.source());
            let claims = [best_move(&whole.review), best_game(&whole.review), biggest_swing(&whole.review)];
            for (prize, claim) in self.prizes.iter_mut().zip(claims) {
                let better = claim.filter(|claim| prize.as_ref().is_none_or(|prize| claim.0 > prize.merit));
                *prize = better.and_then(|claim| Prize::new(outcome.index, whole, claim, self.pieces)).or(prize.take());
            }
        }
        Some(self)
    }

    fn board(&self, outcome: &Outcome) -> Board {
        let (tags, reviewed) = (outcome.tags(), outcome.reviewed.as_deref());
        let player = |side| {
            let known = ["Title", "Elo"].map(|suffix| tags.known(&format!("{}{suffix}", side_name(side))));
            (name(tags, side), known.into_iter().flatten().collect::<Vec<_>>().join(" "))
        };
        let article = |Reviewed { game, review }: &Reviewed| {
            // The opening's name stands above the game.
            let review = &Review { opening: None, ..review.clone() };
            let game = clean(game.clone(), review, Style { pieces: self.pieces, ..Style::FULL });
            let mut diagrams: Vec<u32> = Vec::new();
            for ply in review.highlights().iter().map(|played| played.ply) {
                let is_new = diagrams.len() < DIAGRAMS && diagrams.iter().all(|other| other.abs_diff(ply) >= APART);
                diagrams.extend(is_new.then_some(ply));
            }
            diagrams.extend(diagrams.is_empty().then_some(game.main.moves.len() as u32));
            json(&Article {
                fen: pgn::fen(&game.start),
                result: tags.outcome().as_str(),
                plies: written(&game),
                diagrams,
            })
        };
        Board {
            index: outcome.index,
            number: tags.known("Round").and_then(|round| round.split_once('.')?.1.parse().ok()),
            players: [Color::White, Color::Black].map(player),
            result: result(tags),
            opening: reviewed.and_then(|it| it.review.opening.clone()),
            article: reviewed.filter(|reviewed| !reviewed.review.moves.is_empty()).map(article),
            error: outcome.rejection.as_ref().map(|rejection| rejection.error.message.clone()),
        }
    }

    fn awarded(&self) -> impl Iterator<Item = (&'static str, &Prize)> {
        let titles = ["Best move", "Best game", "Biggest swing"].into_iter();
        titles.zip(&self.prizes).filter_map(|(title, prize)| Some((title, prize.as_ref()?)))
    }

    /// The event, if there is only one.
    fn title(&self) -> &str {
        let event = self.rounds[0].event.as_deref();
        event.filter(|_| self.rounds.iter().all(|round| round.event.as_deref() == event)).unwrap_or("Bulletin")
    }
}

impl Round {
    fn of(tags: &Tags) -> Round {
        let site = tags.known("Site").filter(|&site| !site.contains("://")).map(str::to_owned);
        Round {
            event: tags.known("Event").map(str::to_owned),
            number: tags.known("Round").and_then(|round| round.split('.').next()).map(str::to_owned),
            occasion: site.into_iter().chain(tags.date().map(|date| date.to_string())).collect(),
            boards: Vec::new(),
        }
    }

    /// With the event, unless the bulletin is named after it.
    fn heading(&self, title: &str) -> String {
        let event = self.event.clone().filter(|event| event != title);
        let round = self.number.as_ref().map(|number| format!("Round {number}"));
        event.into_iter().chain(round).chain(self.occasion.clone()).collect::<Vec<_>>().join(" · ")
    }
}

/// Databases write `Tal,M`.
fn name(tags: &Tags, side: Color) -> String {
    tags.player(side).split(',').map(str::trim).collect::<Vec<_>>().join(", ")
}

fn result(tags: &Tags) -> &'static str {
    match tags.outcome() {
        Ending::Known(KnownOutcome::Decisive { winner }) => winner.fold_wb("1–0", "0–1"),
        Ending::Known(KnownOutcome::Draw) => "½–½",
        Ending::Unknown => "*",
    }
}

/// A game's merit, the move whose position is shown, and what to say.
type Claim<'a> = (f64, &'a MoveReview, String);

impl Prize {
    fn new(index: u64, Reviewed { game, review }: &Reviewed, claim: Claim, pieces: Pieces) -> Option<Prize> {
        let (tags, (merit, played, words)) = (&review.tags, claim);
        let brush = if played.is_error() { Brush::Red } else { Brush::Green };
        Some(Prize {
            merit,
            index,
            ply: played.ply,
            game: format!("{} – {} {}", name(tags, Color::White), name(tags, Color::Black), result(tags)),
            words: pieces.spell(&words).into_owned(),
            fen: pgn::fen(game.positions().nth(played.ply as usize - 1)?),
            shapes: json(&Shape::along(played.uci, brush).as_slice()),
        })
    }
}

fn told(played: &MoveReview) -> String {
    format!("{played} {}", played.reason.as_ref().map_or("", |reason| &reason.text))
}

fn most<'a>(
    moves: impl Iterator<Item = &'a MoveReview>,
    merit: impl Fn(&MoveReview) -> Option<f64>,
) -> Option<Claim<'a>> {
    let (merit, played) = moves.filter_map(|it| Some((merit(it)?, it))).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((merit, played, told(played)))
}

/// No swing reaches 100 points, so the label decides first. Taking what an error has just offered counts for less.
fn best_move(review: &Review) -> Option<Claim<'_>> {
    let praised = review.moves.iter().filter(|played| !played.is_error());
    let gift = |played: &MoveReview| review.at(played.ply - 1).and_then(|it| it.swing).unwrap_or_default().min(0.0);
    most(praised, |played| Some(100.0 * f64::from(played.label? as u8) + played.swing? + gift(played)))
}

fn biggest_swing(review: &Review) -> Option<Claim<'_>> {
    let (merit, played, words) = most(review.moves.iter().filter(|it| it.matters()), |played| Some(-played.swing?))?;
    let scores = format!("{} to {}", played.against.as_ref()?.score, played.score?);
    Some((merit, played, format!("{words} From {scores}, or {merit:.0} points of win chance.")))
}

/// The most accurate, with the winner's play counting double. Any win goes before a draw, and a contest before a rout.
fn best_game(review: &Review) -> Option<Claim<'_>> {
    let winner = review.tags.outcome().known()?.winner();
    let (first, [white, black]) = (winner.unwrap_or(Color::White), [review.white.accuracy?, review.black.accuracy?]);
    let accuracy = (white + black + winner.map_or((white + black) / 2.0, |side| side.fold_wb(white, black))) / 3.0;
    let brilliance = BRILLIANCE * f64::from(review.figures(first).labels[Label::Brilliant]);
    let blemish = BLEMISH * biggest_swing(review).map_or(0.0, |(points, ..)| points);
    let rank = 2 * u8::from(winner.is_some()) + u8::from(review.moves.len() >= CONTEST);
    let last = review.moves.last()?;
    let (shown, lead) =
        review.turning_point.and_then(|ply| review.at(ply)).map_or((last, "ended"), |it| (it, "turned"));
    let words =
        format!("White played with {white:.0}% accuracy and Black with {black:.0}%. The game {lead} with {shown}");
    let stop = if shown.label.is_some_and(|label| !label.mark().is_empty()) { "" } else { "." };
    Some((1000.0 * f64::from(rank) + accuracy + brilliance - blemish, shown, words + stop))
}
