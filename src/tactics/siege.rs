//! What a move wins against every defence. An engine's line shows one defence only, and often an odd one, since a side
//! that is lost may as well give up something else. This small search counts nothing but material.

use shakmaty::{Board, Chess, Color, Move, Position, Role, Square};

use super::material::{Trade, balance, played, see, takeable, value};
use super::pv::{Haul, Pv};
use super::threat::{is_threatened, passed};

/// The positions in which one siege may try the attacker's moves.
const BUDGET: u32 = 6_000;
/// No more than a queen is looked for.
const MOST: i32 = 9;

pub struct Siege {
    /// The lead in material, in pawns, that the attacker is sure of, unless it mates.
    pub lead: i32,
    /// The plainest play that shows it.
    pub line: Pv,
}

impl Siege {
    /// Begins with the line's first move. `None` if that cannot be shown to win anything.
    pub fn new(line: &Pv) -> Option<Siege> {
        let (start, after) = (&line.positions[0], line.positions.get(1)?);
        let had = balance(start.board(), line.side());
        let hints = line.own(Pv::TRUSTED + 2).map(|at| line.moves[at]).collect();
        let parries = line.moves.iter().copied().skip(1).step_by(2).take(2).collect();
        let mut search = Search { attacker: line.side(), goal: had + 1, hints, parries, budget: BUDGET };
        let mut left = Left { threats: 0, checks: 2, plies: 12 };
        let mut proven = None;
        while search.goal <= had + MOST && left.threats <= 2 {
            if search.holds(after, left) {
                left.threats += 1;
            } else {
                proven = Some((search.goal, left));
                search.goal += 1;
            }
        }
        let (lead, left) = proven?;
        let moves = Search { goal: lead, budget: BUDGET, ..search }.play_out(line, left);
        Some(Siege { lead, line: Pv::of(start, moves) })
    }

    /// What it wins since `base`.
    pub fn haul(&self, base: &Board) -> Option<Haul> {
        let Siege { lead, line } = self;
        let (points, mut trade) =
            (lead - balance(base, line.side()), Trade::new(base, line.end().board(), !line.side()));
        trade.is_vague |= (trade.points() - points).abs() > 1 || line.end().is_checkmate();
        // From the move that collects it on, the lead only dips within a trade.
        let is_retaken = |plies: usize| line.moves.get(plies).is_some_and(|it| it.to() == line.moves[plies - 1].to());
        let has_it = |plies: usize| balance(line.board(plies), line.side()) >= *lead || is_retaken(plies);
        let collects = |&at: &usize| line.is_violent(at) && (at + 1..=line.moves.len()).all(has_it);
        let at = line.own(usize::MAX).find(collects).or(line.own(usize::MAX).last())?;
        (points > 0).then_some(Haul { points, at, trade })
    }
}

/// What is left to either side along one branch.
#[derive(Clone, Copy)]
struct Left {
    /// The attacker's moves that only prepare the gain.
    threats: u8,
    /// The defender's checks that only put it off.
    checks: u8,
    plies: u8,
}

struct Search {
    attacker: Color,
    /// The lead that the attacker must reach.
    goal: i32,
    /// Besides checks and captures, the attacker may play what the engine did.
    hints: Vec<Move>,
    /// The defences that have held of late, which are tried first.
    parries: Vec<Move>,
    budget: u32,
}

impl Search {
    fn surplus(&self, position: &Chess) -> i32 {
        balance(position.board(), self.attacker) - self.goal
    }

    /// With the defender to move.
    fn holds(&mut self, position: &Chess, left: Left) -> bool {
        if self.surplus(position) < 0 && passed(position).is_some_and(|free| !self.wins(&free, None, left)) {
            return true;
        }
        let mut defences = self.defences(position, left).into_iter();
        match defences.find(|&(play, left)| !self.wins(&played(position, play), Some(play), left)) {
            Some((parry, _)) if takes(parry) == 0 && !self.parries.contains(&parry) => {
                self.parries.truncate(3);
                self.parries.insert(0, parry);
                true
            }
            parry => parry.is_some() || position.is_stalemate(),
        }
    }

    /// Once the goal is reached, only what could win something back.
    fn defences(&self, position: &Chess, left: Left) -> Vec<(Move, Left)> {
        let (is_behind, moves) = (self.surplus(position) >= 0, position.legal_moves());
        let defence = |play: Move| {
            let delays = takes(play) == 0 && !position.is_check() && gives_check(position, play);
            let matters = !is_behind || position.is_check() || delays || takes(play) > 0;
            Some((play, Left { checks: left.checks.checked_sub(delays.into())?, ..left })).filter(|_| matters)
        };
        let mut defences: Vec<(Move, Left)> = moves.into_iter().filter_map(defence).collect();
        defences.sort_by_cached_key(|&(play, _)| (-takes(play), !self.parries.contains(&play), play.role()));
        defences
    }

    fn has_won(&self, position: &Chess) -> bool {
        let surplus = self.surplus(position);
        surplus >= 0 && !position.is_check() && surplus >= forked(position)
    }

    /// With the attacker to move, after `last`.
    fn wins(&mut self, position: &Chess, last: Option<Move>, left: Left) -> bool {
        self.has_won(position) || self.winner(position, last, left).is_some()
    }

