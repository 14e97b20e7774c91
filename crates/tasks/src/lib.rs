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

mod command_line;
mod context;
pub mod formats;
mod hardware;
pub mod life;
mod numbered;
mod observer;
mod open;
mod outputs;
mod source;
mod stepper;
pub mod storage;

pub use command_line::CommandLine;
pub use context::{Cancellation, Context};
pub use hardware::{Device, Hardware};
pub use numbered::Numbered;
pub use observer::{Observer, Progress, Stage};
pub use open::{Document, OpenPlan, Opened, open};
pub use outputs::{Claim, Outputs};
pub use source::Source;
pub use stepper::Stepper;
pub use storage::{Disk, Memory, Storage};

/// This may change in any release.
#[doc(hidden)]
#[allow(missing_docs)]
pub mod internal {
    pub mod checkpoint;

    pub mod life;
    pub mod maze;
}
