//! Names with a number in them, as video tools write them: `frame%04d.png`.

use std::path::{Path, PathBuf};

/// The names of a sequence of files.
#[derive(Clone, Debug)]
pub struct Numbered {
    path: PathBuf,
    before: String,
    after: String,
    digits: usize,
}

impl Numbered {
    /// The sequence that a name stands for, if it has `%d`, or such as `%04d`, in it.
    pub fn parse(path: &Path) -> Option<Self> {
        let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
        let (digits, after) = rest.split_once('d')?;
        // `100%dense.png` is an ordinary name.
        if after.starts_with(char::is_alphabetic) {
            return None;
        }
        let digits = if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()?.into() };
        Some(Self { path: path.into(), before: before.into(), after: after.into(), digits })
    }

    /// The name of one file.
    pub fn name(&self, number: u64) -> PathBuf {
        let Self { path, before, after, digits } = self;
        path.with_file_name(format!("{before}{number:0digits$}{after}"))
    }
}
