//! Iterations in their exact order, with work that follows the blocks that can still change.
//!
//! Both rules ask for walls at a block's sides, and ask of the diagonal only that it be aisle. So
//! a block becomes fillable only when one beside it fills, and a sweep need only look at the tiles
//! beside what has filled since that sweep last ran.

use cellwright_base::{Budget, Control, Result};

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
    /// How many tiles are flagged `SQUARE`, which alone rule 2 looks at.
    squares: usize,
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
        let mut fronts = Self { tiles, squares: 0, pins, flags, listed, fills, budget };
        for end in maze.ends() {
            let (index, bit) = fronts.tiles.place(end);
            *fronts.pins.entry(index).or_default() |= bit;
            fronts.flags[index] |= PINNED;
        }
        for index in 0..fronts.flags.len() {
            if fronts.tiles.words[index] != 0 {
                if rules == Rules::Both && fronts.tiles.touches_square(index) {
                    fronts.flags[index] |= SQUARE;
                    fronts.squares += 1;
                }
                fronts.wake(index)?;
            }
        }
        Ok(fronts)
    }

    /// Brings the grid up to date.
    pub fn copy_back(&self, grid: &mut Grid) {
        for &index in &self.listed {
            self.tiles.copy_back(index as usize, grid);
        }
    }

    /// Returns how many blocks filled, and counts them in `control`.
    pub fn iteration(&mut self, grid: &mut Grid, control: &Control) -> Result<u64> {
        let mut blocks = self.sweep::<0>()?;
        if self.squares > 0 {
            blocks +=
                self.sweep::<1>()? + self.sweep::<2>()? + self.sweep::<3>()? + self.sweep::<4>()?;
        }
        self.listed.retain(|&index| {
            let flags = &mut self.flags[index as usize];
            if *flags & ANY_SWEEP == 0 {
                *flags &= !LISTED;
                if *flags & SQUARE != 0 && !self.tiles.touches_square(index as usize) {
                    *flags &= !SQUARE;
                    self.squares -= 1;
                }
                self.tiles.copy_back(index as usize, grid);
            }
            *flags & LISTED != 0
        });
        control.advance(blocks);
        Ok(blocks)
    }

    /// Iterates until no 2 x 2 square of aisle is left, or nothing fills.
    pub fn thin(mut self, grid: &mut Grid, control: &Control) -> Result<()> {
        // No square ever appears, so the tiles before `first` need no second look.
        for first in 0..self.flags.len() {
            while self.flags[first] & SQUARE != 0 && self.tiles.touches_square(first) {
                control.check()?;
                if self.iteration(grid, control)? == 0 {
                    return Ok(());
                }
            }
        }
        self.copy_back(grid);
        Ok(())
    }

    #[inline]
    fn unpinned(&self, index: usize) -> u64 {
        if self.flags[index] & PINNED == 0 { !0 } else { !self.pins[&index] }
    }

    /// Has every sweep that could fill something in a tile look at it.
    #[inline(always)]
    fn wake(&mut self, index: usize) -> Result<()> {
        let flags = self.flags[index];
        self.flags[index] |= LISTED | if flags & SQUARE == 0 { 1 } else { ANY_SWEEP };
        if flags & LISTED == 0 {
            self.budget.push(&mut self.listed, index as u32, WHAT)?;
        }
        Ok(())
    }

    /// Returns how many blocks filled.
    fn sweep<const SWEEP: usize>(&mut self) -> Result<u64> {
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
        let mut blocks = 0;
        for at in 0..self.fills.len() {
            let index = self.fills[at].0 as usize;
            let fill = self.fills[at].1;
            self.tiles.words[index] &= !fill;
            blocks += u64::from(fill.count_ones());
            for (beside, touched) in self.tiles.beside(index, fill) {
                if self.tiles.words[beside] & touched != 0 {
                    self.wake(beside)?;
                }
            }
        }
        Ok(blocks)
    }
}
