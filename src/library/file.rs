//! Opening the file, and reading and writing it safely beside other processes.

use std::fmt::Display;
use std::fs::{DirBuilder, File};
use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::Result;

const FILE: &str = "library.sqlite";
const FORMAT: i32 = 1;
const APPLICATION: i32 = i32::from_be_bytes(*b"kibz");
/// How long another server is waited for.
const PATIENCE: Duration = Duration::from_secs(30);

/// Its text names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct LibraryError(String);

pub struct Library {
    /// What messages call the file.
    name: String,
    connection: Mutex<Connection>,
}

impl Library {
    /// The library in that folder, which is made if there is none.
    pub fn open(folder: &Path) -> Result<Library> {
        let path = folder.join(FILE);
        let name = path.display().to_string();
        create_private(folder, &path).map_err(|error| LibraryError(format!("cannot create {name}: {error}")))?;
        let library = Library::connect(&path, name, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        if library.read(is_blank)? {
            library.transact(TransactionBehavior::Immediate, |db| {
                // Another server may have come first.
                if is_blank(db)? {
                    db.execute_batch(include_str!("schema.sql"))?;
                    db.pragma_update(None, "application_id", APPLICATION)?;
                    db.pragma_update(None, "user_version", FORMAT)?;
                }
                Ok(())
            })?;
        }
        library.checked()
    }

    /// An exported library, which is only read.
    pub fn open_export(path: &Path, name: &str) -> Result<Library> {
        Library::connect(path, name.to_owned(), OpenFlags::SQLITE_OPEN_READ_ONLY)?.checked()
    }

    /// With SQLite's rollback journal, and not its write-ahead log, the one file is always the whole library.
    fn connect(path: &Path, name: String, flags: OpenFlags) -> Result<Library> {
        let connection = Connection::open_with_flags(path, flags);
        let connection = connection.map_err(|error| LibraryError(format!("cannot open {name}: {error}")))?;
        let library = Library { name, connection: Mutex::new(connection) };
        library.with(|db| {
            db.busy_timeout(PATIENCE)?;
            db.execute_batch("PRAGMA trusted_schema = OFF; PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA")
        })?;
        Ok(library)
    }

    fn checked(self) -> Result<Library> {
        match self.read(|db| Ok((pragma(db, "application_id")?, pragma(db, "user_version")?)))? {
            (APPLICATION, FORMAT) => {}
            (APPLICATION, newer @ 2..) => return Err(self.newer(newer)),
            _ => {
                return Err(LibraryError(format!("{} is not a library of kibitzer's; it is left as it is", self.name)));
            }
        }
        let check: String = self.read(|db| db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)))?;
        if check == "ok" { Ok(self) } else { Err(self.damaged(check.lines().last().unwrap_or_default())) }
    }

    /// Changes whenever the library does, whoever has changed it.
    pub fn revision(&self) -> Result<u64> {
        self.read(|db| Ok(db.total_changes() + u64::from(pragma(db, "data_version")?.unsigned_abs())))
    }

    /// The queries see the library as it was at one moment.
    pub(super) fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, query)
    }

    /// All of the change is on the disk when this returns, or none of it.
    pub(super) fn write<T>(&self, change: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        // A later release may have converted the file since it was opened.
        self.transact(TransactionBehavior::Immediate, |db| match pragma(db, "user_version")? {
            FORMAT => change(db).map(Ok),
            other => Ok(Err(self.newer(other))),
        })?
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.with(|db| {
            let transaction = db.transaction_with_behavior(behavior)?;
            let result = work(&transaction)?;
            transaction.commit().map(|()| result)
        })
    }

    pub(super) fn with<T>(&self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T> {
        let result = work(&mut self.connection.lock().unwrap_or_else(PoisonError::into_inner));
        result.map_err(|error| match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => self.damaged(error),
            _ => LibraryError(format!("{}: {error}", self.name)),
        })
    }

    pub(super) fn damaged(&self, why: impl Display) -> LibraryError {
        LibraryError(format!("{} is damaged, or no library ({why}); it is left as it is", self.name))
    }

    fn newer(&self, format: i32) -> LibraryError {
        LibraryError(format!(
            "{} has format {format}, from a newer kibitzer, and this one reads format {FORMAT}; it is left as it is",
            self.name
        ))
    }
}

/// A parameter for `json_each`.
pub(super) fn list(values: &[impl serde::Serialize]) -> String {
    serde_json::json!(values).to_string()
}

fn pragma(db: &Connection, name: &str) -> rusqlite::Result<i32> {
    db.pragma_query_value(None, name, |row| row.get(0))
}

fn is_blank(db: &Connection) -> rusqlite::Result<bool> {
    Ok(pragma(db, "schema_version")? == 0 && pragma(db, "user_version")? == 0 && pragma(db, "application_id")? == 0)
}

/// Makes the folder and the file, where they are missing, for their owner alone.
fn create_private(folder: &Path, path: &Path) -> io::Result<()> {
    let (mut folders, mut file) = (DirBuilder::new(), File::options());
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        folders.mode(0o700);
        file.mode(0o600);
    }
    folders.recursive(true).create(folder)?;
    match file.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}
