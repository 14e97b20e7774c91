//! Counting a maze's features.

use cellwright_base::{Budget, Control, Resources, Result};

use super::{WHAT, clear_regions};
use crate::Maze;
use crate::grid::Grid;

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

/// For each block of a word, the one that a move leads to.
fn beside(grid: &Grid, index: usize, step: usize) -> u64 {
    match step {
        1 => grid.east(index),
        usize::MAX => grid.west(index),
        _ => grid.words[index.wrapping_add_signed(step as isize / 64)],
    }
}

pub(crate) fn survey<const N: usize>(
    grid: &Grid,
    moves: [usize; N],
    ends: impl Iterator<Item = usize>,
    doors: usize,
    resources: &Resources,
    control: &Control,
) -> Result<Survey> {
    let mut survey = Survey { doors: doors as u64, ..Survey::default() };
    let (mut sides, mut squares, ones) = (0, 0, |word: u64| u64::from(word.count_ones()));
    let mut forward: Vec<usize> = moves.into_iter().filter(|&step| step as isize > 0).collect();
    forward.sort_unstable();
    for (index, &word) in grid.words.iter().enumerate().filter(|(_, word)| **word != 0) {
        // The aisles with at least one, two and three open sides.
        let [mut one, mut two, mut three] = [0; 3];
        for open in moves.map(|step| word & beside(grid, index, step)) {
            (one, two, three) = (one | open, two | one & open, three | two & open);
            sides += ones(open);
        }
        survey.dead_ends += ones(one & !two);
        survey.junctions += ones(three);
        for (nth, &far) in forward.iter().enumerate() {
            let pair = |index: usize, near: usize| grid.words[index] & beside(grid, index, near);
            squares += forward[..nth]
                .iter()
                .map(|&near| ones(pair(index, near) & pair(index + far / 64, near)))
                .sum::<u64>();
        }
    }
    let ends: rustc_hash::FxHashSet<usize> = ends.collect();
    let is_dead_end =
        |end: &usize| moves.iter().filter(|&&step| grid.bit(end.wrapping_add(step))).count() == 1;
    survey.dead_ends -= ends.into_iter().filter(is_dead_end).count() as u64;

    let mut budget = Budget::new(resources);
    budget.take(grid.bytes(), WHAT)?;
    clear_regions(&mut grid.copy(&mut budget)?, moves, &mut budget, control, |_, _| {
        survey.regions += 1
    })?;
    // By Euler's formula. In a plane, each cycle that is not a square of aisle goes round a wall.
    let cycles = sides / 2 + survey.regions - grid.count();
    survey.loops = (N == 4 || squares == 0).then(|| cycles - squares);
    survey.is_perfect = survey.regions == 1 && cycles == 0;
    Ok(survey)
}

impl Maze {
    /// Counts its features.
    pub fn survey(&self, resources: &Resources, control: &Control) -> Result<Survey> {
        let (grid, doors) = (&self.aisles, self.doors().len());
        survey(
            grid,
            grid.moves(),
            self.ends().map(|end| grid.position(end)),
            doors,
            resources,
            control,
        )
    }
}
