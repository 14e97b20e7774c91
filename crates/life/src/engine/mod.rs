//! Holding and stepping cells, in whichever of the two engines suits them at the time.
//!
//! Coordinates here count from the first cell that can live, so a sterile box has no surface.

mod dense;
mod kernel;
mod patch;
mod sparse;
#[cfg(test)]
mod tests;
mod word;

use cellwright_base::internal::{Budget, Crew};
use cellwright_base::{Control, Error, Resources, Result};
use dense::{Dense, Layout, TILE_ROWS};
use kernel::Kernel;
pub(crate) use patch::{MAX_PATCH_SIDE, Patch, PatchStepper};
use sparse::{Halt, Sparse};
pub(crate) use word::{Strip, Word, low_bits, set_bits};

use crate::space::MAX_COORDINATE;
use crate::{Bounds, Point, Rule, Space};

/// A box goes dense once more than one brick in this many is stepped in a generation.
const BUSY_SHARE: f64 = 3.0;
/// A box goes sparse once it has fewer words in use than one for this many bricks.
const QUIET_SHARE: f64 = 8.0;
/// The generations until a dense box is first checked for quiet, and the most between checks.
const REVIEW_GAPS: (u64, u64) = (16, 1024);

/// The cells of a box that can live.
#[derive(Clone, Copy, Debug)]
struct Extent {
    sides: [u64; 3],
    wraps: bool,
}

impl Extent {
    fn of(space: &Space) -> Option<Self> {
        let wraps = matches!(space, Space::Torus(_));
        space.size().map(|_| Self { sides: space.habitat().size(), wraps })
    }

    fn bricks(&self) -> f64 {
        sparse::bricks_in(Bounds { min: [0; 3], max: self.sides.map(|side| side as i64 - 1) })
    }
}

enum Store {
    Dense(Dense),
    Sparse(Sparse),
}

pub(crate) struct Engine {
    store: Store,
    kernel: Kernel,
    crew: Crew,
    space: Space,
    /// How the space would be held densely, or the bytes that would take if it cannot be.
    layout: Result<Layout, f64>,
    budget: Budget,
    /// With birth on 0 empty space comes alive, which only the dense engine can follow.
    must_be_dense: bool,
    review_gap: u64,
    until_review: u64,
}

