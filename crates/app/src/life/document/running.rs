//! Moving through the generations, and changing the laws on the way.

use std::sync::Arc;
use std::time::Duration;

use cellwright_life::{Ages, Control, Result, Rule, Universe};
use cellwright_tasks::{Device, Stepper};
use web_time::Instant;

use super::{LifeDocument, Moment};
use crate::work::Pace;

/// A checkpoint follows about this much stepping, which is then what a step back costs.
const CHECKPOINT_COST: Duration = Duration::from_millis(200);

pub struct Run {
    pub pace: Pace,
    since_checkpoint: Duration,
}

/// Ages must see every generation.
fn step(stepper: &mut Stepper, ages: Option<&mut Ages>, generations: u64) -> Result<()> {
    let control = Control::new();
    let Some(ages) = ages else { return stepper.step(generations, &control) };
    for _ in 0..generations {
        stepper.step(1, &control)?;
        ages.update(stepper.universe()?)?;
    }
    Ok(())
}

impl LifeDocument {
    /// One generation or, during a run, the end of the run.
    pub fn click(&mut self) -> Result<()> {
        if self.run.is_some() {
            self.stop();
            return Ok(());
        }
        self.start("click", Pace::new(f64::INFINITY, Some(1)))?;
        self.run_on()
    }

    pub fn run_or_stop(&mut self, per_second: f64, generations: Option<u64>) -> Result<()> {
        if self.run.is_some() {
            self.stop();
            return Ok(());
        }
        self.start("run", Pace::new(per_second, generations))
    }

    pub fn stop(&mut self) {
        self.run = None;
        self.stepper.take_if(|stepper| stepper.device() != Device::Gpu);
    }

    /// A run goes on with the new device, or stops if that cannot step this universe.
    pub fn set_device(&mut self, device: Device) -> Result<()> {
        self.device = device;
        self.stepper = None;
        let Some(run) = self.run.take() else { return Ok(()) };
        self.load_stepper()?;
        self.run = Some(run);
        Ok(())
    }

    /// Gives the stepper the generation on show.
    fn load_stepper(&mut self) -> Result<()> {
        let universe = self.now.shown.snapshot();
        match &mut self.stepper {
            Some(stepper) => stepper.replace(universe),
            None => {
                let mut stepper = Stepper::new(universe, self.device)?;
                // The view asks for the cells all the time, so Auto has no use for a card.
                stepper.expect(u64::MAX, 1);
                self.stepper = Some(stepper);
            }
        }
        Ok(())
    }

    pub fn set_speed(&mut self, per_second: f64) {
        self.run.iter_mut().for_each(|run| run.pace.set_speed(per_second));
    }

    fn start(&mut self, step: &'static str, pace: Pace) -> Result<()> {
        self.load_stepper()?;
        self.run = Some(Run { pace, since_checkpoint: Duration::ZERO });
        self.commit(step, None, self.now.clone());
        Ok(())
    }

    /// Steps for a moment. After a failure, the run has stopped at the generation on show.
    pub(super) fn run_on(&mut self) -> Result<()> {
        let (Some(mut run), Some(mut stepper)) = (self.run.take(), self.stepper.take()) else {
            return Ok(());
        };
        let began = Instant::now();
        let mut ages = self.ages.clone();
        run.pace.slice(|generations| {
            step(&mut stepper, ages.as_mut().map(Arc::make_mut), generations).map(|()| true)
        })?;
        run.since_checkpoint += began.elapsed();
        run.pace.show(|| stepper.universe().map(|it| self.now.show(it.snapshot().into())))?;
        self.ages = ages;
        if run.since_checkpoint > CHECKPOINT_COST {
            self.now.trail.mark(self.now.shown.clone());
            run.since_checkpoint = Duration::ZERO;
        }
        self.stepper = Some(stepper);
        let is_dead = self.now.bounds.is_none() && !self.now.shown.rule().is_born(0);
        if run.pace.is_over() || is_dead {
            self.stop();
        } else {
            self.run = Some(run);
        }
        Ok(())
    }

    pub fn step_back(&mut self, control: &Control) -> Result<()> {
        self.stop();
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
        self.stop();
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
        if let Some(stepper) = &mut self.stepper {
            stepper.replace(next.shown.snapshot());
        }
        next.revision = self.next_revision();
        self.commit("laws", None, next);
        Ok(())
    }
}
