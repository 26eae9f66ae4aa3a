//! A recording, ready to have schedules tried on it.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use futures_util::FutureExt;

use super::replay::Replay;
use super::trial::Trial;
use crate::analysis::Analyst;
use crate::judge::{Evidence, JudgeConfig, Ply, PositionAnalysis};

pub struct Set {
    pub path: PathBuf,
    games: Vec<Arc<Replay>>,
    /// What a real engine found. Such games are not searched again, only judged.
    evidence: Vec<Evidence>,
}

impl Set {
    pub fn read(path: &Path) -> Result<Set> {
        let file = BufReader::new(File::open(path).with_context(|| path.display().to_string())?);
        let games = serde_json::Deserializer::from_reader(file).into_iter().map(|game| Replay::new(game?));
        Ok(Set { path: path.to_owned(), games: games.collect::<Result<_>>()?, evidence: Vec::new() })
    }

    pub async fn search(&mut self, analyst: &Analyst) -> Result<()> {
        for game in &self.games {
            self.evidence.push(analyst.evidence(&game.line, &unknown(game)).await?);
        }
        Ok(())
    }

    /// On the games whose places are `chosen`.
    pub fn trial(&self, config: &JudgeConfig, chosen: impl Fn(usize) -> bool, trial: &mut Trial) -> Result<()> {
        for (place, game) in self.games.iter().enumerate().filter(|&(place, _)| chosen(place)) {
            match self.evidence.get(place) {
                Some(evidence) => trial.add(game, evidence, config),
                None => trial.add(game, &replayed(game, config)?, config),
            }
        }
        Ok(())
    }
}

fn unknown(game: &Replay) -> Evidence {
    Evidence::new(None, Ply(0), vec![PositionAnalysis::default(); game.line.end().0 + 1])
}

fn replayed(game: &Arc<Replay>, config: &JudgeConfig) -> Result<Evidence> {
    let analyst = Analyst::with_searcher(&Default::default(), game.clone()).with_config(*config);
    Ok(analyst.evidence(&game.line, &unknown(game)).now_or_never().expect("a replay never waits")?)
}

#[tokio::test]
async fn a_replay_answers_as_the_engine_did_and_depth_buys_quality_at_a_price() {
    use crate::analysis::{Search, Settings};
    use crate::search::Limit;

    let pgn = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
    let game = crate::pgn::Games::new(pgn.as_bytes(), "").next().unwrap().unwrap().parse().unwrap();
    let analyst = Analyst::new(&Settings::default());
    let recorded = super::RecordedGame::new(&game, 20_000, analyst.searcher()).await.unwrap();
    let replay = Replay::new(serde_json::from_str(&serde_json::to_string(&recorded).unwrap()).unwrap()).unwrap();

    let (start, moves) = replay.line.history(Ply(3));
    let request = crate::search::Request::new(start, moves, Limit::depth(7));
    let real = analyst.searcher().search(&request).await.unwrap();
    let again = (&*replay as &dyn crate::search::Searcher).search(&request).await.unwrap();
    assert_eq!((again.lines[0].score, again.nodes), (real.lines[0].score, real.nodes));
    analyst.searcher().close().await;

    let set = Set { path: PathBuf::new(), games: vec![replay], evidence: Vec::new() };
    let loss = |depth, price| {
        let (mut trial, search) = (Trial::default(), Some(Search::Limit(Limit::depth(depth))));
        set.trial(&Settings { search, ..Settings::default() }.config(), |_| true, &mut trial).unwrap();
        trial.loss(price)
    };
    assert!(loss(1, 0.0) > loss(14, 0.0) && loss(1, 1e4) < loss(14, 1e4));
}