impl Engine {
    pub fn new(rule: &Rule, space: Space, resources: &Resources, budget: Budget) -> Result<Self> {
        let kernel = Kernel::new(rule, resources.backend());
        let extent = Extent::of(&space);
        let crew = Crew::new(resources.threads());
        let choose = |extent: Extent| Layout::choose(&extent, &kernel, &crew, TILE_ROWS);
        let mut engine = Self {
            store: Store::Sparse(Sparse::new(extent, kernel.layers(), 0)),
            layout: extent.map_or(Err(f64::INFINITY), choose),
            kernel,
            crew,
            space,
            budget,
            must_be_dense: rule.is_born(0),
            review_gap: REVIEW_GAPS.0,
            until_review: REVIEW_GAPS.0,
        };
        engine.set_budget(budget);
        if engine.must_be_dense {
            engine.become_dense(f64::INFINITY, &format!("the {space}"))?;
        }
        Ok(engine)
    }

    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
        let bytes = self.sparse_allowance();
        if let Store::Sparse(sparse) = &mut self.store {
            sparse.set_limit(bytes);
        }
    }

    /// The memory that the cells take.
    pub fn bytes(&self) -> u64 {
        match &self.store {
            Store::Dense(_) => self.affordable_layout().map_or(0, |layout| layout.bytes()),
            Store::Sparse(sparse) => sparse.bytes(),
        }
    }

    /// What is left of the budget for work beside the cells.
    pub fn spare_budget(&self) -> Budget {
        let mut budget = self.budget;
        // Within what is left, so it cannot fail.
        let _ = budget.take(self.bytes().min(budget.left()), "");
        budget
    }

    /// Copies the cells of an engine with the same rule and space into this empty one.
    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        const WHAT: &str = "a copy of the universe";
        if matches!((&self.store, &other.store), (Store::Sparse(_), Store::Dense(_))) {
            self.become_dense(f64::INFINITY, WHAT)?;
        }
        for (at, word) in other.strips() {
            if let Store::Sparse(sparse) = &mut self.store
                && sparse.put(at, &word).is_err()
            {
                self.outgrow(WHAT)?;
            }
            if let Store::Dense(cells) = &mut self.store {
                cells.put(at, &word);
            }
        }
        Ok(())
    }

    /// The dense layout if the budget has room for it, or else the bytes that it would need.
    fn affordable_layout(&self) -> Result<Layout, f64> {
        let layout = self.layout?;
        if layout.bytes() <= self.budget.left() { Ok(layout) } else { Err(layout.bytes() as f64) }
    }

    /// The memory for bricks. Changing engine holds both for a moment, and even then a box stays
    /// within the budget and within 2.1 bits for each cell and layer.
    fn sparse_allowance(&self) -> u64 {
        let Ok(layout) = self.affordable_layout() else { return self.budget.left() };
        let cells: f64 = self.space.habitat().size().iter().map(|&side| side as f64).product();
        let promised = (cells * self.kernel.layers() as f64 * 2.1 / 8.0) as u64;
        let allowance = promised.saturating_sub(layout.bytes()) + (1 << 20);
        allowance.min(self.budget.left() - layout.bytes())
    }

    /// `sparse_bytes` is what the other engine would need, for the message if neither fits.
    fn become_dense(&mut self, sparse_bytes: f64, what: &str) -> Result<()> {
        let layout = self.affordable_layout();
        let layout = layout.map_err(|bytes| self.budget.exceeded(bytes.min(sparse_bytes), what))?;
        let mut cells = Dense::new(layout, &self.crew, self.budget, what)?;
        self.strips().for_each(|(at, word)| cells.put(at, &word));
        self.store = Store::Dense(cells);
        self.until_review = self.review_gap;
        Ok(())
    }

    fn outgrow(&mut self, what: &str) -> Result<()> {
        self.become_dense(self.budget.left() as f64 + 1.0, what)
    }

    /// Goes sparse if the box has gone quiet and the bricks fit.
    fn review(&mut self) {
        self.review_gap = (2 * self.review_gap).min(REVIEW_GAPS.1);
        self.until_review = self.review_gap;
        let (Store::Dense(cells), Some(extent)) = (&self.store, Extent::of(&self.space)) else {
            return;
        };
        if self.must_be_dense || cells.has_more_words_than((extent.bricks() / QUIET_SHARE) as usize)
        {
            return;
        }
        let mut sparse = Sparse::new(Some(extent), self.kernel.layers(), self.sparse_allowance());
        if cells.strips().try_for_each(|(at, word)| sparse.put(at, &word)).is_ok() {
            self.store = Store::Sparse(sparse);
        }
    }

    /// Gets ready for cells in about this many bricks, or refuses them before any is placed.
    pub fn expect_bricks(&mut self, bricks: f64, what: &str) -> Result<()> {
        let bytes = bricks * sparse::brick_bytes(self.kernel.layers()) as f64;
        if matches!(self.store, Store::Sparse(_)) && bytes > self.sparse_allowance() as f64 {
            return self.become_dense(bytes, what);
        }
        Ok(())
    }

    /// Gets ready for about `cells` cells scattered evenly over a region.
    pub fn expect_scatter(&mut self, region: Bounds, cells: f64, what: &str) -> Result<()> {
        let bricks = sparse::bricks_in(region);
        self.expect_bricks(-bricks * (-cells / bricks).exp_m1(), what)
    }

    /// The word that starts at `at`, whose x is a multiple of 64.
    pub fn get(&self, at: Point) -> Word {
        match &self.store {
            Store::Dense(cells) => cells.get(at),
            Store::Sparse(sparse) => sparse.get(at),
        }
    }

    /// Like [`Word::set`], for the word that starts at `at`.
    #[inline]
    pub fn set(&mut self, at: Point, bits: u64, state: u8) -> Result<u64> {
        loop {
            match &mut self.store {
                Store::Dense(cells) => return Ok(cells.set(at, bits, state)),
                Store::Sparse(sparse) => {
                    let mut word = sparse.get(at);
                    let replaced = word.set(bits, state);
                    if sparse.put(at, &word).is_ok() {
                        return Ok(replaced);
                    }
                }
            }
            self.outgrow("the pattern")?;
        }
    }

    pub fn population(&self) -> u64 {
        match &self.store {
            Store::Dense(cells) => cells.population(),
            Store::Sparse(_) => population_of(self.strips()),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match &self.store {
            Store::Dense(cells) => cells.bounds(),
            Store::Sparse(_) => bounds_of(self.strips()),
        }
    }

    /// The words that are not all dead, by z, then y, then x.
    pub fn strips(&self) -> impl Iterator<Item = Strip> + '_ {
        let (dense, sparse) = match &self.store {
            Store::Dense(cells) => (Some(cells.strips()), None),
            Store::Sparse(sparse) => (None, Some(sparse.strips())),
        };
        dense.into_iter().flatten().chain(sparse.into_iter().flatten())
    }

    /// Steps until `generation` reaches `target`, or the work is cancelled.
    pub fn run(&mut self, generation: &mut u64, target: u64, control: &Control) -> Result<()> {
        let busy = Extent::of(&self.space).map_or(f64::INFINITY, |it| it.bricks() / BUSY_SHARE);
        let busy = if self.affordable_layout().is_ok() { busy } else { f64::INFINITY };
        while *generation < target && !control.is_cancelled() {
            let mut done = 1;
            match &mut self.store {
                Store::Dense(cells) => {
                    cells.step(&self.kernel, &mut self.crew);
                    self.until_review -= 1;
                    if self.until_review == 0 {
                        self.review();
                    }
                }
                Store::Sparse(sparse) => {
                    if sparse.skip(target - *generation) {
                        done = target - *generation;
                    } else {
                        match sparse.step(&self.kernel, &mut self.crew) {
                            // Only speed is at stake, so carry on if the system says no.
                            Ok(bricks) if bricks as f64 > busy => drop(self.outgrow("")),
                            Ok(_) => {}
                            Err(Halt::Full) => {
                                self.outgrow(&format!("generation {}", *generation + 1))?;
                                done = 0;
                            }
                            Err(Halt::Edge) => return Err(edge_of_space(*generation)),
                        }
                    }
                }
            }
            *generation += done;
            control.advance(done);
        }
        Ok(())
    }
}

fn population_of(strips: impl Iterator<Item = Strip>) -> u64 {
    strips.map(|(_, word)| u64::from(word.live().count_ones())).sum()
}

fn bounds_of(strips: impl Iterator<Item = Strip>) -> Option<Bounds> {
    strips.map(|(at, word)| Bounds::of_bits(at, word.occupied())).reduce(Bounds::union)
}

fn edge_of_space(generation: u64) -> Error {
    Error::input(
        format!("at generation {generation} the pattern reached the limit of ±{MAX_COORDINATE}"),
        "move it nearer to 0,0,0",
    )
}
