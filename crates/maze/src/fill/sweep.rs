//! The two rules, for 64 blocks at a time.

use std::ops::{BitAnd, BitOr, Not};

use crate::grid::Grid;

/// Rule 1, then rule 2 for walls at north and west, north and east, south and east, south and west.
///
/// Rule 2 cannot take all four corners at once: opposite corners of a 2 x 2 square would each
/// count on the other, and the way through would be cut.
pub(super) const SWEEPS: usize = 5;

/// The places with at most one of these four sides open.
#[inline(always)]
pub(super) fn dead_ends<T>([north, east, south, west]: [T; 4]) -> T
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>,
{
    !((north & south) | (west & east) | ((north | south) & (west | east)))
}

/// The aisles of the word at `index` that a sweep would fill, pins aside.
#[inline(always)]
pub(super) fn fillable(grid: &Grid, index: usize, sweep: usize) -> u64 {
    let (above, below) = (index - grid.stride, index + grid.stride);
    let (north, south) = (grid.words[above], grid.words[below]);
    let (west, east) = (grid.west(index), grid.east(index));
    grid.words[index]
        & match sweep {
            0 => dead_ends([north, east, south, west]),
            1 => !north & !west & south & east & grid.east(below),
            2 => !north & !east & south & west & grid.west(below),
            3 => !south & !east & north & west & grid.west(above),
            _ => !south & !west & north & east & grid.east(above),
        }
}

/// Whether the word at `index` has a block of a 2 x 2 square of aisle, without which rule 2 can
/// fill nothing there.
#[inline(always)]
pub(super) fn touches_square(grid: &Grid, index: usize) -> bool {
    let (west, east) = (grid.west(index), grid.east(index));
    let with = |row: usize| grid.words[row] & ((west & grid.west(row)) | (east & grid.east(row)));
    grid.words[index] & (with(index - grid.stride) | with(index + grid.stride)) != 0
}

/// Whether any word of a row does, which is far quicker to ask.
pub(super) fn may_touch_square(grid: &Grid, y: usize) -> bool {
    let pairs = |upper: usize| {
        let (upper, lower) = (
            &grid.words[upper..][..grid.stride],
            &grid.words[upper + grid.stride..][..grid.stride],
        );
        let both = |x: usize| upper[x] & lower[x];
        (1..grid.stride).fold(0, |any, x| any | both(x) & (both(x) << 1 | both(x - 1) >> 63))
    };
    let before = grid.row_range(y).start - 1;
    pairs(before - grid.stride) | pairs(before) != 0
}
