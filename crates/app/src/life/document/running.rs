//! Moving through the generations, and changing the laws on the way.

use std::sync::Arc;
use std::time::Duration;

use cellwright_life::{Control, Result, Rule, Universe};
use web_time::Instant;

use super::{LifeDocument, Moment};
use crate::work::Pace;

/// A checkpoint follows about this much stepping, which is then what a step back costs.
const CHECKPOINT_COST: Duration = Duration::from_millis(200);

pub struct Run {
    pub pace: Pace,
    /// The copy that is stepped, which keeps its threads and what it knows of still regions.
    universe: Universe,
    since_checkpoint: Duration,
}

impl LifeDocument {
    /// One generation or, during a run, the end of the run.
    pub fn click(&mut self) -> Result<()> {
        if self.run.take().is_some() {
            return Ok(());
        }
        self.start("click", Pace::new(f64::INFINITY, Some(1)))?;
        self.run_on()
    }

    pub fn run_or_stop(&mut self, per_second: f64, generations: Option<u64>) -> Result<()> {
        match self.run.take() {
            Some(_) => Ok(()),
            None => self.start("run", Pace::new(per_second, generations)),
        }
    }

    pub fn stop(&mut self) {
        self.run = None;
    }

    pub fn set_speed(&mut self, per_second: f64) {
        self.run.iter_mut().for_each(|run| run.pace.set_speed(per_second));
    }

    fn start(&mut self, step: &'static str, pace: Pace) -> Result<()> {
        self.run = Some(Run {
            pace,
            universe: self.now.shown.snapshot(),
            since_checkpoint: Duration::ZERO,
        });
        self.commit(step, None, self.now.clone());
        Ok(())
    }

    pub(super) fn run_on(&mut self) -> Result<()> {
        let Some(mut run) = self.run.take() else { return Ok(()) };
        let (began, mut ages) = (Instant::now(), self.ages.clone());
        run.pace.slice(|generations| {
            match ages.as_mut().map(Arc::make_mut) {
                Some(ages) => (0..generations).try_for_each(|_| {
                    run.universe.step(1)?;
                    ages.update(&run.universe)
                }),
                None => run.universe.step(generations),
            }
            .map(|()| true)
        })?;
        run.since_checkpoint += began.elapsed();
        run.pace.show(|| self.now.show(run.universe.snapshot().into()));
        self.ages = ages;
        if run.since_checkpoint > CHECKPOINT_COST {
            self.now.trail.mark(self.now.shown.clone());
            run.since_checkpoint = Duration::ZERO;
        }
        let is_dead = self.now.bounds.is_none() && !run.universe.rule().is_born(0);
        self.run = (!run.pace.is_over() && !is_dead).then_some(run);
        Ok(())
    }

    pub fn step_back(&mut self, control: &Control) -> Result<()> {
        self.run = None;
        let generation = self.now.shown.generation().saturating_sub(1);
        if generation <= self.now.seed.generation() {
            return self.rewind(control);
        }
        let mut earlier = self.now.trail.replay(generation, control)?;
        let rule = self.now.shown.rule();
        if earlier.rule() != rule {
            earlier = earlier.recast(rule, earlier.space(), [0; 3], control)?;
        }
        let mut next = self.now.clone();
        next.show(earlier.into());
        next.trail.mark(next.shown.clone());
        self.commit("step back", None, next);
        self.recount_ages(control)
    }

    pub fn rewind(&mut self, control: &Control) -> Result<()> {
        self.run = None;
        if !self.now.is_at_seed() {
            let seed = Moment::new(self.now.seed.clone(), self.now.revision);
            self.commit("rewind", None, Moment { selection: self.settled_selection(), ..seed });
        }
        self.recount_ages(control)
    }

    /// Gives the seed and the generation on show other laws. A run goes on under them.
    pub fn set_rule(&mut self, rule: Rule, control: &Control) -> Result<()> {
        if rule == self.now.seed.rule() {
            return Ok(());
        }
        let under = |universe: &Universe| {
            universe.recast(rule, universe.space(), [0; 3], control).map(Arc::new)
        };
        let mut next = Moment { seed: under(&self.now.seed)?, ..self.now.clone() };
        next.show(if next.is_at_seed() { next.seed.clone() } else { under(&next.shown)? });
        next.trail.mark(next.shown.clone());
        if let Some(run) = &mut self.run {
            run.universe = next.shown.snapshot();
        }
        next.revision = self.next_revision();
        self.commit("laws", None, next);
        Ok(())
    }
}
