//! The blocks that lie on some simple path from the start to a goal.
//!
//! Join the start and every goal to one extra block. The blocks sought are then those on a cycle
//! through it and the start, which Hopcroft and Tarjan's search for biconnected parts finds.

use cellwright_base::{Budget, Control, Error, Resources, Result};

use super::{Graph, WHAT};
use crate::grid::Grid;
use crate::topology::Topology;

/// A block on the search's path.
struct Visit {
    position: usize,
    /// When it was reached, from 1. The extra block is 0.
    order: u32,
    /// The earliest block that it or its descendants touch.
    low: u32,
    next_way: u8,
}

/// Numbers the aisles from 0 in order of position, so that walls need no room in a table.
struct Ranks<'a> {
    aisles: &'a Grid,
    /// For each word, the aisles in all earlier words.
    before: Vec<u32>,
}

impl<'a> Ranks<'a> {
    fn new(aisles: &'a Grid, budget: &mut Budget) -> Result<Self> {
        let mut before: Vec<u32> = budget.zeroed(aisles.words.len() as u64, WHAT)?;
        let mut count = 0;
        for (before, word) in before.iter_mut().zip(&aisles.words) {
            *before = count;
            count += word.count_ones();
        }
        Ok(Self { aisles, before })
    }

    #[inline]
    fn of(&self, position: usize) -> usize {
        let earlier_in_word = self.aisles.words[position / 64] & !(!0 << (position % 64));
        (self.before[position / 64] + earlier_in_word.count_ones()) as usize
    }
}

impl<T: Topology> Graph<'_, T> {
    pub fn on_simple_paths(&self, resources: &Resources, control: &Control) -> Result<Grid> {
        let mut budget = self.budget(resources)?;
        let aisle_count = u32::try_from(self.aisles.count()).map_err(|_| {
            Error::input(
                "loops cannot be pruned among 2^32 aisles or more",
                "fill the maze to the end first",
            )
        })?;
        let ranks = Ranks::new(self.aisles, &mut budget)?;
        let mut orders: Vec<u32> = budget.zeroed(aisle_count.into(), WHAT)?;
        let mut kept = self.ends(&mut budget)?;

        let mut path = vec![Visit { position: self.start, order: 1, low: 0, next_way: 0 }];
        let mut candidates = Vec::new();
        let mut reached = 1;
        orders[ranks.of(self.start)] = 1;
        while let Some(visit) = path.last_mut() {
            if usize::from(visit.next_way) < T::WAYS {
                let position = self.topology.neighbour(visit.position, visit.next_way.into());
                visit.next_way += 1;
                if !self.aisles.bit(position) {
                    continue;
                }
                let order = &mut orders[ranks.of(position)];
                if *order > 0 {
                    visit.low = visit.low.min(*order);
                    continue;
                }
                control.check()?;
                reached += 1;
                *order = reached;
                let low = if kept.bit(position) { 0 } else { reached };
                let visit = Visit { position, order: reached, low, next_way: 0 };
                budget.push(&mut path, visit, WHAT)?;
                budget.push(&mut candidates, position, WHAT)?;
            } else if let Some(done) = path.pop()
                && let Some(parent) = path.last_mut()
            {
                parent.low = parent.low.min(done.low);
                // A path could enter and leave what hangs from the parent only through the parent.
                if done.low >= parent.order {
                    while candidates.pop().is_some_and(|position| position != done.position) {}
                }
            }
        }
        for position in candidates {
            kept.set_bit(position, true);
        }
        Ok(kept)
    }
}
