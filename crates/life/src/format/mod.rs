//! Reading and writing files.

mod cell_list;
mod life3;
mod npy;
mod records;
mod rle3;
mod settings;
mod vox;

use std::io::{self, Write};
use std::path::Path;

use cellwright_base::input::read_file;
use cellwright_base::text::{decode, foreign_format};
use cellwright_base::{Action, Budget, Diagnostic, Error, Resources, Result, extension, message};

use crate::{Pattern, Universe};

/// A kind of file that a universe can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `.life3`, the native text file, which holds everything.
    Life3,
    /// `.csv`: the cells alone.
    Csv,
    /// `.rle3`, Golly's file.
    Rle3,
    /// `.vox`, MagicaVoxel's file.
    Vox,
    /// `.npy`: a NumPy array of states, indexed `[x, y, z]`.
    Npy,
}

impl Format {
    /// The format that a file name's extension stands for.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        match extension(path.as_ref()).as_str() {
            "life3" => Ok(Self::Life3),
            "csv" => Ok(Self::Csv),
            "rle3" => Ok(Self::Rle3),
            "vox" => Ok(Self::Vox),
            "npy" => Ok(Self::Npy),
            _ => Err(Error::input(
                "the extension names no format for a universe",
                "end the name in .life3, .csv, .rle3, .vox or .npy",
            )
            .in_file(path)),
        }
    }

    /// Fails if this format cannot hold universes like this one, however they evolve.
    pub fn check(self, universe: &Universe) -> Result<()> {
        match self {
            Self::Rle3 => rle3::check(universe),
            Self::Npy => universe.space().size().map_or(Ok(()), npy::check),
            Self::Life3 | Self::Csv | Self::Vox => Ok(()),
        }
    }
}

impl Universe {
    /// Writes the universe, and adds to `diagnostics` what the format loses. That leaves out what
    /// it is never meant to hold: the settings for CSV and NumPy, and the eye and origin for RLE3.
    pub fn write(
        &self,
        format: Format,
        out: &mut dyn Write,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        format.check(self)?;
        let mut text = Text { out, pending: Vec::new() };
        match format {
            Format::Life3 => life3::write(self, &mut text)?,
            Format::Csv => life3::write_csv(self, &mut text)?,
            Format::Rle3 => rle3::write(self, &mut text, diagnostics)?,
            Format::Vox => vox::write(self, text.out)?,
            Format::Npy => npy::write(self, &mut text, diagnostics)?,
        }
        text.flush()
    }
}

impl Pattern {
    /// Reads a file in any format, which is recognised from its content.
    pub fn open(
        path: impl AsRef<Path>,
        resources: &Resources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let bytes = read_file(path.as_ref(), resources)?;
        Self::read(&bytes, &path.as_ref().display().to_string(), resources, diagnostics)
    }

    /// Reads a file's content. Messages call it `name`.
    pub fn read(
        bytes: &[u8],
        name: &str,
        resources: &Resources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let mut found = Vec::new();
        let mut read = || -> Result<Self> {
            let mut budget = Budget::new(resources);
            budget.take(bytes.len() as u64, "reading it")?;
            if bytes.starts_with(vox::MAGIC) {
                return vox::read(bytes, &mut budget, &mut found);
            } else if bytes.starts_with(npy::MAGIC) {
                return npy::read(bytes, &mut budget);
            }
            if let Some(picture) = foreign_format(bytes).filter(|name| name.ends_with("picture")) {
                let problem = format!("this is {picture}, not a list of cells");
                return Err(Error::input(
                    problem,
                    message!("if it shows a maze, use ", Action::Solve),
                ));
            }
            let text = decode(bytes, &mut budget)?;
            if text.trim().is_empty() {
                return Err(Error::input("the file is empty", "list cells as `x y z`, one a line"));
            }
            let read = if rle3::recognise(&text) { rle3::read } else { life3::read };
            read(&text, &mut budget, &mut found)
        };
        let pattern = read().map_err(|error| error.in_file(name))?;
        diagnostics.extend(found.into_iter().map(|diagnostic| diagnostic.in_file(name)));
        Ok(Self { name: name.to_string(), ..pattern })
    }
}

/// The loss of a part of a file that says nothing about its cells, and begins on this line.
fn not_kept(part: &str, line: usize) -> Diagnostic {
    Diagnostic::loss(format!("a universe does not keep {part}")).at_line(line).quiet()
}

/// Refuses a line that would take far more memory in pieces than it does whole.
fn check_length(number: usize, line: &str) -> Result<()> {
    const LONGEST: usize = 100_000;
    if line.len() <= LONGEST {
        return Ok(());
    }
    let problem = format!("this line has {} characters, and the limit is {LONGEST}", line.len());
    Err(Error::input(problem, "put each cell or setting on a line of its own").at_line(number))
}

/// Gathers small pieces of text into large writes.
struct Text<'a> {
    out: &'a mut dyn Write,
    pending: Vec<u8>,
}

impl Text<'_> {
    #[inline]
    fn push(&mut self, text: &[u8]) -> Result<()> {
        self.pending.extend_from_slice(text);
        if self.pending.len() >= 1 << 16 { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        let written: io::Result<()> = self.out.write_all(&self.pending);
        self.pending.clear();
        written.map_err(|cause| Error::io("write", &cause))
    }
}
