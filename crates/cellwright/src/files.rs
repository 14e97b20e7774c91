//! Inputs and outputs as the command line names them.

use std::io::{self, Write};
use std::path::{Path, PathBuf, absolute};

use cellwright_base::input::{read_file, read_stream};
use cellwright_base::{
    CancellableWriter, Control, Diagnostic, Error, Output, Resources, Result, Staged,
};

use crate::terminal;

/// The content of a file, or of standard input for `-`, and its name for messages.
pub fn read(path: &Path, resources: &Resources) -> Result<(Vec<u8>, String)> {
    if path != "-" {
        return Ok((read_file(path, resources)?, path.display().to_string()));
    }
    let name = "standard input";
    let bytes = read_stream(io::stdin().lock(), resources).map_err(|error| error.in_file(name))?;
    Ok((bytes, name.into()))
}

/// Checks that a file can be written.
pub fn output(path: &Path) -> Result<Output> {
    if path == "-" {
        return Err(Error::input("`-` is not an output", "name a file"));
    }
    Output::new(path)
}

/// Checks a table that `flag` names, which must not be the input or one of the `-o` files.
pub fn side_output(
    path: &Path,
    flag: &str,
    input: Option<&Path>,
    outputs: &[PathBuf],
) -> Result<Output> {
    let resolve = |path: &Path| path.canonicalize().or_else(|_| absolute(path)).ok();
    let is_same = |other: &Path| resolve(other) == resolve(path);
    let problem = if input.is_some_and(is_same) {
        format!("{flag} would overwrite the input")
    } else if outputs.iter().any(|other| is_same(other)) {
        format!("both -o and {flag} would write it")
    } else {
        return output(path);
    };
    Err(Error::input(problem, "give it another name").in_file(path))
}

/// Outputs that take their names together, once all of them are complete.
pub struct Batch<'a> {
    control: &'a Control,
    staged: Vec<Staged>,
}

impl<'a> Batch<'a> {
    /// Cancelling `control` abandons the batch.
    pub fn new(control: &'a Control) -> Self {
        Self { control, staged: Vec::new() }
    }

    /// `write` is given the file and a list for its warnings.
    pub fn add(
        &mut self,
        output: &Output,
        write: impl FnOnce(&mut dyn Write, &mut Vec<Diagnostic>) -> Result<()>,
    ) -> Result<()> {
        let heading = format!("warning: {}", output.path().display());
        let staged = terminal::noting(&heading, |warnings| {
            let (control, written) = (self.control, &Control::new());
            terminal::with_spinner(Some(written), "writing", || {
                output
                    .stage(|out| write(&mut CancellableWriter { out, control, written }, warnings))
            })
        });
        self.control.check()?;
        self.staged.push(staged?);
        Ok(())
    }

    pub fn commit(self) -> Result<()> {
        self.control.check()?;
        self.staged.into_iter().try_for_each(Staged::commit)
    }
}
