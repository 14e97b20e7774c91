//! Threads, started only when there is work enough to share.

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::system_memory::affordable_threads;

/// A share of fewer words takes about as long as waking a thread for it.
const WORDS_A_SHARE: u64 = 1 << 16;

/// The threads for one piece of work.
pub struct ThreadPool {
    threads: usize,
    words_a_share: u64,
    pool: Option<rayon::ThreadPool>,
    /// The process that started the pool's threads.
    process: u32,
}

impl ThreadPool {
    /// A pool of up to this many threads.
    pub fn new(threads: usize) -> Self {
        Self { threads, words_a_share: WORDS_A_SHARE, pool: None, process: 0 }
    }

    /// A pool that shares out even the smallest work.
    pub fn eager(threads: usize) -> Self {
        Self { threads, words_a_share: 1, pool: None, process: 0 }
    }

    /// Into how many shares to split work on this many words.
    pub fn shares(&self, words: u64) -> usize {
        (words / self.words_a_share).clamp(1, self.threads as u64) as usize
    }

    /// Calls `work` on every share, and on one thread if the system will not give more.
    pub fn each<T: Send>(&mut self, shares: &mut [T], work: impl Fn(&mut T) + Sync + Send) {
        if shares.len() > 1 {
            self.forget_if_forked();
        }
        if shares.len() > 1 && self.threads > 1 && self.pool.is_none() {
            self.threads = affordable_threads(self.threads);
            let start = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
            self.pool = if self.threads > 1 { start() } else { None };
            match self.pool {
                Some(_) => self.process = std::process::id(),
                None => self.threads = 1,
            }
        }
        match &self.pool {
            Some(pool) if shares.len() > 1 => pool.install(|| shares.par_iter_mut().for_each(work)),
            _ => shares.iter_mut().for_each(work),
        }
    }

    /// A forked process has its parent's pool, but none of the threads. Waiting for them would
    /// hang, and so might dropping the pool, if one of them held a lock.
    fn forget_if_forked(&mut self) {
        if self.pool.is_some() && self.process != std::process::id() {
            std::mem::forget(self.pool.take());
        }
    }
}

impl Drop for ThreadPool {
    fn drop(&mut self) {
        self.forget_if_forked();
    }
}
