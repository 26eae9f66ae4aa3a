//! A report's folder. Its files are held back until all are there, and replace none but those of an earlier report.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::destination::{Destination, ensure_no_input};
use crate::input::Source;
use crate::report;

pub struct ReportFolder {
    path: PathBuf,
    /// All files, one after another, with their names and lengths.
    draft: File,
    files: Vec<(String, u64)>,
}

impl ReportFolder {
    pub fn new(path: &Path, inputs: &[Source]) -> Result<ReportFolder> {
        let existing = fs::read_dir(path).into_iter().flatten().flatten();
        for file in existing.filter(|file| report::is_file_name(&file.file_name().to_string_lossy())) {
            if !is_report(&file.path()) {
                ensure_no_input(&file.path(), inputs)?;
                ensure_replaceable(&file.path())?;
            }
        }
        let near = std::path::absolute(path)?.ancestors().find(|folder| folder.exists()).map(Path::to_owned);
        let draft = tempfile::tempfile_in(near.unwrap_or_default());
        let draft = draft.with_context(|| format!("cannot write into {}", path.display()))?;
        Ok(ReportFolder { path: path.to_owned(), draft, files: Vec::new() })
    }

    pub fn add(&mut self, name: &str, text: &str) -> Result<()> {
        self.files.push((name.to_owned(), text.len() as u64));
        self.draft.write_all(text.as_bytes()).with_context(|| format!("cannot write into {}", self.path.display()))
    }

    pub fn commit(mut self) -> Result<()> {
        fs::create_dir_all(&self.path).with_context(|| format!("cannot make the folder {}", self.path.display()))?;
        self.draft.rewind()?;
        for (name, len) in self.files {
            let (mut out, mut bytes) = (Destination::replacing(&self.path.join(name))?, Vec::new());
            (&self.draft).take(len).read_to_end(&mut bytes)?;
            out.write_bytes(&bytes)?;
            out.commit()?;
        }
        Ok(())
    }
}

/// For a file that the user has not named.
pub fn ensure_replaceable(path: &Path) -> Result<()> {
    let advice = "name another place with -o";
    ensure!(!path.exists() || is_report(path), "{} is not from a report of kibitzer's; {advice}", path.display());
    Ok(())
}

fn is_report(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(1 << 20).read_to_end(&mut start)).is_ok()
        && report::is_ours(&String::from_utf8_lossy(&start))
}
