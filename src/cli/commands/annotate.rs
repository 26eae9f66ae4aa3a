use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};

use crate::batch::Outcome;
use crate::cli::destination::{Destination, format_for};
use crate::cli::options::GameOptions;
use crate::cli::run::Run;
use crate::cli::{Status, report_error};
use crate::input::{self, Source, TextForm};
use crate::output::Focus;
use crate::output::annotate::{Style, annotate, clean};
use crate::pgn;

/// Write the games back as PGN with scores, labels, reasons and better lines
///
/// Your own tags, comments, clocks, marks and variations stay. Annotating again replaces only what kibitzer wrote.
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer annotate club.pgn -o annotated.pgn
  kibitzer annotate my-games/ --in-place --effort deep
  kibitzer annotate event.pgn --round 6 --clean --pieces de -o round-6.pgn")]
pub struct Annotate {
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace each PGN file by its annotated self
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    /// For publication: signs, words and short lines where they matter, and no [%...] commands
    #[arg(long, conflicts_with = "in_place")]
    clean: bool,
    /// Judge the author's variations too
    #[arg(long)]
    variations: bool,
    #[command(flatten)]
    pub games: GameOptions,
}

#[derive(Clone, ValueEnum)]
enum Format {
    Pgn,
}

impl Annotate {
    pub(super) fn run(mut self) -> Result<Status> {
        self.games.variations = Some(self.variations);
        let sources = self.games.sources()?;
        let mut run = Run::new(&self.games)?;
        if !self.in_place {
            format_for::<Format>(None, self.output.as_deref())?;
            let mut out = Destination::new(self.output.as_deref(), &sources)?;
            self.write(&mut run, sources, false, |game| out.write(game))?;
            let copied = run.tally.met > 0;
            return run.finish(out, copied);
        }
        ensure!(!self.games.leaves_games_out(), "--in-place would lose the games that a filter leaves out; use -o");
        let files = input::files(&sources);
        let all_local = sources.iter().all(|source| !input::files(std::slice::from_ref(source)).is_empty());
        ensure!(all_local, "--in-place needs PGN files, or folders that hold some");
        let stamp = |file: &Path| file.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
        let form = |file: &Path| {
            let refusal = |why| anyhow!("--in-place cannot rewrite {}: {why}; use -o", file.display());
            let form = TextForm::of(file, self.games.encoding).map_err(refusal)?;
            let has_letters = form.is_unicode() || self.games.pieces.letters().concat().is_ascii();
            ensure!(
                has_letters,
                "--in-place cannot write these --pieces in the encoding of {}; use -o",
                file.display()
            );
            Ok(form)
        };
        // No file is touched unless all can be.
        files.iter().try_for_each(|file| form(file).map(drop))?;
        for file in files {
            let (before, form, tally) = (stamp(&file), form(&file)?, run.tally);
            let mut out = Destination::replacing(&file)?;
            out.write_bytes(&form.mark())?;
            let take = |game: &str| out.write_bytes(&form.encode(game)?);
            let whole = self.write(&mut run, vec![Source::file(file.clone())], !form.is_unicode(), take)?;
            ensure!(
                stamp(&file) == before,
                "{} changed while it was being reviewed, and is left as it is",
                file.display()
            );
            if whole && run.tally.mishaps == tally.mishaps && run.tally.reviewed > tally.reviewed {
                out.commit()?;
            } else {
                report_error(format_args!("{} is left as it was", file.display()));
            }
        }
        Ok(run.status())
    }

    /// Tells whether every game is in the output.
    fn write(
        &self,
        run: &mut Run,
        sources: Vec<Source>,
        ascii: bool,
        mut out: impl FnMut(&str) -> Result<()>,
    ) -> Result<bool> {
        let focus = Focus { squad: self.games.squad(), side: None };
        let (is_clean, pieces) = (self.clean, self.games.pieces);
        let write = if is_clean { clean } else { annotate };
        let view = move |outcome: Outcome| match (outcome.reviewed, outcome.rejection) {
            (Some(done), None) => {
                let style = Style { sides: focus.sides(&done.review), ascii, pieces };
                Some(write(done.game, &done.review, style).to_string())
            }
            _ if is_clean => Some(set_apart(pgn::without_commands(outcome.raw?.text()?))),
            _ => Some(set_apart(outcome.raw?.text()?.to_owned())),
        };
        let mut whole = true;
        let take = |game: Option<String>| {
            whole &= game.is_some();
            out(&game.unwrap_or_default())
        };
        run.each(sources, move |_, outcome| std::future::ready(Ok(view(outcome))), take)?;
        Ok(whole)
    }
}

/// A copied game ends in a blank line like any other, so that it does not run into the next.
fn set_apart(mut text: String) -> String {
    let ending = &text[text.trim_end().len()..];
    let missing = 2usize.saturating_sub(pgn::unix_lines(ending).matches('\n').count());
    text.extend(std::iter::repeat_n(if text.ends_with('\r') { '\r' } else { '\n' }, missing));
    text
}
