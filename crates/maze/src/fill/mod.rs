//! Running the automaton, with work that follows the blocks that can still change.
//!
//! Both rules ask for walls at a block's sides, and ask of the diagonal only that it be aisle. So
//! a block becomes fillable only when one beside it fills, and a sweep need only look at the words
//! beside what has filled since that sweep last ran.

mod corridors;
mod dead_ends;
mod sweep;

use std::str::FromStr;

use cellwright_base::internal::{Budget, quote};
use cellwright_base::{Control, Error, Resources, Result};
use rustc_hash::FxHashMap;
use sweep::{SWEEPS, fillable, may_touch_square, touches_square};

use crate::Maze;

const WHAT: &str = "filling the maze";

// A word's flags. Below these is a bit for each sweep that has yet to look at it.
const ANY_SWEEP: u8 = (1 << SWEEPS) - 1;
const LISTED: u8 = 1 << SWEEPS;
const SQUARE: u8 = LISTED << 1;
const PINNED: u8 = SQUARE << 1;

/// The start and goals in each word that has any.
type Pins = FxHashMap<usize, u64>;

/// Which rules fill a maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// Dead ends, and the corners of wide passages.
    #[default]
    Both,
    /// Dead ends alone.
    DeadEnds,
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "both" => Ok(Self::Both),
            "dead-ends" => Ok(Self::DeadEnds),
            _ => Err(Error::input(
                format!("{} is not a choice of rules", quote(name)),
                "use both or dead-ends",
            )),
        }
    }
}

/// A maze that is being filled in. Its start and goals, if it has any, never fill.
#[derive(Debug)]
pub struct Filling {
    maze: Maze,
    sweeps: usize,
    pins: Pins,
    flags: Vec<u8>,
    /// The words that some sweep has yet to look at, once the first iteration has begun.
    active: Option<Vec<u32>>,
    fills: Vec<(u32, u64)>,
    budget: Budget,
}

impl Filling {
    /// Starts on a copy of `maze`.
    pub fn new(maze: &Maze, rules: Rules, resources: &Resources) -> Result<Self> {
        let mut budget = Budget::new(resources);
        budget.take(maze.aisles.bytes(), WHAT)?;
        let aisles = maze.aisles.copy(&mut budget)?;
        let mut flags: Vec<u8> = budget.zeroed(aisles.words.len() as u64, WHAT)?;
        let mut pins = FxHashMap::default();
        for position in maze.ends().map(|end| aisles.position(end)) {
            *pins.entry(position / 64).or_default() |= 1 << (position % 64);
            flags[position / 64] |= PINNED;
        }
        if rules == Rules::Both {
            let rows = (0..aisles.height).filter(|&y| may_touch_square(&aisles, y));
            let words = rows.flat_map(|y| aisles.row_range(y));
            words.filter(|&at| touches_square(&aisles, at)).for_each(|at| flags[at] |= SQUARE);
        }
        let maze = maze.with_aisles(aisles);
        let sweeps = if rules == Rules::Both { SWEEPS } else { 1 };
        Ok(Self { maze, sweeps, pins, flags, active: None, fills: Vec::new(), budget })
    }

    /// The maze as it stands, with what has filled as wall.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The maze as it stands, without the means to go on.
    pub fn into_maze(self) -> Maze {
        self.maze
    }

    /// Runs up to this many iterations, and returns how many of them filled anything.
    ///
    /// Counts filled blocks in `control`, and returns early if that is cancelled.
    pub fn iterate(&mut self, iterations: u64, control: &Control) -> Result<u64> {
        let mut done = 0;
        while done < iterations && !control.is_cancelled() && self.iteration(control)? > 0 {
            done += 1;
        }
        Ok(done)
    }

    /// What iterating until nothing changes would leave. Counts filled blocks in `control`.
    pub fn finish(mut self, control: &Control) -> Result<Maze> {
        // The order of filling matters only while a 2 x 2 square of aisle is left.
        while self.has_square() {
            // Looking for squares reads every flag, so do as much real work between looks.
            let mut work = 0;
            while work <= self.flags.len() / 8 {
                control.check()?;
                match self.iteration(control)? {
                    0 => return Ok(self.maze),
                    words => work += words,
                }
            }
        }
        self.fill_dead_ends(control)?;
        Ok(self.maze)
    }

    fn has_square(&mut self) -> bool {
        let mut found = false;
        for (index, flags) in self.flags.iter_mut().enumerate().filter(|(_, it)| **it & SQUARE != 0)
        {
            if touches_square(&self.maze.aisles, index) {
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

    /// Has every sweep that could fill something in a word look at it.
    #[inline]
    fn wake(&mut self, index: usize, active: &mut Vec<u32>) -> Result<()> {
        let flags = self.flags[index];
        self.flags[index] |= LISTED | if flags & SQUARE == 0 { 1 } else { ANY_SWEEP };
        if flags & LISTED == 0 { self.budget.push(active, index as u32, WHAT) } else { Ok(()) }
    }

    /// Returns how many words changed.
    fn iteration(&mut self, control: &Control) -> Result<usize> {
        // After a failure there is no list, and the next call makes it afresh.
        let mut active = self.active.take().map_or_else(|| self.list_every_aisle(), Ok)?;
        let (mut words, mut blocks) = (0, 0);
        for sweep in 0..self.sweeps {
            blocks += self.sweep(sweep, &mut active)?;
            words += self.fills.len();
        }
        active.retain(|&index| {
            let flags = &mut self.flags[index as usize];
            if *flags & ANY_SWEEP == 0 {
                *flags &= !LISTED;
            }
            *flags & LISTED != 0
        });
        self.active = Some(active);
        control.advance(blocks);
        Ok(words)
    }

    fn list_every_aisle(&mut self) -> Result<Vec<u32>> {
        let mut active = Vec::new();
        for index in 0..self.flags.len() {
            self.flags[index] &= !LISTED;
            if self.maze.aisles.words[index] != 0 {
                self.wake(index, &mut active)?;
            }
        }
        Ok(active)
    }

    /// Returns how many blocks filled.
    fn sweep(&mut self, sweep: usize, active: &mut Vec<u32>) -> Result<u64> {
        // A sweep acts on all blocks at once, so decide everything before changing anything.
        self.fills.clear();
        for &listed in active.iter() {
            let index = listed as usize;
            if self.flags[index] >> sweep & 1 == 1 {
                self.flags[index] &= !(1 << sweep);
                let fill = fillable(&self.maze.aisles, index, sweep) & self.unpinned(index);
                if fill != 0 {
                    self.budget.push(&mut self.fills, (listed, fill), WHAT)?;
                }
            }
        }
        let (mut blocks, stride) = (0, self.maze.aisles.stride);
        for at in 0..self.fills.len() {
            let (index, fill) = (self.fills[at].0 as usize, self.fills[at].1);
            self.maze.aisles.words[index] &= !fill;
            blocks += u64::from(fill.count_ones());
            for (beside, touched) in [
                (index, fill << 1 | fill >> 1),
                (index - stride, fill),
                (index + stride, fill),
                (index - 1, fill << 63),
                (index + 1, fill >> 63),
            ] {
                if self.maze.aisles.words[beside] & touched != 0 {
                    self.wake(beside, active)?;
                }
            }
        }
        Ok(blocks)
    }
}
