//! One thread's share of a box: a run of planes, stepped in place.

use std::ops::Range;

use super::Aligned;
use super::layout::{Layout, RING};
use crate::engine::kernel::{Columns, Kernel, Spread, Sums, Target};

/// The ring's slot for the plane after the slab. The others take turns.
const AFTER: usize = RING - 1;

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
    pub fn prepare(&mut self, kernel: &Kernel, layout: &Layout, cells: &[u64], void: &[u64]) {
        let last = layout.planes - 1;
        let before = self.planes.start.checked_sub(1).or(layout.wraps.then_some(last));
        let after = Some(self.planes.end).filter(|&z| z <= last).or(layout.wraps.then_some(0));
        for (slot, plane) in [(0, before), (AFTER, after)] {
            let plane = plane.map_or(void, |z| &cells[z * layout.plane_words()..]);
            self.spread(kernel, layout, plane, void, slot);
        }
    }

    /// Steps the slab's own `cells`.
    pub fn sweep(&mut self, kernel: &Kernel, layout: &Layout, cells: &mut [u64], void: &[u64]) {
        self.spread(kernel, layout, cells, void, 1);
        for z in 0..self.planes.len() {
            let (plane, next) =
                cells[z * layout.plane_words()..].split_at_mut(layout.plane_words());
            let above = if next.is_empty() { AFTER } else { (z + 2) % AFTER };
            if !next.is_empty() {
                self.spread(kernel, layout, next, void, above);
            }
            let spread = [z % AFTER, (z + 1) % AFTER, above].map(|n| slot(&self.ring, layout, n));
            let len = layout.columns * layout.column_words - 2;
            let target = Target { words: &mut plane[1..], len, stride: layout.layer_words };
            kernel.advance(spread, target, &mut self.sums);
            layout.mend_ghosts(plane);
        }
    }

    fn spread(
        &mut self,
        kernel: &Kernel,
        layout: &Layout,
        plane: &[u64],
        void: &[u64],
        slot: usize,
    ) {
        let slot_words = layout.spread_parts * layout.layer_words;
        let (first, rest) =
            self.ring[slot * slot_words..][..slot_words].split_at_mut(layout.layer_words);
        let (second, third) = rest.split_at_mut(layout.layer_words);

        let last = layout.columns - 1;
        let column = |index: usize| &plane[index * layout.column_words..];
        let across = |index: usize| if layout.wraps { column(index) } else { void };
        // Only the first and last columns are special. They go in order, because each run may
        // write part of a vector into the next.
        for run in [0..1, 1..last, last.max(1)..layout.columns] {
            if run.is_empty() {
                continue;
            }
            let (is_first, is_last) = (run.start == 0, run.start == last);
            let from = Columns {
                west: if is_first { across(last) } else { column(run.start - 1) },
                centre: column(run.start),
                east: if is_last { across(0) } else { column(run.start + 1) },
                west_width: if is_first { layout.last_width } else { 64 },
                width: if is_last { layout.last_width } else { 64 },
            };
            let at = run.start * layout.column_words;
            let to = [&mut first[at..], &mut second[at..], third.get_mut(at..).unwrap_or_default()];
            kernel.spread(from, run.len() * layout.column_words, to);
        }
    }
}

fn slot<'a>(ring: &'a [u64], layout: &Layout, slot: usize) -> Spread<'a> {
    let parts = &ring[slot * layout.spread_parts * layout.layer_words..];
    [0, 1, 2].map(|part| &parts[part * layout.layer_words..])
}
