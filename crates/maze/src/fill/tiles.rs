//! The two rules, for a tile of 8 x 8 blocks at a time.
//!
//! A wide aisle fills along a diagonal, which has one block in each word of a `Grid` but up to eight
//! in a tile. A tile is one word, with a row in each byte, and a frame of empty tiles goes round all.

use std::ops::{BitAnd, BitOr, Not};

use cellwright_base::{Budget, Result};

use super::WHAT;
use crate::Point;
use crate::grid::Grid;

/// Rule 1, then rule 2 for walls at north and west, north and east, south and east, south and west.
///
/// Rule 2 cannot take all four corners at once: opposite corners of a 2 x 2 square would each
/// count on the other, and the way through would be cut.
pub(super) const SWEEPS: usize = 5;

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// The places with at most one of these four sides open.
#[inline(always)]
pub(super) fn dead_ends<T>([north, east, south, west]: [T; 4]) -> T
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>,
{
    !((north & south) | (west & east) | ((north | south) & (west | east)))
}

/// For each block of a tile, the block to its north, given the tile on that side.
#[inline(always)]
fn north(tile: u64, beyond: u64) -> u64 {
    tile << 8 | beyond >> 56
}

#[inline(always)]
fn south(tile: u64, beyond: u64) -> u64 {
    tile >> 8 | beyond << 56
}

#[inline(always)]
fn west(tile: u64, beyond: u64) -> u64 {
    tile << 1 & !WEST_EDGE | beyond >> 7 & WEST_EDGE
}

#[inline(always)]
fn east(tile: u64, beyond: u64) -> u64 {
    tile >> 1 & !EAST_EDGE | beyond << 7 & EAST_EDGE
}

#[derive(Debug)]
pub(super) struct Tiles {
    /// The tiles from one row of them to the next.
    stride: usize,
    pub words: Vec<u64>,
}

impl Tiles {
    pub fn of(grid: &Grid, budget: &mut Budget) -> Result<Self> {
        let stride = grid.width.div_ceil(8) + 1;
        let count = (grid.height.div_ceil(8) + 2) * stride + 2;
        let mut words: Vec<u64> = budget.zeroed(count as u64, WHAT)?;
        for y in 0..grid.height {
            let tiles = &mut words[(y / 8 + 1) * stride + 1..][..stride - 1];
            for (tiles, word) in tiles.chunks_mut(8).zip(grid.row(y)) {
                for (tile, row) in tiles.iter_mut().zip(word.to_le_bytes()) {
                    *tile |= u64::from(row) << (y % 8 * 8);
                }
            }
        }
        Ok(Self { stride, words })
    }

    /// The index of a block's tile, and the block's bit in it.
    pub fn place(&self, point: Point) -> (usize, u64) {
        let [x, y] = point.map(|it| it as usize);
        ((y / 8 + 1) * self.stride + x / 8 + 1, 1 << (y % 8 * 8 + x % 8))
    }

    /// Puts the tile at `index` back in the grid that it came from.
    #[inline]
    pub fn copy_back(&self, index: usize, grid: &mut Grid) {
        let [x, top] = [index % self.stride, index / self.stride].map(|nth| 8 * (nth - 1));
        for (y, row) in (top..grid.height).zip(self.words[index].to_le_bytes()) {
            let at = grid.row_range(y).start + x / 64;
            grid.words[at] &= !(u64::from(!row) << (x % 64));
        }
    }

    /// Whether each block of a tile has aisle to its west, at its own place, and to its east.
    #[inline(always)]
    fn across(&self, index: usize) -> [u64; 3] {
        let three = &self.words[index - 1..][..3];
        [west(three[1], three[0]), three[1], east(three[1], three[2])]
    }

    /// The same for the row above each block, its own row, and the row below.
    #[inline(always)]
    fn around(&self, index: usize) -> [[u64; 3]; 3] {
        let above = self.across(index - self.stride);
        let row = self.across(index);
        let below = self.across(index + self.stride);
        let shifted = |shift: fn(u64, u64) -> u64, beyond: [u64; 3]| {
            [shift(row[0], beyond[0]), shift(row[1], beyond[1]), shift(row[2], beyond[2])]
        };
        [shifted(north, above), row, shifted(south, below)]
    }

    /// The aisles of the tile at `index` that a sweep would fill, pins aside.
    #[inline(always)]
    pub fn fillable<const SWEEP: usize>(&self, index: usize) -> u64 {
        let [[nw, n, ne], [w, own, e], [sw, s, se]] = self.around(index);
        own & match SWEEP {
            0 => dead_ends([n, e, s, w]),
            1 => !n & !w & s & e & se,
            2 => !n & !e & s & w & sw,
            3 => !s & !e & n & w & nw,
            _ => !s & !w & n & e & ne,
        }
    }

    /// Whether the tile at `index` has a block of a 2 x 2 square of aisle, without which rule 2 can
    /// fill nothing there.
    #[inline]
    pub fn touches_square(&self, index: usize) -> bool {
        let [[nw, n, ne], [w, own, e], [sw, s, se]] = self.around(index);
        own & (n & (w & nw | e & ne) | s & (w & sw | e & se)) != 0
    }

    /// The tile at `index` and the four at its sides, each with its blocks that lie beside `blocks`.
    #[inline(always)]
    pub fn beside(&self, index: usize, blocks: u64) -> [(usize, u64); 5] {
        [
            (index, north(blocks, 0) | south(blocks, 0) | west(blocks, 0) | east(blocks, 0)),
            (index - self.stride, south(0, blocks)),
            (index + self.stride, north(0, blocks)),
            (index - 1, east(0, blocks)),
            (index + 1, west(0, blocks)),
        ]
    }
}
