//! An engine's principal variation, played out.

use std::cell::OnceCell;
use std::ops::Range;

use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Board, Chess, Color, Move, Position, Role, Square};

use super::material::{Trade, balance, played, quiesce, see, value};
use super::threat::{threatens_mate, threatens_material};
use crate::pgn::{self, MoveNumber, Quote};

/// Move `i` leads from position `i` to position `i + 1`; the side that starts plays the even ones.
pub struct Pv {
    pub positions: Vec<Chess>,
    pub moves: Vec<Move>,
    /// For each position, worked out when first asked for.
    settled: Vec<OnceCell<Board>>,
}

/// Material that the starting side collects by force.
pub struct Haul {
    /// In pawns.
    pub points: i32,
    /// The move that collects it.
    pub at: usize,
    pub trade: Trade,
}

impl Pv {
    /// Plies of a line that count as proof. Its tail was hardly searched.
    pub const TRUSTED: usize = 7;

    /// As much of `moves` as is legal.
    pub fn new(start: &Chess, moves: &[UciMove]) -> Pv {
        let mut line =
            Pv { positions: vec![start.clone()], moves: Vec::new(), settled: vec![OnceCell::new(); moves.len() + 1] };
        for (at, uci) in moves.iter().enumerate() {
            let Ok(play) = uci.to_move(line.end()) else { break };
            let play = moves.get(at + 1).and_then(|&answer| as_queen(line.end(), play, answer)).unwrap_or(play);
            line.positions.push(played(line.end(), play));
            line.moves.push(play);
        }
        line
    }

    /// Of moves that are known to be legal.
    pub fn of(start: &Chess, moves: Vec<Move>) -> Pv {
        Pv::new(start, &moves.into_iter().map(UciMove::from_standard).collect::<Vec<_>>())
    }

    /// The rest of it after so many plies, which it must have.
    pub fn after(&self, plies: usize) -> Pv {
        let (positions, moves) = (self.positions[plies..].to_vec(), self.moves[plies..].to_vec());
        Pv { positions, moves, settled: self.settled[plies..].to_vec() }
    }

    pub fn side(&self) -> Color {
        self.positions[0].turn()
    }

    pub fn end(&self) -> &Chess {
        &self.positions[self.moves.len()]
    }

    /// The board after so many plies, or the last.
    pub fn board(&self, plies: usize) -> &Board {
        self.positions[plies.min(self.moves.len())].board()
    }

    pub fn sans(&self) -> Vec<SanPlus> {
        self.quote(self.moves.len()).moves
    }

    /// Its first moves, as many of those as it has.
    pub fn quote(&self, plies: usize) -> Quote {
        let sans = self.positions.iter().zip(&self.moves).map(|(position, &play)| pgn::san(position, play));
        Quote { first: MoveNumber::of(&self.positions[0]), moves: sans.take(plies).collect() }
    }

    /// The starting side's moves among so many plies.
    pub fn own(&self, plies: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        (0..plies.min(self.moves.len())).step_by(2)
    }

    pub fn is_check(&self, at: usize) -> bool {
        self.positions.get(at + 1).is_some_and(Chess::is_check)
    }

    pub fn is_violent(&self, at: usize) -> bool {
        self.is_check(at) || self.moves[at].is_capture() || self.moves[at].is_promotion()
    }

    /// Whether the starting side does nothing but check.
    pub fn is_perpetual(&self) -> bool {
        let goes_on = |at: usize| self.is_check(at) && (at < 4 || !self.moves[at].is_capture());
        self.moves.len() >= 5 && self.own(usize::MAX).all(goes_on)
    }

    /// Whether it checks twice with one piece before anything is taken. At a dead level score, that is a perpetual too.
    pub fn keeps_checking(&self) -> bool {
        let is_again =
            |at: usize| self.moves[at].from() == Some(self.moves[at - 2].to()) && !self.moves[at].is_capture();
        [0, 2].iter().all(|&at| self.is_check(at)) && is_again(2) && !self.moves[1].is_capture()
    }

    /// Whether move `at` leaves the other side no time.
    pub fn is_forcing(&self, at: usize) -> bool {
        self.is_violent(at) || threatens_material(&self.positions[at + 1]) || threatens_mate(&self.positions[at + 1])
    }

    /// The move that takes the man who stands on that square in position `from`, wherever it has gone by then.
    pub fn capture_of(&self, mut square: Square, from: usize) -> Option<usize> {
        (from..self.moves.len()).find(|&at| {
            let play = self.moves[at];
            let is_taken = play.is_capture() && play.to() == square;
            square = if play.from() == Some(square) { play.to() } else { square };
            is_taken
        })
    }

    /// Whether the starting side loses its man on that square, and not in a trade of that man's own making.
    pub fn loses_within(&self, plies: usize, square: Square) -> bool {
        let is_traded = |at: usize| {
            let last = self.moves[at - 1];
            last.to() == self.moves[at].to() && last.capture().map_or(0, value) >= value(last.role())
        };
        self.capture_of(square, 0).is_some_and(|at| at % 2 == 1 && at < plies && !is_traded(at))
    }

    /// The board after so many plies and the captures that are then pending.
    pub fn settled(&self, plies: usize) -> &Board {
        let at = plies.min(self.moves.len());
        self.settled[at].get_or_init(|| quiesce(&self.positions[at]))
    }

