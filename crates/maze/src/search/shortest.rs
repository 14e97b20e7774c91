//! Shortest paths, by a breadth-first search that keeps two bits a block.

use cellwright_base::{Budget, Control, Resources, Result};

use super::{Network, WHAT};
use crate::grid::Grid;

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

impl<const N: usize> Network<'_, N> {
    /// Distances to the nearest goal as far as the start's, and the start's. Searching from the
    /// goals lets a path be read off forwards.
    fn distances(
        &self,
        budget: &mut Budget,
        control: &Control,
    ) -> Result<Option<(Distances, usize)>> {
        let mut distances = Distances(budget.zeroed(2 * self.grid.words.len() as u64, WHAT)?);
        let (mut frontier, mut next, mut length) = (self.goals.clone(), Vec::new(), 0);
        frontier.iter().for_each(|&goal| distances.reach(goal, 0));
        while distances.get(self.start) == 0 {
            if frontier.is_empty() {
                return Ok(None);
            }
            control.check()?;
            length += 1;
            for block in frontier.drain(..) {
                for beside in self.moves.map(|step| block.wrapping_add(step)) {
                    if self.grid.bit(beside) && distances.get(beside) == 0 {
                        distances.reach(beside, length);
                        budget.push(&mut next, beside, WHAT)?;
                    }
                }
            }
            std::mem::swap(&mut frontier, &mut next);
        }
        Ok(Some((distances, length)))
    }

    /// The way from the start to a goal, if there is never a choice, as in a filled perfect maze.
    fn only_steps(&self, budget: &mut Budget, control: &Control) -> Result<Option<Vec<u8>>> {
        let &[goal] = &self.goals[..] else { return Ok(None) };
        let backs =
            self.moves.map(|step| self.moves.iter().position(|back| step.wrapping_add(*back) == 0));
        let backs = backs.map(|back| back.map_or(0, |way| 1 << way));
        let (mut steps, mut at, mut back) = (Vec::new(), self.start, 0u32);
        while at != goal {
            let is_open = |way: usize| u32::from(self.grid.bit(at.wrapping_add(self.moves[way])));
            let ways = (0..N).fold(0, |ways, way| ways | is_open(way) << way) & !back;
            if !ways.is_power_of_two() {
                return Ok(None);
            }
            let way = ways.trailing_zeros() as usize;
            (at, back) = (at.wrapping_add(self.moves[way]), backs[way]);
            budget.push(&mut steps, way as u8, WHAT)?;
            control.check()?;
        }
        Ok(Some(steps))
    }

    /// A shortest path, as indices of moves.
    pub fn shortest_steps(
        &self,
        resources: &Resources,
        control: &Control,
    ) -> Result<Option<Vec<u8>>> {
        if let Some(steps) = self.only_steps(&mut self.budget(resources)?, control)? {
            return Ok(Some(steps));
        }
        let mut budget = self.budget(resources)?;
        let Some((distances, length)) = self.distances(&mut budget, control)? else {
            return Ok(None);
        };
        let (mut steps, mut at): (Vec<u8>, _) = (budget.zeroed(length as u64, WHAT)?, self.start);
        for (step, left) in steps.iter_mut().zip((0..length).rev()) {
            let is_nearer =
                |&way: &usize| distances.get(at.wrapping_add(way)) == Distances::code(left);
            // If none of the other ways is nearer, the last is.
            let way = self.moves[..N - 1].iter().position(is_nearer).unwrap_or(N - 1);
            (*step, at) = (way as u8, at.wrapping_add(self.moves[way]));
        }
        Ok(Some(steps))
    }

    /// The ends, and every block on some shortest path.
    pub fn all_shortest(&self, resources: &Resources, control: &Control) -> Result<Grid> {
        let mut budget = self.budget(resources)?;
        let mut kept = self.pins(&mut budget)?;
        let Some((distances, length)) = self.distances(&mut budget, control)? else {
            return Ok(kept);
        };
        let (mut frontier, mut next) = (vec![self.start], Vec::new());
        for left in (0..length).rev() {
            control.check()?;
            for block in frontier.drain(..) {
                for beside in self.moves.map(|step| block.wrapping_add(step)) {
                    if distances.get(beside) == Distances::code(left) && !kept.bit(beside) {
                        kept.set_bit(beside, true);
                        budget.push(&mut next, beside, WHAT)?;
                    }
                }
            }
            std::mem::swap(&mut frontier, &mut next);
        }
        Ok(kept)
    }
}
