//! A thread for each piece of work.

use std::sync::mpsc::{self, SyncSender};
use std::time::Instant;

use cellwright_base::{Error, ErrorKind, Result};

use crate::host::Next;

/// Tells work that there is something new for it.
pub struct Waker(SyncSender<()>);

impl Waker {
    pub fn wake(&self) {
        // It has been woken already, or the work is over.
        let _ = self.0.try_send(());
    }
}

impl Drop for Waker {
    fn drop(&mut self) {
        self.wake();
    }
}

/// Calls `turn` away from the window's drawing, at once and then whenever it asks.
pub fn spawn(name: &str, mut turn: impl FnMut() -> Next + Send + 'static) -> Result<Waker> {
    let (waker, wakes) = mpsc::sync_channel(1);
    let own_waker = waker.clone();
    let work = move || {
        // Without a sender, waiting would end at once.
        let _own_waker = own_waker;
        loop {
            match turn() {
                Next::Wait => drop(wakes.recv()),
                Next::At(due) => {
                    let _ = wakes.recv_timeout(due.saturating_duration_since(Instant::now()));
                }
                Next::End => return,
            }
        }
    };
    std::thread::Builder::new().name(name.into()).spawn(work).map(|_| Waker(waker)).map_err(
        |cause| {
            let problem = format!("the system refused another thread: {cause}");
            Error::new(ErrorKind::Memory, problem, "close some tabs")
        },
    )
}

/// Whether the window goes on during a long turn.
pub fn can_interrupt() -> bool {
    true
}
