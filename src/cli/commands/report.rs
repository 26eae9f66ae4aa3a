use std::fmt::Write;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;

use crate::analysis::Analyst;
use crate::batch::{Outcome, Reviewed};
use crate::cli::destination::Destination;
use crate::cli::options::GameOptions;
use crate::cli::repertoire::RepertoireOption;
use crate::cli::report_folder::{ReportFolder, ensure_replaceable};
use crate::cli::run::Run;
use crate::cli::{Status, report_error};
use crate::input::{self, Source};
use crate::output::Focus;
use crate::report::{self, Batch, Bulletin, Entry, Layout};

/// Write the reviews as pages for a browser, which work offline
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer report game.pgn --open
  kibitzer report lichess:NAME --last 50 -o review.html
  kibitzer report season.pgn --player NAME -o season/
  kibitzer report event.pgn --round 6 --pieces figurines -o bulletin.html")]
pub struct Report {
    /// One file that holds everything, or a folder for an index and a page a game [default: GAMES-review.html]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Open the report in the browser
    #[arg(long)]
    open: bool,
    /// Judge the author's variations too
    #[arg(long)]
    variations: bool,
    #[command(flatten)]
    repertoire: RepertoireOption,
    #[command(flatten)]
    pub games: GameOptions,
}

impl Report {
    pub(super) fn run(mut self) -> Result<Status> {
        self.games.variations = Some(self.variations);
        let sources = self.games.sources()?;
        let (inputs, pieces) = (self.repertoire.beside(&sources), self.games.pieces);
        let (repertoire, damaged) = self.repertoire.read(&self.games)?;
        let path = self.output.clone().unwrap_or_else(|| default_name(&sources));
        let to_stdout = path == Path::new("-");
        ensure!(!(to_stdout && self.open), "--open needs a file or a folder, not standard output");
        let mut folder = (!to_stdout && is_folder(&path)).then(|| ReportFolder::new(&path, &inputs)).transpose()?;
        let (layout, front) = match folder {
            Some(_) => (Layout::Index, path.join("index.html")),
            None => (Layout::Whole, path.clone()),
        };
        if self.output.is_none() {
            ensure_replaceable(&front)?;
        }
        // A folder's index is short, and waits here until the folder is made.
        let mut file = folder.is_none().then(|| Destination::new(Some(&front), &inputs)).transpose()?;
        let mut index = String::new();
        let mut write = |text: String| match &mut file {
            Some(file) => file.write(&text),
            None => Ok(index.write_str(&text)?),
        };
        let mut run = Run::new(&self.games)?;
        run.tally.problems += damaged;
        write(layout.start(pieces))?;

        let subjects = self.games.subjects();
        let focus = Focus { squad: subjects.clone(), side: None };
        let view = move |analyst: Arc<Analyst>, outcome: Outcome| {
            let focus = focus.clone();
            async move {
                let surveys = match outcome.reviewed.as_deref().filter(|_| !outcome.is_read_back()) {
                    Some(Reviewed { game, review }) => analyst.surveys(game, review, focus.sides_or_both(review)).await,
                    None => Vec::new(),
                };
                Ok((Entry::new(&outcome, &focus, &surveys), outcome))
            }
        };
        let bulletin = Bulletin::new(self.games.names_an_event(), pieces);
        let mut batch = Batch::new(subjects, Arc::new(repertoire), Some(bulletin));
        run.each(sources, view, |(mut entry, outcome)| {
            batch.add(&outcome, entry.stats.take());
            if let Some(folder) = &mut folder
                && let Some((name, page)) = Layout::own_page(&entry, pieces)
            {
                folder.add(&name, &page)?;
            }
            write(layout.entry(&entry))
        })?;
        write(layout.end(Some(batch)))?;

        if !run.is_worth_keeping((!to_stdout && front.is_file()).then_some(&front), run.tally.begun > 0) {
            return Ok(Status::Failed);
        }
        file.map(Destination::commit).transpose()?;
        if let Some(mut folder) = folder {
            report::shared_files().iter().try_for_each(|(name, text)| folder.add(name, text))?;
            folder.add("index.html", &index)?;
            folder.commit()?;
        }
        self.announce(&front);
        Ok(run.status())
    }

    fn announce(&self, front: &Path) {
        if self.output.is_none() {
            report_error(format_args!("wrote {}", front.display()));
        }
        if self.open
            && let Err(error) = path::absolute(front).and_then(open::that_detached)
        {
            report_error(format_args!("cannot open {} in a browser: {error}", front.display()));
        }
    }
}

fn is_folder(path: &Path) -> bool {
    match path.metadata() {
        Ok(existing) => existing.is_dir(),
        Err(_) => path.extension().is_none() || path.to_string_lossy().ends_with(path::is_separator),
    }
}

/// In the current folder, named after the only file or account if there is one.
fn default_name(sources: &[Source]) -> PathBuf {
    let name = match (sources, &input::files(sources)[..]) {
        ([_], [file]) => file.file_stem().map(|stem| stem.to_string_lossy().trim_end_matches(".pgn").to_owned()),
        ([source], _) => source.account().map(str::to_owned),
        _ => None,
    };
    name.map_or("review.html".into(), |name| format!("{name}-review.html").into())
}
