//! A thread that answers only the newest question, as drawing a moving view needs.

use std::cell::Cell;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use cellwright_base::{Control, Result};
use web_time::Instant;

use super::lock;
use crate::host::{Next, Waker, spawn};

struct Slot<Q, A> {
    question: Option<Q>,
    answer: Option<A>,
    /// Of the question that is being worked on, or is postponed.
    superseded: Option<Control>,
    is_closed: bool,
}

struct Shared<Q, A> {
    slot: Mutex<Slot<Q, A>>,
    ctx: egui::Context,
}

pub struct Latest<Q, A> {
    shared: Arc<Shared<Q, A>>,
    waker: Waker,
}

/// The means to answer one question, perhaps more than once.
pub struct Reply<'a, Q, A> {
    shared: &'a Shared<Q, A>,
    /// Cancelled when a newer question comes.
    pub superseded: Control,
    /// Whether this question was postponed before.
    pub is_resumed: bool,
    later: Cell<Option<(Q, Instant)>>,
}

impl<Q, A> Reply<'_, Q, A> {
    pub fn send(&self, answer: A) {
        lock(&self.shared.slot).answer = Some(answer);
        self.shared.ctx.request_repaint();
    }

    /// Has the question asked again at `due`, unless a newer one comes first.
    pub fn postpone(&self, question: Q, due: Instant) {
        self.later.set(Some((question, due)));
    }
}

impl<Q: Send + 'static, A: Send + 'static> Latest<Q, A> {
    pub fn new(
        ctx: &egui::Context,
        mut work: impl FnMut(Q, &Reply<'_, Q, A>) + Send + 'static,
    ) -> Result<Self> {
        let slot = Slot { question: None, answer: None, superseded: None, is_closed: false };
        let shared = Arc::new(Shared { slot: slot.into(), ctx: ctx.clone() });
        let own_shared = shared.clone();
        let mut later: Option<(Q, Instant)> = None;
        let waker = spawn("latest", move || {
            // Checking a `Control` may yield to the page, so it must not be under the lock.
            let current = lock(&shared.slot).superseded.clone();
            let current = current.filter(|it| !it.is_cancelled());
            let mut slot = lock(&shared.slot);
            let (question, superseded, is_resumed) =
                match (slot.question.take(), later.take(), current) {
                    (Some(question), ..) => {
                        (question, slot.superseded.insert(Control::new()).clone(), false)
                    }
                    (None, Some((question, due)), Some(_)) if due > Instant::now() => {
                        later = Some((question, due));
                        return Next::At(due);
                    }
                    (None, Some((question, _)), Some(superseded)) => (question, superseded, true),
                    _ => {
                        slot.superseded = None;
                        return if slot.is_closed { Next::End } else { Next::Wait };
                    }
                };
            drop(slot);
            let reply = Reply { shared: &shared, superseded, is_resumed, later: Cell::new(None) };
            work(question, &reply);
            later = reply.later.take();
            if later.is_none() {
                lock(&shared.slot).superseded = None;
            }
            Next::At(Instant::now())
        })?;
        Ok(Self { shared: own_shared, waker })
    }
}

impl<Q, A> Latest<Q, A> {
    fn interrupt(&self, change: impl FnOnce(&mut Slot<Q, A>)) {
        let mut slot = lock(&self.shared.slot);
        change(&mut slot);
        if let Some(control) = &slot.superseded {
            control.cancel();
        }
        self.waker.wake();
    }

    pub fn ask(&self, question: Q) {
        self.interrupt(|slot| slot.question = Some(question));
    }

    pub fn take(&self) -> Option<A> {
        lock(&self.shared.slot).answer.take()
    }

    /// Whether an answer is on its way, or waiting to be taken.
    pub fn is_busy(&self) -> bool {
        let slot = lock(&self.shared.slot);
        slot.question.is_some() || slot.superseded.is_some() || slot.answer.is_some()
    }
}

impl<Q, A> Drop for Latest<Q, A> {
    fn drop(&mut self) {
        self.interrupt(|slot| slot.is_closed = true);
    }
}

/// Shared cells in a question. Two are equal only if they are the very same, which is quick to tell.
pub struct ByAddress<T>(pub Arc<T>);

impl<T> Clone for ByAddress<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for ByAddress<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
