//! A thread that answers only the newest question, as drawing a moving view needs.

use std::ops::Deref;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use cellwright_base::{Control, Result};

use super::{lock, spawn};

struct Slot<Q, A> {
    question: Option<Q>,
    answer: Option<A>,
    /// Of the question that is being worked on.
    superseded: Option<Control>,
    is_closed: bool,
}

struct Shared<Q, A> {
    slot: Mutex<Slot<Q, A>>,
    changed: Condvar,
    ctx: egui::Context,
}

pub struct Latest<Q, A>(Arc<Shared<Q, A>>);

/// The means to answer one question, perhaps more than once.
pub struct Reply<'a, Q, A> {
    shared: &'a Shared<Q, A>,
    /// Cancelled when a newer question comes.
    pub superseded: Control,
}

impl<Q, A> Reply<'_, Q, A> {
    pub fn send(&self, answer: A) {
        lock(&self.shared.slot).answer = Some(answer);
        self.shared.ctx.request_repaint();
    }

    /// Waits, and returns whether the question still stands.
    pub fn rest(&self, time: Duration) -> bool {
        let stands = |_: &mut Slot<Q, A>| !self.superseded.is_cancelled();
        drop(self.shared.changed.wait_timeout_while(lock(&self.shared.slot), time, stands));
        !self.superseded.is_cancelled()
    }
}

impl<Q: Send + 'static, A: Send + 'static> Latest<Q, A> {
    pub fn new(
        ctx: &egui::Context,
        mut work: impl FnMut(Q, &Reply<'_, Q, A>) + Send + 'static,
    ) -> Result<Self> {
        let slot = Slot { question: None, answer: None, superseded: None, is_closed: false };
        let shared =
            Arc::new(Shared { slot: slot.into(), changed: Condvar::new(), ctx: ctx.clone() });
        let latest = Self(shared.clone());
        spawn("latest", move || {
            loop {
                let is_idle = |slot: &mut Slot<Q, A>| slot.question.is_none() && !slot.is_closed;
                let waited = shared.changed.wait_while(lock(&shared.slot), is_idle);
                let mut slot = waited.unwrap_or_else(PoisonError::into_inner);
                let Some(question) = slot.question.take() else { return };
                let superseded = slot.superseded.insert(Control::new()).clone();
                drop(slot);
                work(question, &Reply { shared: &shared, superseded });
                lock(&shared.slot).superseded = None;
            }
        })?;
        Ok(latest)
    }
}

impl<Q, A> Latest<Q, A> {
    fn interrupt(&self, change: impl FnOnce(&mut Slot<Q, A>)) {
        let mut slot = lock(&self.0.slot);
        change(&mut slot);
        slot.superseded.iter().for_each(Control::cancel);
        self.0.changed.notify_all();
    }

    pub fn ask(&self, question: Q) {
        self.interrupt(|slot| slot.question = Some(question));
    }

    pub fn take(&self) -> Option<A> {
        lock(&self.0.slot).answer.take()
    }

    /// Whether an answer is on its way, or waiting to be taken.
    pub fn is_busy(&self) -> bool {
        let slot = lock(&self.0.slot);
        slot.question.is_some() || slot.superseded.is_some() || slot.answer.is_some()
    }
}

impl<Q, A> Drop for Latest<Q, A> {
    fn drop(&mut self) {
        self.interrupt(|slot| slot.is_closed = true);
    }
}

/// Shared cells in a question. Two are equal only if they are the very same, which is quick to tell.
pub struct Same<T>(pub Arc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
