//! Saving: a file is made in memory, and handed to the browser when it is whole.

use std::io::{self, Cursor, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use cellwright_base::{Control, Result, format_bytes};

use super::{script, storage};
use crate::files::file_name;

const LARGEST: u64 = 512 << 20;

/// A file that is being written. Dropping it discards it.
pub struct Draft {
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
}

pub fn begin_file(path: &Path) -> Result<Draft> {
    Ok(Draft { path: path.into(), bytes: Cursor::default() })
}

/// Starts the download, or stores a copy for recovery, unless that is cancelled first.
pub fn commit_file(Draft { path, bytes }: Draft, control: &Control) -> Result<()> {
    control.check()?;
    match storage::holds(&path) {
        true => storage::store(&path.to_string_lossy(), bytes.get_ref()),
        false => script::download(&file_name(&path), bytes.get_ref()),
    }
    Ok(())
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let refusal = |problem: String| io::Error::new(io::ErrorKind::OutOfMemory, problem);
        if self.bytes.position() + bytes.len() as u64 > LARGEST {
            let limit = format_bytes(LARGEST as f64);
            return Err(refusal(format!("a file from a page can have at most {limit}")));
        }
        let reserved = self.bytes.get_mut().try_reserve(bytes.len());
        reserved.map_err(|_| refusal("the page has no memory left for it".into()))?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Draft {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}
