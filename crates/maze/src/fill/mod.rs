//! Running the automaton: in its exact order while that matters, and then in any.

mod corridors;
pub(crate) mod cubic;
mod dead_ends;
mod fronts;
mod tiles;

use std::str::FromStr;

use cellwright_base::text::quote;
use cellwright_base::{Budget, Control, Error, Resources, Result};
use fronts::Fronts;
use rustc_hash::FxHashMap;

use crate::Maze;
use crate::grid::Grid;

const WHAT: &str = "filling the maze";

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
    rules: Rules,
    /// Made by the first iteration, and again after a failure.
    fronts: Option<Fronts>,
    budget: Budget,
}

impl Filling {
    /// Starts on a copy of `maze`.
    pub fn new(maze: &Maze, rules: Rules, resources: &Resources) -> Result<Self> {
        let mut budget = Budget::new(resources);
        budget.take(maze.aisles.bytes(), WHAT)?;
        let maze = maze.with_aisles(maze.aisles.copy(&mut budget)?);
        Ok(Self { maze, rules, fronts: None, budget })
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
        let mut fronts = self.take_fronts()?;
        let mut done = 0;
        let grid = &mut self.maze.aisles;
        while done < iterations && !control.is_cancelled() {
            if fronts.iteration(grid, control).inspect_err(|_| fronts.copy_back(grid))? == 0 {
                break;
            }
            done += 1;
        }
        fronts.copy_back(grid);
        self.fronts = Some(fronts);
        Ok(done)
    }

    /// What iterating until nothing changes would leave. Counts filled blocks in `control`.
    pub fn finish(mut self, control: &Control) -> Result<Maze> {
        // The order of filling matters only while a 2 x 2 square of aisle is left.
        if self.rules == Rules::Both && has_square(&self.maze.aisles) {
            self.take_fronts()?.thin(&mut self.maze.aisles, control)?;
        }
        dead_ends::fill(&mut self.maze, control)?;
        Ok(self.maze)
    }

    fn take_fronts(&mut self) -> Result<Fronts> {
        self.fronts.take().map_or_else(|| Fronts::new(&self.maze, self.rules, self.budget), Ok)
    }
}

fn has_square(grid: &Grid) -> bool {
    (1..grid.height).any(|y| {
        let from_frame = |y: usize| &grid.words[grid.row_range(y).start - 1..][..grid.stride];
        let upper = from_frame(y - 1);
        let lower = from_frame(y);
        let both = |x: usize| upper[x] & lower[x];
        (1..grid.stride).fold(0, |any, x| any | both(x) & (both(x) << 1 | both(x - 1) >> 63)) != 0
    })
}
