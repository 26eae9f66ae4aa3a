//! A cause as the arrows and squares that a coach would draw, from the same value as its sentence.

use shakmaty::attacks::attacks;
use shakmaty::{Bitboard, Position, Role, Square};

use super::case::Case;
use super::value::{Cause, Explanation, Man, Means, Stance};
use crate::review::Shape;
use crate::tactics::Pv;
use crate::tactics::harm::Harm;
use crate::tactics::idea::Idea;
use crate::tactics::motif::Motif;

pub fn shapes(found: &Explanation, case: &Case) -> Vec<Shape> {
    let line = match found.stance {
        Stance::Allowed | Stance::Ignored => &case.reply,
        Stance::Missed => &case.other,
        Stance::Played => &case.played,
    };
    // A siege may leave the line that is shown.
    let plies = line.sans().iter().zip(&found.proof.moves).take_while(|(shown, quoted)| shown == quoted).count();
    let (start, trick) = (View { line, ply: 0 }, found.motifs.first().copied());
    // A pattern is drawn after the first move of the proof that brings it about.
    let first = |from: usize, draw: &dyn Fn(View) -> Vec<Shape>| {
        let mut drawn = (from..plies).step_by(2).map(|at| draw(View { line, ply: at + 1 }));
        drawn.find(|shapes| !shapes.is_empty()).unwrap_or_default()
    };
    match found.cause {
        Cause::Mate { .. } => {
            let end = View { line, ply: line.moves.len() };
            let mate = if line.end().is_checkmate() { end.checks() } else { Vec::new() };
            [start.rings(start.king()), mate].concat()
        }
        Cause::Stalemate | Cause::Perpetual => start.rings(start.king()),
        Cause::Capture { man: Man(_, square), .. } => {
            [start.rings(square), first(0, &|view| trick.map_or(Vec::new(), |it| view.motif(it)))].concat()
        }
        Cause::Combination { means: Means::Idea(idea), .. } if plies == found.proof.moves.len() => {
            View { line, ply: plies }.idea(idea)
        }
        Cause::Combination { means, .. } => {
            let (at, trick) = if let Means::Trick { at } = means { (at, trick) } else { (0, None) };
            let drawn = first(at, &|view| trick.map_or(Vec::new(), |it| view.motif(it)));
            if drawn.is_empty() && plies == found.proof.moves.len() && line.moves[(plies - 1) / 2 * 2].is_capture() {
                prize(line, plies)
            } else {
                drawn
            }
        }
        Cause::BadTrade(_) | Cause::WrongCapture { .. } | Cause::Promotion => prize(line, plies),
        Cause::Idea(Idea::Takes { .. }) | Cause::Harm(Harm::GivesAway(_), _) => prize(line, plies),
        Cause::Idea(idea) if plies == 3 => View { line, ply: 3 }.idea(idea),
        Cause::Idea(idea) => first(0, &|view| view.idea(idea)),
        Cause::Harm(Harm::LoosensKing | Harm::GivesUpCastling, _) => start.rings(start.king()),
        Cause::Harm(Harm::GivesUpSquare(square) | Harm::Weakens(Idea::IsolatesPawn(square)), _) => start.rings(square),
        Cause::Harm(Harm::Unguards(_, square) | Harm::ReleasesPin(_, square) | Harm::Blocks(square), _) => {
            start.rings(square)
        }
        Cause::Harm(Harm::LosesTime(_), _) => first(0, &|view| view.attack(case.play().to().into())),
        Cause::Sacrifice { left: Some(Man(_, square)), .. } | Cause::Immune { man: Man(_, square), .. } => {
            View { line, ply: 1 }.rings(square)
        }
        _ => Vec::new(),
    }
}

/// The square on which the last move of the proof collects, just before it does.
fn prize(line: &Pv, plies: usize) -> Vec<Shape> {
    line.own(plies).last().map_or(Vec::new(), |ply| View { line, ply }.rings(line.moves[ply].to()))
}

/// The board after so many plies of a line, as the side that starts the line sees it.
#[derive(Clone, Copy)]
struct View<'a> {
    line: &'a Pv,
    ply: usize,
}

