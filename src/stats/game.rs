//! All that one game adds to the statistics. Games are worked out apart, so this runs on every core.

use std::collections::BTreeMap;
use std::sync::Arc;

use shakmaty::zobrist::Zobrist64;
use shakmaty::{ByColor, Chess, Color, EnPassantMode, Position};

use super::kind::Kind;
use super::player::Topic;
use super::strength::Sample;
use super::summary::{Moment, Opening};
use super::tally::{Ending, Play, Ratio, in_tenths};
use crate::chance::{Phase, Score};
use crate::pgn::{Game, Speed};
use crate::review::{Class, Label, MoveReview, Review, gives_back};

/// The bands of time left, each with the share of the starting time at which it begins.
pub const CLOCKS: [(&str, f64); 4] =
    [("over 50% left", 0.5), ("25–50% left", 0.25), ("10–25% left", 0.1), ("under 10% left", 0.0)];
/// Time trouble begins with this band.
pub const TROUBLE: usize = 2;
/// A move is hasty if it takes less than this share of the starting time: six seconds of ten minutes.
const HASTE: f64 = 0.01;

pub struct GameStats {
    /// None for a game without moves, which nothing has judged.
    pub(super) source: Option<String>,
    pub(super) searched: bool,
    pub(super) speed: Option<Speed>,
    pub(super) month: Option<(u16, u8)>,
    pub(super) sides: ByColor<Side>,
}

/// One player's part in the game.
#[derive(Default)]
pub struct Side {
    pub name: String,
    pub ending: Option<Ending>,
    pub opening: Option<Opening>,
    pub whole: Play,
    pub phases: [Option<Play>; 3],
    pub clocks: [Option<Play>; 4],
    pub was_winning: bool,
    pub sample: Option<Sample>,
    /// The final position of a game that was lost on time but not on the board.
    pub flagged: Option<Arc<Moment>>,
    pub classes: BTreeMap<Class, u32>,
    pub punished: Ratio,
    pub errors: Vec<ErrorStats>,
    /// The finest move, with its weight.
    pub best: Option<(u64, Arc<Moment>)>,
}

/// An inaccuracy, a mistake or a blunder.
pub struct ErrorStats {
    pub moment: Arc<Moment>,
    /// The position and the move, which are the same in another game only if the error is.
    pub key: (u64, String),
    pub kind: Kind,
    pub phase: Phase,
    pub clock: Option<usize>,
    /// The win chance lost, in tenths. An inaccuracy that does not matter has lost none.
    pub loss: u64,
    /// The game was not just as won or lost after it.
    pub matters: bool,
    /// It matters, and is a mistake or worse.
    pub costly: bool,
    pub spoils_win: bool,
    pub spares_blunder: bool,
    /// Played quickly with plenty of time.
    pub hasty: bool,
}

impl GameStats {
    /// `index` is the game's place in the input.
    pub fn new(index: u64, game: &Game, review: &Review) -> GameStats {
        let tags = &review.tags;
        let speed = review.speed();
        let positions: Vec<Chess> = game.positions().collect();
        let sides = ByColor::new_with(|side| {
            let first_clock = || review.moves.iter().filter(|played| played.side == side).find_map(|own| own.clock);
            let base = review.starting_time(side).filter(|&base| base > 0.0).or_else(first_clock);
            let base = base.filter(|&base| base > 0.0 && speed != Some(Speed::Correspondence));
            GameSide { index, review, positions: &positions, side, base }.side()
        });
        GameStats {
            source: (!review.moves.is_empty()).then(|| review.source()),
            searched: review.engine.is_some(),
            speed,
            month: tags.date().and_then(|date| Some((date.year, date.month?))),
            sides,
        }
    }

    pub fn side(&self, colour: Color) -> &Side {
        self.sides.get(colour)
    }

    /// How the game ended for that side, unless the clock decided it: then it was neither thrown away nor saved.
    fn on_board(&self, colour: Color) -> Option<Ending> {
        self.sides.get(colour).ending.filter(|_| self.sides.iter().all(|side| side.flagged.is_none()))
    }

    /// If that side had a winning position, whether it failed to win.
    pub(super) fn thrown_away(&self, colour: Color) -> Option<bool> {
        self.on_board(colour).filter(|_| self.sides.get(colour).was_winning).map(|ending| ending != Ending::Win)
    }

    /// If that side had a lost position, whether it escaped.
    pub(super) fn saved(&self, colour: Color) -> Option<bool> {
        self.thrown_away(!colour)
    }

    /// Those that an error of that side counts in.
    pub(super) fn topics(&self, colour: Color, error: &ErrorStats) -> impl Iterator<Item = Topic> {
        let opening = self.sides.get(colour).opening.as_ref().filter(|_| error.phase == Phase::Opening);
        let circumstances = [
            Some(Topic::Phase(error.phase)),
            opening.cloned().map(Topic::Opening),
            (error.clock >= Some(TROUBLE)).then_some(Topic::TimeTrouble),
            error.hasty.then_some(Topic::Haste),
            (error.spoils_win && self.thrown_away(colour) == Some(true)).then_some(Topic::Converting),
            error.spares_blunder.then_some(Topic::Punishing),
        ];
        // A piece that hangs in a decided game shows the same habit, so a theme needs no costly error.
        let theme = error.kind.theme().map(Topic::Theme);
        theme.into_iter().chain(circumstances.into_iter().flatten().filter(|_| error.costly))
    }
}

