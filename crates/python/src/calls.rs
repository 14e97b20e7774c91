//! What passes between Rust and Python in every call: errors, warnings and inputs.

use std::io;
use std::path::PathBuf;

use cellwright_base::{Diagnostic, DiagnosticKind, Error, ErrorKind};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::vocabulary::PythonNames;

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
