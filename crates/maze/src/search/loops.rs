//! The blocks that lie on some simple path from the start to a goal.
//!
//! Join the start and every goal to one extra block. The blocks sought are then those on a cycle
//! through it and the start, which Hopcroft and Tarjan's search for biconnected parts finds.

use cellwright_base::{Control, Error, Resources, Result};

use super::{Network, WHAT};
use crate::grid::Grid;

/// A block on the search's path.
struct Visit {
    position: usize,
    /// When it was reached, from 1. The extra block is 0.
    order: u32,
    /// The earliest block that it or its descendants touch.
    low: u32,
    next_move: u8,
}

impl<const N: usize> Network<'_, N> {
    pub fn on_simple_paths(&self, resources: &Resources, control: &Control) -> Result<Grid> {
        let (grid, mut budget) = (self.grid, self.budget(resources)?);
        let aisles = u32::try_from(grid.count()).map_err(|_| {
            Error::input(
                "loops cannot be pruned among 2^32 aisles or more",
                "fill the maze to the end first",
            )
        })?;
        // Only aisles get a number, as a filled maze has few.
        let (mut before, mut count): (Vec<u32>, _) =
            (budget.zeroed(grid.words.len() as u64, WHAT)?, 0);
        for (before, word) in before.iter_mut().zip(&grid.words) {
            (*before, count) = (count, count + word.count_ones());
        }
        let rank = |at: usize| {
            (before[at / 64] + (grid.words[at / 64] & !(!0 << (at % 64))).count_ones()) as usize
        };
        let mut orders: Vec<u32> = budget.zeroed(aisles.into(), WHAT)?;
        let mut kept = self.pins(&mut budget)?;

        let mut path = vec![Visit { position: self.start, order: 1, low: 0, next_move: 0 }];
        let (mut candidates, mut reached) = (Vec::new(), 1);
        orders[rank(self.start)] = 1;
        while let Some(visit) = path.last_mut() {
            if let Some(&step) = self.moves.get(usize::from(visit.next_move)) {
                visit.next_move += 1;
                let position = visit.position.wrapping_add(step);
                if grid.bit(position) && orders[rank(position)] > 0 {
                    visit.low = visit.low.min(orders[rank(position)]);
                } else if grid.bit(position) {
                    control.check()?;
                    reached += 1;
                    orders[rank(position)] = reached;
                    let low = if kept.bit(position) { 0 } else { reached };
                    budget.push(
                        &mut path,
                        Visit { position, order: reached, low, next_move: 0 },
                        WHAT,
                    )?;
                    budget.push(&mut candidates, position, WHAT)?;
                }
            } else if let Some(done) = path.pop()
                && let Some(parent) = path.last_mut()
            {
                parent.low = parent.low.min(done.low);
                // All that hangs from the parent alone is useless.
                while done.low >= parent.order
                    && candidates.pop().is_some_and(|at| at != done.position)
                {}
            }
        }
        candidates.into_iter().for_each(|position| kept.set_bit(position, true));
        Ok(kept)
    }
}
