//! The two rules in three dimensions.
//!
//! A block's open faces decide the one sweep that could fill it. So each sweep keeps a list, which
//! a block joins at the outset, and again whenever one beside it fills.

use cellwright_base::{Budget, Control, Resources, Result};

use super::Maze3;
use crate::Rules;
use crate::grid::Grid;

const WHAT: &str = "filling the maze";

/// For each set of open faces, with a bit for each of -x, +x, -y, +y, -z and +z, its sweep.
///
/// Rule 1 is first. Rule 2's twelve pairs follow, and then its eight triples, each in order of that
/// set as a number.
fn sweeps(rules: Rules) -> [Option<usize>; 64] {
    let mut sweeps = std::array::from_fn(|faces| (faces.count_ones() <= 1).then_some(0));
    let is_square = |faces: &usize| faces & faces >> 1 & 0b01_0101 == 0;
    let sets = [2, 3]
        .into_iter()
        .flat_map(|count| (0..64).filter(move |faces: &usize| faces.count_ones() == count));
    for (sweep, faces) in (1..).zip(sets.filter(is_square)).filter(|_| rules == Rules::Both) {
        sweeps[faces] = Some(sweep);
    }
    sweeps
}

struct Filling {
    aisles: Grid,
    pins: Grid,
    moves: [usize; 6],
    sweeps: [Option<usize>; 64],
    lists: [Vec<usize>; 21],
    budget: Budget,
}

impl Filling {
    /// The sweep that would fill a block as things stand.
    fn sweep_of(&self, at: usize) -> Option<usize> {
        if !self.aisles.bit(at) || self.pins.bit(at) {
            return None;
        }
        let is_open = |step: usize| self.aisles.bit(at.wrapping_add(step));
        let faces = (0..6).map(|way| usize::from(is_open(self.moves[way])) << way).sum::<usize>();
        let open = |before: usize| (0..before).filter(move |way| faces >> way & 1 == 1);
        let has_diagonals = || {
            open(6).all(|way| {
                open(way).all(|other| is_open(self.moves[way].wrapping_add(self.moves[other])))
            })
        };
        self.sweeps[faces].filter(|_| has_diagonals())
    }

    fn list(&mut self, at: usize) -> Result<()> {
        self.sweep_of(at).map_or(Ok(()), |sweep| self.budget.push(&mut self.lists[sweep], at, WHAT))
    }
}

impl Maze3 {
    /// The maze after so many iterations, or with `None` once nothing changes.
    ///
    /// Rule 1 fills an aisle with five or six wall faces. Rule 2 fills one with two or three open
    /// faces, all at right angles, if the diagonal block between each pair is aisle. Counts filled
    /// blocks in `control`.
    pub fn filled(
        &self,
        rules: Rules,
        iterations: Option<u64>,
        resources: &Resources,
        control: &Control,
    ) -> Result<Self> {
        let mut budget = Budget::new(resources);
        budget.take(self.aisles.bytes(), WHAT)?;
        let (aisles, mut pins) = (self.aisles.copy(&mut budget)?, self.aisles.blank(&mut budget)?);
        self.ends().for_each(|end| pins.set_bit(end, true));
        let (moves, sweeps) = (self.moves(), sweeps(rules));
        let mut filling =
            Filling { aisles, pins, moves, sweeps, lists: Default::default(), budget };
        self.aisles
            .positions()
            .try_for_each(|at| control.check().and_then(|()| filling.list(at)))?;

        let (mut due, mut left) = (Vec::new(), iterations.unwrap_or(u64::MAX));
        while left > 0 && filling.lists.iter().any(|list| !list.is_empty()) {
            control.check()?;
            left -= 1;
            for sweep in 0..filling.lists.len() {
                // A sweep acts on all blocks at once, so decide everything before changing anything.
                std::mem::swap(&mut due, &mut filling.lists[sweep]);
                due.retain(|&at| filling.sweep_of(at) == Some(sweep));
                due.retain(|&at| {
                    let is_new = filling.aisles.bit(at);
                    filling.aisles.set_bit(at, false);
                    is_new
                });
                control.advance(due.len() as u64);
                for at in due.drain(..) {
                    moves.into_iter().try_for_each(|step| filling.list(at.wrapping_add(step)))?;
                }
            }
        }
        Ok(self.with_aisles(filling.aisles))
    }
}
