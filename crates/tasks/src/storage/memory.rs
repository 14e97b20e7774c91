use std::cell::{Cell, RefCell};
use std::io::{self, Cursor, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cellwright_base::{Result, format_bytes};

use super::{Draft, Staged, Storage};

/// Files that stay in memory: for Python's `to_bytes`, a page's downloads, and tests.
#[derive(Clone, Debug)]
pub struct Memory(Rc<Files>);

#[derive(Debug)]
struct Files {
    committed: RefCell<Vec<(PathBuf, Vec<u8>)>>,
    /// The bytes written to all drafts together.
    written: Cell<u64>,
    limit: u64,
}

struct MemoryFile {
    files: Rc<Files>,
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
}

impl Memory {
    /// An empty store, to which up to `limit` bytes can be written.
    pub fn new(limit: u64) -> Self {
        Self(Rc::new(Files { committed: RefCell::default(), written: Cell::new(0), limit }))
    }

    /// Takes out the files that have been committed, in that order.
    pub fn take_files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        self.0.committed.take()
    }
}

impl Storage for Memory {
    fn check(&self, _: &Path) -> Result<()> {
        Ok(())
    }

    /// A file here cannot replace an input, which is somewhere else.
    fn identity(&self, _: &Path) -> Option<PathBuf> {
        None
    }

    fn holds(&self, _: &Path) -> bool {
        false
    }

    fn begin(&self, path: &Path) -> Result<Box<dyn Draft>> {
        let files = Rc::clone(&self.0);
        Ok(Box::new(MemoryFile { files, path: path.into(), bytes: Cursor::default() }))
    }

    fn remove(&self, path: &Path) -> Result<()> {
        self.0.committed.borrow_mut().retain(|(name, _)| name != path);
        Ok(())
    }
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let refusal = |problem: String| io::Error::new(io::ErrorKind::OutOfMemory, problem);
        let written = self.files.written.get() + bytes.len() as u64;
        if written > self.files.limit {
            let limit = format_bytes(self.files.limit as f64);
            return Err(refusal(format!("files in memory can have at most {limit}")));
        }
        if self.bytes.get_mut().try_reserve(bytes.len()).is_err() {
            return Err(refusal("there is no memory left for it".into()));
        }
        self.files.written.set(written);
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for MemoryFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

impl Draft for MemoryFile {
    fn finish(self: Box<Self>) -> Result<Box<dyn Staged>> {
        Ok(self)
    }
}

impl Staged for MemoryFile {
    fn commit(self: Box<Self>) -> Result<()> {
        let Self { files, path, bytes } = *self;
        files.committed.borrow_mut().push((path, bytes.into_inner()));
        Ok(())
    }
}
