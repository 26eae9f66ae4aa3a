//! Estimates how many games there will be, for a progress bar.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Debug, Default)]
pub struct Meter(Arc<Mutex<Reading>>);

#[derive(Debug, Default)]
pub(super) struct Reading {
    /// The size of all input, if all of it has one.
    pub size: Option<u64>,
    /// As many entries as the selection allows.
    pub most: Option<u64>,
    /// Bytes read from disk, the text that they gave, and how much of that has been cut into games.
    pub stored: u64,
    pub unpacked: u64,
    pub used: u64,
    pub entries: u64,
    pub ended: bool,
}

impl Meter {
    /// How many entries there will be in all. Exact once the input has ended.
    pub fn expected(&self) -> Option<u64> {
        let reading = self.reading();
        if reading.ended {
            return Some(reading.entries);
        }
        let estimate = reading.size.filter(|&size| size > 0 && reading.entries > 0).map(|size| {
            let share = reading.stored as f64 / size as f64 * reading.used as f64 / reading.unpacked as f64;
            (reading.entries as f64 / share.min(1.0)).round() as u64
        });
        estimate.into_iter().chain(reading.most).min()
    }

    pub(super) fn reading(&self) -> MutexGuard<'_, Reading> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn count_stored<R>(&self, reader: R) -> Counted<R> {
        Counted { reader, meter: self.clone(), counter: |reading| &mut reading.stored }
    }

    pub(super) fn count_unpacked<R>(&self, reader: R) -> Counted<R> {
        Counted { reader, meter: self.clone(), counter: |reading| &mut reading.unpacked }
    }
}

pub(super) struct Counted<R> {
    reader: R,
    meter: Meter,
    counter: fn(&mut Reading) -> &mut u64,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.reader.read(buffer)?;
        *(self.counter)(&mut self.meter.reading()) += len as u64;
        Ok(len)
    }
}

impl<R: Seek> Seek for Counted<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }
}
