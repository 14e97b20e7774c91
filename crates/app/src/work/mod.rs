//! Keeping work off the thread that draws the window.

mod history;
mod latest;
mod pace;
mod task;
mod worker;

use std::sync::{Mutex, MutexGuard, PoisonError};

use cellwright_base::Control;
pub use history::{History, MemoryUse};
pub use latest::{ByAddress, Latest, Reply};
pub use pace::Pace;
pub use task::Task;
use web_time::Instant;
pub use worker::{Document, Worker};

/// Work that the user is waiting for.
#[derive(Clone)]
pub struct Activity {
    pub label: String,
    pub control: Control,
    /// The units that `control` will count, if that is known.
    pub total: Option<u64>,
    pub began: Instant,
}

impl Activity {
    pub fn new(label: impl Into<String>, total: Option<u64>) -> Self {
        Self { label: label.into(), control: Control::new(), total, began: Instant::now() }
    }
}

/// What these mutexes guard is whole between any two statements, so poisoning means nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
