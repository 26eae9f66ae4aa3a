//! Finished analysis, kept in SQLite. It only ever saves time: whatever goes wrong here, the answer is searched again.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

/// The number is the format's version.
const FILE: &str = "analysis-1.sqlite";
const SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS entries (key BLOB NOT NULL UNIQUE, value BLOB NOT NULL);";
const SEAL_BYTES: usize = 8;
/// How long another process is waited for, once.
const PATIENCE: Duration = Duration::from_secs(2);

/// A digest of all that affects an answer.
pub struct Key([u8; 32]);

impl Key {
    /// Of the question as JSON. Another release may search otherwise, so it has keys of its own.
    pub fn new(question: &impl Serialize) -> Key {
        Key::in_release(env!("CARGO_PKG_VERSION"), question)
    }

    fn in_release(release: &str, question: &impl Serialize) -> Key {
        Key(Sha256::digest(serde_json::to_vec(&(release, question)).expect("a question is plain data")).into())
    }

    /// SQLite does not notice a damaged value, nor one filed under the wrong key.
    fn seal(&self, body: &[u8]) -> Vec<u8> {
        Sha256::new().chain_update(self.0).chain_update(body).finalize()[..SEAL_BYTES].to_vec()
    }
}

pub struct Store {
    path: PathBuf,
    /// Past this many bytes the oldest entries go.
    pub limit: u64,
    connection: OnceLock<Option<Mutex<Connection>>>,
}

impl Store {
    pub fn new(folder: &Path) -> Store {
        Store { path: folder.join(FILE), limit: 500_000_000, connection: OnceLock::new() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn get<T: DeserializeOwned>(&self, key: &Key) -> Option<T> {
        let select = "SELECT value FROM entries WHERE key = ?";
        let value: Vec<u8> = self.with(|db| db.query_row(select, [key.0], |row| row.get(0)).optional())??;
        let (_, body) = value.split_at_checked(SEAL_BYTES).filter(|(seal, body)| *seal == key.seal(body))?;
        serde_json::from_slice(&zstd::decode_all(body).ok()?).ok()
    }

    pub fn put(&self, key: &Key, value: &impl Serialize) {
        let Some(body) = serde_json::to_vec(value).ok().and_then(|json| zstd::bulk::compress(&json, 3).ok()) else {
            return;
        };
        self.with(|db| {
            db.execute("INSERT OR REPLACE INTO entries (key, value) VALUES (?, ?)", (key.0, [key.seal(&body), body].concat()))?;
            let used = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
            if db.query_row(used, [], |row| row.get::<_, i64>(0))?.unsigned_abs() > self.limit {
                db.execute("DELETE FROM entries WHERE rowid <= (SELECT (9 * min(rowid) + max(rowid)) / 10 FROM entries)", [])?;
            }
            Ok(())
        });
    }

    /// How many games and single positions are stored.
    pub fn entries(&self) -> u64 {
        let count = || self.with(|db| db.query_row("SELECT count(*) FROM entries", [], |row| row.get::<_, i64>(0)));
        self.path.exists().then(count).flatten().map_or(0, i64::unsigned_abs)
    }

    pub fn bytes(&self) -> u64 {
        let files = ["sqlite", "sqlite-wal", "sqlite-shm"].map(|extension| self.path.with_extension(extension));
        files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
    }

    /// Empties the file, however damaged it is. Windows would not let it be removed while anyone has it open.
    pub fn clear(&self) -> rusqlite::Result<()> {
        if !self.path.exists() {
            return Ok(());
        }
        let db = Connection::open(&self.path)?;
        db.busy_timeout(PATIENCE)?;
        // SQLite keeps its journal mode through a reset only if it has read the schema.
        let _ = db.prepare("SELECT 1 FROM sqlite_schema");
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_RESET_DATABASE, true)?;
        db.execute_batch("VACUUM")?;
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_RESET_DATABASE, false)?;
        db.execute_batch(SCHEMA)?;
        db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
    }

    fn with<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Option<T> {
        let connection = self.connection.get_or_init(|| self.connect().map(Mutex::new)).as_ref()?;
        let connection = connection.lock().unwrap_or_else(PoisonError::into_inner);
        let result = query(&connection);
        if result.as_ref().is_err_and(is_locked) {
            // Whoever has held it this long may hold it all day.
            let _ = connection.busy_timeout(Duration::ZERO);
        }
        result.inspect_err(|error| self.discard_if_damaged(error)).ok()
    }

