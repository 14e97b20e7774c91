use std::fmt;
use std::io;
use std::path::Path;

/// The result of anything in Cellwright that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or a value is malformed, out of range or at odds with another.
    Input,
    /// The work needs more memory than it may use.
    Memory,
    /// Reading or writing failed.
    Io,
    /// The work was cancelled before it had a result.
    Cancelled,
}

/// A failure, worded for the user: `file, line N: problem; remedy`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    file: Option<String>,
    line: Option<usize>,
    message: String,
    cause: Option<io::ErrorKind>,
}

impl Error {
    /// An error that says what is wrong and what would mend it.
    pub fn new(kind: ErrorKind, problem: impl fmt::Display, remedy: impl fmt::Display) -> Self {
        Self { kind, file: None, line: None, cause: None, message: format!("{problem}; {remedy}") }
    }

    /// An error of kind [`ErrorKind::Input`].
    pub fn input(problem: impl fmt::Display, remedy: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, problem, remedy)
    }

    /// An error of kind [`ErrorKind::Io`], for an `action` such as "read" or "write".
    pub fn io(action: &str, cause: &io::Error) -> Self {
        use io::ErrorKind::*;
        let remedy = match cause.kind() {
            NotFound | NotADirectory => "check the name and that its folder exists",
            IsADirectory => "name a file, not a folder",
            PermissionDenied | ReadOnlyFilesystem => "change its permissions or use another place",
            StorageFull | QuotaExceeded | FileTooLarge => "free some space or use another disk",
            OutOfMemory => "make it smaller",
            _ => "check the path and the disk",
        };
        let error = Self::new(ErrorKind::Io, format!("cannot {action} it: {cause}"), remedy);
        Self { cause: Some(cause.kind()), ..error }
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| file.as_ref().display().to_string());
        self
    }

    /// Names the line, counted from 1, unless one is named already.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Says first what the problem is part of, such as "in the rule `45`".
    #[must_use]
    pub fn within(mut self, context: impl fmt::Display) -> Self {
        self.message = format!("{context}: {}", self.message);
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

/// What the system said, if reading or writing failed.
pub fn io_cause(error: &Error) -> Option<io::ErrorKind> {
    error.cause
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
