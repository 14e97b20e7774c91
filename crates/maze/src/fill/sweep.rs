//! The two rules, for 64 blocks at a time.

use crate::grid::Grid;

/// Rule 1, then rule 2 for walls at north and west, north and east, south and east, south and west.
///
/// Rule 2 cannot take all four corners at once: opposite corners of a 2 x 2 square would each
/// count on the other, and the way through would be cut.
pub(super) const SWEEPS: usize = 5;

/// The aisles of the word at `index` that a sweep would fill, pins aside.
#[inline]
pub(super) fn fillable(grid: &Grid, index: usize, sweep: usize) -> u64 {
    let (above, below) = (index - grid.stride, index + grid.stride);
    let (north, south) = (grid.words[above], grid.words[below]);
    let (west, east) = (grid.west(index), grid.east(index));
    grid.words[index]
        & match sweep {
            0 => !((north & south) | (west & east) | ((north | south) & (west | east))),
            1 => !north & !west & south & east & grid.east(below),
            2 => !north & !east & south & west & grid.west(below),
            3 => !south & !east & north & west & grid.west(above),
            _ => !south & !west & north & east & grid.east(above),
        }
}

/// Whether the word at `index` has a block of a 2 x 2 square of aisle, without which rule 2 can
/// fill nothing there.
#[inline]
pub(super) fn touches_square(grid: &Grid, index: usize) -> bool {
    let (west, east) = (grid.west(index), grid.east(index));
    let with = |row: usize| grid.words[row] & ((west & grid.west(row)) | (east & grid.east(row)));
    grid.words[index] & (with(index - grid.stride) | with(index + grid.stride)) != 0
}
