//! Iterations in their exact order, with work that follows the blocks that can still change.
//!
//! Both rules ask for walls at a block's sides, and ask of the diagonal only that it be aisle. So
//! a block becomes fillable only when one beside it fills, and a sweep need only look at the tiles
//! beside what has filled since that sweep last ran.

use cellwright_base::internal::Budget;
use cellwright_base::{Control, Result};

use super::tiles::{SWEEPS, Tiles};
use super::{Pins, Rules, WHAT};
use crate::Maze;
use crate::grid::Grid;

// A tile's flags. Below these is a bit for each sweep that has yet to look at it.
const ANY_SWEEP: u8 = (1 << SWEEPS) - 1;
const LISTED: u8 = 1 << SWEEPS;
const SQUARE: u8 = LISTED << 1;
const PINNED: u8 = SQUARE << 1;

/// A maze's aisles as tiles, and where they are changing. The maze lags only in the listed tiles.
#[derive(Debug)]
pub(super) struct Fronts {
    tiles: Tiles,
    rules: Rules,
    pins: Pins,
    flags: Vec<u8>,
    /// The tiles that some sweep has yet to look at.
    listed: Vec<u32>,
    fills: Vec<(u32, u64)>,
    budget: Budget,
}

impl Fronts {
    pub fn new(maze: &Maze, rules: Rules, mut budget: Budget) -> Result<Self> {
        let tiles = Tiles::of(&maze.aisles, &mut budget)?;
        let flags = budget.zeroed(tiles.words.len() as u64, WHAT)?;
        let (pins, listed, fills) = Default::default();
        let mut fronts = Self { tiles, rules, pins, flags, listed, fills, budget };
        for end in maze.ends() {
            let (index, bit) = fronts.tiles.place(end);
            *fronts.pins.entry(index).or_default() |= bit;
            fronts.flags[index] |= PINNED;
        }
        for index in 0..fronts.flags.len() {
            if fronts.tiles.words[index] != 0 {
                if rules == Rules::Both && fronts.tiles.touches_square(index) {
                    fronts.flags[index] |= SQUARE;
                }
                fronts.wake(index)?;
            }
        }
        Ok(fronts)
    }

    /// Brings the grid up to date.
    pub fn copy_back(&self, grid: &mut Grid) {
        self.listed.iter().for_each(|&index| self.tiles.copy_back(index as usize, grid));
    }

    /// Returns how many tiles changed, and counts filled blocks in `control`.
    pub fn iteration(&mut self, grid: &mut Grid, control: &Control) -> Result<usize> {
        let mut work = Work::default();
        self.sweep::<0>(&mut work)?;
        if self.rules == Rules::Both {
            self.sweep::<1>(&mut work)?;
            self.sweep::<2>(&mut work)?;
            self.sweep::<3>(&mut work)?;
            self.sweep::<4>(&mut work)?;
        }
        self.listed.retain(|&index| {
            let flags = &mut self.flags[index as usize];
            if *flags & ANY_SWEEP == 0 {
                *flags &= !LISTED;
                self.tiles.copy_back(index as usize, grid);
            }
            *flags & LISTED != 0
        });
        control.advance(work.blocks);
        Ok(work.tiles)
    }

    /// Iterates until no 2 x 2 square of aisle is left, or nothing fills.
    pub fn thin(mut self, grid: &mut Grid, control: &Control) -> Result<()> {
        while self.has_square() {
            // Looking for squares reads every flag, so do as much real work between looks.
            let mut work = 0;
            while work <= self.flags.len() / 8 {
                control.check()?;
                match self.iteration(grid, control)? {
                    0 => return Ok(()),
                    tiles => work += tiles,
                }
            }
        }
        self.copy_back(grid);
        Ok(())
    }

    fn has_square(&mut self) -> bool {
        let mut found = false;
        for (index, flags) in self.flags.iter_mut().enumerate().filter(|(_, it)| **it & SQUARE != 0)
        {
            if self.tiles.touches_square(index) {
                found = true;
            } else {
                *flags &= !SQUARE;
            }
        }
        found
    }

    #[inline]
    fn unpinned(&self, index: usize) -> u64 {
        if self.flags[index] & PINNED == 0 { !0 } else { !self.pins[&index] }
    }

    /// Has every sweep that could fill something in a tile look at it.
    #[inline]
    fn wake(&mut self, index: usize) -> Result<()> {
        let flags = self.flags[index];
        self.flags[index] |= LISTED | if flags & SQUARE == 0 { 1 } else { ANY_SWEEP };
        if flags & LISTED == 0 {
            self.budget.push(&mut self.listed, index as u32, WHAT)?;
        }
        Ok(())
    }

    fn sweep<const SWEEP: usize>(&mut self, work: &mut Work) -> Result<()> {
        // A sweep acts on all blocks at once, so decide everything before changing anything.
        self.fills.clear();
        for &listed in &self.listed {
            let index = listed as usize;
            if self.flags[index] >> SWEEP & 1 == 1 {
                self.flags[index] &= !(1 << SWEEP);
                let fill = self.tiles.fillable::<SWEEP>(index) & self.unpinned(index);
                if fill != 0 {
                    self.budget.push(&mut self.fills, (listed, fill), WHAT)?;
                }
            }
        }
        work.tiles += self.fills.len();
        for at in 0..self.fills.len() {
            let (index, fill) = (self.fills[at].0 as usize, self.fills[at].1);
            self.tiles.words[index] &= !fill;
            work.blocks += u64::from(fill.count_ones());
            for (beside, touched) in self.tiles.beside(index, fill) {
                if self.tiles.words[beside] & touched != 0 {
                    self.wake(beside)?;
                }
            }
        }
        Ok(())
    }
}

/// What an iteration has changed.
#[derive(Default)]
struct Work {
    tiles: usize,
    blocks: u64,
}
