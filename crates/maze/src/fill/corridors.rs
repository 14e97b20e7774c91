//! Following every dead end back to its junction.
//!
//! Which way a corridor turns cannot be guessed, so a step has no branch on it: the 3 x 3 blocks
//! round the walker are looked up in a table. Each step waits for the one before, so several
//! walkers take turns.

use cellwright_base::{Control, Result};

use super::Pins;
use super::tiles::dead_ends;
use crate::grid::Grid;

const WALKERS: usize = 16;
/// The turns between looks at which walkers have stopped.
const TURNS: usize = 6;
/// The size of the table that says where there is surely no pin.
const PIN_SLOTS: usize = 1 << 12;

/// What a walker does among 3 x 3 blocks.
#[derive(Clone, Copy, Default)]
struct Step {
    /// What it adds to its position.
    onward: i32,
    /// The blocks that it fills in each of the rows.
    fills: [u8; 3],
    blocks: u8,
}

impl Step {
    /// `window` has a bit for each aisle, in reading order.
    fn new(window: usize, row_bits: i32) -> Self {
        let is_open = |x: i32, y: i32| window >> (3 * y + x + 4) & 1 == 1;
        let mut ways =
            [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|&(x, y)| is_open(x, y));
        let (way, None, true) = (ways.next(), ways.next(), is_open(0, 0)) else {
            return Self::default();
        };
        let (x, y) = way.unwrap_or_default();
        let mut step = Self { onward: x + y * row_bits, fills: [0, 0b010, 0], blocks: 1 };
        // With walls on both sides the next block can only go straight on, so it fills too.
        if way.is_some() && !is_open(x + y, y + x) && !is_open(x - y, y - x) {
            step.fills[(y + 1) as usize] |= 1 << (x + 1);
            step.onward *= 2;
            step.blocks = 2;
        }
        step
    }
}

struct Walk<'a> {
    grid: &'a mut Grid,
    pins: &'a Pins,
    /// By a word's index: whether there may be a pin in it, above it or below it.
    near_pin: [bool; PIN_SLOTS],
    steps: [Step; 512],
    /// The positions that are being followed, of which `count` are in use.
    walkers: [usize; WALKERS],
    count: usize,
    blocks: u64,
}

#[inline(always)]
pub(super) fn follow_corridors(grid: &mut Grid, pins: &Pins, control: &Control) -> Result<()> {
    let steps = std::array::from_fn(|window| Step::new(window, 64 * grid.stride as i32));
    let mut near_pin = [false; PIN_SLOTS];
    for index in pins.keys().flat_map(|&index| [index - grid.stride, index, index + grid.stride]) {
        near_pin[index % PIN_SLOTS] = true;
    }
    let mut walk = Walk { grid, pins, near_pin, steps, walkers: [0; WALKERS], count: 0, blocks: 0 };
    for y in 0..walk.grid.height {
        control.check()?;
        for index in walk.grid.row_range(y) {
            let grid = &*walk.grid;
            let north = grid.words[index - grid.stride];
            let south = grid.words[index + grid.stride];
            let mut ends =
                grid.words[index] & dead_ends([north, grid.east(index), south, grid.west(index)]);
            while ends != 0 {
                walk.walkers[walk.count] = 64 * index + ends.trailing_zeros() as usize;
                walk.count += 1;
                ends = ends & (ends - 1);
                while walk.count == WALKERS {
                    walk.take_turns();
                }
            }
        }
        control.advance(std::mem::take(&mut walk.blocks));
    }
    while walk.count > 0 {
        control.check()?;
        walk.take_turns();
    }
    control.advance(walk.blocks);
    Ok(())
}

impl Walk<'_> {
    /// Moves every walker on some steps, and drops those that have stopped.
    #[inline(always)]
    fn take_turns(&mut self) {
        let words = &mut self.grid.words[..];
        let stride = self.grid.stride;
        let walkers = &mut self.walkers[..self.count];
        let mut blocks = 0;
        let mut before = [0; WALKERS];
        for turn in 1..=TURNS {
            if turn == TURNS {
                before[..walkers.len()].copy_from_slice(walkers);
            }
            for at in walkers.iter_mut() {
                let index = *at / 64;
                let shift = at.wrapping_sub(1) % 64;
                let rows = words.get_mut(index.wrapping_sub(stride)..=index + stride);
                // A double step can end in the frame.
                let Some(rows @ [_, .., _]) = rows else { continue };
                if shift > 61 || self.near_pin[index % PIN_SLOTS] {
                    blocks += careful_step(rows, at, self.pins);
                    continue;
                }
                let lines = [0, stride, rows.len() - 1];
                let [north, row, south] = lines.map(|line| rows[line]);
                let window =
                    (north >> shift & 7) | (row >> shift & 7) << 3 | (south >> shift & 7) << 6;
                let step = &self.steps[window as usize];
                rows[lines[0]] = north ^ u64::from(step.fills[0]) << shift;
                rows[lines[1]] = row ^ u64::from(step.fills[1]) << shift;
                rows[lines[2]] = south ^ u64::from(step.fills[2]) << shift;
                blocks += u64::from(step.blocks);
                *at = at.wrapping_add_signed(step.onward as isize);
            }
        }
        self.count = 0;
        for nth in 0..walkers.len() {
            walkers[self.count] = walkers[nth];
            self.count += usize::from(walkers[nth] != before[nth]);
        }
        self.blocks += blocks;
    }
}

/// One step at the end of a word or near a pin, in the middle one of `rows`. Returns the blocks
/// that it filled.
#[inline(always)]
fn careful_step(rows: &mut [u64], at: &mut usize, pins: &Pins) -> u64 {
    let stride = rows.len() / 2;
    let bit = *at % 64;
    let middle = 64 * stride + bit;
    let down = 64 * stride;
    let is_open = |position: usize| rows[position / 64] >> (position % 64) & 1 == 1;
    let mut ways = 0;
    let mut onward = 0;
    for step in [down.wrapping_neg(), 1, down, usize::MAX] {
        let way = usize::from(is_open(middle.wrapping_add(step)));
        ways += way;
        onward |= step & way.wrapping_neg();
    }
    if ways > 1
        || !is_open(middle)
        || pins.get(&(*at / 64)).is_some_and(|pins| pins >> bit & 1 == 1)
    {
        return 0;
    }
    rows[stride] ^= 1 << bit;
    *at = at.wrapping_add(onward);
    1
}
