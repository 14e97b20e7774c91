//! Searches of a maze as a graph, written once for two dimensions and for three.

mod breach;
mod loops;
mod shortest;
mod survey;

pub use breach::Breach;
use cellwright_base::{Budget, Control, Resources, Result};
pub use survey::Survey;
pub(crate) use survey::survey;

use crate::grid::Grid;
use crate::{Filling, Maze, Rules};

const WHAT: &str = "searching the maze";

/// Aisles, the `N` moves between their positions, and the positions of the ends.
pub(crate) struct Network<'a, const N: usize> {
    pub grid: &'a Grid,
    pub moves: [usize; N],
    pub start: usize,
    pub goals: Vec<usize>,
}

impl<const N: usize> Network<'_, N> {
    /// What is left once the maze itself is counted.
    fn budget(&self, resources: &Resources) -> Result<Budget> {
        let mut budget = Budget::new(resources);
        budget.take(self.grid.bytes(), WHAT).map(|()| budget)
    }

    /// A grid of the start and goals alone, which never fill.
    fn pins(&self, budget: &mut Budget) -> Result<Grid> {
        let mut pins = self.grid.blank(budget)?;
        self.goals.iter().chain([&self.start]).for_each(|&end| pins.set_bit(end, true));
        Ok(pins)
    }
}

/// Clears from `left` one connected region after another. Calls `visit` with each one's first
/// position and its size.
pub(crate) fn clear_regions<const N: usize>(
    left: &mut Grid,
    moves: [usize; N],
    budget: &mut Budget,
    control: &Control,
    mut visit: impl FnMut(usize, u64),
) -> Result<()> {
    let mut flood = Flood::default();
    for index in 0..left.words.len() {
        while left.words[index] != 0 {
            let first = 64 * index + left.words[index].trailing_zeros() as usize;
            let mut size = 0;
            flood.clear(left, moves, first, budget, control, |_| size += 1)?;
            visit(first, size);
        }
    }
    Ok(())
}

/// The lists of a flood fill, kept from one to the next.
#[derive(Default)]
pub(crate) struct Flood {
    frontier: Vec<usize>,
    next: Vec<usize>,
}

impl Flood {
    /// Clears the region round `first`, and calls `visit` with each of its positions.
    pub fn clear<const N: usize>(
        &mut self,
        left: &mut Grid,
        moves: [usize; N],
        first: usize,
        budget: &mut Budget,
        control: &Control,
        mut visit: impl FnMut(usize),
    ) -> Result<()> {
        left.set_bit(first, false);
        budget.push(&mut self.frontier, first, WHAT)?;
        while !self.frontier.is_empty() {
            control.check()?;
            for block in self.frontier.drain(..) {
                visit(block);
                for beside in moves.map(|step| block.wrapping_add(step)) {
                    if left.bit(beside) {
                        left.set_bit(beside, false);
                        budget.push(&mut self.next, beside, WHAT)?;
                    }
                }
            }
            std::mem::swap(&mut self.frontier, &mut self.next);
        }
        Ok(())
    }
}

impl Maze {
    pub(crate) fn network(&self) -> Option<Network<'_, 4>> {
        let grid = &self.aisles;
        let goals = self.goals.iter().map(|&goal| grid.position(goal)).collect();
        Some(Network { grid, moves: grid.moves(), start: grid.position(self.start?), goals })
    }

    /// The maze with every block filled but the ends and those on some shortest path.
    ///
    /// Rule 2 keeps only one of the shortest paths through a wide passage, so do not apply it first.
    pub fn all_shortest(&self, resources: &Resources, control: &Control) -> Result<Self> {
        let Some(network) = self.network() else { return Ok(self.clone()) };
        Ok(self.with_aisles(network.all_shortest(resources, control)?))
    }

    /// The maze with every block filled but the ends and those on some simple path from the start
    /// to a goal. With `rules`, they and this take turns until neither fills anything.
    pub fn without_loops(
        &self,
        rules: Option<Rules>,
        resources: &Resources,
        control: &Control,
    ) -> Result<Self> {
        let mut maze = self.clone();
        while let Some(network) = maze.network() {
            maze = maze.with_aisles(network.on_simple_paths(resources, control)?);
            let (Some(rules), before) = (rules, maze.aisle_count()) else { break };
            maze = Filling::new(&maze, rules, resources)?.finish(control)?;
            if maze.aisle_count() == before {
                break;
            }
        }
        Ok(maze)
    }
}
