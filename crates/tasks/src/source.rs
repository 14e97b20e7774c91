//! Where a job's input comes from.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cellwright_base::input::{read_file, read_stream};
use cellwright_base::{Resources, Result};

/// An input that has not been read yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file or, in a page, an upload.
    File(PathBuf),
    /// The standard input of the process.
    StandardInput,
    /// The content of a file, already in memory.
    Bytes(Arc<[u8]>),
}

impl Source {
    /// An argument of a command, where `-` is standard input.
    pub fn from_argument(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        if path == Path::new("-") { Self::StandardInput } else { Self::File(path) }
    }

    /// The file's path, if it is a file.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::StandardInput | Self::Bytes(_) => None,
        }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::StandardInput => "standard input".into(),
            Self::Bytes(_) => "the data".into(),
        }
    }

    /// All of its bytes, within the memory limit.
    pub fn read(&self, resources: &Resources) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::File(path) => read_file(path, resources).map(Cow::Owned),
            Self::StandardInput => read_stream(io::stdin().lock(), resources)
                .map(Cow::Owned)
                .map_err(|error| error.in_file(self.name())),
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }
}
