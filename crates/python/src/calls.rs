//! Calling Rust from Python: errors, warnings, the GIL, Ctrl-C, and where bytes come from and go.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cellwright_base::input::read_file;
use cellwright_base::{
    CancellableWriter, Control, Diagnostic, DiagnosticKind, Error, ErrorKind, Output, Resources,
    Result,
};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::vocabulary::PythonNames;

/// How often a long call looks for Ctrl-C and reports its progress.
const GLANCE: Duration = Duration::from_millis(50);

/// An ordinary exception, which also has the error's parts as attributes.
pub fn exception(error: Error) -> PyErr {
    let message = error.worded(&PythonNames);
    let exception = match error.kind() {
        ErrorKind::Memory => PyMemoryError::new_err(message),
        ErrorKind::Io => {
            io::Error::new(error.io_cause().unwrap_or(io::ErrorKind::Other), message).into()
        }
        _ => PyValueError::new_err(message),
    };
    let labelled = Python::attach(|py| -> PyResult<()> {
        let value = exception.value(py);
        value.setattr("problem", error.problem().worded(&PythonNames))?;
        value.setattr("remedy", error.remedy().worded(&PythonNames))?;
        value.setattr("file", &error.place().file)?;
        value.setattr("line", error.line())
    });
    labelled.err().unwrap_or(exception)
}

/// Raises each diagnostic as a `CellwrightWarning`.
pub fn warn(py: Python<'_>, diagnostics: Vec<Diagnostic>) -> PyResult<()> {
    for diagnostic in diagnostics {
        let kind = match diagnostic.kind {
            DiagnosticKind::Guess => "guess",
            DiagnosticKind::Loss => "loss",
            DiagnosticKind::Information => "information",
        };
        let arguments = (diagnostic.worded(&PythonNames), kind);
        py.import("cellwright._support")?.call_method1("warn", arguments)?;
    }
    Ok(())
}

/// A file's content, or its name.
#[derive(FromPyObject)]
pub enum Input {
    Bytes(PyBackedBytes),
    File(PathBuf),
}

impl From<Input> for cellwright_tasks::Source {
    fn from(input: Input) -> Self {
        match input {
            Input::Bytes(bytes) => Self::Bytes(bytes[..].into()),
            Input::File(path) => Self::File(path),
        }
    }
}

// What follows goes once `maze.rs` and `search.rs` use `jobs.rs` and `keywords.rs`.

/// Does `work` without the GIL, and turns its warnings into Python's.
pub fn long<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Control, &mut Vec<Diagnostic>) -> Result<T> + Send,
) -> PyResult<T> {
    long_with_progress(py, None, work)
}

/// `progress` is called with the units done. Only the main thread hears signals, so the work goes
/// to another thread while this one listens.
pub fn long_with_progress<T: Send>(
    py: Python<'_>,
    progress: Option<Py<PyAny>>,
    work: impl FnOnce(&Control, &mut Vec<Diagnostic>) -> Result<T> + Send,
) -> PyResult<T> {
    let (control, mut warnings) = (Control::new(), Vec::new());
    let glance = |py: Python<'_>| {
        py.check_signals()?;
        progress.iter().try_for_each(|progress| progress.call1(py, (control.done(),)).map(drop))
    };
    let outcome = py.detach(|| {
        std::thread::scope(|scope| {
            let (alive, ended) = mpsc::channel::<()>();
            let worker = std::thread::Builder::new().spawn_scoped(scope, || {
                let _alive = alive;
                work(&control, &mut warnings)
            })?;
            while ended.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                Python::attach(glance).inspect_err(|_| control.cancel())?;
            }
            worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                .map_err(exception)
        })
    })?;
    progress.iter().try_for_each(|progress| progress.call1(py, (control.done(),)).map(drop))?;
    warn(py, warnings)?;
    Ok(outcome)
}

/// A file's content, or its name.
#[derive(FromPyObject)]
pub enum Source {
    Bytes(PyBackedBytes),
    File(PathBuf),
}

impl Source {
    /// Shows `read` the bytes, and their name for messages.
    pub fn with<T>(
        &self,
        resources: &Resources,
        read: impl FnOnce(&[u8], &str) -> Result<T>,
    ) -> Result<T> {
        match self {
            Self::Bytes(bytes) => read(bytes, "the data"),
            Self::File(path) => read(&read_file(path, resources)?, &path.display().to_string()),
        }
    }
}

/// A file, or else memory, with a name whose extension gives the format.
#[derive(FromPyObject)]
pub struct Destination(PathBuf, bool);

impl Destination {
    pub fn name(&self) -> &Path {
        &self.0
    }

    /// Returns the bytes, unless they went to a file.
    pub fn write(
        &self,
        control: &Control,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Vec<u8>> {
        let (Self(name, is_file), mut bytes) = (self, Vec::new());
        let watched = |out: &mut dyn Write| {
            write(&mut CancellableWriter { out, control, written: &Control::new() })
        };
        if *is_file { Output::new(name)?.save(watched) } else { watched(&mut bytes) }
            .map(|()| bytes)
    }
}
