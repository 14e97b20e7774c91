//! What Cellwright's command line and Python package share, so that both give the same answers,
//! files and messages. **It is not a public interface**: all of it may change in any release.
//!
//! ```
//! use cellwright_maze::{Control, Resources};
//! use cellwright_tasks::internal::maze::{Method, Reading, Solution, Subject};
//!
//! let resources = Resources::default();
//! let maze = Subject::read(b"S..G", "example", &Reading::default(), &resources, &mut Vec::new())?;
//! let solution = Solution::find(maze.into(), Method::default(), &resources, &Control::new())?;
//! assert_eq!(solution.json()["length"], 3);
//! # Ok::<(), cellwright_maze::Error>(())
//! ```

#![allow(missing_docs, reason = "nothing here is public")]

mod command_line;

pub use command_line::CommandLine;

/// This may change in any release.
#[doc(hidden)]
pub mod internal {
    pub mod checkpoint;
    pub mod film;
    pub mod life;
    pub mod maze;
}
