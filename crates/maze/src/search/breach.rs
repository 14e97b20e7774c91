//! Why a maze has no solution: what the start can reach, and the fewest walls that are in the way.

use cellwright_base::{Budget, Control, Resources, Result};

use super::{Graph, WHAT};
use crate::grid::Grid;
use crate::topology::Topology;
use crate::{Lattice, Maze, Square};

/// How far a maze is from having a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach<L: Lattice = Square> {
    lattice: L,
    pub(crate) reach: Grid,
    walls: Vec<L::Point>,
}

impl<L: Lattice> Breach<L> {
    /// How many blocks the start can reach, itself included.
    pub fn reach_count(&self) -> u64 {
        self.reach.count()
    }

    /// Whether the start can reach a block.
    pub fn reaches(&self, block: L::Point) -> bool {
        self.lattice.contains(block) && self.reach.bit(self.lattice.position(block))
    }

    /// A smallest set of wall blocks whose removal gives a solution, from the start to the goal.
    pub fn walls(&self) -> &[L::Point] {
        &self.walls
    }
}

/// A breadth-first search in which entering a wall costs 1 and entering an aisle costs 0. So it
/// takes in all the aisles that it can before it goes through one more wall.
struct Search<'a, T> {
    graph: &'a Graph<'a, T>,
    unseen: Grid,
    /// Four bits for each block: the way back towards the start.
    ways_back: Vec<u8>,
    /// The walls that have been met and not yet entered.
    walls: Vec<usize>,
    frontier: Vec<usize>,
    next: Vec<usize>,
    budget: Budget,
}

impl<T: Topology> Search<'_, T> {
    /// Takes in the aisles that these blocks lead to. Returns a goal, if one has been reached.
    fn spread(
        &mut self,
        from: impl Iterator<Item = usize>,
        control: &Control,
    ) -> Result<Option<usize>> {
        let Graph { aisles, topology, goals, .. } = self.graph;
        for block in from {
            self.budget.push(&mut self.frontier, block, WHAT)?;
        }
        while !self.frontier.is_empty() {
            control.check()?;
            for block in self.frontier.drain(..) {
                for way in 0..T::WAYS {
                    let neighbour = topology.neighbour(block, way);
                    if !self.unseen.bit(neighbour) {
                        continue;
                    }
                    self.unseen.set_bit(neighbour, false);
                    let way_back = topology.way_back(block, way) as u8;
                    self.ways_back[neighbour / 2] |= way_back << (neighbour % 2 * 4);
                    let list = if aisles.bit(neighbour) { &mut self.next } else { &mut self.walls };
                    self.budget.push(list, neighbour, WHAT)?;
                }
            }
            std::mem::swap(&mut self.frontier, &mut self.next);
        }
        Ok(goals.iter().copied().find(|&goal| !self.unseen.bit(goal)))
    }

    /// The walls on the way that was found from the start to a block.
    fn walls_before(&self, mut block: usize) -> Vec<usize> {
        let mut walls = Vec::new();
        while block != self.graph.start {
            if !self.graph.aisles.bit(block) {
                walls.push(block);
            }
            let way_back = self.ways_back[block / 2] >> (block % 2 * 4) & 15;
            block = self.graph.topology.neighbour(block, way_back.into());
        }
        walls.reverse();
        walls
    }
}

impl<T: Topology> Graph<'_, T> {
    /// What the start reaches and the walls to remove, unless there is a solution or can be none.
    ///
    /// `blocks` has every block of the maze. A post is removed only where no other wall does as well.
    pub fn breach(
        &self,
        blocks: Grid,
        is_post: impl Fn(usize) -> bool,
        resources: &Resources,
        control: &Control,
    ) -> Result<Option<(Grid, Vec<usize>)>> {
        const { assert!(T::WAYS <= 16, "a way must fit in four bits") };
        let mut budget = self.budget(resources)?;
        budget.take(blocks.bytes(), WHAT)?;
        let ways_back = budget.zeroed(32 * blocks.words.len() as u64, WHAT)?;
        let mut reach = self.aisles.copy(&mut budget)?;
        let mut search = Search {
            graph: self,
            unseen: blocks,
            ways_back,
            walls: Vec::new(),
            frontier: Vec::new(),
            next: Vec::new(),
            budget,
        };
        search.unseen.set_bit(self.start, false);
        if self.goals.is_empty() || search.spread([self.start].into_iter(), control)?.is_some() {
            return Ok(None);
        }
        reach.combine(&search.unseen, |aisles, unseen| aisles & !unseen);

        let mut entered = Vec::new();
        while !search.walls.is_empty() {
            std::mem::swap(&mut entered, &mut search.walls);
            search.walls.clear();
            for are_posts in [false, true] {
                let walls = entered.iter().copied().filter(|&wall| is_post(wall) == are_posts);
                if let Some(goal) = search.spread(walls, control)? {
                    return Ok(Some((reach, search.walls_before(goal))));
                }
            }
        }
        Ok(None)
    }
}

impl<L: Lattice> Maze<L> {
    /// What is in the way, if the maze has a start and a goal but no solution.
    pub fn breach(&self, resources: &Resources, control: &Control) -> Result<Option<Breach<L>>> {
        let Some(graph) = self.graph() else { return Ok(None) };
        let lattice = &self.lattice;
        let mut blocks = self.aisles.blank(&mut Budget::new(resources))?;
        lattice.open_all(&mut blocks);
        let is_post = |position| lattice.is_post(lattice.point(position));
        let Some((reach, walls)) = graph.breach(blocks, is_post, resources, control)? else {
            return Ok(None);
        };
        let walls = walls.into_iter().map(|wall| lattice.point(wall)).collect();
        Ok(Some(Breach { lattice: lattice.clone(), reach, walls }))
    }
}
