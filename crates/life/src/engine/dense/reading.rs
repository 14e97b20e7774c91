//! Questions about many cells of a box. A region is read a row at a time, and the whole box in the
//! order of its memory. A region must lie within the box.

use super::{Dense, Layout};
use crate::engine::kernel::MAX_LANES;
use crate::engine::reading::{bounds_of, population_of};
use crate::engine::word::{PlacedWord, Word, low_bits};
use crate::point::add;
use crate::{Bounds, Point};

/// A box is quiet once it has fewer words in use than one for this many bricks.
const QUIET_SHARE: f64 = 8.0;

/// The real rows of one column of one layer of a plane of a tile, in every band.
struct Column<'a> {
    /// The bit, row and plane of its first cell in the first band.
    first: Point,
    layer: usize,
    /// A vector for each row.
    words: &'a [u64],
    /// For each lane, the bits that are cells.
    masks: [u64; MAX_LANES],
}

impl Column<'_> {
    fn cells(&self, lanes: usize) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        self.words.iter().enumerate().map(move |(nth, word)| word & self.masks[nth & (lanes - 1)])
    }
}

/// A row of cells along x. Finding it takes divisions, which its words then share.
#[derive(Clone, Copy)]
struct Row<'a> {
    dense: &'a Dense,
    y: i64,
    z: i64,
    /// The index of its first word, and the bit at which it starts there.
    index: usize,
    shift: u32,
}

impl Row<'_> {
    /// The word that starts at `x`, which is a multiple of 64.
    #[inline]
    fn word(&self, x: i64) -> Word {
        let at = [x, self.y, self.z];
        let Dense { layout, cells, .. } = self.dense;
        if self.dense.is_turned() {
            return self.dense.get(at);
        }
        let index = self.index + x as usize / 64 * layout.column_words();
        let inside = low_bits(self.dense.width_at(at));
        let mut word = Word::default();
        for (layer, bits) in word.0[..layout.layers].iter_mut().enumerate() {
            *bits = cells[index + layer * layout.layer_words()] >> self.shift & inside;
        }
        word
    }

    /// The box round its cells, found by reading inward from both ends.
    fn bounds(&self) -> Option<Bounds> {
        let bounds_of_word = |nth: usize| {
            let x = 64 * nth as i64;
            match self.word(x).occupied() {
                0 => None,
                bits => Some(Bounds::of_bits([x, self.y, self.z], bits)),
            }
        };
        let mut words = 0..(self.dense.layout.sides[0] as usize).div_ceil(64);
        let first = words.find_map(bounds_of_word)?;
        let last = words.rev().find_map(bounds_of_word).unwrap_or(first);
        Some(Bounds { min: first.min, max: last.max })
    }
}

