//! Noise, and caves that are grown from it.

use cellwright_base::random::SplitMix;
use cellwright_base::{Budget, Control, Result};

use super::cells::keep_largest;
use super::{Algorithm, Blocks, Recipe};
use crate::grid::Grid;

const GENERATIONS: usize = 5;

pub(super) fn scatter(
    recipe: &Recipe,
    blocks: &mut Blocks<'_>,
    random: &mut SplitMix,
    budget: &mut Budget,
    control: &Control,
) -> Result<()> {
    let is_cave = recipe.algorithm == Algorithm::Cave;
    let chance =
        (recipe.density.unwrap_or(if is_cave { 0.55 } else { 0.68 }) * 2f64.powi(64)) as u64;
    let [width, height, depth] = blocks.size;
    let layers = if blocks.axes == 3 { 1..depth - 1 } else { 0..1 };
    let last = [width - 2, height - 2, layers.end - 1];
    blocks.open([1, 1, layers.start], [last[0], last[1], layers.len()]);
    if let Some(mask) = &recipe.mask {
        blocks.aisles.combine(&mask.fitted([width, height], budget)?, |room, shape| room & shape);
    }
    let room = blocks.aisles.copy(budget)?;
    for word in blocks.aisles.words.iter_mut().filter(|word| **word != 0) {
        control.check()?;
        *word &= random.bits(chance);
    }
    if is_cave {
        let mut next = room.blank(budget)?;
        for _ in 0..GENERATIONS {
            control.check()?;
            for index in (0..height).flat_map(|y| room.row_range(y)) {
                next.words[index] = room.words[index] & majority(blocks.aisles, index);
            }
            std::mem::swap(blocks.aisles, &mut next);
        }
        keep_largest(blocks.aisles, budget, control)?;
    }

    if recipe.is_closed {
        return Ok(());
    }
    let mut ends = [[1, 1, layers.start], last];
    let open = if is_cave { &*blocks.aisles } else { &room };
    if blocks.axes == 2 {
        let block = |at: usize| open.point(at).map(|place| place as usize);
        let lowest = open
            .words
            .iter()
            .rposition(|&word| word != 0)
            .map(|index| 64 * index + open.words[index].ilog2() as usize);
        // With no aisle at all, the doors make one.
        let [[x, y], [last_x, last_y]] = open
            .positions()
            .next()
            .zip(lowest)
            .map_or([[1, 1]; 2], |(first, last)| [block(first), block(last)]);
        ends = [[x, y, 0], [last_x, last_y, 0]];
    }
    blocks.open_doors(ends, [1; 3]);
    Ok(())
}

/// The blocks of a word that have five or more aisles in their 3 x 3 square.
fn majority(grid: &Grid, index: usize) -> u64 {
    let rows = [index - grid.stride, index, index + grid.stride];
    let mut at_least = [!0, 0, 0, 0, 0, 0];
    for open in rows.into_iter().flat_map(|row| [grid.west(row), grid.words[row], grid.east(row)]) {
        for count in (1..6).rev() {
            at_least[count] |= at_least[count - 1] & open;
        }
    }
    at_least[5]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_majority_is_that_of_blocks_counted_one_by_one() {
        let mut grid = Grid::new(130, 9, &mut Budget::new(&Default::default())).unwrap();
        let mut random = SplitMix::new(1);
        for y in 0..9 {
            grid.set_row(y, std::iter::repeat_with(|| random.word()));
        }
        for [x, y] in (0..130 * 9).map(|n| [n % 130, n / 130]) {
            let count = (0..9).filter(|n| grid.get([x + n % 3 - 1, y + n / 3 - 1])).count();
            let at = grid.position([x, y]);
            assert_eq!(majority(&grid, at / 64) >> (at % 64) & 1 == 1, count >= 5);
        }
    }
}
