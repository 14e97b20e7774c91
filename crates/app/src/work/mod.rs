//! Keeping work off the thread that draws the window.

mod history;
mod latest;
mod pace;
mod task;
mod worker;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cellwright_base::Control;
use cellwright_tasks::Progress;
pub use history::{History, MemoryUse};
pub use latest::{ByAddress, Latest, Reply};
pub use pace::Pace;
pub use task::Task;
use web_time::Instant;
pub use worker::{Document, Worker};

/// The latest stage of a job, once it has begun one.
pub type SharedProgress = Arc<Mutex<Option<Progress>>>;

/// Work that the user is waiting for.
#[derive(Clone)]
pub struct Activity {
    pub label: String,
    pub control: Control,
    pub progress: SharedProgress,
    pub began: Instant,
}

impl Activity {
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            control: Control::new(),
            progress: Arc::default(),
            began: Instant::now(),
        }
    }
}

/// What these mutexes guard is whole between any two statements, so poisoning means nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
