//! Choosing between the card and the processor.

use cellwright_base::{Control, Diagnostic, Error, Result};
use cellwright_life::Universe;

use crate::Gpu;

/// How large work must be for the card to be used. These are estimates: see docs/performance.md.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thresholds {
    /// A smaller box leaves most of a card idle.
    pub cells: f64,
    /// Fetching the cells takes as long as some tens of generations on one thread, so this many
    /// must come between two fetches.
    pub generations_a_thread: f64,
    /// Opening a card takes up to a second, in which a thread steps about half this many cells.
    pub cell_steps_a_thread: f64,
}

const THRESHOLDS: Thresholds =
    Thresholds { cells: 16e6, generations_a_thread: 100.0, cell_steps_a_thread: 1e11 };
/// The card steps every cell, however quiet the box has become. So after this many times the
/// shortest run that is worth a card, the cells are fetched to see.
const RUNS_BETWEEN_CHECKS: f64 = 64.0;
/// The generations that the processor makes before a quiet box is checked again. It doubles.
const FIRST_TRIAL: u64 = 4;

/// What the caller means to do over several calls.
#[derive(Clone, Copy, Debug)]
struct Plan {
    last_generation: u64,
    /// The generations from one fetch to the next.
    fetch_every: u64,
}

#[derive(Debug)]
enum Card {
    NotAsked,
    Open(Box<Gpu>),
    Unusable,
}

