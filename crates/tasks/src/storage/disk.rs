use std::path::{Path, PathBuf};

use cellwright_base::{Error, Output, Result};

use super::{Draft, Staged, Storage};

/// The file system. Files are written under temporary names, and renamed.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Storage for Disk {
    fn check(&self, path: &Path) -> Result<()> {
        Output::new(path).map(drop)
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        Output::identity(path)
    }

    fn holds(&self, path: &Path) -> bool {
        path.is_file() && Output::identity(path).is_some()
    }

    fn begin(&self, path: &Path) -> Result<Box<dyn Draft>> {
        Ok(Box::new(Output::new(path)?.begin()?))
    }

    fn remove(&self, path: &Path) -> Result<()> {
        std::fs::remove_file(path).map_err(|cause| Error::io("remove", &cause).in_file(path))
    }
}

impl Draft for cellwright_base::Draft {
    fn finish(self: Box<Self>) -> Result<Box<dyn Staged>> {
        Ok(Box::new(cellwright_base::Draft::finish(*self)?))
    }
}

impl Staged for cellwright_base::Staged {
    fn commit(self: Box<Self>) -> Result<()> {
        cellwright_base::Staged::commit(*self)
    }
}
