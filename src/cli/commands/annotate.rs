use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::batch::Outcome;
use crate::cli::destination::Destination;
use crate::cli::options::GameOptions;
use crate::cli::run::Run;
use crate::cli::{Status, complain};
use crate::input::{self, Source};
use crate::output::Focus;
use crate::output::annotate::annotate;

/// Write the games back as PGN with scores, labels, reasons and better lines
///
/// Your own tags, comments, clocks, marks and variations stay. Annotating again replaces only what kibitzer wrote.
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer annotate club.pgn -o annotated.pgn
  kibitzer annotate my-games/ --in-place --effort deep")]
pub struct Annotate {
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace each PGN file by its annotated self
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    #[command(flatten)]
    games: GameOptions,
}

impl Annotate {
    pub(super) fn run(self) -> Result<Status> {
        let sources = self.games.sources()?;
        let mut run = Run::new(&self.games.settings()?)?;
        if !self.in_place {
            let mut out = Destination::new(self.output.as_deref(), &sources)?;
            self.write(&mut run, sources, &mut out)?;
            // Games that could not be reviewed are still copied, where that costs no older file.
            if run.rejected() > 0 && self.output.as_ref().is_some_and(|path| !path.exists()) {
                return out.commit().map(|()| run.status());
            }
            return run.finish(out);
        }
        ensure!(!self.games.leaves_games_out(), "--in-place would lose the games that a filter leaves out; use -o");
        let files = input::files(&sources);
        let all_local = sources.iter().all(|source| !input::files(std::slice::from_ref(source)).is_empty());
        ensure!(all_local, "--in-place needs PGN files, or folders that hold some");
        for file in &files {
            ensure!(
                input::is_plain(file),
                "--in-place cannot rewrite {}, which is not plain PGN; use -o",
                file.display()
            );
        }
        for file in files {
            let stamp = || file.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
            let (mut out, before, reviewed) = (Destination::replacing(&file)?, stamp(), run.reviewed());
            let whole = self.write(&mut run, vec![Source::file(file.clone())], &mut out)?;
            ensure!(stamp() == before, "{} changed while it was being reviewed, and is left as it is", file.display());
            if whole && run.reviewed() > reviewed {
                out.commit()?;
            } else {
                complain(format_args!("{} is left as it was", file.display()));
            }
        }
        Ok(run.status())
    }

    /// Tells whether all of the input is in the output.
    fn write(&self, run: &mut Run, sources: Vec<Source>, out: &mut Destination) -> Result<bool> {
        let focus = Focus { squad: self.games.squad(), side: None };
        let view = move |outcome: Outcome| match outcome {
            Ok(done) => Some(annotate(done.game, &done.review, focus.sides(&done.review)).to_string()),
            Err(rejected) => Some(set_apart(rejected.raw?.text()?.into_owned())),
        };
        let (mut whole, unread) = (true, run.unread());
        let take = |game: Option<String>| {
            whole &= game.is_some();
            out.write(&game.unwrap_or_default())
        };
        run.each(sources, self.games.selection(), move |_, outcome| std::future::ready(Ok(view(outcome))), take)?;
        Ok(whole && run.unread() == unread)
    }
}

/// A copied game ends in a blank line like any other, so that it does not run into the next.
fn set_apart(mut text: String) -> String {
    let ending = &text[text.trim_end().len()..];
    let missing = 2usize.saturating_sub(ending.matches('\n').count());
    text.extend(std::iter::repeat_n('\n', missing));
    text
}
