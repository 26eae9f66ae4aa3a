//! Annotating must lose nothing, whatever the game and whatever the engine says.

use proptest::prelude::*;
use shakmaty::Position;

use super::{Style, annotate, earlier, eval};
use crate::analysis::Settings;
use crate::chance::Score;
use crate::judge::{self, Evidence, JudgeConfig, Line, Ply, PositionAnalysis, SearchResult, SearchTask};
use crate::pgn::mark::remove_ours;
use crate::pgn::tests::{config, corpus, game};
use crate::pgn::{self, Commands, Decoded, Game, Games};
use crate::review::{MoveReview, Rules};
use crate::search::Variation;

/// Made up, and swinging wildly so that most moves get labels.
fn evidence(line: &Line, first: Ply, seed: usize) -> Evidence {
    let analysis = |at: Ply| {
        let (position, score) = (&line[at].position, Score::Cp(((at.0 + seed).pow(2) * 377 % 1200) as i32 - 600));
        let moves: Vec<_> =
            position.legal_moves().iter().take(1).map(|play| play.to_uci(position.castles().mode())).collect();
        let best = (!moves.is_empty()).then_some(Variation { score, depth: 1, wdl: None, moves });
        PositionAnalysis {
            reason: None,
            given: None,
            searches: vec![SearchResult { task: SearchTask::All(0), best, nodes: 1, trail: Vec::new() }],
        }
    };
    Evidence::new(Some("a } [%b".into()), first, Ply::each(&(first..line.end() + 1)).map(analysis).collect())
}

fn add_variations(line: &Line, written: &pgn::Line, moves: &mut [MoveReview], seed: usize, config: &JudgeConfig) {
    for (node, played) in written.moves.iter().zip(moves) {
        for written in node.variations() {
            let (at, commands) = (Ply::before(played.ply), vec![Commands::default(); written.moves.len()]);
            let line = line.branch(at, written.moves.iter().map(|node| node.play));
            let mut moves = judge::review_variation(&line, &commands, &evidence(&line, at, seed), config);
            add_variations(&line, written, &mut moves, seed, config);
            played.variations.push(moves);
        }
    }
}

/// The game annotated with its variations, and read back.
fn annotated(game: &Game, seed: usize) -> Game {
    let line = Line::main(game);
    let config = Settings { rules: Rules::Plain, ..Settings::default() }.config();
    let mut review =
        judge::review(&game.tags, &line, &game.commands(), &evidence(&line, Ply(0), seed), &config, "c".into());
    add_variations(&line, &game.main.authors(), &mut review.moves, seed, &config);
    let text = annotate(game.clone(), &review, Style::FULL).to_string();
    Games::new(text.as_bytes(), "annotated").next().unwrap().unwrap().parse().unwrap()
}

/// What is the author's: all but what our marks claim.
fn authors(mut game: Game) -> Game {
    let marks = remove_ours(&mut game.main.notes).0;
    let (_, evals) = earlier(&game, marks);
    game.main = game.main.authors();
    for (at, node) in game.main.moves.iter_mut().enumerate() {
        eval::renew(&mut node.notes, evals.get(at).and_then(Option::as_deref), None);
    }
    game
}

fn assert_lossless(game: &Game) {
    let once = annotated(game, 1);
    assert_eq!(annotated(&annotated(&once, 2), 1).to_string(), once.to_string());
    let mut expected = authors(game.clone());
    if expected.tags.get("Annotator").is_none() && !game.main.moves.is_empty() {
        expected.tags.push("Annotator", "kibitzer");
    }
    assert_eq!(authors(once).to_string(), expected.to_string());
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn generated_trees_lose_nothing(game in game()) {
        assert_lossless(&game);
    }
}

#[test]
#[ignore = "needs KIBITZER_CORPUS"]
fn corpus_real_files_lose_nothing() {
    let corpus = corpus();
    let files = ["exports", "parsers", "typed", "games"]
        .into_iter()
        .flat_map(|folder| walkdir::WalkDir::new(corpus.join(folder)));
    let files =
        files.map(|file| file.unwrap().into_path()).filter(|path| path.extension().is_some_and(|end| end == "pgn"));
    let games = files.flat_map(|path| Games::new(Decoded::new(std::fs::File::open(path).unwrap(), None), "corpus"));
    assert!(games.filter_map(|raw| raw.unwrap().parse().ok()).inspect(assert_lossless).count() > 1000);
}
