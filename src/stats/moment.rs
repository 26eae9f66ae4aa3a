//! Single moves worth showing, and keeping the best few of them.

use std::sync::Arc;

use shakmaty::{Chess, Color};

use super::summary::Moment;
use crate::chance::{Assessment, Chance};
use crate::review::{MoveReview, ReasonKind, Review, side_name};

impl Moment {
    /// The move as played in `position`. `from` is the win chance, White's, that it is measured against.
    pub fn new(index: u64, review: &Review, played: &MoveReview, position: &Chess, from: f64) -> Moment {
        Moment::seen_by(played.side, index, review, played, position, from)
    }

    /// The position `end`, after the `last` move, in which `side` lost on time.
    pub fn flag(index: u64, review: &Review, last: &MoveReview, end: &Chess, side: Color) -> Option<Moment> {
        let standing = match Assessment::of(last.score?) {
            Assessment::Equal => "in an equal position".to_owned(),
            assessment => format!("while {}", assessment.for_side(side)),
        };
        Some(Moment {
            played: last.quote(&[last.san]).to_string(),
            label: None,
            to: 0.0,
            reason: format!("{} lost on time after this move, {standing}.", side_name(side)),
            better: None,
            moves: [None; 2],
            ..Moment::seen_by(side, index, review, last, end, last.win_chance?)
        })
    }

    fn seen_by(side: Color, index: u64, review: &Review, played: &MoveReview, position: &Chess, from: f64) -> Moment {
        let tags = &review.tags;
        let own = |chance| Chance(chance).for_side(side).tenths();
        Moment {
            index,
            ply: played.ply,
            side,
            player: tags.player(side).to_owned(),
            opponent: tags.player(!side).to_owned(),
            date: tags.date().map(|date| date.to_string()),
            opening: review.opening.as_ref().map(|opening| opening.name.clone()),
            link: tags.link().map(|link| link_to(link, played, side)),
            fen: crate::pgn::fen(position),
            played: played.to_string(),
            label: played.label,
            from: own(from),
            to: own(played.win_chance.unwrap_or(from)),
            reason: played.reason.as_ref().map(|reason| reason.text.clone()).unwrap_or_default(),
            names_better: played.reason.as_ref().is_some_and(|it| it.missed && it.kind != ReasonKind::FailsToPunish),
            moves: [Some(played.uci), played.best.filter(|_| !played.better_line().is_empty())],
            better: played.better_line().get(..1).map(|best| played.quote(best).to_string()),
        }
    }

    /// The reason, and the better move unless the reason has named it.
    pub fn explanation(&self) -> String {
        match &self.better {
            Some(better) if !self.names_better => format!("{} Better: {better}.", self.reason),
            _ => self.reason.clone(),
        }
    }
}

/// Lichess opens a game at a ply and from either side.
fn link_to(game: &str, played: &MoveReview, side: Color) -> String {
    match game.strip_prefix("https://lichess.org/") {
        Some(id) if id.len() == 8 && id.bytes().all(|byte| byte.is_ascii_alphanumeric()) => {
            let ply = (2 * u64::from(played.number)).saturating_sub(played.side.is_white().into());
            format!("{game}{}#{ply}", side.fold_wb("", "/black"))
        }
        _ => game.to_owned(),
    }
}

/// The `N` weightiest moments, at most one a game. Of equals, the earlier stays.
#[derive(Default)]
pub struct Top<const N: usize>(Vec<Entry>);

struct Entry {
    serial: u64,
    weight: u64,
    moment: Arc<Moment>,
}

impl<const N: usize> Top<N> {
    pub fn offer(&mut self, serial: u64, weight: u64, moment: &Arc<Moment>) {
        let place = self.0.partition_point(|entry| entry.weight >= weight);
        if place < N && self.0[..place].iter().all(|entry| entry.serial != serial) {
            self.0.retain(|entry| entry.serial != serial);
            self.0.insert(place, Entry { serial, weight, moment: moment.clone() });
            self.0.truncate(N);
        }
    }

    pub fn moments(&self) -> Vec<Moment> {
        self.0.iter().map(|entry| Moment::clone(&entry.moment)).collect()
    }
}
