//! Counting a maze's features.

use cellwright_base::{Budget, Control, Resources, Result};
use rustc_hash::FxHashSet;

use super::{WHAT, clear_regions};
use crate::grid::Grid;
use crate::topology::Topology;
use crate::{Lattice, Maze};

/// The features of a maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// Unbroken openings in the border.
    pub doors: u64,
    /// Aisles with one open side, other than the start and goals.
    pub dead_ends: u64,
    /// Aisles with three or more open sides.
    pub junctions: u64,
    /// Parts with no way between them.
    pub regions: u64,
    /// Independent ways round walls. They are not counted in a 3D maze that has wide passages.
    pub loops: Option<u64>,
    /// Whether exactly one path joins any two aisles. That rules out wide passages.
    pub is_perfect: bool,
}

/// Counts all but the doors. In a plane, each square of aisle is an independent cycle.
pub(super) fn survey(
    aisles: &Grid,
    topology: &impl Topology,
    is_plane: bool,
    ends: &FxHashSet<usize>,
    resources: &Resources,
    control: &Control,
) -> Result<Survey> {
    let tally = topology.tally(aisles);
    let blind_ends = ends.iter().filter(|&&end| topology.open_sides(aisles, end) == 1).count();

    let mut budget = Budget::new(resources);
    budget.take(aisles.bytes(), WHAT)?;
    let mut regions = 0;
    clear_regions(&mut aisles.copy(&mut budget)?, topology, &mut budget, control, |_, _| {
        regions += 1;
    })?;
    // By Euler's formula. A cycle that is not a square of aisle goes round a wall.
    let cycles = tally.open_sides / 2 + regions - aisles.count();
    let can_count_loops = is_plane || tally.squares == 0;
    Ok(Survey {
        doors: 0,
        dead_ends: tally.dead_ends - blind_ends as u64,
        junctions: tally.junctions,
        regions,
        loops: can_count_loops.then(|| cycles - tally.squares),
        is_perfect: regions == 1 && cycles == 0,
    })
}

impl<L: Lattice> Maze<L> {
    /// Counts its features.
    pub fn survey(&self, resources: &Resources, control: &Control) -> Result<Survey> {
        let ends = self.ends().map(|end| self.lattice.position(end)).collect();
        let is_plane = self.sides().len() == 2;
        let topology = self.lattice.topology();
        let survey = survey(&self.aisles, &topology, is_plane, &ends, resources, control)?;
        Ok(Survey { doors: self.doors().len() as u64, ..survey })
    }
}
