//! What work has to say when it goes on all the same.

use std::fmt;
use std::path::Path;

use crate::{Message, Place, RustNames, Vocabulary, message};

/// What a [`Diagnostic`] means for the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagnosticKind {
    /// The input could mean several things and one was chosen, so the result may be wrong.
    Guess,
    /// Something in the input or the work is not in the result.
    Loss,
    /// The result is right and whole, but may not be what the user expects.
    Information,
}

/// A guess, a loss or a piece of information. Libraries add these to a list, and never print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What it means for the result.
    pub kind: DiagnosticKind,
    /// Where it arose.
    pub place: Place,
    /// What happened.
    pub problem: Message,
    /// What the user can do about it.
    pub remedy: Option<Message>,
    /// Whether it is too usual to be worth a warning. See [`quiet`](Self::quiet).
    pub is_quiet: bool,
}

impl Diagnostic {
    fn new(kind: DiagnosticKind, problem: Message) -> Self {
        Self { kind, place: Place::default(), problem, remedy: None, is_quiet: false }
    }

    /// A diagnostic of kind [`DiagnosticKind::Guess`].
    pub fn guess(problem: impl Into<Message>) -> Self {
        Self::new(DiagnosticKind::Guess, problem.into())
    }

    /// A diagnostic of kind [`DiagnosticKind::Loss`].
    pub fn loss(problem: impl Into<Message>) -> Self {
        Self::new(DiagnosticKind::Loss, problem.into())
    }

    /// A diagnostic of kind [`DiagnosticKind::Information`].
    pub fn information(problem: impl Into<Message>) -> Self {
        Self::new(DiagnosticKind::Information, problem.into())
    }

    /// Says what the user can do about it.
    #[must_use]
    pub fn with_remedy(mut self, remedy: impl Into<Message>) -> Self {
        self.remedy = Some(remedy.into());
        self
    }

    /// Marks a loss that everyone expects, such as that of a file's comments. It is not shown, but
    /// it counts like any other where the file would be replaced.
    #[must_use]
    pub fn quiet(mut self) -> Self {
        self.is_quiet = true;
        self
    }

    /// Says which setting takes the place of a guess.
    #[must_use]
    pub fn overruled_by(self, setting: impl Into<Message>) -> Self {
        self.with_remedy(setting.into().and(" overrules that"))
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.place.name_file(file.as_ref());
        self
    }

    /// Names the line, counted from 1, unless one is named already.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.place.name_line(line);
        self
    }

    /// Whether it is of kind [`DiagnosticKind::Loss`].
    pub fn is_loss(&self) -> bool {
        self.kind == DiagnosticKind::Loss
    }

    /// `file, line N: problem; remedy`, in a front end's words.
    pub fn worded(&self, vocabulary: &dyn Vocabulary) -> String {
        Message::from(self.clone()).worded(vocabulary)
    }
}

impl From<Diagnostic> for Message {
    fn from(Diagnostic { place, problem, remedy, .. }: Diagnostic) -> Self {
        match remedy {
            Some(remedy) => message!("{place}", problem, "; ", remedy),
            None => message!("{place}", problem),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&RustNames))
    }
}
