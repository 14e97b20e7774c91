//! The way from the seed to the generation on show. Life cannot run backward, so an earlier
//! generation is reached by running forward from the checkpoint before it.

use std::sync::Arc;

use cellwright_life::{Ages, Control, Result, Universe};

const MOST_CHECKPOINTS: usize = 16;
const MOST_BYTES: u64 = 256 << 20;

/// Ages count no further than this.
const OLDEST: u64 = u8::MAX as u64;

/// The seed comes first. Each checkpoint has the laws that held from there on.
#[derive(Clone)]
pub struct Trail(Vec<Arc<Universe>>);

impl Trail {
    pub fn new(seed: Arc<Universe>) -> Self {
        Self(vec![seed])
    }

    pub fn checkpoints(&self) -> impl Iterator<Item = &Arc<Universe>> {
        self.0.iter()
    }

    /// Adds a checkpoint, in place of any that are later.
    pub fn mark(&mut self, checkpoint: Arc<Universe>) {
        self.0.retain(|earlier| earlier.generation() <= checkpoint.generation());
        self.0.push(checkpoint);
        while self.0.len() > MOST_CHECKPOINTS
            || self.0.iter().map(|it| it.memory_used()).sum::<u64>() > MOST_BYTES
        {
            // One where the laws change can never be made again.
            let spare =
                (1..self.0.len() - 1).filter(|&nth| self.0[nth].rule() == self.0[nth - 1].rule());
            let gap = |&nth: &usize| self.0[nth + 1].generation() - self.0[nth - 1].generation();
            let Some(least_missed) = spare.min_by_key(gap) else { return };
            self.0.remove(least_missed);
        }
    }

    fn last_by(&self, generation: u64) -> usize {
        self.0.partition_point(|checkpoint| checkpoint.generation() <= generation).max(1) - 1
    }

    /// A generation as it was.
    pub fn replay(&self, generation: u64, control: &Control) -> Result<Universe> {
        let mut universe = self.0[self.last_by(generation)].snapshot();
        universe.run(generation.saturating_sub(universe.generation()), control)?;
        control.check().map(|()| universe)
    }

    pub fn ages_at(&self, generation: u64, control: &Control) -> Result<Ages> {
        let mut universe = self.replay(generation.saturating_sub(OLDEST), control)?;
        let mut ages = Ages::new(&universe)?;
        while universe.generation() < generation {
            control.check()?;
            let checkpoint = &self.0[self.last_by(universe.generation())];
            if checkpoint.generation() == universe.generation() {
                universe = checkpoint.snapshot();
            }
            universe.step(1)?;
            ages.update(&universe)?;
        }
        Ok(ages)
    }
}
