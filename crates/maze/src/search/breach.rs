//! Why a maze has no solution: what the start can reach, and the fewest walls that are in the way.

use cellwright_base::{Budget, Control, Resources, Result};

use super::{Network, WHAT};
use crate::grid::Grid;
use crate::{Maze, Point};

/// How far a maze is from having a solution. `P` is its kind of point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach<P = Point> {
    pub(crate) reach: Grid,
    walls: Vec<P>,
}

impl<P> Breach<P> {
    /// How many blocks the start can reach, itself included.
    pub fn reach_count(&self) -> u64 {
        self.reach.count()
    }

    /// A smallest set of wall blocks whose removal gives a solution, from the start to the goal.
    pub fn walls(&self) -> &[P] {
        &self.walls
    }
}

impl Breach {
    /// Whether the start can reach a block.
    pub fn reaches(&self, block: Point) -> bool {
        self.reach.get(block)
    }
}

/// A search that takes in all it can before it goes through one more wall.
struct Siege<'a, const N: usize> {
    network: &'a Network<'a, N>,
    unseen: Grid,
    /// Four bits for each block: the move that led to it.
    came_by: Vec<u8>,
    /// The walls that have been met since the last were entered.
    walls: Vec<usize>,
    lists: [Vec<usize>; 2],
    budget: Budget,
}

impl<const N: usize> Siege<'_, N> {
    /// Returns a goal, if one has been reached by then.
    fn spread(
        &mut self,
        from: impl Iterator<Item = usize>,
        control: &Control,
    ) -> Result<Option<usize>> {
        let [frontier, next] = &mut self.lists;
        from.into_iter().try_for_each(|block| self.budget.push(frontier, block, WHAT))?;
        while !frontier.is_empty() {
            control.check()?;
            for block in frontier.drain(..) {
                for (way, step) in (0u8..).zip(self.network.moves) {
                    let beside = block.wrapping_add(step);
                    if self.unseen.bit(beside) {
                        self.unseen.set_bit(beside, false);
                        self.came_by[beside / 2] |= way << (beside % 2 * 4);
                        let list = if self.network.grid.bit(beside) {
                            &mut *next
                        } else {
                            &mut self.walls
                        };
                        self.budget.push(list, beside, WHAT)?;
                    }
                }
            }
            std::mem::swap(frontier, next);
        }
        Ok(self.network.goals.iter().copied().find(|&goal| !self.unseen.bit(goal)))
    }
}

impl<const N: usize> Network<'_, N> {
    /// `inside` has every block of the maze. A post is removed only where no other wall does as well.
    pub fn breach<P>(
        &self,
        inside: Grid,
        point: impl Fn(usize) -> P,
        is_post: impl Fn(&P) -> bool,
        resources: &Resources,
        control: &Control,
    ) -> Result<Option<Breach<P>>> {
        let mut budget = self.budget(resources)?;
        budget.take(inside.bytes(), WHAT)?;
        let came_by = budget.zeroed(32 * inside.words.len() as u64, WHAT)?;
        let mut reach = self.grid.copy(&mut budget)?;
        let mut siege = Siege {
            network: self,
            unseen: inside,
            came_by,
            walls: Vec::new(),
            lists: Default::default(),
            budget,
        };
        siege.unseen.set_bit(self.start, false);
        if self.goals.is_empty() || siege.spread([self.start].into_iter(), control)?.is_some() {
            return Ok(None);
        }
        reach.combine(&siege.unseen, |aisles, unseen| aisles & !unseen);

        let mut entered = Vec::new();
        // This ends, because every block can be reached through walls.
        let mut at = 'search: loop {
            std::mem::swap(&mut entered, &mut siege.walls);
            siege.walls.clear();
            for posts in [false, true] {
                let walls = entered.iter().copied().filter(|&wall| is_post(&point(wall)) == posts);
                if let Some(goal) = siege.spread(walls, control)? {
                    break 'search goal;
                }
            }
        };
        let mut walls = Vec::new();
        while at != self.start {
            walls.extend((!self.grid.bit(at)).then(|| point(at)));
            at = at
                .wrapping_sub(self.moves[usize::from(siege.came_by[at / 2] >> (at % 2 * 4) & 15)]);
        }
        walls.reverse();
        Ok(Some(Breach { reach, walls }))
    }
}

impl Maze {
    /// What is in the way, if the maze has a start and a goal but no solution.
    pub fn breach(&self, resources: &Resources, control: &Control) -> Result<Option<Breach>> {
        let Some(network) = self.network() else { return Ok(None) };
        let mut inside = self.aisles.blank(&mut Budget::new(resources))?;
        (0..inside.height).for_each(|y| inside.set_row(y, std::iter::repeat(!0)));
        let is_post = |at: &Point| at.iter().all(|place| place % 2 == 0);
        network.breach(inside, |at| self.aisles.point(at), is_post, resources, control)
    }
}
