//! One thread's share of a box: a run of planes, stepped in place.

use std::ops::Range;

use super::Aligned;
use super::layout::{Layout, RING};
use crate::engine::kernel::{Columns, Kernel, Spread, Sums, Target};

/// The ring's slot for the plane after the slab. The others take turns.
const AFTER: usize = RING - 1;

/// The columns that are being stepped, and what lies beside them.
pub(super) struct Panel<'a> {
    pub kernel: &'a Kernel,
    pub layout: &'a Layout,
    pub columns: Range<usize>,
    pub void: &'a [u64],
    /// Unless this is the first panel: the box's first column as it was, plane after plane.
    pub first: &'a [u64],
    /// Likewise, the column before the panel.
    pub before: &'a [u64],
}

pub(super) struct Slab {
    planes: Range<usize>,
    ring: Aligned,
    sums: Box<Sums>,
}

impl Slab {
    pub fn new(planes: Range<usize>, ring: Aligned) -> Self {
        Self { planes, ring, sums: Box::default() }
    }

    pub fn words(&self, layout: &Layout) -> usize {
        self.planes.len() * layout.plane_words()
    }

    /// Spreads the planes on either side of the slab, from the `cells` of the whole box.
    pub fn prepare(&mut self, panel: &Panel<'_>, cells: &[u64]) {
        let (layout, last) = (panel.layout, panel.layout.planes - 1);
        let before = self.planes.start.checked_sub(1).or(layout.wraps.then_some(last));
        let after = Some(self.planes.end).filter(|&z| z <= last).or(layout.wraps.then_some(0));
        for (slot, plane) in [(0, before), (AFTER, after)] {
            match plane {
                Some(z) => self.spread(panel, &cells[z * layout.plane_words()..], z, slot),
                None => self.slot_mut(layout, slot).fill(0),
            }
        }
    }

    /// Steps the panel's part of the slab's own `cells`.
    pub fn sweep(&mut self, panel: &Panel<'_>, cells: &mut [u64]) {
        let Panel { kernel, layout, columns, .. } = panel;
        self.spread(panel, cells, self.planes.start, 1);
        for z in 0..self.planes.len() {
            let (plane, next) =
                cells[z * layout.plane_words()..].split_at_mut(layout.plane_words());
            let above = if next.is_empty() { AFTER } else { (z + 2) % AFTER };
            if !next.is_empty() {
                self.spread(panel, next, self.planes.start + z + 1, above);
            }
            let spread = [z % AFTER, (z + 1) % AFTER, above].map(|n| slot(&self.ring, layout, n));
            let words = &mut plane[layout.index(columns.start, 0, 0)..];
            let len = columns.len() * layout.column_words - 2;
            kernel.advance(
                spread,
                Target { words, len, stride: layout.layer_words },
                &mut self.sums,
            );
            // The last vector may have reached the first ghost of the next panel.
            layout.mend_ghosts(plane, columns.start..layout.columns.min(columns.end + 1));
        }
    }

    fn slot_mut(&mut self, layout: &Layout, slot: usize) -> &mut [u64] {
        let words = layout.spread_parts * layout.panel_words;
        &mut self.ring[slot * words..][..words]
    }

    fn spread(&mut self, panel: &Panel<'_>, plane: &[u64], z: usize, slot: usize) {
        let (layout, Range { start, end }) = (panel.layout, panel.columns.clone());
        let (first, rest) = self.slot_mut(layout, slot).split_at_mut(layout.panel_words);
        let (second, third) = rest.split_at_mut(layout.panel_words);

        let last = layout.columns - 1;
        let column = |index: Option<usize>| match index {
            None => panel.void,
            Some(index) if index + 1 == start => &panel.before[z * layout.column_words..],
            Some(index) if index < start => &panel.first[z * layout.column_words..],
            Some(index) => &plane[index * layout.column_words..],
        };
        // Only the columns at the panel's ends are special. The runs go in order, because each may
        // write part of a vector into the next.
        for run in [start..start + 1, start + 1..end - 1, (end - 1).max(start + 1)..end] {
            if run.is_empty() {
                continue;
            }
            let (is_first, is_last) = (run.start == 0, run.start == last);
            let from = Columns {
                west: column(if is_first {
                    layout.wraps.then_some(last)
                } else {
                    Some(run.start - 1)
                }),
                centre: column(Some(run.start)),
                east: column(if is_last { layout.wraps.then_some(0) } else { Some(run.start + 1) }),
                west_width: if is_first { layout.last_width } else { 64 },
                width: if is_last { layout.last_width } else { 64 },
            };
            let at = (run.start - start) * layout.column_words;
            let to = [&mut first[at..], &mut second[at..], third.get_mut(at..).unwrap_or_default()];
            panel.kernel.spread(from, run.len() * layout.column_words, to);
        }
    }
}

fn slot<'a>(ring: &'a [u64], layout: &Layout, slot: usize) -> Spread<'a> {
    let parts = &ring[slot * layout.spread_parts * layout.panel_words..];
    [0, 1, 2].map(|part| &parts[part * layout.panel_words..])
}
