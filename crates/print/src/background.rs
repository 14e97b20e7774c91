//! Waiting for work that cannot be stopped, in a way that can.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cellwright_base::{Control, Error, Result};

const POLL: Duration = Duration::from_millis(20);

/// Gives the result of `work`, or fails as soon as `control` is cancelled. The work then runs on to
/// its end, and its result is dropped.
pub(crate) fn wait_for<T: Send + 'static>(
    control: &Control,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    // A web page has one thread.
    if cfg!(target_family = "wasm") {
        return work();
    }
    let (sender, receiver) = mpsc::channel::<()>();
    let thread = std::thread::Builder::new().spawn(move || {
        let _running = sender;
        work()
    });
    let thread = thread.map_err(|cause| Error::io("write", &cause))?;
    while receiver.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
        control.check()?;
    }
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

#[cfg(test)]
mod tests {
    use cellwright_base::ErrorKind;

    use super::*;

    #[test]
    fn waiting_ends_while_the_work_is_still_going_on() {
        let control = Control::new();
        let (release, held) = mpsc::channel::<()>();
        let user = control.clone();
        let outcome = wait_for(&control, move || {
            user.cancel();
            Ok(held.recv())
        });
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
        drop(release);
    }
}
