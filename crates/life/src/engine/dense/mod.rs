//! The engine for a busy box: every cell is stored and every cell is stepped.
//!
//! A generation is made in place, a plane at a time, so the box is held once and not twice. A
//! box with large planes is stepped in panels, each a run of columns through every plane.

mod access;
mod layout;
mod slab;

use std::ops::{Deref, DerefMut, Range};

use cellwright_base::Result;
use cellwright_base::internal::{Budget, Crew};
pub(super) use layout::{Layout, PANEL_WORDS};
use slab::{Panel, Slab};

use super::kernel::{Kernel, MAX_LANES};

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
    cells: Aligned,
    /// Whether cells have been set since the ghost rows were last filled.
    is_edited: bool,
    /// A column of dead cells, which stands for what lies outside a sterile box.
    void: Aligned,
    /// Old columns that panels need after they have been overwritten: the box's first, and the
    /// last of the panel before and of this one.
    seams: [Aligned; 3],
    slabs: Vec<Slab>,
}

impl Dense {
    pub fn new(layout: Layout, crew: &Crew, mut budget: Budget, what: &str) -> Result<Self> {
        let cells = Aligned::new(layout.cell_words(), &mut budget, what)?;
        let void = Aligned::new(layout.column_words + MAX_LANES, &mut budget, what)?;
        let mut seam = || Aligned::new(layout.seam_words(), &mut budget, what);
        let seams = [seam()?, seam()?, seam()?];
        let affordable = 1 + (layout.cell_words() / 4 + RING_ALLOWANCE / 8) / layout.ring_words();
        let wanted = crew.shares(layout.cell_words() as u64).min(layout.planes).min(affordable);
        let mut ring = || Aligned::new(layout.ring_words(), &mut budget, what);
        let mut rings = vec![ring()?];
        rings.extend((1..wanted).map_while(|_| ring().ok()));

        let count = rings.len() as u64;
        let edge = |slab: u64| (layout.planes as u64 * slab / count) as usize;
        let slabs = (0..).zip(rings).map(|(n, ring)| Slab::new(edge(n)..edge(n + 1), ring));
        Ok(Self { layout, cells, is_edited: false, void, seams, slabs: slabs.collect() })
    }

    pub fn step(&mut self, kernel: &Kernel, crew: &mut Crew) {
        let Layout { columns, panel_columns, .. } = self.layout;
        if std::mem::take(&mut self.is_edited) {
            for plane in self.cells.chunks_exact_mut(self.layout.plane_words()) {
                self.layout.mend_ghosts(plane, 0..columns);
            }
        }
        if panel_columns < columns {
            self.save_column(0, 0);
        }
        for start in (0..columns).step_by(panel_columns) {
            let end = columns.min(start + panel_columns);
            self.seams.swap(1, 2);
            if end < columns {
                self.save_column(end - 1, 2);
            }
            self.step_panel(start..end, kernel, crew);
        }
    }

    fn save_column(&mut self, column: usize, seam: usize) {
        let words = self.layout.column_words;
        let planes = self.cells.chunks_exact(self.layout.plane_words());
        for (copy, plane) in self.seams[seam].chunks_exact_mut(words).zip(planes) {
            copy.copy_from_slice(&plane[column * words..][..words]);
        }
    }

    fn step_panel(&mut self, columns: Range<usize>, kernel: &Kernel, crew: &mut Crew) {
        let (layout, [first, before, _]) = (&self.layout, &self.seams);
        let panel = &Panel { kernel, layout, columns, void: &self.void, first, before };
        // Every slab takes what it needs of its neighbours before any of them changes.
        let cells = &*self.cells;
        crew.each(&mut self.slabs, |slab| slab.prepare(panel, cells));

        let mut rest = &mut *self.cells;
        let mut shares: Vec<_> = (self.slabs.iter_mut())
            .map(|slab| {
                let own;
                (own, rest) = std::mem::take(&mut rest).split_at_mut(slab.words(layout));
                (slab, own)
            })
            .collect();
        crew.each(&mut shares, |(slab, cells)| slab.sweep(panel, cells));
    }
}
