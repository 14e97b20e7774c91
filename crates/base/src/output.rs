//! Saving through a temporary file and a rename.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::{Error, Result};

/// A file that is known to be writable. Making one changes nothing on disk.
///
/// To save several files so that a failure changes none, [`stage`](Self::stage) them all and then
/// [`commit`](Staged::commit) each.
#[derive(Clone, Debug)]
pub struct Output {
    name: PathBuf,
    /// Where `name` leads, so that saving through a link keeps the link.
    target: PathBuf,
    /// A device or a pipe, which a rename would destroy.
    is_stream: bool,
}

/// Content that is complete on disk but not yet under its name. Dropping it discards it.
#[derive(Debug)]
#[must_use = "nothing is saved until `commit`"]
pub struct Staged {
    output: Output,
    file: Option<TempPath>,
}

impl Output {
    /// Checks that `path` can be written, so that a mistake shows before long work.
    pub fn new(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::check(path).map_err(|cause| Error::io("write", &cause).in_file(path))
    }

    /// The one name that all names of a file share, whether or not it exists yet. A pipe or a
    /// device has none.
    pub fn identity(path: &Path) -> Option<PathBuf> {
        let output = Self::locate(path).ok().filter(|output| !output.is_stream)?;
        if let Ok(existing) = output.target.canonicalize() {
            return Some(existing);
        }
        Some(output.folder().canonicalize().ok()?.join(output.target.file_name()?))
    }

    fn check(path: &Path) -> io::Result<Self> {
        let output = Self::locate(path)?;
        if !output.is_stream {
            if output.target.exists() {
                // A rename would replace even a file that its owner has made read-only.
                File::options().append(true).open(&output.target)?;
            }
            output.temporary()?;
        }
        Ok(output)
    }

    /// Follows links to where the content would go.
    fn locate(path: &Path) -> io::Result<Self> {
        let mut output = Self { name: path.into(), target: path.into(), is_stream: false };
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => return Ok(Self { is_stream: true, ..output }),
            Ok(_) => {}
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => return Err(cause),
        }
        // This ends: `metadata` fails on a loop of links.
        while let Ok(next) = fs::read_link(&output.target) {
            if output.is_descriptor() {
                return Ok(Self { is_stream: true, ..output });
            }
            output.target = output.folder().join(next);
        }
        Ok(output)
    }

    /// Whether it names a file that is already open, as `/dev/stdout` does. The shell has chosen
    /// whether that is added to or replaced.
    fn is_descriptor(&self) -> bool {
        self.folder()
            .canonicalize()
            .is_ok_and(|folder| folder.starts_with("/proc") && folder.ends_with("fd"))
    }

    fn open_stream(&self) -> io::Result<File> {
        // Opened again, standard output would have a position of its own, and the two would overlap.
        #[cfg(unix)]
        if self.is_descriptor() && self.target.ends_with("1") {
            use std::os::fd::AsFd;
            return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
        }
        File::options().append(true).open(&self.target)
    }

    fn folder(&self) -> &Path {
        self.target.parent().filter(|path| !path.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn temporary(&self) -> io::Result<NamedTempFile> {
        // `tempfile`'s own opening would make the file private, and put its name in errors.
        tempfile::Builder::new()
            .prefix(".cellwright-")
            .suffix(".part")
            .make_in(self.folder(), |path| File::create_new(path))
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.name
    }

    /// Writes the content beside the target, which stays as it was.
    pub fn stage(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Staged> {
        let mut draft = self.begin()?;
        write(&mut draft).map_err(|error| error.in_file(&self.name))?;
        draft.finish()
    }

    /// Writes the content and puts it in place.
    pub fn save(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        self.stage(write)?.commit()
    }

    /// Opens the output for content that is written bit by bit.
    pub fn begin(&self) -> Result<Draft> {
        let open = || -> io::Result<(File, Option<TempPath>)> {
            if self.is_stream {
                return Ok((self.open_stream()?, None));
            }
            let temporary = self.temporary()?;
            if let Ok(old) = fs::metadata(&self.target) {
                // Some file systems have no permissions to set, which is no reason not to save.
                let _ = temporary.as_file().set_permissions(old.permissions());
            }
            let (handle, path) = temporary.into_parts();
            Ok((handle, Some(path)))
        };
        let (handle, file) = open().map_err(|cause| self.failure(&cause))?;
        let writer = BufWriter::with_capacity(1 << 16, handle);
        Ok(Draft { writer, staged: Staged { output: self.clone(), file } })
    }

    fn failure(&self, cause: &io::Error) -> Error {
        Error::io("write", cause).in_file(&self.name)
    }
}

/// An output that is being written. Dropping it discards it.
#[derive(Debug)]
pub struct Draft {
    writer: BufWriter<File>,
    staged: Staged,
}

impl Draft {
    /// Gets all of the content onto the disk.
    pub fn finish(mut self) -> Result<Staged> {
        let mut flush = || -> io::Result<()> {
            self.writer.flush()?;
            if self.staged.file.is_some() { self.writer.get_ref().sync_all() } else { Ok(()) }
        };
        flush().map_err(|cause| self.staged.output.failure(&cause))?;
        Ok(self.staged)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Seek for Draft {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.writer.seek(to)
    }
}

impl Staged {
    /// Puts the content under its name, in one step.
    pub fn commit(self) -> Result<()> {
        let Some(file) = self.file else { return Ok(()) };
        let renamed = file.persist(&self.output.target);
        renamed.map_err(|failure| self.output.failure(&failure.error))
    }
}

/// The extension of `path` in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
