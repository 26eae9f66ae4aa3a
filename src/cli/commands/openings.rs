use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use shakmaty::Color;

use crate::analysis::Analyst;
use crate::batch::Outcome;
use crate::cli::destination::{Destination, format_for};
use crate::cli::options::GameOptions;
use crate::cli::repertoire::RepertoireOption;
use crate::cli::run::Run;
use crate::cli::{Status, report_error};
use crate::input::{Content, Entry, Source};
use crate::judge::Evidence;
use crate::openings::{Answer, Played, Question, Repertoire, Study};
use crate::output::ink::Ink;
use crate::output::openings;
use crate::pgn::Game;
use crate::review::Review;
use crate::search::EngineError;

/// Show a player's opening tree, the errors that they repeat, and where they left their repertoire
///
/// Only the positions that it reports on are searched. Without an engine there is still the tree.
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer openings lichess:NAME --last 500
  kibitzer openings twic.pgn --player NAME -o prepare.pgn
  kibitzer openings games.pgn --player NAME --repertoire study.pgn")]
pub struct Openings {
    /// How to write the tree [default: by the file's name, or else text]
    #[arg(short, long)]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    repertoire: RepertoireOption,
    /// List every position that so many games reached [default: the commonest]
    #[arg(long, value_name = "N")]
    min_games: Option<NonZeroUsize>,
    #[command(flatten)]
    pub games: GameOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Pgn,
}

impl Openings {
    pub(super) fn run(self) -> Result<Status> {
        let (squad, format) = (self.games.subjects(), format_for(self.format, self.output.as_deref())?);
        ensure!(!squad.is_empty(), "whose openings? Name the player with --player");
        ensure!(squad.names().count() == 1, "openings are one player's; join the names of one person with =");
        let sources = self.games.sources()?;
        let mut out = Destination::new(self.output.as_deref(), &self.repertoire.beside(&sources))?;
        let (repertoire, damaged) = self.repertoire.read(&self.games)?;
        let (repertoire, mut run) = (Arc::new(repertoire), Run::new(&self.games)?);
        run.tally.problems += damaged;
        let games = self.read(&mut run, sources, repertoire.clone())?;
        if run.status() == Status::Failed {
            return Ok(Status::Failed);
        }

        let mut study = Study::new(games, &repertoire, self.min_games.map(usize::from));
        match run.ask(study.questions(), answer) {
            Ok(answers) => answers.into_iter().for_each(|(asked, answer, source)| study.learn(&asked, answer, source)),
            Err(EngineError::Missing(why)) => report_error(format_args!("positions are left unjudged, since {why}")),
            Err(error) => return Err(error.into()),
        }
        let (summary, pieces) = (study.summary(squad.names().next().unwrap_or_default()), self.games.pieces);
        let ink = Ink { pieces, ..out.ink() };
        match format {
            Format::Text => out.write_styled(&openings::text(&summary, self.min_games.is_some(), ink))?,
            Format::Json => out.write_json(&summary)?,
            Format::Pgn => out.write(&openings::pgn(&summary, pieces))?,
        }
        run.finish(out, false)
    }

    /// A game is reviewed only where that takes no engine.
    fn read(&self, run: &mut Run, sources: Vec<Source>, repertoire: Arc<Repertoire>) -> Result<Vec<Played>> {
        let (squad, reuses) = (self.games.subjects(), self.games.evals.is_some());
        let openings = move |index, game: &Game, review: Option<&Review>| -> Vec<Option<Played>> {
            let sides = Color::ALL.into_iter().filter(|&side| squad.member(game.tags.player(side)).is_some());
            sides.map(|side| Played::new(index, game, review, side, &repertoire)).collect()
        };
        let bare = openings.clone();
        let shortcut = move |entry: &Entry| match &entry.content {
            Content::Pgn(raw) if !(reuses && raw.is_evaluated()) => {
                Some(raw.parse().map(|game| bare(entry.index, &game, None)).map_err(|unreadable| unreadable.error))
            }
            _ => None,
        };
        let view = move |_, outcome: Outcome| {
            let played = outcome.whole().map(|it| openings(outcome.index, &it.game, Some(&it.review)));
            std::future::ready(Ok(played.unwrap_or_default()))
        };
        let (mut games, mut others) = (Vec::new(), 0);
        run.each_unless(sources, shortcut, view, |sides| {
            others += sides.iter().filter(|played| played.is_none()).count();
            games.extend(sides.into_iter().flatten());
            Ok(())
        })?;
        if others > 0 {
            report_error(format_args!("games left out for want of moves from the usual start: {others}"));
        }
        Ok(games)
    }
}

/// With its question, and what has answered it.
async fn answer(analyst: Arc<Analyst>, question: Question) -> Result<(Question, Answer, String), EngineError> {
    let line = question.line();
    let answer = match &question.plays[..] {
        [] => Answer::Score(analyst.score(&line[line.end()].position).await?),
        plays => Answer::Verdicts(analyst.verdicts(&line, plays, Evidence::default()).await?),
    };
    Ok((question, answer, analyst.source().await?))
}
