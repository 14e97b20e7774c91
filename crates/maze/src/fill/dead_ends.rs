//! Rule 1 to the end, when the order of filling no longer matters.
//!
//! Most dead ends are short, so whole rows are first swept some dozens of times while they are in
//! the cache. Only the long corridors that are left are then followed.

use cellwright_base::{Control, Result};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::Pins;
use super::corridors::follow_corridors;
use super::tiles::dead_ends;
use crate::Maze;
use crate::grid::{Grid, count_bits};

/// After about this many sweeps, a sweep fills too few blocks to beat following them.
const SWEEPS: usize = 32;
/// The words that are swept at once.
const LANES: usize = 8;

pub(super) fn fill(maze: &mut Maze, control: &Control) -> Result<()> {
    let mut pins = Pins::default();
    for position in maze.ends().map(|end| maze.aisles.position(end)) {
        *pins.entry(position / 64).or_default() |= 1 << (position % 64);
    }
    let grid = &mut maze.aisles;
    let level = Level::new();
    if grid.stride > LANES {
        dispatch!(level, simd => sweep_rows(simd, grid, &pins, control))?;
    }
    dispatch!(level, _simd => follow_corridors(grid, &pins, control))
}

/// Each sweep trails the one before by a row, so that all of them take one pass over memory.
#[inline(always)]
fn sweep_rows<S: Simd>(simd: S, grid: &mut Grid, pins: &Pins, control: &Control) -> Result<()> {
    let stride = grid.stride;
    let mut pins: Vec<(usize, u64)> = pins.iter().map(|(&at, &bits)| (at, bits)).collect();
    pins.sort_unstable();
    let mut pins_passed = [0; SWEEPS];
    let mut pinned = vec![0; stride];
    // The rows that have changed, or lie beside one that has, since they were last swept.
    let mut is_due = vec![true; grid.height + 2];
    let mut aisles = [0; SWEEPS];
    for front in 0..grid.height + SWEEPS - 1 {
        control.check()?;
        if front < grid.height {
            aisles[front % SWEEPS] = count_bits(grid.row(front));
        }
        for y in (front.saturating_sub(SWEEPS - 1)..grid.height.min(front + 1)).rev() {
            if !std::mem::take(&mut is_due[y + 1]) {
                continue;
            }
            let words = grid.row_range(y);
            let passed = &mut pins_passed[front - y];
            *passed += pins[*passed..].iter().take_while(|pin| pin.0 < words.start).count();
            let in_row = || pins[*passed..].iter().take_while(|pin| pin.0 < words.end);
            for &(at, bits) in in_row() {
                pinned[at - words.start] = bits;
            }
            if sweep_row(
                simd,
                &mut grid.words[words.start - stride..words.end + stride],
                stride,
                &pinned,
            ) {
                is_due[y..y + 3].fill(true);
            }
            for &(at, _) in in_row() {
                pinned[at - words.start] = 0;
            }
        }
        if let Some(y) = front.checked_sub(SWEEPS - 1) {
            control.advance(aisles[y % SWEEPS] - count_bits(grid.row(y)));
        }
    }
    Ok(())
}

/// Sweeps the middle one of three rows, and says whether anything filled.
#[inline(always)]
fn sweep_row<S: Simd>(simd: S, rows: &mut [u64], stride: usize, pinned: &[u64]) -> bool {
    let last = stride - 1 - LANES;
    let mut filled = u64x8::splat(simd, 0);
    // Each store waits until the next words are loaded, as a load that overlaps one would stall.
    let mut held_at = stride;
    let mut held = u64x8::from_slice(simd, &rows[stride..][..LANES]);
    for x in (0..last + LANES).step_by(LANES) {
        // The last words overlap those before. To sweep a word twice does no harm.
        let x = x.min(last);
        let around = &rows[x..][..2 * stride + LANES];
        let north = &around[..LANES];
        let south = &around[2 * stride..];
        let middle = &around[stride - 1..][..LANES + 2];
        let north = u64x8::from_slice(simd, north);
        let south = u64x8::from_slice(simd, south);
        let row = u64x8::from_slice(simd, &middle[1..=LANES]);
        let west = row << 1 | u64x8::from_slice(simd, &middle[..LANES]) >> 63;
        let east = row >> 1 | u64x8::from_slice(simd, &middle[2..]) << 63;
        let fill = row
            & dead_ends([north, east, south, west])
            & !u64x8::from_slice(simd, &pinned[x..][..LANES]);
        held.store_slice(&mut rows[held_at..][..LANES]);
        held_at = stride + x;
        held = row ^ fill;
        filled |= fill;
    }
    held.store_slice(&mut rows[held_at..][..LANES]);
    filled.iter().fold(0, |any, word| any | word) != 0
}
