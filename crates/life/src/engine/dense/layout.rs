//! Where each cell of a box lies in memory.

use crate::engine::Extent;
use crate::engine::kernel::{Kernel, MAX_LANES};

/// The spread planes that one thread holds: three in use, and the one after its slab.
pub(super) const RING: usize = 4;

/// The most of a layer that is stepped at a time, which bounds the ring in a box of any shape.
pub(in crate::engine) const PANEL_WORDS: u64 = 1 << 15;

const LINE: u64 = MAX_LANES as u64;

/// Words go by `[plane][layer][column][row]`, with a ghost row at each end of a column.
///
/// Bits, rows and planes normally run along x, y and z. A thin box is turned so that it wastes
/// the least on padding, which is sound because every neighbourhood treats the three axes alike.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Layout {
    /// The axes along which bits, rows and planes run.
    pub(super) axes: [usize; 3],
    /// The cells along x, y and z.
    pub(super) sides: [i64; 3],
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
    /// The columns that are stepped at a time, and the words of one part of a slot in the ring.
    pub(super) panel_columns: usize,
    pub(super) panel_words: usize,
}

impl Layout {
    /// The best layout, or the bytes needed if that is more than can be addressed.
    pub fn choose(extent: &Extent, kernel: &Kernel, panel_words: u64) -> Result<Self, f64> {
        let turns = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let layouts =
            turns.into_iter().filter_map(|axes| Self::turned(axes, extent, kernel, panel_words));
        // Cells go in and out a word at a time only while bits run along x, so favour that.
        let cost = |layout: &Self| layout.bytes() / 4 * if layout.axes[0] == 0 { 4 } else { 5 };
        let cells: f64 = extent.sides.iter().map(|&side| side as f64).product();
        layouts.min_by_key(cost).ok_or(cells * kernel.layers() as f64 / 8.0)
    }

    fn turned(
        axes: [usize; 3],
        extent: &Extent,
        kernel: &Kernel,
        panel_words: u64,
    ) -> Option<Self> {
        let [bits, rows, planes] = axes.map(|axis| extent.sides[axis]);
        // Columns start on cache lines where that wastes little.
        let column_words =
            if rows < 8 * LINE { rows + 2 } else { (rows + 2).next_multiple_of(LINE) };
        let padded = |columns: u64| (columns * column_words).next_multiple_of(LINE) + LINE;
        let columns = bits.div_ceil(64);
        // A panel is whole vectors, so that stepping it leaves the real rows of the next alone.
        let panel_columns = (panel_words / column_words / LINE * LINE).max(LINE).min(columns);
        let words = padded(columns) as f64 * (planes * kernel.layers() as u64 + 16) as f64;
        (words < (isize::MAX / 32) as f64).then(|| Self {
            axes,
            sides: extent.sides.map(|side| side as i64),
            wraps: extent.wraps,
            columns: columns as usize,
            last_width: ((bits - 1) % 64 + 1) as u32,
            rows: rows as usize,
            planes: planes as usize,
            layers: kernel.layers(),
            column_words: column_words as usize,
            layer_words: padded(columns) as usize,
            spread_parts: kernel.spread_parts(),
            panel_columns: panel_columns as usize,
            panel_words: padded(panel_columns) as usize,
        })
    }

    /// The memory for the cells and for one thread's work.
    pub fn bytes(&self) -> u64 {
        let work = self.ring_words() + self.column_words + 3 * self.seam_words();
        8 * (self.cell_words() + work + 7 * MAX_LANES) as u64
    }

    /// A copy of one column of every plane, if there is more than one panel.
    pub(super) fn seam_words(&self) -> usize {
        if self.panel_columns < self.columns {
            self.planes * self.column_words + MAX_LANES
        } else {
            0
        }
    }

    pub(super) fn plane_words(&self) -> usize {
        self.layers * self.layer_words
    }

    pub(super) fn cell_words(&self) -> usize {
        self.planes * self.plane_words()
    }

    pub(super) fn ring_words(&self) -> usize {
        RING * self.spread_parts * self.panel_words
    }

    /// The index of a word of the live layer.
    pub(super) fn index(&self, column: usize, row: usize, plane: usize) -> usize {
        plane * self.plane_words() + column * self.column_words + row + 1
    }

    /// Fills the ghost rows of some columns of a plane's live layer.
    pub(super) fn mend_ghosts(&self, plane: &mut [u64], columns: std::ops::Range<usize>) {
        let words = columns.start * self.column_words..columns.end * self.column_words;
        for column in plane[words].chunks_exact_mut(self.column_words) {
            (column[0], column[self.rows + 1]) =
                if self.wraps { (column[self.rows], column[1]) } else { (0, 0) };
        }
    }
}
