//! Choosing between the card and the processor.

use cellwright_base::{Control, Diagnostic, Result};
use cellwright_life::Universe;

use crate::Gpu;

/// What must be at stake for the card to be used. These are estimates: see docs/performance.md.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stakes {
    /// A smaller box leaves most of a card idle.
    pub cells: f64,
    /// The trip to the card and back takes as long as some tens of generations on one thread.
    pub generations_a_thread: f64,
    /// Opening a card takes up to a second, in which a thread steps about half this many cells.
    pub steps_a_thread: f64,
}

const STAKES: Stakes = Stakes { cells: 16e6, generations_a_thread: 100.0, steps_a_thread: 1e11 };
/// The card steps every cell, so after this many times the generations that make it worth using,
/// the processor sees whether the box has gone quiet.
const STINT: f64 = 64.0;
/// The generations that the processor makes before a quiet box is looked at again. It doubles.
const TRIAL: u64 = 4;

#[derive(Debug)]
enum Card {
    NotAsked,
    Open(Box<Gpu>),
    Unusable,
}

/// Runs universes on a real graphics card when the work is large enough, and else on the processor.
#[derive(Debug)]
pub struct Automatic {
    card: Card,
    stakes: Stakes,
    has_used_gpu: bool,
}

impl Default for Automatic {
    fn default() -> Self {
        Self::new()
    }
}

impl Automatic {
    /// No card is looked for until there is work for one.
    pub fn new() -> Self {
        Self { card: Card::NotAsked, stakes: STAKES, has_used_gpu: false }
    }

    #[cfg(test)]
    pub(crate) fn with(gpu: Option<Gpu>, stakes: Stakes) -> Self {
        Self {
            card: gpu.map_or(Card::NotAsked, |gpu| Card::Open(gpu.into())),
            stakes,
            ..Self::new()
        }
    }

    /// Whether a card has made any of the generations.
    pub fn has_used_gpu(&self) -> bool {
        self.has_used_gpu
    }

    /// Like [`Universe::run`]. If the card fails, that is added to `diagnostics` and the processor
    /// makes those generations instead.
    pub fn run(
        &mut self,
        universe: &mut Universe,
        generations: u64,
        control: &Control,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        universe.check_room_to_run(generations)?;
        let (target, least) =
            (universe.generation() + generations, self.least_generations(universe));
        let mut trial = TRIAL;
        while universe.generation() < target && !control.is_cancelled() {
            let left = target - universe.generation();
            if (left as f64) < least || matches!(self.card, Card::Unusable) {
                return universe.run(left, control);
            }
            if !universe.is_dense() {
                universe.run(left.min(trial), control)?;
                trial = trial.saturating_mul(2);
                continue;
            }
            if matches!(self.card, Card::NotAsked) {
                self.card =
                    Gpu::open_hardware().map_or(Card::Unusable, |gpu| Card::Open(gpu.into()));
            }
            let Card::Open(gpu) = &mut self.card else { continue };
            match gpu.run(universe, left.min((least * STINT) as u64), control) {
                Ok(()) => self.has_used_gpu = true,
                Err(error) => {
                    // The remedy is for those who asked for the card.
                    let problem = error.problem().clone().and(", so the processor carries on");
                    diagnostics.push(Diagnostic::information(problem));
                    self.card = Card::Unusable;
                }
            }
        }
        Ok(())
    }

    /// The fewest generations of this universe for which a card should be quicker.
    fn least_generations(&self, universe: &Universe) -> f64 {
        let cells: f64 =
            universe.space().habitat().size().iter().map(|&side| side as f64).product();
        if Gpu::check(universe).is_err() || cells < self.stakes.cells {
            return f64::INFINITY;
        }
        let threads = universe.resources().threads() as f64;
        threads * self.stakes.generations_a_thread.max(self.stakes.steps_a_thread / cells)
    }
}
