//! Ctrl-C. The first asks the work to stop; a later one gives up on writing the outputs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use cellwright_base::Control;

use crate::{Status, terminal};

pub const NOTHING_WRITTEN: &str = "interrupted; no file was written or changed";

/// Tools such as `timeout` deliver one interrupt twice in quick succession.
const ECHO: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub struct Interrupt {
    /// Cancelled by the first Ctrl-C.
    pub work: Control,
    /// Cancelled by the next.
    pub writing: Control,
    is_deferred: Arc<AtomicBool>,
}

impl Interrupt {
    /// Until [`defer`](Self::defer), Ctrl-C ends the program at once, for there is nothing to keep.
    pub fn install() -> Self {
        let interrupt = Self::default();
        let (handler, mut first) = (interrupt.clone(), None);
        // If this fails Ctrl-C has its usual effect, and existing files are still safe.
        let _ = ctrlc::set_handler(move || {
            if !handler.is_deferred.load(SeqCst) {
                terminal::say(NOTHING_WRITTEN);
                std::process::exit(Status::Interrupted as i32);
            }
            handler.work.cancel();
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                handler.writing.cancel();
            }
        });
        interrupt
    }

    pub fn defer(&self) {
        self.is_deferred.store(true, SeqCst);
    }
}
