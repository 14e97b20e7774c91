//! One piece of work on a thread of its own, such as opening or exporting.

use std::sync::mpsc::{self, TryRecvError};
use std::task::Poll;

use cellwright_base::{Control, Result};

use super::{Activity, spawn};
use crate::desk::Desk;

pub struct Task<T> {
    pub activity: Activity,
    outcome: mpsc::Receiver<Option<T>>,
}

impl<T: Send + 'static> Task<T> {
    /// A failure is reported to the user, and gives no result.
    pub fn start(
        activity: Activity,
        desk: &Desk,
        work: impl FnOnce(&Control, &Desk) -> Result<T> + Send + 'static,
    ) -> Self {
        let (sender, outcome) = mpsc::channel();
        let (control, own_desk) = (activity.control.clone(), desk.clone());
        desk.report(spawn("task", move || {
            // Nobody is listening if the task was given up.
            let _ = sender.send(own_desk.report(work(&control, &own_desk)));
            own_desk.ctx.request_repaint();
        }));
        Self { activity, outcome }
    }

    pub fn poll(&self) -> Poll<Option<T>> {
        match self.outcome.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            outcome => Poll::Ready(outcome.ok().flatten()),
        }
    }
}
