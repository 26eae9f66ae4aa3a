//! Stockfish's official release: which of its files fits this machine, and how the program gets out of it.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tempfile::TempPath;
use zip::ZipArchive;

use super::find::is_stockfish;
use crate::folders;
use crate::input::{Packing, decompressed};

/// As the engine introduces itself.
pub const NAME: &str = "Stockfish 19";
const FOLDER_URL: &str = "https://github.com/official-stockfish/Stockfish/releases/download/sf_19";
/// Of an archive, and of the program in it. Each has about a tenth of that.
const LARGEST: u64 = 1 << 30;

/// A "universal" build, which picks the code for the processor as it starts.
#[derive(Clone, Copy)]
pub struct Build {
    pub file: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

impl Build {
    pub fn for_this_machine() -> Option<Build> {
        let (file, bytes, sha256) = match (OS, ARCH) {
            ("linux", "x86_64") => (
                "stockfish-linux-x86-64-universal.tar.gz",
                81_388_977,
                "9defc0d4e55d49c65a6d042f3e571a39fcea499ade6dbe741b53b8c65e03611f",
            ),
            ("linux", "aarch64") => (
                "stockfish-linux-arm64-universal.tar.gz",
                80_181_250,
                "fe26cfd1d9db4c8af3d21e24d9ff34cacb31c1f940085a7583da11796f2bac01",
            ),
            ("macos", "x86_64" | "aarch64") => (
                "stockfish-macos-universal.tar.gz",
                82_323_876,
                "a1f0e3bcc5a6927a11fe6fc8e54a779754645f3c2bae2cf13420fd1957adaa77",
            ),
            ("windows", "x86_64") => (
                "stockfish-windows-x86-64-universal.zip",
                81_431_614,
                "3c8bf1f9ea66a09350a40df4f632288285ac206d99f33ab5842c408fc30b48a7",
            ),
            ("windows", "aarch64") => (
                "stockfish-windows-arm64-universal.zip",
                80_190_536,
                "8372ad3f0d7276deb2c70f801f541ec7db463219fc6d9c7592864e542aa4f401",
            ),
            _ => return None,
        };
        Some(Build { file, bytes, sha256 })
    }

    pub fn url(&self) -> String {
        format!("{FOLDER_URL}/{}", self.file)
    }
}

/// Where the installed engine is, or would be.
pub fn installed_path() -> Option<PathBuf> {
    Some(folders::data()?.join("engine").join(format!("stockfish{EXE_SUFFIX}")))
}

/// An archive whose sum is right. Its file has no name, so nothing is left behind however the program ends.
pub struct Archive(File);

impl Archive {
    /// Copies the bytes into that folder and checks them.
    pub fn receive(bytes: impl Read, sha256: &str, folder: &Path) -> io::Result<Archive> {
        let mut file = tempfile::tempfile_in(folder)?;
        copy_within_limit(bytes, &mut file)?;
        file.rewind()?;
        let (mut digest, mut block) = (Sha256::new(), vec![0; 1 << 16]);
        while let len @ 1.. = file.read(&mut block)? {
            digest.update(&block[..len]);
        }
        let found: String = digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        if found != sha256 {
            return Err(io::Error::other(format!("its SHA-256 is {found}, and should be {sha256}")));
        }
        file.rewind().map(|()| Archive(file))
    }

    /// The program, as a temporary file in that folder. No name from the archive reaches the disk.
    pub fn unpack(self, folder: &Path) -> io::Result<TempPath> {
        let mut program = tempfile::Builder::new().prefix(".new").suffix(EXE_SUFFIX).tempfile_in(folder)?;
        let is_there = match decompressed(&self.0)? {
            (Packing::Tar, bytes) => from_tar(bytes, program.as_file_mut())?,
            (Packing::Zip, _) => from_zip(BufReader::new(&self.0), program.as_file_mut())?,
            _ => return Err(io::Error::other("it is no zip, tar or tar.gz; name a program itself with --engine")),
        };
        if !is_there {
            return Err(io::Error::other("there is no Stockfish in it"));
        }
        #[cfg(unix)]
        program.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        program.as_file().sync_all()?;
        // A file that is open for writing cannot be run.
        Ok(program.into_temp_path())
    }
}

fn from_tar(archive: impl Read, out: &mut File) -> io::Result<bool> {
    for entry in tar::Archive::new(archive).entries()? {
        let entry = entry?;
        if entry.header().entry_type().is_file() && is_program(&entry.path()?) {
            return copy_within_limit(entry, out).map(|()| true);
        }
    }
    Ok(false)
}

fn from_zip(archive: impl Read + Seek, out: &mut File) -> io::Result<bool> {
    let mut archive = ZipArchive::new(archive)?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        if entry.is_file() && entry.enclosed_name().is_some_and(|path| is_program(&path)) {
            return copy_within_limit(entry, out).map(|()| true);
        }
    }
    Ok(false)
}

/// The pages of the wiki, a folder further down, begin with the same word.
fn is_program(member: &Path) -> bool {
    member.parent() == Some(Path::new("stockfish")) && is_stockfish(member)
}

fn copy_within_limit(bytes: impl Read, out: &mut File) -> io::Result<()> {
    match io::copy(&mut bytes.take(LARGEST), out)? {
        LARGEST => Err(io::Error::other("it is larger than a gigabyte")),
        _ => Ok(()),
    }
}
