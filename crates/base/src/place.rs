use std::fmt;
use std::path::Path;

/// Where in the user's input something was found. Either part may be unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file, as the user named it.
    pub file: Option<String>,
    /// The line, counted from 1.
    pub line: Option<usize>,
}

impl Place {
    /// The first to name a file knows best, as when a map names its picture.
    pub(crate) fn name_file(&mut self, file: &Path) {
        self.file.get_or_insert_with(|| file.display().to_string());
    }

    pub(crate) fn name_line(&mut self, line: usize) {
        self.line.get_or_insert(line);
    }
}

/// The beginning of a message, such as `ship.life3, line 3: `, or nothing.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: "),
            (Some(file), None) => write!(f, "{file}: "),
            (None, Some(line)) => write!(f, "line {line}: "),
            (None, None) => Ok(()),
        }
    }
}
