use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::analysis::Analyst;
use crate::batch::Outcome;
use crate::cli::destination::Destination;
use crate::cli::options::GameOptions;
use crate::cli::run::Run;
use crate::cli::{Status, complain};
use crate::input::{self, Source};
use crate::output::Focus;
use crate::report::{self, Entry, Layout};
use crate::stats::{Sheet, Stats};

/// Write the reviews as pages for a browser, which work offline
#[derive(Args)]
#[command(after_help = "\
Examples:
  kibitzer report game.pgn --open
  kibitzer report lichess:NAME --last 50 -o review.html
  kibitzer report season.pgn --player NAME -o season/")]
pub struct Report {
    /// One file that holds everything, or a folder for an index and a page a game [default: GAMES-review.html]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Open the report in the browser
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    games: GameOptions,
}

impl Report {
    pub(super) fn run(self) -> Result<Status> {
        let (sources, settings) = (self.games.sources()?, self.games.settings()?);
        let path = self.output.clone().unwrap_or_else(|| default_name(&sources));
        let to_stdout = path == Path::new("-");
        ensure!(!(to_stdout && self.open), "--open needs a file or a folder, not standard output");
        let folder = (!to_stdout && is_folder(&path)).then(|| Folder::create(&path, &sources)).transpose()?;
        let (layout, front) = match folder {
            Some(_) => (Layout::Index, path.join("index.html")),
            None => (Layout::Whole, path.clone()),
        };
        let mut out = Destination::new(Some(&front), &sources)?;
        let mut run = Run::new(&settings)?;
        out.write(&layout.start())?;

        let (focus, search) = (Arc::new(Focus { squad: self.games.subjects(), side: None }), settings.search);
        let view = move |analyst: Arc<Analyst>, outcome: Outcome| {
            let focus = focus.clone();
            async move {
                let entry = Entry::new(&outcome, &focus, &analyst, search).await;
                Ok((entry, outcome.ok().map(|game| Sheet::new(game.index, &game.game, &game.review))))
            }
        };
        let mut stats = Stats::new(self.games.subjects());
        run.each(sources.clone(), self.games.selection(), view, |(entry, sheet)| {
            sheet.into_iter().for_each(|sheet| stats.add(sheet));
            if let Some(folder) = &folder
                && let Some((name, page)) = entry.page()
            {
                folder.write(&name, &page)?;
            }
            out.write(&layout.entry(&entry))
        })?;
        out.write(&layout.end(Some(&stats.summary())))?;
        if let Some(folder) = folder.as_ref().filter(|_| run.status() != Status::Failed) {
            report::shared_files().iter().try_for_each(|(name, text)| folder.write(name, text))?;
        }

        let status = run.finish(out)?;
        if status != Status::Failed {
            self.announce(&front);
        }
        Ok(status)
    }

    fn announce(&self, front: &Path) {
        if self.output.is_none() {
            complain(format_args!("wrote {}", front.display()));
        }
        if self.open
            && let Err(error) = path::absolute(front).and_then(open::that_detached)
        {
            complain(format_args!("cannot open {} in a browser: {error}", front.display()));
        }
    }
}

struct Folder<'a> {
    path: &'a Path,
    /// The inputs that lie in it, and so could be overwritten.
    inputs: Vec<Source>,
}

impl<'a> Folder<'a> {
    fn create(path: &'a Path, inputs: &[Source]) -> Result<Folder<'a>> {
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))?;
        let place = path.canonicalize()?;
        let is_inside = |file: &PathBuf| file.canonicalize().is_ok_and(|file| file.parent() == Some(&place));
        Ok(Folder { path, inputs: input::files(inputs).into_iter().filter(is_inside).map(Source::file).collect() })
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let mut file = Destination::new(Some(&self.path.join(name)), &self.inputs)?;
        file.write(text)?;
        file.commit()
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
