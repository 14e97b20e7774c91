use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Error, ErrorKind, Result};

/// A handle on long work: another thread reads its progress or cancels it through a clone.
///
/// Cancelled work stops at the next point where its state is whole, and says how far it got
/// or, where part of the work is of no use, fails with [`ErrorKind::Cancelled`].
#[derive(Clone, Debug, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    done: Arc<AtomicU64>,
}

impl Control {
    /// A handle that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A handle that is cancelled together with this one, and counts other units.
    #[must_use]
    pub fn sharing_cancellation(&self) -> Self {
        Self { cancelled: self.cancelled.clone(), done: Arc::default() }
    }

    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether the work has been asked to stop.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        crate::host::give_way();
        self.cancelled.load(Relaxed)
    }

    /// Fails if the work has been asked to stop.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(Error::new(
                ErrorKind::Cancelled,
                "stopped early",
                "run it again to finish",
            ));
        }
        Ok(())
    }

    /// Counts more units of work as done. Each task documents its unit.
    #[inline]
    pub fn advance(&self, units: u64) {
        self.done.fetch_add(units, Relaxed);
    }

    /// The units of work done so far.
    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }
}

/// An output that can be cancelled.
pub struct CancellableWriter<'a> {
    /// Where the bytes go.
    pub out: &'a mut dyn Write,
    /// Writing fails once this is cancelled.
    pub control: &'a Control,
    /// Counts the bytes that pass.
    pub written: &'a Control,
}

impl Write for CancellableWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.control.check().map_err(io::Error::other)?;
        self.out.write(bytes).inspect(|&count| self.written.advance(count as u64))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
