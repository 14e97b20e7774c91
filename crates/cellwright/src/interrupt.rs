//! Signals. The first Ctrl-C asks the work to stop; a later one, or `kill`, gives up on the outputs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use cellwright_tasks::Cancellation;

use crate::{Status, terminal};

pub const NOTHING_WRITTEN: &str = "interrupted; no file was written or changed";

/// Tools such as `timeout` deliver one interrupt twice in quick succession.
const ECHO: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub struct Interrupt {
    /// The first Ctrl-C stops the job, and the next abandons it.
    pub cancellation: Cancellation,
    is_deferred: Arc<AtomicBool>,
}

impl Interrupt {
    /// Until [`defer`](Self::defer), Ctrl-C ends the program at once, for there is nothing to keep.
    pub fn install() -> Self {
        let interrupt = Self::default();
        let handler = interrupt.clone();
        let mut first = None;
        listen(move |is_final| {
            if !handler.is_deferred.load(SeqCst) {
                terminal::say(NOTHING_WRITTEN);
                std::process::exit(Status::Interrupted as i32);
            }
            if is_final || first.is_some_and(|first: Instant| first.elapsed() > ECHO) {
                handler.cancellation.abandon.cancel();
            } else if first.is_none() {
                first = Some(Instant::now());
                terminal::say("stopping; Ctrl-C again abandons whatever is being written");
            }
            handler.cancellation.stop.cancel();
        });
        interrupt
    }

    pub fn defer(&self) {
        self.is_deferred.store(true, SeqCst);
    }
}

/// Calls `handle` on each signal, saying whether it is one that asks for no more work at all. If
/// this cannot be set up, signals have their usual effect, and existing files are still safe.
#[cfg(unix)]
fn listen(mut handle: impl FnMut(bool) + Send + 'static) {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
    let (ready, wait) = std::sync::mpsc::channel::<()>();
    // Hang-ups are left alone, so that `nohup` works. Once SIGXFSZ is caught, a write past
    // `ulimit -f` fails like any other.
    let _ = std::thread::Builder::new().spawn(move || {
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])
        else {
            return;
        };
        drop(ready);
        signals
            .forever()
            .filter(|&signal| signal != SIGXFSZ)
            .for_each(|signal| handle(signal == SIGTERM));
    });
    let _ = wait.recv();
}

#[cfg(not(unix))]
fn listen(mut handle: impl FnMut(bool) + Send + 'static) {
    let _ = ctrlc::set_handler(move || handle(false));
}
