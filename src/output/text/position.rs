//! One position: the board, what it is worth, and the best lines.

use anstyle::{Ansi256Color, Style};
use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Color, File, Position, Rank, Square};

use super::odds::Odds;
use crate::chance::{Curve, Normalization, Score, Stage};
use crate::output::ink::{Ink, escape_control, wrap};
use crate::pgn::MoveNumber;
use crate::review::{side, side_name};
use crate::search::Variation;
use crate::tactics::Pv;

const SHOWN_PLIES: usize = 12;

#[derive(Serialize)]
pub struct Evaluation {
    #[serde(skip)]
    position: Chess,
    pub fen: String,
    #[serde(with = "side")]
    pub turn: Color,
    pub engine: Option<String>,
    #[serde(flatten)]
    pub odds: Odds,
    pub depth: Option<u32>,
    pub best: Option<UciMove>,
    pub lines: Vec<Candidate>,
}

#[derive(Serialize)]
pub struct Candidate {
    score: Score,
    engine_score: Score,
    win_chance: f64,
    depth: u32,
    pub san: Vec<SanPlus>,
    uci: Vec<UciMove>,
}

impl Evaluation {
    /// A finished position has a score but no engine and no lines.
    pub fn new(
        position: &Chess,
        score: Score,
        engine: Option<String>,
        lines: &[Variation],
        curve: Curve,
        stage: Stage,
    ) -> Self {
        let scale = Normalization::of(engine.as_deref().unwrap_or_default());
        let candidate = |line: &Variation| Candidate {
            score: scale.apply(line.score),
            engine_score: line.score,
            win_chance: curve.chance(scale.apply(line.score), stage).tenths(),
            depth: line.depth,
            san: Pv::new(position, &line.moves).sans(),
            uci: line.moves.clone(),
        };
        Evaluation {
            position: position.clone(),
            fen: crate::pgn::fen(position),
            turn: position.turn(),
            engine,
            odds: Odds::new(scale.apply(score), curve, stage, lines.first().and_then(|line| line.wdl)),
            depth: lines.first().map(|line| line.depth),
            best: lines.first().map(|line| line.moves[0]),
            lines: lines.iter().map(candidate).collect(),
        }
    }

    pub fn lines(&self, ink: Ink) -> Vec<String> {
        let mut lines = board(&self.position, ink);
        lines[0] += &format!("   {} to move", side_name(self.turn));
        if let Some((engine, depth)) = self.engine.as_ref().zip(self.depth) {
            lines[1] += &ink.dim(format_args!("   {}, depth {depth}", escape_control(engine)));
        }
        lines.push(String::new());
        lines.extend(self.odds.lines(ink));
        lines.extend((!self.lines.is_empty()).then(String::new));
        for line in &self.lines {
            let moves = MoveNumber::of(&self.position).quote(&line.san[..line.san.len().min(SHOWN_PLIES)]);
            let mut wrapped = wrap(&ink.moves(moves), 17);
            wrapped[0].replace_range(
                ..17,
                &format!("{} {:>6.1}%  ", ink.bold(format_args!("{:>7}", line.score)), line.win_chance),
            );
            lines.extend(wrapped);
        }
        lines
    }
}

fn board(position: &Chess, ink: Ink) -> Vec<String> {
    let cell = |square: Square| {
        let piece = position.board().piece_at(square);
        if !ink.colour {
            return format!(" {} ", piece.map_or('·', |piece| piece.char()));
        }
        let figure = piece.map_or(' ', |piece| ['♟', '♞', '♝', '♜', '♛', '♚'][piece.role as usize - 1]);
        let men = Ansi256Color(if piece.is_some_and(|piece| piece.color.is_white()) { 231 } else { 16 });
        let ground = Ansi256Color(if square.is_light() { 137 } else { 94 });
        ink.paint(Style::new().fg_color(Some(men.into())).bg_color(Some(ground.into())), format_args!(" {figure} "))
    };
    let row = |&rank: &Rank| {
        format!("{} {}", ink.dim(rank.char()), File::ALL.map(|file| cell(Square::from_coords(file, rank))).concat())
    };
    let files = ink.dim(format_args!("  {}", File::ALL.map(|file| format!(" {file} ")).concat().trim_end()));
    Rank::ALL.iter().rev().map(row).chain([files]).collect()
}
