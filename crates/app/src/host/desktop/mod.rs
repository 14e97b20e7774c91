//! The desktop: a window, threads and files.

mod dialog;
mod listing;
mod locked_folder;
mod threads;
mod window;

use std::path::Path;

use cellwright_base::{Control, Draft, Output, Result};
pub use dialog::{FileDialog, path_field};
pub use locked_folder::{LockedFolder, recovery_folder};
pub use threads::{Waker, can_interrupt, spawn};
pub use window::run;

use crate::context::AppContext;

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

/// The desktop has no address for a link to lead to, and offers no command that makes one.
pub fn publish_link(_fragment: &str, _: &AppContext) {}
