//! A web page: a canvas, one thread, uploads and downloads. `web/page.js` is the other half.

mod dialog;
mod downloads;
mod page;
mod script;
mod turns;
mod uploads;

use std::path::PathBuf;

pub use dialog::{FileDialog, path_field};
pub use downloads::{begin_file, commit_file};
pub use page::run;
pub use turns::{Bell, can_interrupt, spawn};

/// A page keeps no copies. It asks before it is left.
pub fn recovery_folder() -> Option<PathBuf> {
    None
}

/// Puts a link in the address bar, and returns the whole of it.
pub fn publish_link(fragment: &str) -> Option<String> {
    Some(script::set_fragment(fragment))
}
