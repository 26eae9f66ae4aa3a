//! Downloads into a temporary file, so that a connection lasts as long as the site takes and not the engine.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

/// Gives the bytes that have arrived, waits for more, and ends as the download did. Dropping it ends the download.
pub struct Spool {
    file: Arc<Mutex<File>>,
    position: u64,
    length: u64,
    /// The size of each piece that is in the file. Dropped before the thread is waited for, which tells it to stop.
    arrivals: Receiver<io::Result<usize>>,
    _download: Joined,
}

impl Spool {
    /// Runs `download` on a thread of its own, and keeps as much of the body as that reads.
    pub fn new<R: Read + Send + 'static>(body: R, download: impl FnOnce(Tee<R>) + Send + 'static) -> io::Result<Self> {
        let file = Arc::new(Mutex::new(tempfile::tempfile()?));
        let (sender, arrivals) = mpsc::channel();
        let tee = Tee { body, file: file.clone(), sender };
        let thread = thread::Builder::new().spawn(move || download(tee))?;
        Ok(Self { file, position: 0, length: 0, arrivals, _download: Joined(Some(thread)) })
    }
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.position >= self.length {
            let Ok(arrival) = self.arrivals.recv() else { return Ok(0) };
            self.length += arrival? as u64;
        }
        let len =
            (&*seek(&self.file, SeekFrom::Start(self.position))?).take(self.length - self.position).read(buffer)?;
        self.position += len as u64;
        Ok(len)
    }
}

/// Copies what is read from it into the spool. Errors go there too, and here they look like the end.
pub struct Tee<R> {
    body: R,
    file: Arc<Mutex<File>>,
    sender: Sender<io::Result<usize>>,
}

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let arrival = match self.body.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Err(error),
            Err(error) => Err(error),
            Ok(len) => seek(&self.file, SeekFrom::End(0))
                .and_then(|mut file| file.write_all(&buffer[..len]).map(|()| len))
                .map_err(|error| io::Error::other(format!("the temporary file cannot be written: {error}"))),
        };
        let len = *arrival.as_ref().unwrap_or(&0);
        Ok(if self.sender.send(arrival).is_ok() { len } else { 0 })
    }
}

/// Both ends share the file's cursor.
fn seek(file: &Mutex<File>, to: SeekFrom) -> io::Result<MutexGuard<'_, File>> {
    let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
    file.seek(to)?;
    Ok(file)
}

/// Waits for the thread, so that its connection is closed before the next is opened.
struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}