impl Dense {
    fn row(&self, y: i64, z: i64) -> Row<'_> {
        let (index, shift) = self.locate([0, y, z]);
        Row { dense: self, y, z, index, shift }
    }

    /// The words that have cells in `region`, with only those cells, by z, then y, then x.
    pub fn words_in(&self, region: Bounds) -> impl Iterator<Item = PlacedWord> + '_ {
        let Bounds { min, max } = region;
        let rows =
            (min[2]..=max[2]).flat_map(move |z| (min[1]..=max[1]).map(move |y| self.row(y, z)));
        rows.flat_map(move |row| {
            let starts = (min[0] / 64..max[0] / 64 + 1).map(|nth| 64 * nth);
            starts.filter_map(move |x| row.word(x).within([x, row.y, row.z], region))
        })
    }

    /// The box round the cells of each row that has any.
    pub fn row_bounds(&self) -> impl Iterator<Item = Bounds> + '_ {
        let [_, height, depth] = self.layout.sides;
        // Planes that share a cache line come one after another.
        let gap = self.layout.band_planes;
        let planes = (0..depth.min(gap as i64)).flat_map(move |z| (z..depth).step_by(gap));
        planes.flat_map(move |z| (0..height).filter_map(move |y| self.row(y, z).bounds()))
    }

    pub fn population_in(&self, region: Bounds) -> u64 {
        if region == self.whole() {
            self.population()
        } else {
            population_of(self.words_in(region))
        }
    }

    pub fn bounds_in(&self, region: Bounds) -> Option<Bounds> {
        if region == self.whole() { self.bounds() } else { bounds_of(self.words_in(region)) }
    }

    fn columns(&self) -> impl Iterator<Item = Column<'_>> {
        let layout = &self.layout;
        let planes = (0..layout.tiles)
            .flat_map(|tile| (0..layout.band_planes).map(move |plane| (tile, plane)));
        planes.flat_map(move |(tile, plane)| {
            let bands = (layout.planes() - plane).div_ceil(layout.band_planes);
            let start = tile * layout.tile_words() + (plane + 1) * layout.plane_words();
            (0..layout.layers * layout.columns).map(move |nth| {
                let column = nth % layout.columns;
                let words = &self.cells[start + nth * layout.column_words() + layout.lanes..];
                Column {
                    first: [64 * column, tile * layout.tile_rows, plane].map(|n| n as i64),
                    layer: nth / layout.columns,
                    words: &words[..layout.rows_in(tile) * layout.lanes],
                    masks: std::array::from_fn(|lane| {
                        let rows = bands.saturating_sub(lane * layout.fold).min(layout.fold);
                        !u64::MAX.unbounded_shl(rows as u32 * layout.width_of(column))
                    }),
                }
            })
        })
    }

    fn population(&self) -> u64 {
        let count = |column: Column<'_>| -> u64 {
            column.cells(self.layout.lanes).map(|word| u64::from(word.count_ones())).sum()
        };
        self.columns().filter(|column| column.layer == 0).map(count).sum()
    }

    fn bounds(&self) -> Option<Bounds> {
        let Layout { lanes, fold, last_width, band_planes, .. } = self.layout;
        let row = if fold > 1 { low_bits(last_width) } else { !0 };
        let each = self.columns().filter_map(|column| {
            let mut any = [0; MAX_LANES];
            for words in column.words.chunks_exact(lanes) {
                for (any, word) in any.iter_mut().zip(words) {
                    *any |= word;
                }
            }
            let bands = (0..lanes * fold).filter_map(|band| {
                let lane = band / fold;
                let shift = (band % fold) as u32 * last_width;
                let bits = (any[lane] & column.masks[lane]) >> shift & row;
                let first = add(column.first, [0, 0, (band * band_planes) as i64]);
                (bits != 0).then(|| Bounds::of_bits(first, bits))
            });
            let mut bounds = bands.reduce(Bounds::union)?;
            bounds.min[1] += (column.cells(lanes).position(|word| word != 0)? / lanes) as i64;
            bounds.max[1] += (column.cells(lanes).rposition(|word| word != 0)? / lanes) as i64;
            Some(bounds)
        });
        let stored = each.reduce(Bounds::union)?;
        let mut bounds = stored;
        for (nth, axis) in self.layout.axes.into_iter().enumerate() {
            bounds.min[axis] = stored.min[nth];
            bounds.max[axis] = stored.max[nth];
        }
        Some(bounds)
    }

    /// The cells that are live here and not in `earlier`, if the two lie alike in memory.
    pub fn births_since(&self, earlier: &Self) -> Option<u64> {
        if self.layout != earlier.layout {
            return None;
        }
        let lanes = self.layout.lanes;
        let mut births = 0;
        for (now, before) in self.columns().zip(earlier.columns()) {
            if now.layer == 0 {
                for (now, before) in now.cells(lanes).zip(before.words) {
                    births += u64::from((now & !before).count_ones());
                }
            }
        }
        Some(births)
    }

    /// Whether few words are in use for a box of this many bricks. Quick where the answer is no.
    pub fn is_quiet(&self, bricks: f64) -> bool {
        let limit = (bricks / QUIET_SHARE) as usize;
        let mut found = 0;
        !self.columns().any(|column| {
            found += column.cells(self.layout.lanes).filter(|&word| word != 0).count();
            found > limit
        })
    }
}
