//! The desktop: a window, threads and files.

mod dialog;
mod listing;
mod threads;
mod window;

use std::path::{Path, PathBuf};

use cellwright_base::{Control, Draft, Output, Result};
pub use dialog::{FileDialog, path_field};
use directories::ProjectDirs;
pub use threads::{Bell, can_interrupt, spawn};
pub use window::run;

pub fn recovery_folder() -> Option<PathBuf> {
    let folders = ProjectDirs::from("", "", "cellwright");
    folders.map(|folders| folders.data_local_dir().join("recovery"))
}

/// Opens a temporary file. Dropping it leaves `path` as it was.
pub fn begin_file(path: &Path) -> Result<Draft> {
    Output::new(path)?.begin()
}

/// Puts the file in its place, unless that is cancelled first.
pub fn commit_file(draft: Draft, control: &Control) -> Result<()> {
    let staged = draft.finish();
    control.check()?;
    staged?.commit()
}

/// The desktop has no address for a link to lead to.
pub fn publish_link(_fragment: &str) -> Option<String> {
    None
}
