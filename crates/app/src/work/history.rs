//! Undo and redo, as whole states that share their cells.

use std::collections::{HashSet, VecDeque};

const MAX_STEPS: usize = 1000;
const MAX_BYTES: u64 = 512 << 20;

pub trait MemoryUse {
    /// The address and the bytes of each large part, so that a shared one counts once.
    fn parts(&self) -> Vec<(usize, u64)>;
}

pub struct History<T> {
    past: VecDeque<(&'static str, T)>,
    future: Vec<(&'static str, T)>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { past: VecDeque::new(), future: Vec::new() }
    }
}

impl<T: MemoryUse> History<T> {
    /// Keeps the state before a step. The oldest are forgotten, but never the newest.
    pub fn record(&mut self, step: &'static str, before: T) {
        self.future.clear();
        self.past.push_back((step, before));
        let kept = self.steps_that_fit().max(1);
        self.past.drain(..self.past.len() - kept);
    }

    /// How many of the newest steps are within the limits.
    fn steps_that_fit(&self) -> usize {
        let mut seen = HashSet::new();
        let mut total_bytes = 0;
        for (count, (_, state)) in self.past.iter().rev().enumerate() {
            for (address, bytes) in state.parts() {
                if seen.insert(address) {
                    total_bytes += bytes;
                }
            }
            if count == MAX_STEPS || total_bytes > MAX_BYTES {
                return count;
            }
        }
        self.past.len()
    }

    pub fn undo(&mut self, now: &mut T) {
        if let Some((step, before)) = self.past.pop_back() {
            self.future.push((step, std::mem::replace(now, before)));
        }
    }

    pub fn redo(&mut self, now: &mut T) {
        if let Some((step, after)) = self.future.pop() {
            self.past.push_back((step, std::mem::replace(now, after)));
        }
    }

    /// The steps that undo and redo would take.
    pub fn next_steps(&self) -> [Option<&'static str>; 2] {
        [self.past.back(), self.future.last()].map(|entry| entry.map(|(step, _)| *step))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl MemoryUse for (usize, u64) {
        fn parts(&self) -> Vec<(usize, u64)> {
            vec![*self]
        }
    }

    fn depth(states: impl Iterator<Item = (usize, u64)>) -> usize {
        let mut history = History::default();
        for state in states {
            history.record("step", state);
        }
        history.past.len()
    }

    #[test]
    fn memory_bounds_the_history_and_shared_cells_count_once() {
        assert_eq!(depth((0..10).map(|address| (address, MAX_BYTES / 4))), 4);
        assert_eq!(depth((0..10).map(|_| (7, MAX_BYTES / 4))), 10);
        assert_eq!(depth((0..10).map(|address| (address, 2 * MAX_BYTES))), 1);
    }
}