    /// A move that reaches the goal, and what is left after it.
    fn winner(&mut self, position: &Chess, last: Option<Move>, left: Left) -> Option<(Move, Left)> {
        self.budget = self.budget.checked_sub(1)?;
        let (left, surplus) = (Left { plies: left.plies.checked_sub(2)?, ..left }, self.surplus(position));
        let hit = last.map(|last| position.board().attacks_from(last.to())).unwrap_or_default();
        let flees = |from: Square| hit.contains(from) && is_threatened(position, from);
        let mut tries: Vec<(Move, Left)> = Vec::new();
        for play in position.legal_moves() {
            let retakes = last.is_some_and(|last| last.is_capture() && last.to() == play.to());
            let checks = gives_check(position, play);
            let prepares = || checks || takes(play) > 0 || self.hints.contains(&play) || play.from().is_some_and(flees);
            if checks && played(position, play).is_checkmate() {
                return Some((play, left));
            } else if position.is_check() || retakes || takes(play) > 0 && surplus + takes(play) >= 0 {
                tries.push((play, left));
            } else if left.threats > 0 && prepares() {
                tries.push((play, Left { threats: left.threats - 1, ..left }));
            }
        }
        tries.sort_by_key(|&(play, rest)| (left.threats - rest.threats, !self.hints.contains(&play), -takes(play)));
        tries.into_iter().find(|&(play, left)| !self.holds(&played(position, play), left))
    }

    /// The moves of a siege that succeeds. The defender takes back where anyone would, and otherwise gives up no more
    /// than it must, by the engine's move or else the plainest.
    fn play_out(mut self, engines: &Pv, mut left: Left) -> Vec<Move> {
        let (mut moves, mut position) = (vec![engines.moves[0]], engines.positions[1].clone());
        loop {
            let last = moves[moves.len() - 1];
            let retakes = |play: Move| last.is_capture() && play.to() == last.to() && see(&position, play) > 0;
            let mut defences = self.defences(&position, left);
            defences.retain(|&(play, _)| self.surplus(&position) != 0 || retakes(play));
            defences.sort_by_cached_key(|&(play, rest)| {
                let saves = play.from().filter(|&from| is_threatened(&position, from)).map(|_| play.role());
                let is_odd = see(&position, play) < 0 || rest.checks < left.checks;
                (!retakes(play), is_odd, engines.moves.get(moves.len()) != Some(&play), std::cmp::Reverse(saves))
            });
            self.goal += 1;
            let is_best =
                |&(play, left): &(Move, Left)| retakes(play) || !self.wins(&played(&position, play), Some(play), left);
            let best = defences.iter().copied().find(is_best);
            self.goal -= 1;
            let Some((defence, rest)) = best.or(defences.first().copied().filter(|_| self.surplus(&position) < 0))
            else {
                return moves;
            };
            position.play_unchecked(defence);
            moves.push(defence);
            let next = (!self.has_won(&position)).then(|| self.winner(&position, Some(defence), rest)).flatten();
            let Some((play, rest)) = next else { return moves };
            position.play_unchecked(play);
            moves.push(play);
            left = rest;
        }
    }
}

fn takes(play: Move) -> i32 {
    play.capture().map_or(0, value) + play.promotion().map_or(0, |role| value(role) - 1)
}

fn gives_check(position: &Chess, play: Move) -> bool {
    super::threat::may_check(position, play) && played(position, play).is_check()
}

/// What the side to move loses even if it saves one man.
fn forked(position: &Chess) -> i32 {
    let Some(free) = passed(position) else { return 0 };
    let losses = position.us().without(position.our(Role::King)).into_iter().map(|square| takeable(&free, square));
    losses.fold([0, 0], |[most, next], loss| [most.max(loss), next.max(most.min(loss))])[1]
}

#[test]
fn only_what_no_defence_saves_is_won() {
    let siege = |fen: &str, moves: &str| {
        let moves: Vec<_> = moves.split(' ').map(|uci| uci.parse().unwrap()).collect();
        let line = Pv::new(&crate::pgn::position(fen).unwrap(), &moves);
        let siege = Siege::new(&line)?;
        Some((siege.haul(line.board(0))?.points, siege.line.quote(9).to_string()))
    };
    // The line gives up the rook, where the knight for a pawn would do.
    let fork = siege("7k/8/2n1r3/8/2PP4/7P/6PK/8 w", "d4d5 h8g8 d5e6");
    assert_eq!(fork.map(|(points, _)| points), Some(2));
    // The rook gets away with a check, and then the knight does.
    assert_eq!(siege("7k/8/2n1r3/8/2PP4/8/8/6K1 w", "d4d5 h8g8 d5e6"), None);
    // The line declines the recapture, which is what shows the trick.
    let uncovered = siege("r1bqk2r/pppp1ppp/5n2/3Np1N1/4P3/8/PPPP1PPP/R1BQK2R b", "f6d5 d2d3 d5f6");
    assert_eq!(uncovered.map(|(_, line)| line[..22].to_owned()), Some("1... Nxd5 2. exd5 Qxg5".to_owned()));
}
