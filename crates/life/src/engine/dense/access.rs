//! Reading and changing the cells of a box from outside.

use super::{Dense, Layout};
use crate::engine::kernel::MAX_LANES;
use crate::engine::word::{Strip, Word, low_bits, set_bits, set_layers};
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

impl Dense {
    /// The index of the word that holds a cell, and its bit.
    #[inline]
    fn locate(&self, cell: Point) -> (usize, u32) {
        let [bit, row, plane] = self.layout.axes.map(|axis| cell[axis] as usize);
        let field = self.layout.field(plane);
        (self.layout.index(bit / 64, row, field), field.shift + (bit % 64) as u32)
    }

    /// Whether the bits run along y or z, so that the cells of a [`Word`] lie apart.
    #[inline]
    fn is_turned(&self) -> bool {
        self.layout.axes[0] != 0
    }

    #[inline]
    fn width_at(&self, at: Point) -> u32 {
        (self.layout.sides[0] - at[0]).min(64) as u32
    }

    #[inline]
    fn layers_mut(&mut self, index: usize) -> impl Iterator<Item = &mut u64> {
        self.is_edited = true;
        let layers = self.cells[index..].chunks_mut(self.layout.layer_words());
        layers.take(self.layout.layers).map(|layer| &mut layer[0])
    }

    #[inline]
    pub fn get(&self, at: Point) -> Word {
        let mut word = Word::default();
        let (pieces, mask) = self.pieces(at);
        for x in 0..pieces {
            let (index, bit) = self.locate([at[0] + i64::from(x), at[1], at[2]]);
            for (layer, bits) in word.0.iter_mut().enumerate().take(self.layout.layers) {
                *bits |= (self.cells[index + layer * self.layout.layer_words()] >> bit & mask) << x;
            }
        }
        word
    }

    /// How many stored words the word at `at` lies in, and the bits of each.
    #[inline]
    fn pieces(&self, at: Point) -> (u32, u64) {
        if self.is_turned() { (self.width_at(at), 1) } else { (1, low_bits(self.width_at(at))) }
    }

    #[inline]
    pub fn put(&mut self, at: Point, word: &Word) {
        let (pieces, mask) = self.pieces(at);
        for x in 0..pieces {
            let (index, bit) = self.locate([at[0] + i64::from(x), at[1], at[2]]);
            for (stored, bits) in self.layers_mut(index).zip(word.0) {
                *stored = *stored & !(mask << bit) | (bits >> x & mask) << bit;
            }
        }
    }

    /// Like [`Word::set`].
    #[inline]
    pub fn set(&mut self, at: Point, cells: u64, state: u8) -> u64 {
        if self.is_turned() {
            let mut replaced = 0;
            for x in set_bits(cells) {
                let (index, bit) = self.locate([at[0] + i64::from(x), at[1], at[2]]);
                replaced |= set_layers(self.layers_mut(index), 1 << bit, state) >> bit << x;
            }
            return replaced;
        }
        let (index, bit) = self.locate(at);
        set_layers(self.layers_mut(index), cells << bit, state) >> bit
    }

    /// Copies the words that a region touches, moved by `shift`, whose x is a multiple of 64. Both
    /// boxes must be upright and a whole number of words wide.
    pub fn copy_region(&mut self, other: &Self, Bounds { min, max }: Bounds, shift: Point) {
        self.is_edited = true;
        let (to, from) = (self.layout, other.layout);
        let mut y = min[1];
        while y <= max[1] {
            let left = |layout: &Layout, y: i64| layout.tile_rows - y as usize % layout.tile_rows;
            let rows = left(&from, y).min(left(&to, y + shift[1])).min((max[1] - y) as usize + 1);
            // Planes that share a cache line come one after another.
            let planes = (0..from.band_planes as i64)
                .flat_map(|z| (min[2] + z..=max[2]).step_by(from.band_planes));
            for z in planes {
                for x in (min[0] & !63..=max[0]).step_by(64) {
                    let (source, target) =
                        (other.locate([x, y, z]).0, self.locate(add([x, y, z], shift)).0);
                    for layer in 0..to.layers {
                        let source = &other.cells[source + layer * from.layer_words()..];
                        let target = &mut self.cells[target + layer * to.layer_words()..];
                        (0..rows).for_each(|row| target[row * to.lanes] = source[row * to.lanes]);
                    }
                }
            }
            y += rows as i64;
        }
    }

    /// The words that are not all dead, by z, then y, then x.
    pub fn strips(&self) -> impl Iterator<Item = Strip> + '_ {
        let [width, height, depth] = self.layout.sides;
        let rows = (0..depth).flat_map(move |z| (0..height).map(move |y| (y, z)));
        let places = rows.flat_map(move |(y, z)| (0..width).step_by(64).map(move |x| [x, y, z]));
        places.map(|at| (at, self.get(at))).filter(|(_, word)| word.occupied() != 0)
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

    pub fn population(&self) -> u64 {
        let count = |column: Column<'_>| -> u64 {
            column.cells(self.layout.lanes).map(|word| u64::from(word.count_ones())).sum()
        };
        self.columns().filter(|column| column.layer == 0).map(count).sum()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let Layout { lanes, fold, last_width, band_planes, .. } = self.layout;
        let row = if fold > 1 { low_bits(last_width) } else { !0 };
        let each = self.columns().filter_map(|column| {
            let mut any = [0; MAX_LANES];
            for words in column.words.chunks_exact(lanes) {
                any.iter_mut().zip(words).for_each(|(any, word)| *any |= word);
            }
            let bands = (0..lanes * fold).filter_map(|band| {
                let (lane, shift) = (band / fold, (band % fold) as u32 * last_width);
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
            (bounds.min[axis], bounds.max[axis]) = (stored.min[nth], stored.max[nth]);
        }
        Some(bounds)
    }

    /// Whether few words are in use for a box of this many bricks. Quick where the answer is no.
    pub fn is_quiet(&self, bricks: f64) -> bool {
        let (limit, mut found) = ((bricks / QUIET_SHARE) as usize, 0);
        !self.columns().any(|column| {
            found += column.cells(self.layout.lanes).filter(|&word| word != 0).count();
            found > limit
        })
    }
}