/// Runs a universe on a real graphics card when the work is large enough, and else on the
/// processor. If the card fails, the processor makes its generations again and carries on.
///
/// [`run`](Self::run) does all of it in one call. The other methods leave the cells on the card
/// from one call to the next, as [`Gpu`] describes.
#[derive(Debug)]
pub struct Automatic {
    card: Card,
    thresholds: Thresholds,
    plan: Option<Plan>,
    /// The generation until which the box is taken to be busy. Cells that have just been fetched
    /// cannot tell that without some steps on the processor.
    busy_until: u64,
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
        Self {
            card: Card::NotAsked,
            thresholds: THRESHOLDS,
            plan: None,
            busy_until: 0,
            has_used_gpu: false,
        }
    }

    #[cfg(test)]
    pub(crate) fn with(gpu: Option<Gpu>, thresholds: Thresholds) -> Self {
        let card = gpu.map_or(Card::NotAsked, |gpu| Card::Open(gpu.into()));
        Self { card, thresholds, ..Self::new() }
    }

    pub(crate) fn gpu(&self) -> Option<&Gpu> {
        match &self.card {
            Card::Open(gpu) => Some(gpu),
            Card::NotAsked | Card::Unusable => None,
        }
    }

    /// Whether a card has made any of the generations that were fetched.
    pub fn has_used_gpu(&self) -> bool {
        self.has_used_gpu
    }

    /// Like [`Gpu::ahead`].
    pub fn ahead(&self) -> u64 {
        self.gpu().map_or(0, Gpu::ahead)
    }

    /// Says that the calls to come will go on to `last_generation`, and fetch the cells every
    /// `fetch_every` generations. Without a plan, each step is taken for a whole run.
    pub fn plan(&mut self, last_generation: u64, fetch_every: u64) {
        self.plan = Some(Plan { last_generation, fetch_every });
    }

    /// Like [`Universe::run`]. If the card fails, that is added to `diagnostics`.
    pub fn run(
        &mut self,
        universe: &mut Universe,
        generations: u64,
        control: &Control,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        self.step(universe, generations, control, diagnostics)?;
        self.fetch(universe, control, diagnostics)?;
        self.unload();
        Ok(())
    }

    /// Makes this many generations, in the universe or [`ahead`](Self::ahead) of it on the card.
    pub fn step(
        &mut self,
        universe: &mut Universe,
        generations: u64,
        control: &Control,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        let first = universe.generation() + self.ahead();
        universe.check_room_to_run(self.ahead().saturating_add(generations))?;
        let target = first + generations;
        let plan = match self.plan {
            Some(plan) if plan.last_generation >= target => plan,
            _ => Plan { last_generation: target, fetch_every: generations },
        };
        let mut trial = FIRST_TRIAL;
        while universe.generation() + self.ahead() < target && !control.is_cancelled() {
            let reached = universe.generation() + self.ahead();
            let left = target - reached;
            if !self.is_worth_a_card(universe, plan) {
                self.fetch(universe, control, diagnostics)?;
                self.unload();
                return universe.run(left, control);
            }
            if reached < self.busy_until {
                let count = left.min(self.busy_until - reached);
                self.step_on_card(universe, count, control, diagnostics)?;
            } else if self.ahead() > 0 {
                self.fetch(universe, control, diagnostics)?;
            } else if universe.is_dense() {
                let span = RUNS_BETWEEN_CHECKS * self.shortest_run(universe);
                self.busy_until = reached.saturating_add(span as u64);
            } else {
                self.unload();
                universe.run(left.min(trial), control)?;
                trial = trial.saturating_mul(2);
            }
        }
        Ok(())
    }

    /// Makes these generations, or finds that the card is unusable.
    fn step_on_card(
        &mut self,
        universe: &mut Universe,
        count: u64,
        control: &Control,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        if matches!(self.card, Card::NotAsked) {
            self.card = Gpu::open_hardware().map_or(Card::Unusable, |gpu| Card::Open(gpu.into()));
        }
        let Card::Open(gpu) = &mut self.card else { return Ok(()) };
        let ahead = gpu.ahead();
        let counted_before = control.done();
        if let Err(error) = gpu.step(universe, count, control) {
            let made = (control.done() - counted_before).min(count);
            return self.recover(&error, universe, ahead + made, control, diagnostics);
        }
        Ok(())
    }

    /// Brings the universe up to date. If the card fails, that is added to `diagnostics` and the
    /// processor makes those generations again, as far as `control` lets it.
    pub fn fetch(
        &mut self,
        universe: &mut Universe,
        control: &Control,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        let Card::Open(gpu) = &mut self.card else { return Ok(()) };
        let ahead = gpu.ahead();
        if let Err(error) = gpu.fetch(universe) {
            return self.recover(&error, universe, ahead, control, diagnostics);
        }
        self.has_used_gpu |= ahead > 0;
        Ok(())
    }

    /// Like [`Gpu::unload`].
    pub fn unload(&mut self) {
        if let Card::Open(gpu) = &mut self.card {
            gpu.unload();
        }
    }

    /// Gives up the card, and makes the generations that were `lost` with it.
    fn recover(
        &mut self,
        error: &Error,
        universe: &mut Universe,
        lost: u64,
        control: &Control,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        // The error's remedy is for those who asked for the card.
        let problem = error.problem().clone().and(", so the processor carries on");
        diagnostics.push(Diagnostic::information(problem));
        self.card = Card::Unusable;
        // They were counted when the card made them.
        universe.run(lost, &control.sharing_cancellation())
    }

    fn is_worth_a_card(&self, universe: &Universe, plan: Plan) -> bool {
        let can_run = !matches!(self.card, Card::Unusable) && Gpu::check(universe).is_ok();
        if !can_run || cells_in(universe) < self.thresholds.cells {
            return false;
        }
        if (plan.fetch_every as f64) < self.shortest_gap(universe) {
            return false;
        }
        let left = (plan.last_generation - universe.generation()) as f64;
        match self.gpu() {
            Some(gpu) => gpu.is_loaded() || left >= self.shortest_gap(universe),
            None => left >= self.shortest_run(universe),
        }
    }

    /// The fewest generations that pay for fetching the cells.
    fn shortest_gap(&self, universe: &Universe) -> f64 {
        universe.resources().threads() as f64 * self.thresholds.generations_a_thread
    }

    /// The fewest generations that pay for opening a card too.
    fn shortest_run(&self, universe: &Universe) -> f64 {
        let threads = universe.resources().threads() as f64;
        let to_open = threads * self.thresholds.cell_steps_a_thread / cells_in(universe);
        to_open.max(self.shortest_gap(universe))
    }
}

fn cells_in(universe: &Universe) -> f64 {
    universe.space().habitat().size().iter().map(|&side| side as f64).product()
}
