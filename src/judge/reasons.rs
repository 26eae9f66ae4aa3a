//! One sentence for each label, from what the engine's lines and the board prove. A plain reason beats a wrong one.

use shakmaty::uci::UciMove;
use shakmaty::{Board, Color, Position, Role};

use super::Replay;
use super::replay::Claim;
use super::tactics::material::{balance, name, trade, value};
use super::tactics::sacrifice::Sacrifice;
use super::tactics::{Line, motif};
use crate::chance::{Assessment, Score};
use crate::review::{Reason, ReasonKind, numbered, side_name};

/// A promotion later in a line than this ply is too easily stopped to be named, and would muddle a count of material.
const NEAR_PROMOTION: usize = 2;

/// A labelled move and the move it was measured against.
pub struct Case<'a> {
    pub replay: &'a Replay,
    pub at: usize,
    pub score: Score,
    /// The engine's line after the move.
    pub reply: &'a [UciMove],
    pub other_score: Score,
    pub other_line: &'a [UciMove],
    /// The opponent has just erred, and this move gives most of it back.
    pub returns_gift: bool,
}

/// Material that a line wins.
struct Gain {
    /// In pawns.
    points: i32,
    board: Board,
}

fn reason(kind: ReasonKind, text: String) -> Reason {
    Reason { kind, text, missed: false }
}

fn missed(kind: ReasonKind, text: String) -> Reason {
    Reason { kind, text, missed: true }
}

/// The line's moves up to and including move `at`.
fn upto(line: &Line, at: usize) -> String {
    let sans: Vec<_> = (0..=at).map(|at| line.san(at)).collect();
    numbered(line.positions[0].fullmoves().get(), line.side(), &sans)
}

/// ", starting with 12. Qh5+", if the line is known.
fn with(line: &Line, moves: i32) -> String {
    match (line.moves.is_empty(), moves) {
        (true, _) => String::new(),
        (false, 1) => format!(" with {}", upto(line, 0)),
        (false, _) => format!(", starting with {}", upto(line, 0)),
    }
}

fn mate(line: &Line, moves: i32, otherwise: ReasonKind) -> (ReasonKind, String) {
    match motif::is_back_rank_mate(line) {
        true => (ReasonKind::BackRankMate, format!("a back-rank mate in {moves}")),
        false => (otherwise, format!("mate in {moves}")),
    }
}

/// The first move by which the line's starting side makes a queen that it keeps.
fn promotion(line: &Line) -> Option<usize> {
    let queens = |board: &Board| (board.queens() & board.by_color(line.side())).count();
    let at = (0..line.moves.len().min(Line::TRUSTED)).step_by(2).find(|&at| line.moves[at].is_promotion())?;
    (queens(&line.settled(at + 1)) > queens(line.positions[at].board())).then_some(at)
}

