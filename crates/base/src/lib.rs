//! What every part of Cellwright shares: errors, resource limits, progress and safe saving.
//!
//! ```
//! use cellwright_base::{Backend, Resources};
//!
//! let resources = Resources::default().with_backend(Backend::Portable)?.with_threads(2)?;
//! assert_eq!(resources.threads(), 2);
//! # Ok::<(), cellwright_base::Error>(())
//! ```

mod backend;
mod control;
mod crew;
mod error;
mod host;
mod input;
mod memory;
mod output;
mod random;
mod resources;
mod system_memory;
mod table;
mod text;

pub use backend::Backend;
pub use control::Control;
pub use error::{Error, ErrorKind, Result};
pub use output::{Draft, Output, Staged};
pub use resources::Resources;

/// Helpers for the other Cellwright crates. They may change in any release.
#[doc(hidden)]
pub mod internal {
    pub mod npy;
    pub mod values;

    pub use crate::control::Watched;
    pub use crate::crew::Crew;
    pub use crate::error::io_cause;
    pub use crate::host::{Host, give_way, giving_way};
    pub use crate::input::{read_file, read_stream};
    pub use crate::memory::{Budget, format_bytes};
    pub use crate::output::extension;
    pub use crate::random::{SplitMix, seed_from_clock};
    pub use crate::table::Splitter;
    pub use crate::text::{
        choose, counted, decode, escape_markup, foreign_format, grouped, lines, quote, whole_number,
    };
}
