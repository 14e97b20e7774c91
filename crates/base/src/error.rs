use std::fmt;
use std::io;
use std::path::Path;

use crate::{Message, Place, RustNames, Vocabulary, message};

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

/// A failure: what is wrong, where, and what would mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Fields>);

/// Boxed, so that a `Result` in a hot loop stays the size of a pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Fields {
    kind: ErrorKind,
    place: Place,
    problem: Message,
    remedy: Message,
    io_cause: Option<io::ErrorKind>,
}

impl Error {
    /// An error that says what is wrong and what would mend it.
    #[cold]
    pub fn new(kind: ErrorKind, problem: impl Into<Message>, remedy: impl Into<Message>) -> Self {
        Self(Box::new(Fields {
            kind,
            place: Place::default(),
            problem: problem.into(),
            remedy: remedy.into(),
            io_cause: None,
        }))
    }

    /// An error of kind [`ErrorKind::Input`].
    pub fn input(problem: impl Into<Message>, remedy: impl Into<Message>) -> Self {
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
        let mut error = Self::new(ErrorKind::Io, format!("cannot {action} it: {cause}"), remedy);
        error.0.io_cause = Some(cause.kind());
        error
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.place.name_file(file.as_ref());
        self
    }

    /// Names the line, counted from 1, unless one is named already.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.0.place.name_line(line);
        self
    }

    /// Says first what the problem is part of, such as "in the rule `45`".
    #[must_use]
    pub fn within(mut self, context: impl Into<Message>) -> Self {
        self.0.problem = context.into().and(": ").and(self.0.problem);
        self
    }

    /// Says more of the problem, after it.
    #[must_use]
    pub fn and(mut self, more: impl Into<Message>) -> Self {
        self.0.problem = self.0.problem.and(more);
        self
    }

    /// Gives another remedy, from a caller that knows better what the user is doing.
    #[must_use]
    pub fn with_remedy(mut self, remedy: impl Into<Message>) -> Self {
        self.0.remedy = remedy.into();
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file and the line at fault.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.line
    }

    /// What is wrong.
    pub fn problem(&self) -> &Message {
        &self.0.problem
    }

    /// What would mend it.
    pub fn remedy(&self) -> &Message {
        &self.0.remedy
    }

    /// What the system said, if reading or writing failed.
    pub fn io_cause(&self) -> Option<io::ErrorKind> {
        self.0.io_cause
    }

    /// `file, line N: problem; remedy`, in a front end's words.
    pub fn worded(&self, vocabulary: &dyn Vocabulary) -> String {
        Message::from(self.clone()).worded(vocabulary)
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        let Fields { place, problem, remedy, .. } = *error.0;
        message!("{place}", problem, "; ", remedy)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&RustNames))
    }
}

impl std::error::Error for Error {}
