//! Taking the start and the goals from openings in the surface.

use cellwright_base::{Budget, Control, Error, Resources, Result, Setting, message};
use rustc_hash::FxHashSet;

use super::{Maze3, Point3};
use crate::search::Flood;

fn reading_order(&[x, y, z]: &Point3) -> Point3 {
    [z, y, x]
}

/// The block nearest to the mean of them all.
fn middle(door: &[Point3]) -> Option<Point3> {
    let count = door.len() as i128;
    let sums = [0, 1, 2].map(|axis| door.iter().map(|at| i128::from(at[axis])).sum::<i128>());
    let distance = |at: &Point3| {
        (0..3).map(|axis| (count * i128::from(at[axis]) - sums[axis]).pow(2)).sum::<i128>()
    };
    door.iter().copied().min_by_key(|at| (distance(at), reading_order(at)))
}

impl Maze3 {
    /// Takes a missing start or missing goals from the doors, or says that it cannot.
    ///
    /// A door is a connected patch of aisle on the surface, and stands for the block nearest its
    /// middle. Doors that hold the start or a goal are left out. Of the rest, the first by z, then
    /// y, then x is the start, and the others are goals.
    pub fn find_ends(&mut self, resources: &Resources) -> Result<()> {
        let (all, taken): (_, FxHashSet<_>) =
            (self.doors(resources)?, self.start.iter().chain(&self.goals).collect());
        let free = all.iter().filter(|door| !door.iter().any(|block| taken.contains(block)));
        let mut doors: Vec<Point3> = free.filter_map(|door| middle(door)).collect();
        doors.sort_by_key(reading_order);
        let mut doors = doors.into_iter();
        let start = self.start.or_else(|| doors.next());
        let goals = if self.goals.is_empty() { doors.collect() } else { self.goals.clone() };
        if start.is_none() || goals.is_empty() {
            return Err(Error::input(
                format!(
                    "found no {}: the surface has no door to spare ({} in all)",
                    if start.is_none() { "start" } else { "goal" },
                    all.len()
                ),
                message!("give ", Setting::Start, " and ", Setting::Goal, ", as x,y,z"),
            ));
        }
        (self.start, self.goals) = (start, goals);
        Ok(())
    }

    pub(super) fn doors(&self, resources: &Resources) -> Result<Vec<Vec<Point3>>> {
        let mut budget = Budget::new(resources);
        let mut surface = self.aisles.blank(&mut budget)?;
        let ([right, top, front], mut open) = (self.size.map(|side| side as i64 - 1), Vec::new());
        for [_, y, z] in self.rows() {
            let stride =
                if [0, top].contains(&y) || [0, front].contains(&z) { 1 } else { right.max(1) };
            let blocks = (0..=right).step_by(stride as usize).map(|x| self.position([x, y, z]));
            open.extend(blocks.filter(|&at| self.aisles.bit(at)));
        }
        open.iter().for_each(|&at| surface.set_bit(at, true));
        let (mut doors, mut flood) = (Vec::new(), Flood::default());
        for first in open {
            if surface.bit(first) {
                let mut door = Vec::new();
                flood.clear(
                    &mut surface,
                    self.moves(),
                    first,
                    &mut budget,
                    &Control::new(),
                    |at| door.push(self.point(at)),
                )?;
                doors.push(door);
            }
        }
        Ok(doors)
    }
}