    fn connect(&self) -> Option<Connection> {
        // Processes that make the file at the same moment can find it locked without being made to wait.
        let started = Instant::now();
        let writable = (0..3).take_while(|_| started.elapsed() < PATIENCE).find_map(|attempt| {
            std::thread::sleep(Duration::from_millis(10 * attempt));
            self.open().inspect_err(|error| self.discard_if_damaged(error)).ok()
        });
        writable.or_else(|| {
            let db = Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY).ok()?;
            db.busy_timeout(Duration::ZERO).ok().map(|()| db)
        })
    }

    fn open(&self) -> rusqlite::Result<Connection> {
        let _ = self.path.parent().map(fs::create_dir_all);
        let db = Connection::open(&self.path)?;
        db.busy_timeout(PATIENCE)?;
        db.execute_batch(SCHEMA)?;
        Ok(db)
    }

    fn discard_if_damaged(&self, error: &rusqlite::Error) {
        if matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)) {
            let _ = self.clear();
        }
    }
}

fn is_locked(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locked_store_is_waited_for_once_and_used_again_when_free() {
        let folder = tempfile::tempdir().unwrap();
        let (store, key) = (Store::new(folder.path()), Key::new(&["a"]));
        store.put(&key, &1);
        let other = Connection::open(store.path()).unwrap();
        other.execute_batch("BEGIN IMMEDIATE").unwrap();
        store.put(&key, &2);
        let patience = store.with(|db| db.query_row("PRAGMA busy_timeout", [], |row| row.get(0)));
        assert_eq!((patience, store.get(&key)), (Some(0), Some(1)));
        drop(other);
        store.put(&key, &3);
        assert_eq!(store.get(&key), Some(3));
    }

    #[test]
    fn a_store_that_is_cleared_while_in_use_goes_on_working() {
        let folder = tempfile::tempdir().unwrap();
        let (store, key) = (Store::new(folder.path()), |n: u32| Key::new(&n));
        (0..3000).for_each(|n| store.put(&key(n), &n));
        let full = store.bytes();
        Store::new(folder.path()).clear().unwrap();
        assert!(store.bytes() < full / 10);
        store.put(&key(1), &7);
        assert_eq!((store.get::<u32>(&key(0)), Store::new(folder.path()).get(&key(1))), (None, Some(7)));
    }

    #[test]
    fn a_file_that_is_no_database_is_made_into_one() {
        let folder = tempfile::tempdir().unwrap();
        let (store, key) = (Store::new(folder.path()), Key::new(&1));
        fs::write(store.path(), b"not a database".repeat(500)).unwrap();
        store.put(&key, &7);
        assert_eq!(store.get(&key), Some(7));
    }

    #[test]
    fn a_changed_value_is_not_served() {
        let folder = tempfile::tempdir().unwrap();
        let (store, first, second) = (Store::new(folder.path()), Key::new(&["a"]), Key::new(&["b"]));
        store.put(&first, &1);
        store.put(&second, &2);
        store
            .with(|db| db.execute("UPDATE entries SET value = (SELECT value FROM entries WHERE rowid = 1)", []))
            .unwrap();
        assert_eq!((store.get(&first), store.get::<i32>(&second)), (Some(1), None));
    }

    #[test]
    fn a_store_of_format_1_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path());
        fs::write(store.path(), include_bytes!("../../fixtures/formats/analysis-1.sqlite")).unwrap();
        let key = Key(store.with(|db| db.query_row("SELECT key FROM entries", [], |row| row.get(0))).unwrap());
        store.put(&Key::new(&"new"), &7);
        let old: serde_json::Value = store.get(&key).unwrap();
        assert_eq!([&old[0], &old[1][32]["best"]["line"][0]], ["Stockfish 15.1", "d1d8"]);
        assert_eq!((store.get(&Key::new(&"new")), store.entries()), (Some(7), 2));
    }

    #[test]
    fn a_key_is_the_digest_of_the_release_and_the_question_as_json() {
        let request = crate::search::Request::new(Default::default(), Vec::new(), crate::search::Limit::depth(3));
        let json = r#"["1.0",["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",false,[],{"depth":3,"nodes":null,"movetime":null},1,null,false]]"#;
        assert_eq!(Key::in_release("1.0", &request).0, *Sha256::digest(json));
    }

    #[test]
    fn the_oldest_entries_make_room() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store { limit: 40_000, ..Store::new(folder.path()) };
        let key = |n: u32| Key::new(&[&n.to_string()]);
        (0..1000).for_each(|n| store.put(&key(n), &n));
        assert_eq!((store.get::<u32>(&key(0)), store.get(&key(999))), (None, Some(999)));
        assert!(store.entries() < 500);
    }
}
