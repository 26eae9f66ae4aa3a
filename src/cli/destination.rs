//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use same_file::Handle;

use crate::input::{self, Source};
use crate::output::ink::{Ink, steers};
use crate::pgn::Pieces;

static COMMITS: Mutex<()> = Mutex::new(());

/// Waits for a file that is being put in place, and keeps the next from starting.
pub fn hold_commits() -> MutexGuard<'static, ()> {
    COMMITS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub enum Destination {
    Stdout,
    /// A device or a named pipe, which cannot be replaced.
    Stream(File),
    /// The draft has no name, so nothing is left behind however the program ends.
    File {
        path: PathBuf,
        draft: File,
    },
}

impl Destination {
    /// Standard output, or that file unless it is one of the inputs.
    pub fn new(path: Option<&Path>, inputs: &[Source]) -> Result<Destination> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            // What is appended to an input would be read again, without end.
            let advice = "write to another file, or use `annotate --in-place`";
            ensure!(!is_input(Handle::stdout(), inputs), "standard output goes into one of the inputs; {advice}");
            return Ok(Destination::Stdout);
        };
        let (extension, packed) = input::extension(path);
        let is_plain = !packed && !["zip", "tar"].contains(&extension.as_str());
        ensure!(is_plain, "{} would not be packed as its name says; pipe the output into a packer", path.display());
        ensure_no_input(path, inputs)?;
        Destination::replacing(path)
    }

    /// The older file that this would replace.
    pub fn older(&self) -> Option<&Path> {
        if let Destination::File { path, .. } = self { path.exists().then_some(path) } else { None }
    }

    pub fn replacing(path: &Path) -> Result<Destination> {
        let open = || {
            // Renaming over a file would succeed even where its owner has protected it.
            match File::options().write(true).open(path) {
                Ok(old) if !old.metadata().is_ok_and(|old| old.is_file()) => return Ok(Destination::Stream(old)),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
            // Writing through a link keeps the link.
            let path = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            io::Result::Ok(Destination::File { draft: tempfile::tempfile_in(folder(&path))?, path })
        };
        open().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn ink(&self) -> Ink {
        let colour = matches!(self, Destination::Stdout) && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Ink { colour, pieces: Pieces::ENGLISH }
    }

    /// Writes text in which all that is foreign has been escaped.
    pub fn write_styled(&mut self, text: &str) -> Result<()> {
        match self.ink().colour {
            true => Ok(AutoStream::always(io::stdout()).write_all(text.as_bytes())?),
            false => self.write_bytes(text.as_bytes()),
        }
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Destination::Stdout => io::stdout().write_all(bytes)?,
            Destination::Stream(file) => file.write_all(bytes)?,
            Destination::File { path, draft } => {
                draft.write_all(bytes).with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        Ok(())
    }

    /// Writes data exactly, except that a terminal gets no control characters.
    pub fn write(&mut self, text: &str) -> Result<()> {
        if matches!(self, Destination::Stdout) && io::stdout().is_terminal() {
            return self.write_styled(&text.replace(|c| steers(c) && !"\n\t".contains(c), "\u{fffd}"));
        }
        self.write_styled(text)
    }

    pub fn write_json(&mut self, value: &impl serde::Serialize) -> Result<()> {
        self.write(&(serde_json::to_string_pretty(value)? + "\n"))
    }

    /// Puts the file in place. Without this call the old one stays as it was.
    pub fn commit(self) -> Result<()> {
        let Destination::File { path, mut draft } = self else { return Ok(io::stdout().flush()?) };
        let _commit = hold_commits();
        let mut put_in_place = || {
            // Made like any other file, so that it gets the usual permissions.
            let mut file =
                tempfile::Builder::new().prefix(".kibitzer").make_in(folder(&path), |path| File::create_new(path))?;
            if let Ok(old) = path.metadata() {
                file.as_file().set_permissions(old.permissions())?;
                #[cfg(unix)]
                {
                    use std::os::unix::fs::{MetadataExt, fchown};
                    let _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
                }
            }
            draft.rewind()?;
            io::copy(&mut draft, file.as_file_mut())?;
            file.as_file().sync_all()?;
            // Unlike `persist`, this also replaces a file that someone on Windows is reading.
            fs::rename(file.into_temp_path(), &path)
        };
        put_in_place().with_context(|| format!("cannot write {}", path.display()))
    }
}

pub fn ensure_no_input(path: &Path, inputs: &[Source]) -> Result<()> {
    let advice = "choose another name (only `annotate --in-place` replaces an input)";
    ensure!(
        !(path.is_file() && is_input(Handle::from_path(path), inputs)),
        "{} is one of the inputs; {advice}",
        path.display()
    );
    Ok(())
}

fn is_input(output: io::Result<Handle>, inputs: &[Source]) -> bool {
    let is_file = |output: &Handle| output.as_file().metadata().is_ok_and(|file| file.is_file());
    output.ok().filter(is_file).is_some_and(|output| {
        let files = input::files(inputs).into_iter().filter(|file| file.is_file()).map(Handle::from_path);
        files.chain(inputs.contains(&Source::Stdin).then(Handle::stdin)).flatten().any(|input| input == output)
    })
}

/// The format that was asked for, or else the one that the file's name stands for, or else the command's usual one.
pub fn format_for<F: ValueEnum>(asked: Option<F>, path: Option<&Path>) -> Result<F> {
    let extension = path.map(|path| input::extension(path).0.replace("ndjson", "jsonl")).unwrap_or_default();
    if let Some(format) = asked.or_else(|| F::from_str(&extension, true).ok()) {
        return Ok(format);
    }
    let is_other = ["csv", "json", "jsonl", "pgn", "html", "tsv", "xlsx", "pdf"].contains(&extension.as_str());
    ensure!(!is_other, "this command does not write .{extension} files; choose another name");
    Ok(F::value_variants()[0].clone())
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Prints lines in which all that is foreign has been escaped.
pub fn print_lines(lines: &[String]) -> Result<()> {
    Destination::Stdout.write_styled(&lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>())
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    Destination::Stdout.write_json(value)
}
