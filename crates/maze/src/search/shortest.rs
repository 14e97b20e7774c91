//! Shortest paths, by a breadth-first search that keeps two bits a block.

use cellwright_base::{Budget, Control, Resources, Result};

use super::{Graph, WHAT};
use crate::grid::Grid;
use crate::topology::Topology;

/// For each position: 0 if it is unreached, or else 1 + its distance modulo 3. Neighbours'
/// distances differ by at most one, so that is enough to tell which way is nearer.
struct Distances(Vec<u64>);

impl Distances {
    #[inline]
    fn get(&self, position: usize) -> u64 {
        self.0[position / 32] >> (position % 32 * 2) & 3
    }

    #[inline]
    fn reach(&mut self, position: usize, distance: usize) {
        self.0[position / 32] |= Self::code(distance) << (position % 32 * 2);
    }

    #[inline]
    fn code(distance: usize) -> u64 {
        1 + (distance % 3) as u64
    }
}

impl<T: Topology> Graph<'_, T> {
    /// Distances to the nearest goal as far as the start's, and the start's. Searching from the
    /// goals lets a path be read off forwards.
    fn distances(
        &self,
        budget: &mut Budget,
        control: &Control,
    ) -> Result<Option<(Distances, usize)>> {
        let mut distances = Distances(budget.zeroed(2 * self.aisles.words.len() as u64, WHAT)?);
        for &goal in &self.goals {
            distances.reach(goal, 0);
        }
        let mut frontier = self.goals.clone();
        let mut next = Vec::new();
        let mut length = 0;
        while distances.get(self.start) == 0 {
            if frontier.is_empty() {
                return Ok(None);
            }
            control.check()?;
            length += 1;
            for block in frontier.drain(..) {
                for way in 0..T::WAYS {
                    let neighbour = self.topology.neighbour(block, way);
                    if self.aisles.bit(neighbour) && distances.get(neighbour) == 0 {
                        distances.reach(neighbour, length);
                        budget.push(&mut next, neighbour, WHAT)?;
                    }
                }
            }
            std::mem::swap(&mut frontier, &mut next);
        }
        Ok(Some((distances, length)))
    }

    /// The path from the start to the goal if there is never a choice, as in a filled perfect maze.
    /// Following it needs no memory for distances.
    fn forced_path(&self, budget: &mut Budget, control: &Control) -> Result<Option<Vec<u8>>> {
        let &[goal] = &self.goals[..] else { return Ok(None) };
        let mut path = Vec::new();
        let mut at = self.start;
        // This and `onward` are sets, with a bit for each way.
        let mut back = 0u32;
        while at != goal {
            let mut onward = 0;
            for way in 0..T::WAYS {
                onward |= u32::from(self.aisles.bit(self.topology.neighbour(at, way))) << way;
            }
            onward &= !back;
            if !onward.is_power_of_two() {
                return Ok(None);
            }
            let way = onward.trailing_zeros() as usize;
            back = 1 << self.topology.way_back(at, way);
            at = self.topology.neighbour(at, way);
            budget.push(&mut path, way as u8, WHAT)?;
            control.check()?;
        }
        Ok(Some(path))
    }

    /// A shortest path, as the way that each step takes.
    pub fn shortest_path(
        &self,
        resources: &Resources,
        control: &Control,
    ) -> Result<Option<Vec<u8>>> {
        if let Some(path) = self.forced_path(&mut self.budget(resources)?, control)? {
            return Ok(Some(path));
        }
        let mut budget = self.budget(resources)?;
        let Some((distances, length)) = self.distances(&mut budget, control)? else {
            return Ok(None);
        };
        let mut path: Vec<u8> = budget.zeroed(length as u64, WHAT)?;
        let mut at = self.start;
        for (step, steps_left) in path.iter_mut().zip((0..length).rev()) {
            let is_nearer = |&way: &usize| {
                distances.get(self.topology.neighbour(at, way)) == Distances::code(steps_left)
            };
            // If none of the other ways is nearer, the last is.
            let way = (0..T::WAYS - 1).find(is_nearer).unwrap_or(T::WAYS - 1);
            *step = way as u8;
            at = self.topology.neighbour(at, way);
        }
        Ok(Some(path))
    }

    /// The ends, and every block on some shortest path.
    pub fn all_shortest(&self, resources: &Resources, control: &Control) -> Result<Grid> {
        let mut budget = self.budget(resources)?;
        let mut kept = self.ends(&mut budget)?;
        let Some((distances, length)) = self.distances(&mut budget, control)? else {
            return Ok(kept);
        };
        let mut frontier = vec![self.start];
        let mut next = Vec::new();
        for steps_left in (0..length).rev() {
            control.check()?;
            for block in frontier.drain(..) {
                for way in 0..T::WAYS {
                    let neighbour = self.topology.neighbour(block, way);
                    let is_nearer = distances.get(neighbour) == Distances::code(steps_left);
                    if is_nearer && !kept.bit(neighbour) {
                        kept.set_bit(neighbour, true);
                        budget.push(&mut next, neighbour, WHAT)?;
                    }
                }
            }
            std::mem::swap(&mut frontier, &mut next);
        }
        Ok(kept)
    }
}
