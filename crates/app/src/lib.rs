//! Cellwright's window: a tab for each universe or maze.
//!
//! ```no_run
//! let mut launch = cellwright_app::Launch::default();
//! launch.files.push("glider.life3".into());
//! launch.run()?;
//! # Ok::<(), cellwright_base::Error>(())
//! ```

mod census;
mod command;
mod desk;
mod files;
mod host;
mod launch;
mod life;
mod maze;
mod page;
mod shell;
mod widgets;
mod work;

pub use launch::Launch;

/// For the tests and the benchmark. This may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::census::CensusTab;
    pub use crate::life::LifeTab;
    pub use crate::maze::MazeTab;
    pub use crate::shell::Workbench;
}
