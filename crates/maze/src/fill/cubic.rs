//! The two rules in three dimensions.
//!
//! Rule 1 fills an aisle with five or six wall faces. Rule 2 fills one with two or three open
//! faces, all at right angles, if the diagonal block between each pair is aisle.
//!
//! A block's open faces decide the one sweep that could fill it. So each sweep keeps a list, which
//! a block joins at the outset, and again whenever one beside it fills.

use cellwright_base::{Budget, Control, Resources, Result};

use super::WHAT;
use crate::grid::Grid;
use crate::topology::{Offsets, Topology};
use crate::{Lattice, Maze3, Rules};

/// For each set of open faces, with a bit for each of -x, +x, -y, +y, -z and +z, its sweep.
///
/// Rule 1 is first. Rule 2's twelve pairs follow, and then its eight triples, each in order of that
/// set as a number.
fn sweeps(rules: Rules) -> [Option<usize>; 64] {
    let mut sweeps = std::array::from_fn(|faces| (faces.count_ones() <= 1).then_some(0));
    let has_no_opposites = |faces: &usize| faces & faces >> 1 & 0b01_0101 == 0;
    let sets = [2, 3]
        .into_iter()
        .flat_map(|count| (0..64).filter(move |faces: &usize| faces.count_ones() == count));
    for (sweep, faces) in (1..).zip(sets.filter(has_no_opposites)).filter(|_| rules == Rules::Both)
    {
        sweeps[faces] = Some(sweep);
    }
    sweeps
}

struct Filling {
    aisles: Grid,
    /// The start and goals, which never fill.
    ends: Grid,
    topology: Offsets<6>,
    sweeps: [Option<usize>; 64],
    lists: [Vec<usize>; 21],
    budget: Budget,
}

impl Filling {
    /// The sweep that would fill a block as things stand.
    fn sweep_of(&self, at: usize) -> Option<usize> {
        if !self.aisles.bit(at) || self.ends.bit(at) {
            return None;
        }
        let is_open = |from: usize, way| self.aisles.bit(self.topology.neighbour(from, way));
        let faces = (0..6).map(|way| usize::from(is_open(at, way)) << way).sum::<usize>();
        let sweep = self.sweeps[faces]?;
        let open_ways = |before: usize| (0..before).filter(move |way| faces >> way & 1 == 1);
        let has_diagonals = open_ways(6).all(|way| {
            let neighbour = self.topology.neighbour(at, way);
            open_ways(way).all(|other| is_open(neighbour, other))
        });
        has_diagonals.then_some(sweep)
    }

    /// Puts a block on the list of the sweep that would fill it, if any would.
    fn list(&mut self, at: usize) -> Result<()> {
        match self.sweep_of(at) {
            Some(sweep) => self.budget.push(&mut self.lists[sweep], at, WHAT),
            None => Ok(()),
        }
    }
}

pub(crate) fn fill(
    maze: &Maze3,
    rules: Rules,
    iterations: Option<u64>,
    resources: &Resources,
    control: &Control,
) -> Result<Maze3> {
    let mut budget = Budget::new(resources);
    budget.take(maze.aisles.bytes(), WHAT)?;
    let aisles = maze.aisles.copy(&mut budget)?;
    let mut ends = maze.aisles.blank(&mut budget)?;
    for end in maze.ends() {
        ends.set_bit(maze.lattice.position(end), true);
    }
    let topology = maze.lattice.topology();
    let sweeps = sweeps(rules);
    let mut filling = Filling { aisles, ends, topology, sweeps, lists: Default::default(), budget };
    for at in maze.aisles.positions() {
        control.check()?;
        filling.list(at)?;
    }

    let mut due = Vec::new();
    let mut iterations_left = iterations.unwrap_or(u64::MAX);
    while iterations_left > 0 && filling.lists.iter().any(|list| !list.is_empty()) {
        control.check()?;
        iterations_left -= 1;
        for sweep in 0..filling.lists.len() {
            // A sweep acts on all blocks at once, so decide everything before changing anything.
            std::mem::swap(&mut due, &mut filling.lists[sweep]);
            due.retain(|&at| filling.sweep_of(at) == Some(sweep));
            // A block may be listed more than once.
            due.retain(|&at| {
                let is_new = filling.aisles.bit(at);
                filling.aisles.set_bit(at, false);
                is_new
            });
            control.advance(due.len() as u64);
            for at in due.drain(..) {
                for way in 0..6 {
                    filling.list(topology.neighbour(at, way))?;
                }
            }
        }
    }
    Ok(maze.with_aisles(filling.aisles))
}
