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
mod diagnostic;
mod error;
pub mod host;
pub mod input;
mod memory;
mod message;
pub mod npy;
mod output;
mod place;
pub mod random;
mod resources;
mod setting;
mod system_memory;
pub mod table;
pub mod text;
mod thread_pool;
pub mod values;

pub use backend::Backend;
pub use control::{CancellableWriter, Control};
pub use diagnostic::{Diagnostic, DiagnosticKind};
pub use error::{Error, ErrorKind, Result};
pub use memory::{Budget, format_bytes, refused_by_system};
pub use message::{Message, Part};
pub use output::{Draft, Output, Staged, extension};
pub use place::Place;
pub use resources::Resources;
pub use setting::{Action, RustNames, Setting, Vocabulary};
pub use thread_pool::ThreadPool;
