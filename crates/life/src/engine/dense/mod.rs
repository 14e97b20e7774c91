//! The engine for a busy box: every cell is stored and every cell is stepped.
//!
//! A generation is made in place, a plane at a time, so the box is held once and not twice.

mod layout;
mod slab;

use std::ops::{Deref, DerefMut};

use cellwright_base::Result;
use cellwright_base::internal::Budget;
pub(super) use layout::Layout;
use slab::Slab;

use super::crew::Crew;
use super::kernel::{Kernel, MAX_LANES};
use super::word::{Strip, Word, low_bits};
use crate::Point;

/// What further threads may take for their rings, beyond a quarter of the cells' own memory.
const RING_ALLOWANCE: usize = 4 << 20;

/// Zeroed words that start on a cache line.
struct Aligned {
    words: Vec<u64>,
    start: usize,
}

impl Aligned {
    fn new(len: usize, budget: &mut Budget, what: &str) -> Result<Self> {
        let mut words: Vec<u64> = budget.zeroed((len + MAX_LANES) as u64, what)?;
        let start = words.as_ptr().addr().wrapping_neg() / 8 % MAX_LANES;
        words.truncate(start + len);
        Ok(Self { words, start })
    }
}

impl Deref for Aligned {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.words[self.start..]
    }
}

impl DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.start..]
    }
}

/// Bits past the last cell of a row, and rows past the last ghost, hold rubbish.
pub(super) struct Dense {
    layout: Layout,
    sides: [i64; 3],
    cells: Aligned,
    /// A layer of dead cells, which stands for what lies outside a sterile box.
    void: Aligned,
    slabs: Vec<Slab>,
}

impl Dense {
    pub fn new(layout: Layout, crew: &Crew, mut budget: Budget, what: &str) -> Result<Self> {
        let cells = Aligned::new(layout.cell_words(), &mut budget, what)?;
        let void = Aligned::new(layout.layer_words, &mut budget, what)?;
        let affordable = 1 + (layout.cell_words() / 4 + RING_ALLOWANCE / 8) / layout.ring_words();
        let wanted = crew.shares(layout.cell_words() as u64).min(layout.planes).min(affordable);
        let mut ring = || Aligned::new(layout.ring_words(), &mut budget, what);
        let mut rings = vec![ring()?];
        rings.extend((1..wanted).map_while(|_| ring().ok()));

        let count = rings.len() as u64;
        let edge = |slab: u64| (layout.planes as u64 * slab / count) as usize;
        let slabs = (0..).zip(rings).map(|(n, ring)| Slab::new(edge(n)..edge(n + 1), ring));
        let mut sides = [0; 3];
        sides[layout.axes[0]] = 64 * (layout.columns as i64 - 1) + i64::from(layout.last_width);
        sides[layout.axes[1]] = layout.rows as i64;
        sides[layout.axes[2]] = layout.planes as i64;
        Ok(Self { layout, sides, cells, void, slabs: slabs.collect() })
    }

    pub fn step(&mut self, kernel: &Kernel, crew: &mut Crew) {
        let (layout, void) = (&self.layout, &*self.void);
        // Every slab takes what it needs of its neighbours before any of them changes.
        let cells = &*self.cells;
        crew.each(&mut self.slabs, |slab| slab.prepare(kernel, layout, cells, void));

        let mut rest = &mut *self.cells;
        let mut shares: Vec<_> = (self.slabs.iter_mut())
            .map(|slab| {
                let own;
                (own, rest) = std::mem::take(&mut rest).split_at_mut(slab.words(layout));
                (slab, own)
            })
            .collect();
        crew.each(&mut shares, |(slab, cells)| slab.sweep(kernel, layout, cells, void));
    }

    /// The index and first bit of each stretch of the word at `at` that is stored in one piece,
    /// with its first bit in the word and its mask.
    fn pieces(&self, at: Point) -> impl Iterator<Item = (usize, u32, u32, u64)> + use<> {
        let layout = self.layout;
        let width = (self.sides[0] - at[0]).min(64) as u32;
        let (count, mask) = if layout.axes[0] == 0 { (1, low_bits(width)) } else { (width, 1) };
        (0..count).map(move |offset| {
            let cell = [at[0] + i64::from(offset), at[1], at[2]];
            let [bit, row, plane] = layout.axes.map(|axis| cell[axis] as usize);
            (layout.index(bit / 64, row, plane), (bit % 64) as u32, offset, mask)
        })
    }

    pub fn get(&self, at: Point) -> Word {
        let mut word = Word::default();
        for (index, shift, offset, mask) in self.pieces(at) {
            for layer in 0..self.layout.layers {
                let stored = self.cells[index + layer * self.layout.layer_words];
                word.0[layer] |= (stored >> shift & mask) << offset;
            }
        }
        word
    }

    /// Call [`finish_edits`](Self::finish_edits) before the next step.
    pub fn put(&mut self, at: Point, word: &Word) {
        for (index, shift, offset, mask) in self.pieces(at) {
            for layer in 0..self.layout.layers {
                let stored = &mut self.cells[index + layer * self.layout.layer_words];
                *stored = *stored & !(mask << shift) | (word.0[layer] >> offset & mask) << shift;
            }
        }
    }

    pub fn finish_edits(&mut self) {
        for plane in self.cells.chunks_exact_mut(self.layout.plane_words()) {
            self.layout.mend_ghosts(plane);
        }
    }

    /// The words that are not all dead, by z, then y, then x.
    pub fn strips(&self) -> impl Iterator<Item = Strip> + '_ {
        let [width, height, depth] = self.sides;
        let rows = (0..depth).flat_map(move |z| (0..height).map(move |y| (y, z)));
        let places = rows.flat_map(move |(y, z)| (0..width).step_by(64).map(move |x| [x, y, z]));
        places.map(|at| (at, self.get(at))).filter(|(_, word)| word.occupied() != 0)
    }

    /// Whether more than `limit` words are not all dead. Quick where the answer is yes.
    pub fn has_more_words_than(&self, limit: usize) -> bool {
        let layout = &self.layout;
        let mut found = 0;
        self.cells.chunks_exact(layout.layer_words).any(|layer| {
            for column in 0..layout.columns {
                let width = if column + 1 == layout.columns { layout.last_width } else { 64 };
                let rows = &layer[layout.index(column, 0, 0)..][..layout.rows];
                found += rows.iter().filter(|&&word| word & low_bits(width) != 0).count();
            }
            found > limit
        })
    }
}
