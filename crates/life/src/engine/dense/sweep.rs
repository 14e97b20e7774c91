//! One thread's share of a generation: some tiles, each stepped in place a plane at a time.
//!
//! A plane's neighbours are read only as spreads. Those of the plane itself and of the one before
//! wait in a ring, and those of the next are made as the march goes and replace the oldest. So
//! fetching new cells from memory overlaps with the counting.

use std::ops::Range;

use super::ghosts;
use super::layout::Layout;
use crate::engine::kernel::{Isa, Job, Logic, Seam, Spread};

pub(super) struct Sweep<'a> {
    pub layout: &'a Layout,
    pub tiles: Range<usize>,
    /// Of these tiles alone, like `next_edges`.
    pub cells: &'a mut [u64],
    /// Of every tile.
    pub edges: &'a [u64],
    pub next_edges: &'a mut [u64],
    pub void: &'a [u64],
    pub ring: &'a mut [u64],
}

/// A column's rows and ghost rows, with those to the west and east.
#[derive(Clone, Copy)]
struct Beside<'a>([&'a [u64]; 3]);

impl<'a> Beside<'a> {
    #[inline(always)]
    fn new(layout: &Layout, plane: &'a [u64], void: &'a [u64], column: usize, len: usize) -> Self {
        let words = |column: Option<usize>| match column {
            Some(column) => &plane[column * layout.column_words()..][..len],
            None => &void[..len],
        };
        let west = column.checked_sub(1).or(layout.wraps.then_some(layout.columns - 1));
        let east = Some(column + 1).filter(|&next| next < layout.columns);
        Self([words(west), words(Some(column)), words(east.or(layout.wraps.then_some(0)))])
    }

    #[inline(always)]
    fn load<I: Isa>(self, isa: I, row: usize) -> [I::Vector; 3] {
        let [west, centre, east] = self.0;
        let at = row * I::LANES;
        [isa.load(west, at), isa.load(centre, at), isa.load(east, at)]
    }
}

impl Job for &mut Sweep<'_> {
    #[inline(always)]
    fn run<I: Isa, const MOORE: bool, const USUAL: bool>(self, logic: &Logic<I, MOORE, USUAL>) {
        let (isa, layout, starts) = (logic.isa, self.layout, self.layout.starts());
        let (plane_words, edge_words) = (layout.plane_words(), layout.edge_words());
        let spread_words = layout.spread_parts * layout.column_words();
        for (index, nth) in self.tiles.clone().enumerate() {
            let tile = &mut self.cells[index * layout.tile_words()..][..layout.tile_words()];
            ghosts::fill_rows(isa, layout, nth, tile, self.edges);
            ghosts::fill_planes(isa, layout, tile);

            let rows = layout.rows_in(nth);
            let len = (rows + 2) * I::LANES;
            let (mut oldest, mut level) = self.ring.split_at_mut(layout.columns * spread_words);
            for (plane, slot) in [(0, &mut *oldest), (1, &mut *level)] {
                for column in 0..layout.columns {
                    let cells = Beside::new(layout, &tile[plane * plane_words..], self.void, column, len);
                    let (slot, seam) = (&mut slot[column * spread_words..], layout.seam(column, starts));
                    for row in 0..rows + 2 {
                        logic.store_spread(slot, row, logic.spread(cells.load(isa, row), seam));
                    }
                }
            }

            let mut edge = index * edge_words;
            for plane in 1..=layout.band_planes {
                let (own, next) = tile[plane * plane_words..].split_at_mut(plane_words);
                let (live, ages) = own.split_at_mut(layout.layer_words());
                for column in 0..layout.columns {
                    let at = column * layout.column_words() + I::LANES;
                    let live = &mut live[at..][..rows * I::LANES];
                    let march = March {
                        ahead: Beside::new(layout, next, self.void, column, len),
                        oldest: &mut oldest[column * spread_words..],
                        level: &level[column * spread_words..],
                        live,
                        ages: ages.get_mut(at..).unwrap_or_default(),
                        stride: layout.layer_words(),
                    };
                    // A literal argument gives whole words a loop of their own.
                    match layout.seam(column, starts) {
                        None if MOORE => march.go(logic, None),
                        seam => march.go(logic, seam),
                    }
                    if edge_words > 0 {
                        isa.store(self.next_edges, edge, isa.load(live, 0));
                        let last = isa.load(live, (rows - 1) * I::LANES);
                        isa.store(self.next_edges, edge + edge_words / 2, last);
                        edge += I::LANES;
                    }
                }
                std::mem::swap(&mut oldest, &mut level);
            }
        }
    }
}

/// One column of one plane.
struct March<'a> {
    /// The cells of the next plane.
    ahead: Beside<'a>,
    /// The spreads of the plane before, to be replaced by those of the next.
    oldest: &'a mut [u64],
    level: &'a [u64],
    /// Without ghost rows.
    live: &'a mut [u64],
    ages: &'a mut [u64],
    stride: usize,
}

impl March<'_> {
    #[inline(always)]
    fn go<I: Isa, const MOORE: bool, const USUAL: bool>(
        self,
        logic: &Logic<I, MOORE, USUAL>,
        seam: Option<Seam>,
    ) {
        let Self { ahead, oldest, level, live, ages, stride } = self;
        let (isa, rows) = (logic.isa, live.len() / I::LANES);
        logic.march(
            rows,
            #[inline(always)]
            |row| {
                let newest = logic.spread(ahead.load(isa, row), seam);
                let spreads = [logic.load_spread(oldest, row), logic.load_spread(level, row), newest];
                logic.store_spread(oldest, row, newest);
                spreads
            },
            #[inline(always)]
            |row, count| {
                let at = row * I::LANES;
                isa.store(live, at, logic.next(isa.load(live, at), count, (ages, at, stride)));
            },
        );
    }
}

/// In the ring, the parts of a row's spread follow one another.
impl<I: Isa, const MOORE: bool, const USUAL: bool> Logic<I, MOORE, USUAL> {
    #[inline(always)]
    fn load_spread(&self, slot: &[u64], row: usize) -> Spread<I> {
        let words = &slot[row * Self::SPREAD_PARTS * I::LANES..][..Self::SPREAD_PARTS * I::LANES];
        let mut spread = [self.isa.splat(0); 3];
        for (part, vector) in spread[..Self::SPREAD_PARTS].iter_mut().enumerate() {
            *vector = self.isa.load(words, part * I::LANES);
        }
        spread
    }

    #[inline(always)]
    fn store_spread(&self, slot: &mut [u64], row: usize, spread: Spread<I>) {
        let words = &mut slot[row * Self::SPREAD_PARTS * I::LANES..][..Self::SPREAD_PARTS * I::LANES];
        for (part, &vector) in spread[..Self::SPREAD_PARTS].iter().enumerate() {
            self.isa.store(words, part * I::LANES, vector);
        }
    }
}