    /// What the starting side has won since `base` at the two horizons that we trust, the smaller first.
    pub fn gains(&self, base: &Board) -> [i32; 2] {
        let gain = |plies| balance(self.settled(plies), self.side()) - balance(base, self.side());
        let [near, far] = [Pv::TRUSTED - 2, Pv::TRUSTED].map(gain);
        [near.min(far), near.max(far)]
    }

    /// What the starting side has won since `base` when the exchange that its first move begins is over, unless it is
    /// soon given back by a capture that the `other` line does not have too.
    pub fn grab(&self, base: &Board, other: &Pv) -> Option<Haul> {
        let first = self.moves.first().filter(|first| first.is_capture())?;
        let run = || (0..self.moves.len()).take_while(|&at| self.is_violent(at) || self.positions[at].is_check());
        let belongs = |&at: &usize| self.moves[at].capture() > Some(Role::Pawn) || self.moves[at].to() == first.to();
        let plies = run().filter(belongs).last()? + 1;
        let board = self.moves.get(plies).map(|_| self.board(plies))?;
        let is_shared =
            |at: usize| other.moves.iter().take(6).any(|it| it.is_capture() && it.to() == self.moves[at].to());
        let is_traded = |at: usize| self.moves.get(at + 1).is_some_and(|next| next.to() == self.moves[at].to());
        let mut answers =
            (plies..self.moves.len().min(plies + 4)).filter(|at| at % 2 == 1 && self.moves[*at].is_capture());
        let points = balance(board, self.side()) - balance(base, self.side());
        let trade = Trade::new(base, board, !self.side());
        (points > 0 && answers.all(|at| is_shared(at) || is_traded(at))).then_some(Haul { points, at: 0, trade })
    }

    /// What the starting side has won since `base` at all of three late horizons, however it came about.
    pub fn outcome(&self, base: &Board) -> Option<Haul> {
        let boards = [0, 2, 4].map(|more| self.settled(Pv::TRUSTED + more));
        let points = boards.iter().map(|it| balance(it, self.side()) - balance(base, self.side())).min()?;
        let has_it = |&at: &usize| balance(self.board(at + 1), self.side()) - balance(base, self.side()) >= points;
        let at = self.own(Pv::TRUSTED + 2).filter(|&at| self.moves[at].is_capture()).find(has_it)?;
        let [near, _, far] = boards.map(|board| Trade::new(base, board, !self.side()));
        (points > 1 && at > 0).then(|| Haul { points, at, trade: near.agreed(far) })
    }

    /// Whether the other side's moves among these are no gifts: a sacrifice of its own choosing is not a forced loss.
    pub fn is_resisted(&self, plies: Range<usize>) -> bool {
        let is_gift = |at: usize| see(&self.positions[at], self.moves[at]) < 0;
        let is_pressed = |at: usize| self.positions[at].is_check() || threatens_mate(&self.positions[at]);
        plies.filter(|at| at % 2 == 1).all(|at| !is_gift(at) || is_pressed(at))
    }

    /// The greatest of the hauls.
    pub fn haul(&self, base: &Board) -> Option<Haul> {
        self.hauls(base).pop()
    }

    /// What the starting side wins since `base` by an unbroken run of threats, and still has two moves later. Each is
    /// later and greater than the one before.
    pub fn hauls(&self, base: &Board) -> Vec<Haul> {
        let gain = |board: &Board| balance(board, self.side()) - balance(base, self.side());
        let mut found: Vec<Haul> = Vec::new();
        for at in self.own(Pv::TRUSTED).filter(|&at| self.moves[at].is_capture() || self.moves[at].is_promotion()) {
            // The longer the way and the smaller the prize, the more each step must force.
            let later = self.settled(at + 5);
            let points = gain(self.board(at + 1)).min(gain(self.board(at + 3))).min(gain(later));
            let is_forced = |step| match (at, points) {
                (2, _) => points > 1 || self.is_forcing(step),
                (4, 2..) => self.is_forcing(step),
                _ => self.is_violent(step),
            };
            let is_more = found.last().is_none_or(|last| points > last.points + 1 && self.is_resisted(last.at..at));
            if points < 1 || !is_more || !self.own(at).all(is_forced) {
                continue;
            }
            let is_retaken =
                |plies: usize| self.moves.get(plies).is_some_and(|next| next.to() == self.moves[plies - 1].to());
            let mut stops = (at + 1..=self.moves.len().min(at + 5)).filter(|&plies| !is_retaken(plies));
            let stop = stops.find(|&plies| gain(self.board(plies)) == points);
            let board = stop.map_or(later, |plies| self.board(plies));
            if gain(board) == points {
                let gains = |&step: &usize| self.is_violent(step) && !(step > 0 && is_retaken(step));
                let at = self.own(stop.unwrap_or(0)).filter(gains).last().unwrap_or(at).max(at);
                let [now, then] = [board, later].map(|board| Trade::new(base, board, !self.side()));
                // What is later given for a queen that has been won is small change.
                let first = Trade::new(base, self.board(at + 2), !self.side());
                let now = if first.net.queen > 0 && now.net.queen > 0 { first } else { now };
                found.push(Haul { points, at, trade: now.agreed(then) });
            }
        }
        found
    }
}

/// Engines promote to anything where the piece is taken at once. A player would write a queen.
fn as_queen(position: &Chess, mut play: Move, answer: UciMove) -> Option<Move> {
    let Move::Normal { promotion: Some(role), to, .. } = &mut play else { return None };
    *role = Role::Queen;
    (answer.to() == Some(*to) && answer.to_move(&played(position, play)).is_ok()).then_some(play)
}
