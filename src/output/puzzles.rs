//! Puzzles as PGN for a study and as JSON, and the account of those that fell.

use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{Color, Position};

use super::annotate::nag;
use super::ink::harmless;
use super::phrases::{capitalised, counted};
use crate::analysis::puzzles::{Funnel, Puzzle};
use crate::chance::{Assessment, Score};
use crate::pgn::{Game, Line, Node, Note, Pieces, Tags};
use crate::review::{Review, side, side_name};
use crate::stats::Moment;

/// A puzzle, with the game and the error that it comes from.
pub struct Exhibit {
    tags: Tags,
    moment: Moment,
    puzzle: Puzzle,
}

impl Exhibit {
    pub fn new(index: u64, review: &Review, puzzle: Puzzle) -> Option<Exhibit> {
        let played = review.at(puzzle.ply)?;
        let moment = Moment::new(index, review, played, &puzzle.line.positions[0], played.against.as_ref()?.win_chance);
        let better = puzzle.wrong.map(|_| puzzle.line.quote(1).to_string()).or(moment.better.clone());
        Some(Exhibit { tags: review.tags.clone(), moment: Moment { better, ..moment }, puzzle })
    }
}

/// The solution is the main line. The error's reason may give the answer away, so it comes in a variation, or last.
pub fn pgn(Exhibit { tags: source, moment, puzzle }: &Exhibit, pieces: Pieces) -> String {
    let Puzzle { line, score, wrong, .. } = puzzle;
    let solver = line.positions[0].turn();
    let mut tags = Tags::default();
    for (name, unknown) in
        [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")]
    {
        tags.push(name, moment.link.as_deref().filter(|_| name == "Site").or(source.known(name)).unwrap_or(unknown));
    }
    tags.push("Result", "*");
    tags.push("Annotator", "kibitzer");
    tags.push("Orientation", solver.fold_wb("white", "black"));
    let mut game = Game::from_moves(tags, line.positions[0].clone(), line.moves.iter().copied().map(Some));

    let say = |text: String| Note::Comment(harmless(&pieces.spell(&text)));
    let task = match wrong {
        None => format!("Punish {}", moment.played),
        // A solver who looked for a win would reject the answer.
        Some(_) if score.winner() == Some(!solver) => "Find the best defence.".to_owned(),
        Some(_) => "Find the best move.".to_owned(),
    };
    game.main.notes.push(say(format!("{} to move. {task}", side_name(solver))));
    let verdict = match score {
        Score::Result(outcome) if outcome.winner().is_some() => format!("Checkmate, {score}"),
        Score::Result(_) => format!("A draw, {score}"),
        _ => format!("{}, {score}", capitalised(&Assessment::of(*score).to_string())),
    };
    let last = &mut game.main.moves[line.moves.len() - 1].notes;
    if wrong.is_some() {
        last.push(say(verdict));
        let mark = moment.label.and_then(nag).map(Note::Nag);
        let why = say(format!("Played in game {}. {}", moment.index, moment.reason));
        let wrong = Node { play: *wrong, notes: mark.into_iter().chain([why]).collect() };
        game.main.moves[0].notes.push(Note::Variation(Line { notes: Vec::new(), moves: vec![wrong] }));
    } else {
        last.push(say(format!("{verdict}. Game {}: {} {}", moment.index, moment.played, moment.explanation())));
    }
    game.to_string()
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    moment: &'a Moment,
    /// The side to move in `fen`: the one that erred, or its opponent if the error is to be punished.
    #[serde(with = "side")]
    solver: Color,
    solution: Vec<SanPlus>,
    solution_uci: Vec<UciMove>,
    score: Score,
    runner_up: Option<Score>,
    tags: &'a Tags,
}

pub fn json<'a>(puzzles: &'a [Exhibit], funnel: &'a Funnel) -> impl Serialize {
    #[derive(Serialize)]
    struct Collection<'a> {
        puzzles: Vec<Record<'a>>,
        checks: &'a Funnel,
    }

    let record = |Exhibit { tags, moment, puzzle: Puzzle { line, score, runner_up, .. } }: &'a Exhibit| Record {
        moment,
        solver: line.positions[0].turn(),
        solution: line.sans(),
        solution_uci: line.moves.iter().map(|play| play.to_uci(line.end().castles().mode())).collect(),
        score: *score,
        runner_up: *runner_up,
        tags,
    };
    Collection { puzzles: puzzles.iter().map(record).collect(), checks: funnel }
}

/// How many fell at each level.
pub fn account(funnel: &Funnel, games: u64) -> String {
    let nodes = |nodes: u64| match nodes {
        _ if nodes.is_multiple_of(1_000_000) => format!("{}M", nodes / 1_000_000),
        _ if nodes.is_multiple_of(1000) => format!("{}k", nodes / 1000),
        _ => nodes.to_string(),
    };
    let Funnel { candidates, levels, screens, duplicates, kept, .. } = funnel;
    let (errors, games) = (counted(*candidates, "error"), counted(games, "game"));
    let mut text = format!("{} from {errors} in {games}\n", counted(*kept, "puzzle"));
    for (place, level) in levels.iter().enumerate() {
        let screen = if place < *screens { " (a screen)" } else { "" };
        text += &format!("{:>6} fell at {} nodes{screen}\n", level.fell, nodes(level.nodes));
    }
    text + &format!("{duplicates:>6} repeated another puzzle\n")
}
