//! Each kind of reason has a row in `fixtures/reasons.tsv` that must give it, and one much like it that must not.
//!
//! A row gives the lines that an engine would: the move and its answer, the other move, and perhaps the opponent's
//! threat. Its scores are the mover's, and only say how much is at stake. A start is a FEN, or moves from the usual one.

use std::collections::BTreeSet;

use serde_json::json;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Move, Position};

use crate::chance::Score;
use crate::judge::{Evidence, Judge, JudgeConfig, Line, Ply, ScheduleParams, SearchResult, SearchTask};
use crate::review::{Reason, ReasonKind};
use crate::search::{Limit, Variation};
use crate::tactics::threat::passed;

fn moves(start: &Chess, sans: &str) -> Vec<Move> {
    let mut position = start.clone();
    let play = |san: &str| {
        let play = san.parse::<SanPlus>().unwrap().san.to_move(&position).unwrap_or_else(|_| panic!("{san} in {sans}"));
        position.play_unchecked(play);
        play
    };
    sans.split_whitespace().map(play).collect()
}

fn reason([start, played, score, other, other_score, threat]: [&str; 6]) -> Option<Reason> {
    let fen = start.parse::<shakmaty::fen::Fen>().ok().map(|fen| fen.into_position(CastlingMode::Standard).unwrap());
    let (root, history) = fen.map_or_else(|| (Chess::new(), moves(&Chess::new(), start)), |root| (root, Vec::new()));
    let (at, position) = (Ply(history.len()), history.iter().fold(root.clone(), |it, &play| it.play(play).unwrap()));
    let (played, other) = (moves(&position, played), moves(&position, other));
    let [score, other_score] = [score, other_score].map(|text| {
        let number = position.turn().fold_wb(1, -1) * text.trim_start_matches('#').parse::<i32>().unwrap();
        if text.starts_with('#') { Score::Mate(number) } else { Score::Cp(number) }
    });
    let mut evidence = Evidence::new(None, at, vec![Default::default(); 2]);
    let mut add = |at, task, score, line: &[Move]| {
        let moves = line.iter().copied().map(UciMove::from_standard).collect();
        let best = Some(Variation { score, depth: 20, wdl: None, moves }).filter(|_| !line.is_empty());
        evidence.add(at, SearchResult { task, best, nodes: 1_000_000, trail: Vec::new() });
    };
    add(at + 1, SearchTask::All(0), score, &played[1..]);
    add(at, SearchTask::Threat, score, &passed(&position).map_or(Vec::new(), |free| moves(&free, threat)));
    if score.before_move_by(position.turn()).rank(position.turn()) > other_score.rank(position.turn()) {
        add(at, SearchTask::All(0), score.before_move_by(position.turn()), &played);
        add(at, SearchTask::Excluding(0), other_score, &other);
    } else {
        add(at, SearchTask::All(0), other_score, &other);
    }
    let line = Line::new(root, history.iter().chain(&played[..1]).copied().map(Some));
    let params = ScheduleParams::fixed(Limit::depth(20));
    let config = JudgeConfig::new(Default::default(), Default::default(), Default::default(), params);
    let judge = Judge::new(&line, &evidence, &config);
    judge.verdict(at).filter(|verdict| verdict.label.is_some()).map(|verdict| super::reason(&judge, at, &verdict))
}

fn rows() -> impl Iterator<Item = Vec<&'static str>> {
    include_str!("../../../fixtures/reasons.tsv").lines().skip(1).map(|row| row.split('\t').collect())
}

#[test]
fn each_row_gives_its_sentence_and_its_kind_or_not() {
    let wrong = rows().filter_map(|row| {
        let found = reason(row[2..8].try_into().unwrap());
        let holds = |it: &Reason| (json!(it.kind) == row[0]) == (row[1] == "yes") && it.text == row[8];
        (!found.as_ref().is_some_and(holds)).then(|| format!("{} {}: {found:?}\n", row[0], row[1]))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn no_kind_lacks_its_rows() {
    // serde's complaint is the only list of the kinds.
    let complaint = serde_json::from_value::<ReasonKind>(json!("?")).unwrap_err().to_string();
    let kinds = complaint.split('`').skip(3).step_by(2).filter(|&kind| kind != "fails_to_punish");
    let due: BTreeSet<_> = kinds.flat_map(|kind| [(kind, "yes"), (kind, "no")]).collect();
    assert_eq!(rows().map(|row| (row[0], row[1])).collect::<BTreeSet<_>>(), due);
}