impl Case<'_> {
    fn side(&self) -> Color {
        self.replay.mover(self.at)
    }

    fn board(&self) -> &Board {
        self.replay.positions[self.at].board()
    }

    /// What the line's starting side has won at its end, counted from before the move.
    fn gain(&self, line: &Line) -> Gain {
        let board = line.outcome();
        Gain { points: balance(&board, line.side()) - balance(self.board(), line.side()), board }
    }

    fn words(&self, score: Score) -> &'static str {
        Assessment::of(score).for_side(self.side())
    }

    pub fn error(&self) -> Reason {
        let reply = Line::new(&self.replay.positions[self.at + 1], self.reply);
        let better = Line::new(&self.replay.positions[self.at], self.other_line);
        (self.allowed_mate(&reply))
            .or_else(|| self.allowed_draw(&reply))
            .or_else(|| self.missed_mate(&better))
            .or_else(|| self.material(&reply, &better))
            .unwrap_or_else(|| self.fall())
    }

    fn allowed_mate(&self, reply: &Line) -> Option<Reason> {
        let moves = self.score.mate_by(!self.side())?;
        let (kind, mate) = mate(reply, moves, ReasonKind::AllowsMate);
        Some(reason(kind, format!("Allows {mate}{}.", with(reply, moves))))
    }

    fn missed_mate(&self, better: &Line) -> Option<Reason> {
        let moves = self.other_score.mate_by(self.side())?;
        // Throwing the whole game away is the larger story.
        if Assessment::of(self.score).winner() == Some(!self.side()) && moves > 2 {
            return None;
        }
        let (kind, mate) = mate(better, moves, ReasonKind::MissesMate);
        Some(missed(kind, format!("Misses {mate}{}.", with(better, moves))))
    }

    fn allowed_draw(&self, reply: &Line) -> Option<Reason> {
        if Assessment::of(self.score) != Assessment::Equal {
            return None;
        } else if reply.end().is_stalemate() {
            let text = match reply.moves.len() {
                0 => format!("Stalemates {}.", side_name(!self.side())),
                plies => format!("Allows a stalemate after {}.", upto(reply, plies - 1)),
            };
            return Some(reason(ReasonKind::Stalemate, text));
        }
        Some(match self.replay.claims[self.at + 1].or_else(|| self.replay.claim_in(self.at + 1, &reply.moves))? {
            Claim::Repetition => reason(ReasonKind::Repetition, "Allows a draw by repetition.".to_owned()),
            Claim::FiftyMoves => reason(ReasonKind::FiftyMoves, "Allows a draw by the fifty-move rule.".to_owned()),
        })
    }

    /// Material is the reason only where the better move would have ended with more of it.
    fn material(&self, reply: &Line, better: &Line) -> Option<Reason> {
        if reply.moves.is_empty() || better.moves.is_empty() {
            return None;
        }
        let (lost, on_offer) = (self.gain(reply), self.gain(better));
        let cost = lost.points + better.leads()[1] - balance(self.board(), self.side());
        // A pawn does not explain a collapse.
        let fall = (self.other_score.capped(600) - self.score.capped(600)).abs();
        let only_a_pawn = || trade(self.board(), &lost.board, self.side()) == "a pawn" || lost.points <= 0;
        if cost <= 0 || (cost == 1 && fall > 350 && only_a_pawn()) {
            return None;
        }
        // Taking back what the opponent has just taken is no win of material.
        let owed = self
            .replay
            .previous(self.at)
            .filter(|previous| previous.is_capture() && previous.to() == better.moves[0].to());
        if lost.points > 0 && (lost.points >= 2 || lost.points >= on_offer.points) {
            self.allowed_tactic(reply, &lost)
        } else if owed.is_some() && better.moves[0].is_capture() && lost.points + on_offer.points >= 2 {
            Some(missed(ReasonKind::MissesCapture, format!("Fails to recapture with {}.", upto(better, 0))))
        } else {
            (on_offer.points > 0 && lost.points + on_offer.points > 0 && owed.is_none())
                .then(|| self.missed_tactic(better, &on_offer))?
        }
    }

    fn allowed_tactic(&self, reply: &Line, lost: &Gain) -> Option<Reason> {
        if let Some(at) = promotion(reply) {
            return (at <= NEAR_PROMOTION)
                .then(|| reason(ReasonKind::Promotion, format!("Allows a promotion: {}.", upto(reply, at))));
        }
        let cost = trade(self.board(), &lost.board, self.side());
        let took = self.replay.plays[self.at].and_then(|play| play.capture()).map_or(0, value);
        let hangs = |&(role, _): &(Role, _)| took < value(role) && lost.points >= value(role) / 2;
        if let Some((role, square)) = motif::loose_piece(reply).filter(hangs) {
            let toll = match cost.split_once(name(role)) {
                Some(("a " | "the ", "")) => String::new(),
                Some(("a " | "the ", got)) if got.starts_with(" for ") => format!(", getting only {}", &got[5..]),
                _ => format!(", and in the end loses {cost}"),
            };
            let text = format!("Hangs the {} on {square} to {}{toll}.", name(role), upto(reply, 0));
            return Some(reason(ReasonKind::HangsPiece, text));
        }
        Some(match motif::find(reply) {
            Some(motif) => {
                reason(motif.kind, format!("Allows {} with {}, losing {cost}.", motif.phrase, upto(reply, motif.at)))
            }
            None => reason(
                ReasonKind::Material,
                format!("Loses {cost} after {}.", upto(reply, decisive(reply, &lost.board))),
            ),
        })
    }

    fn missed_tactic(&self, better: &Line, gain: &Gain) -> Option<Reason> {
        if let Some(at) = promotion(better) {
            return (at <= NEAR_PROMOTION)
                .then(|| missed(ReasonKind::Promotion, format!("Misses a promotion: {}.", upto(better, at))));
        } else if let Some((role, square)) = motif::loose_piece(better).filter(|_| gain.points >= 2) {
            let text = format!("Fails to take the hanging {} on {square} with {}.", name(role), upto(better, 0));
            return Some(missed(ReasonKind::MissesCapture, text));
        }
        let prize = trade(self.board(), &gain.board, !self.side());
        Some(match motif::find(better) {
            Some(motif) => {
                missed(motif.kind, format!("Misses {} with {}, winning {prize}.", motif.phrase, upto(better, motif.at)))
            }
            None => missed(ReasonKind::Material, format!("Misses {}, which wins {prize}.", upto(better, 0))),
        })
    }

    fn fall(&self) -> Reason {
        let (side, was, is) = (side_name(self.side()), self.words(self.other_score), self.words(self.score));
        let change = match (was == is, is) {
            (false, _) => format!("{side} goes from {was} to {is}"),
            (true, "equal") => format!("{side} drifts, though the game stays level"),
            (true, _) if self.score.rank(self.side()) > 0 => format!("{side} is still {is}, but by less"),
            (true, _) => format!("{side} was already {was}, and slips further"),
        };
        match self.returns_gift {
            true => missed(
                ReasonKind::FailsToPunish,
                format!("Fails to punish {}'s error: {change}.", side_name(!self.side())),
            ),
            false => reason(ReasonKind::Assessment, format!("{change}.")),
        }
    }

    /// A sacrifice comes with whether it is only temporary.
    pub fn praise(&self, sacrifice: Option<(&Sacrifice, bool)>) -> Reason {
        let position = &self.replay.positions[self.at];
        let played = self.replay.plays[self.at].map(|play| play.to_uci(position.castles().mode()));
        let line = Line::new(position, &played.into_iter().chain(self.reply.iter().copied()).collect::<Vec<_>>());
        let mate = self.score.mate_by(self.side()).map(|moves| mate(&line, moves + 1, ReasonKind::ForcesMate));
        let (side, is, otherwise) = (side_name(self.side()), self.words(self.score), self.words(self.other_score));
        if let Some((sacrifice, temporary)) = sacrifice {
            let offer = match &sacrifice.left {
                Some(piece) if temporary => format!("Offers {piece}, since the material can be won back"),
                Some(piece) => format!("Sacrifices {piece} by leaving it to be taken"),
                None if temporary => format!("Offers {}, since the material can be won back", sacrifice.cost),
                None => format!("Sacrifices {}", sacrifice.cost),
            };
            let upshot = match (mate, is) {
                (Some((_, mate)), _) => format!(" to force {mate}"),
                (None, "equal") => ", and the game is level".to_owned(),
                (None, _) => format!(", and {side} is {is}"),
            };
            return reason(ReasonKind::Sacrifice, format!("{offer}{upshot}."));
        } else if let Some((kind, mate)) = mate {
            return reason(kind, format!("Forces {mate}."));
        }
        let gain = self.gain(&line);
        if let Some(motif) = motif::find(&line).filter(|_| gain.points >= 2 && promotion(&line).is_none()) {
            let prize = trade(self.board(), &gain.board, !self.side());
            let how = if motif.at == 0 { String::new() } else { format!(": {}", upto(&line, motif.at)) };
            return reason(motif.kind, format!("Wins {prize} by {}{how}.", motif.phrase));
        }
        // "Only" is proven only where the other moves were searched.
        let text = match (is, otherwise) {
            _ if is == otherwise || self.other_line.is_empty() => None,
            ("winning", _) => Some(format!("The only move that wins; otherwise {side} is {otherwise}.")),
            (_, "losing" | "clearly worse") => {
                Some(format!("The only move that holds; otherwise {side} is {otherwise}."))
            }
            (_, "equal" | "slightly worse") if is.ends_with("better") => {
                Some(format!("The only move that keeps {side} {is}."))
            }
            _ => None,
        };
        let other = Line::new(position, self.other_line);
        let plain = || match other.moves.is_empty() {
            true if is == otherwise => "Better than the engine had expected.".to_owned(),
            true => format!("{side} goes from {otherwise} to {is}."),
            false => format!("Clearly stronger than the next best, {}.", upto(&other, 0)),
        };
        text.map_or_else(|| reason(ReasonKind::Assessment, plain()), |text| reason(ReasonKind::OnlyMove, text))
    }
}

/// The starting side's move by which the line has come to the material of `board`, so that the reader sees it taken.
fn decisive(line: &Line, board: &Board) -> usize {
    let wanted = balance(board, line.side());
    let own = (0..line.moves.len().min(Line::TRUSTED)).step_by(2);
    let takes = |&at: &usize| line.moves[at].capture().is_some_and(|role| role != Role::King);
    own.filter(takes).find(|&at| balance(&line.settled(at + 1), line.side()) >= wanted).unwrap_or(0)
}
