//! Where each cell of a box lies in memory.

use crate::engine::Extent;
use crate::engine::kernel::{Kernel, MAX_LANES};

/// The spread planes that one thread holds: three in use, and the one after its slab.
pub(super) const RING: usize = 4;

const LINE: u64 = MAX_LANES as u64;

/// Words go by `[plane][layer][column][row]`, with a ghost row at each end of a column.
///
/// Bits, rows and planes normally run along x, y and z. A thin box is turned so that it wastes
/// the least on padding, which is sound because every neighbourhood treats the three axes alike.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Layout {
    /// The axes along which bits, rows and planes run.
    pub(super) axes: [usize; 3],
    pub(super) wraps: bool,
    pub(super) columns: usize,
    /// The cells in a word of the last column.
    pub(super) last_width: u32,
    pub(super) rows: usize,
    pub(super) planes: usize,
    pub(super) layers: usize,
    pub(super) column_words: usize,
    pub(super) layer_words: usize,
    pub(super) spread_parts: usize,
}

impl Layout {
    /// The best layout, or the bytes needed if that is more than can be addressed.
    pub fn choose(extent: &Extent, kernel: &Kernel) -> Result<Self, f64> {
        let bytes = |axes: [usize; 3]| {
            let [bits, rows, planes] = axes.map(|axis| extent.sides[axis]);
            let layers = planes * kernel.layers() as u64 + (RING * kernel.spread_parts()) as u64;
            8.0 * layer_words(bits, rows) as f64 * layers as f64
        };
        // Cells go in and out a word at a time only while bits run along x, so favour that.
        let cost = |axes: &[usize; 3]| bytes(*axes) * if axes[0] == 0 { 1.0 } else { 1.25 };
        let turns = [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let cheaper = |best, axes| if cost(&axes) < cost(&best) { axes } else { best };
        let axes = turns.into_iter().fold([0, 1, 2], cheaper);
        if bytes(axes) > (isize::MAX / 2) as f64 {
            return Err(bytes(axes));
        }
        let [bits, rows, planes] = axes.map(|axis| extent.sides[axis]);
        Ok(Self {
            axes,
            wraps: extent.wraps,
            columns: bits.div_ceil(64) as usize,
            last_width: ((bits - 1) % 64 + 1) as u32,
            rows: rows as usize,
            planes: planes as usize,
            layers: kernel.layers(),
            column_words: column_words(rows) as usize,
            layer_words: layer_words(bits, rows) as usize,
            spread_parts: kernel.spread_parts(),
        })
    }

    /// The memory for the cells and for one thread's work.
    pub fn bytes(&self) -> u64 {
        8 * (self.cell_words() + self.ring_words() + 3 * MAX_LANES + self.layer_words) as u64
    }

    pub(super) fn plane_words(&self) -> usize {
        self.layers * self.layer_words
    }

    pub(super) fn cell_words(&self) -> usize {
        self.planes * self.plane_words()
    }

    pub(super) fn ring_words(&self) -> usize {
        RING * self.spread_parts * self.layer_words
    }

    /// The index of a word of the live layer.
    pub(super) fn index(&self, column: usize, row: usize, plane: usize) -> usize {
        plane * self.plane_words() + column * self.column_words + row + 1
    }

    /// Fills the ghost rows of a plane's live layer.
    pub(super) fn mend_ghosts(&self, plane: &mut [u64]) {
        for column in plane.chunks_exact_mut(self.column_words).take(self.columns) {
            (column[0], column[self.rows + 1]) =
                if self.wraps { (column[self.rows], column[1]) } else { (0, 0) };
        }
    }
}

/// Columns start on cache lines where that wastes little.
fn column_words(rows: u64) -> u64 {
    if rows < 8 * LINE { rows + 2 } else { (rows + 2).next_multiple_of(LINE) }
}

fn layer_words(bits: u64, rows: u64) -> u64 {
    (bits.div_ceil(64) * column_words(rows)).next_multiple_of(LINE) + LINE
}