/// The game as one player saw it.
struct GameSide<'a> {
    index: u64,
    review: &'a Review,
    positions: &'a [Chess],
    side: Color,
    /// The seconds on the clock at the start.
    base: Option<f64>,
}

fn likely_winner(score: Option<Score>) -> Option<Color> {
    score?.winner()
}

impl GameSide<'_> {
    fn side(&self) -> Side {
        let GameSide { review, side, .. } = *self;
        let ending = review.tags.outcome().known().map(|outcome| match outcome.winner() {
            Some(winner) if winner == side => Ending::Win,
            Some(_) => Ending::Loss,
            None => Ending::Draw,
        });
        let family = review.opening.as_ref().map(|opening| opening.family());
        let opening = family.map(|family| Opening { family: family.to_owned(), is_white: side.is_white() });
        let mut game = Side { name: review.tags.player(side).to_owned(), ending, opening, ..Side::default() };
        let own = || review.moves.iter().filter(|played| played.side == side);
        for played in own() {
            let error = self.error(played);
            let costly = error.as_ref().is_some_and(|error| error.costly);
            game.whole.note(played, costly);
            game.phases[played.phase as usize].get_or_insert_default().note(played, costly);
            if let Some(band) = self.clock(played) {
                game.clocks[band].get_or_insert_default().note(played, costly);
            }
            game.punished.note(self.punishes(played));
            game.errors.extend(error);
        }
        let figures = review.figures(side);
        game.whole.note_accuracy(figures.accuracy);
        game.classes = figures.classes.clone();
        for (&phase, figures) in &figures.phases {
            game.phases[phase as usize].iter_mut().for_each(|play| play.note_accuracy(figures.accuracy));
        }
        // A win that the very next move overlooked was never in hand.
        let last = review.moves.last();
        game.was_winning = own().chain(last).any(|played| likely_winner(played.score) == Some(side));
        let on_time = |how: &str| ["time forfeit", "on time"].iter().any(|words| how.to_lowercase().contains(words));
        game.flagged = last
            .filter(|_| ending == Some(Ending::Loss) && review.tags.known("Termination").is_some_and(on_time))
            .filter(|last| likely_winner(last.score) != Some(!side))
            .and_then(|last| Moment::flag(self.index, review, last, self.positions.get(last.ply as usize)?, side))
            .map(Arc::new);
        game.sample = Sample::of(review, side);
        game.best = self.finest(own());
        game
    }

    fn position(&self, played: &MoveReview) -> &Chess {
        &self.positions[played.ply as usize - 1]
    }

    fn moment(&self, played: &MoveReview, from: f64) -> Moment {
        Moment::new(self.index, self.review, played, self.position(played), from)
    }

    fn clock(&self, played: &MoveReview) -> Option<usize> {
        let left = played.clock? / self.base?;
        CLOCKS.iter().position(|&(_, least)| left >= least)
    }

    fn blunder_before(&self, played: &MoveReview) -> Option<&MoveReview> {
        self.review.at(played.ply - 1).filter(|previous| previous.label == Some(Label::Blunder))
    }

    /// For a reply to a blunder: whether it keeps more than half of the gift.
    fn punishes(&self, played: &MoveReview) -> Option<bool> {
        Some(!gives_back(self.blunder_before(played)?.swing?, played.swing?))
    }

    fn error(&self, played: &MoveReview) -> Option<ErrorStats> {
        let best = played.against.as_ref().filter(|_| played.is_error())?;
        let (before, matters) = (best.score.winner(), played.matters());
        let is_grave = played.label != Some(Label::Inaccuracy);
        let position: Zobrist64 = self.position(played).zobrist_hash(EnPassantMode::Legal);
        let clock = self.clock(played);
        let is_quick = played.seconds.zip(self.base).is_some_and(|(seconds, base)| seconds < HASTE * base);
        Some(ErrorStats {
            moment: Arc::new(self.moment(played, best.win_chance)),
            key: (position.0, played.uci.to_string()),
            kind: Kind::of(played.reason.as_ref()),
            phase: played.phase,
            clock,
            loss: if matters || is_grave { in_tenths(-played.swing?) } else { 0 },
            matters,
            costly: matters && is_grave,
            spoils_win: before == Some(self.side),
            spares_blunder: self.punishes(played) == Some(false),
            hasty: is_quick && clock == Some(0),
        })
    }

    /// The most praised move. Given evaluations praise none, so a punished blunder comes next.
    fn finest<'m>(&self, own: impl Iterator<Item = &'m MoveReview>) -> Option<(u64, Arc<Moment>)> {
        let weighed = own.filter(|played| !played.is_error()).filter_map(|played| match played.label {
            // No swing reaches 1,000 tenths, so the label decides first.
            Some(label) => Some((1000 * label as u64 + in_tenths(played.swing?), played, None)),
            None => {
                let blunder = self.blunder_before(played).filter(|_| self.punishes(played) == Some(true))?;
                Some((in_tenths(-blunder.swing?), played, Some(blunder)))
            }
        });
        let (weight, played, blunder) = weighed.max_by_key(|&(weight, ..)| weight)?;
        let mut moment = self.moment(played, blunder.unwrap_or(played).against.as_ref()?.win_chance);
        blunder.inspect(|blunder| moment.reason = format!("Punishes the blunder {}.", blunder.quote(&[blunder.san])));
        Some((weight, Arc::new(moment)))
    }
}