impl View<'_> {
    fn motif(self, motif: Motif) -> Vec<Shape> {
        match motif {
            Motif::DoubleCheck => self.checks(),
            Motif::Discovered(role) => self.uncovered(role),
            Motif::Fork(roles) => self.fork(roles),
            Motif::Skewer([front, _]) => self.through(self.men(front), self.moved().into()),
            Motif::Pin(_, square) => self.through(square.into(), self.ours()),
            Motif::Trap(_, square) => self.attack(square.into()),
            Motif::Guard { square, .. } => self.rings(square),
            Motif::BackRank | Motif::MateThreat => self.rings(self.king()),
            _ => Vec::new(),
        }
    }

    fn idea(self, idea: Idea) -> Vec<Shape> {
        match idea {
            Idea::Forks(roles) => self.fork(roles),
            Idea::Skewers([front, _]) => self.through(self.men(front), self.moved().into()),
            Idea::Uncovers(role) => self.uncovered(role),
            Idea::Pins(_, square) => self.through(square.into(), self.ours()),
            Idea::HitsPinned(_, square) => {
                [self.through(square.into(), self.ours()), self.attack(square.into())].concat()
            }
            Idea::Hits(_, square) | Idea::Drives(_, square) | Idea::Lever(square) => self.attack(square.into()),
            Idea::ShutsIn(_, square)
            | Idea::Traps(_, square)
            | Idea::Guards(_, square)
            | Idea::Unpins(_, square)
            | Idea::ThreatensMate(square)
            | Idea::ThreatensFork(_, square)
            | Idea::IsolatesPawn(square)
            | Idea::RemovesIntruder(_, square)
            | Idea::Outpost(square)
            | Idea::KingEnters { square, .. }
            | Idea::Raids(square) => self.rings(square),
            Idea::AttacksBoth([(_, one), (_, other)]) => self.attacks(self.ours(), Bitboard::from(one) | other),
            Idea::Attacks
            | Idea::Strips(_)
            | Idea::JoinsAttack(_)
            | Idea::Storms
            | Idea::OpensKing
            | Idea::StopsCastling
            | Idea::DrivesKing(_) => self.rings(self.king()),
            _ => Vec::new(),
        }
    }

    fn ours(self) -> Bitboard {
        self.line.board(self.ply).by_color(self.line.side())
    }

    /// The other side's.
    fn men(self, role: Role) -> Bitboard {
        self.line.board(self.ply).by_piece(role.of(!self.line.side()))
    }

    fn king(self) -> Bitboard {
        self.men(Role::King)
    }

    /// Where the last move ended.
    fn moved(self) -> Square {
        self.line.moves[self.ply - 1].to()
    }

    fn rings(self, squares: impl Into<Bitboard>) -> Vec<Shape> {
        squares.into().into_iter().map(|square| Shape { ply: self.ply, from: square.to_string(), to: None }).collect()
    }

    fn arrow(self, from: Square, to: Square) -> Shape {
        Shape { ply: self.ply, from: from.to_string(), to: Some(to.to_string()) }
    }

    /// An arrow for each attack of these men on those squares, and a ring on what is attacked.
    fn attacks(self, men: Bitboard, targets: Bitboard) -> Vec<Shape> {
        let hit = |from| self.line.board(self.ply).attacks_from(from) & targets;
        let arrows = men.into_iter().flat_map(|from| hit(from).into_iter().map(move |to| self.arrow(from, to)));
        arrows.chain(self.rings(men.into_iter().flat_map(hit).collect::<Bitboard>())).collect()
    }

    fn attack(self, targets: Bitboard) -> Vec<Shape> {
        self.attacks(self.moved().into(), targets)
    }

    fn checks(self) -> Vec<Shape> {
        self.attacks(self.ours(), self.king())
    }

    fn fork(self, [one, other]: [Role; 2]) -> Vec<Shape> {
        let targets = self.line.board(self.ply).attacks_from(self.moved()) & (self.men(one) | self.men(other));
        if targets.more_than_one() { self.attack(targets) } else { Vec::new() }
    }

    /// The attacks on such a man that the last move has opened, and what that move attacks itself.
    fn uncovered(self, role: Role) -> Vec<Shape> {
        let [before, now] = [self.ply - 1, self.ply].map(|ply| self.line.board(ply));
        let is_opened = |&from: &Square| (now.attacks_from(from) & !before.attacks_from(from) & self.men(role)).any();
        let men: Bitboard = self.ours().without(self.moved()).into_iter().filter(is_opened).collect();
        let pieces = now.by_color(!self.line.side()) & !now.pawns() & !self.men(role);
        if men.any() { [self.attacks(men, self.men(role)), self.attack(pieces)].concat() } else { Vec::new() }
    }

    /// The line from one of these men through a man on one of those squares to the greatest behind it.
    fn through(self, fronts: Bitboard, men: Bitboard) -> Vec<Shape> {
        let board = self.line.board(self.ply);
        let pairs = men.into_iter().flat_map(|from| {
            (board.attacks_from(from) & fronts & !self.ours()).into_iter().map(move |front| (from, front))
        });
        let rays = pairs.filter_map(|(from, front)| {
            let beyond = attacks(from, board.piece_at(from)?, board.occupied().without(front));
            Some((from, front, (beyond & !board.attacks_from(from) & board.by_color(!self.line.side())).first()?))
        });
        rays.max_by_key(|&(.., behind)| board.role_at(behind))
            .map_or(Vec::new(), |(from, front, behind)| [vec![self.arrow(from, behind)], self.rings(front)].concat())
    }
}
