//! Where outputs go: the disk, or memory.
//!
//! A file is written as a [`Draft`], becomes [`Staged`] when it is complete, and takes its name
//! only when that is committed. Dropping either discards it.

mod disk;
mod memory;

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use cellwright_base::Result;
pub use disk::Disk;
pub use memory::Memory;

/// A place that holds files. Jobs write to it only through [`Outputs`](crate::Outputs).
pub trait Storage {
    /// Fails unless a file can be written under this name. It changes nothing.
    fn check(&self, path: &Path) -> Result<()>;

    /// The one name that all names of a file share, whether or not the file exists yet. A pipe or
    /// a device has none, as writing to it replaces nothing.
    fn identity(&self, path: &Path) -> Option<PathBuf>;

    /// Whether there is a file under this name that writing would replace.
    fn holds(&self, path: &Path) -> bool;

    /// Begins a file. What the name holds stays as it is.
    fn begin(&self, path: &Path) -> Result<Box<dyn Draft>>;

    /// Deletes a file.
    fn remove(&self, path: &Path) -> Result<()>;
}

/// A file that is being written.
pub trait Draft: Write + Seek {
    /// Makes sure that all of the content is stored.
    fn finish(self: Box<Self>) -> Result<Box<dyn Staged>>;
}

/// A complete file that does not have its name yet.
pub trait Staged {
    /// Puts it under its name, in one step.
    fn commit(self: Box<Self>) -> Result<()>;
}
