use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::batch::Outcome;
use crate::cli::destination::Destination;
use crate::cli::options::GameOptions;
use crate::cli::run::Run;
use crate::cli::{Status, complain};
use crate::input::{self, Source};
use crate::output::Focus;
use crate::report::{self, Layout, Listing};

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

        let (focus, search) = (Focus { squad: self.games.squad(), side: None }, settings.search);
        let view = move |analyst: std::sync::Arc<_>, outcome: Outcome| {
            let sides = outcome.as_ref().ok().map(|game| focus.sides(&game.review));
            async move {
                let packed = match outcome.as_ref().ok().zip(sides) {
                    Some((game, sides)) => Some(report::pack(&analyst, search, game, sides).await),
                    None => None,
                };
                Ok((Listing::of(&outcome), packed))
            }
        };
        run.each(sources.clone(), self.games.selection(), view, |(listing, packed)| {
            if let Some((folder, packed)) = folder.as_ref().zip(packed.as_deref()) {
                let page = Layout::Game.start() + &Layout::Game.entry(&listing, Some(packed)) + &Layout::Game.end();
                folder.write(&report::file_name(listing.index), &page)?;
            }
            out.write(&layout.entry(&listing, packed.as_deref()))
        })?;
        out.write(&layout.end())?;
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
    inputs: &'a [Source],
}

impl<'a> Folder<'a> {
    fn create(path: &'a Path, inputs: &'a [Source]) -> Result<Folder<'a>> {
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))?;
        Ok(Folder { path, inputs })
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let mut file = Destination::new(Some(&self.path.join(name)), self.inputs)?;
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
        ([_], [file]) => file.file_prefix().map(|name| name.to_string_lossy().into_owned()),
        ([source], _) => source.account().map(str::to_owned),
        _ => None,
    };
    name.map_or("review.html".into(), |name| format!("{name}-review.html").into())
}
