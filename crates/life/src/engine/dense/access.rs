//! Reading and changing the cells of a box from outside.

use super::Dense;
use crate::engine::word::{Strip, Word, low_bits, set_layers};
use crate::{Bounds, Point};

/// The real rows of one column of one layer of one plane.
struct Column<'a> {
    /// The bit, row and plane of its first cell.
    first: Point,
    layer: usize,
    rows: &'a [u64],
    /// The bits that are cells.
    mask: u64,
}

impl Dense {
    /// The index of the word that holds a cell, and its bit.
    #[inline]
    fn locate(&self, cell: Point) -> (usize, u32) {
        let [bit, row, plane] = self.layout.axes.map(|axis| cell[axis] as usize);
        (self.layout.index(bit / 64, row, plane), (bit % 64) as u32)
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
        let layers = self.cells[index..].chunks_mut(self.layout.layer_words);
        layers.take(self.layout.layers).map(|layer| &mut layer[0])
    }

    #[inline]
    pub fn get(&self, at: Point) -> Word {
        let mut word = Word::default();
        for (layer, bits) in word.0.iter_mut().enumerate().take(self.layout.layers) {
            let stored = |cell: Point| {
                let (index, bit) = self.locate(cell);
                self.cells[index + layer * self.layout.layer_words] >> bit
            };
            *bits = if self.is_turned() {
                let bit = |x: u32| (stored([at[0] + i64::from(x), at[1], at[2]]) & 1) << x;
                (0..self.width_at(at)).map(bit).sum()
            } else {
                stored(at) & low_bits(self.width_at(at))
            };
        }
        word
    }

    pub fn put(&mut self, at: Point, word: &Word) {
        let (pieces, mask) = if self.is_turned() { (self.width_at(at), 1) } else { (1, !0) };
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
            let mut word = self.get(at);
            let replaced = word.set(cells, state);
            self.put(at, &word);
            return replaced;
        }
        set_layers(self.layers_mut(self.locate(at).0), cells, state)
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
        self.cells.chunks_exact(layout.layer_words).enumerate().flat_map(move |(nth, words)| {
            (0..layout.columns).map(move |column| Column {
                first: [64 * column as i64, 0, (nth / layout.layers) as i64],
                layer: nth % layout.layers,
                rows: &words[layout.index(column, 0, 0)..][..layout.rows],
                mask: low_bits(if column + 1 == layout.columns { layout.last_width } else { 64 }),
            })
        })
    }

    pub fn population(&self) -> u64 {
        let live = self.columns().filter(|column| column.layer == 0);
        let count = |Column { rows, mask, .. }| -> u64 {
            rows.iter().map(|row| u64::from((row & mask).count_ones())).sum()
        };
        live.map(count).sum()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let each = self.columns().filter_map(|Column { first, rows, mask, .. }| {
            let bits = rows.iter().fold(0, |all, row| all | row) & mask;
            let mut bounds = (bits != 0).then(|| Bounds::of_bits(first, bits))?;
            bounds.min[1] = rows.iter().position(|row| row & mask != 0)? as i64;
            bounds.max[1] = rows.iter().rposition(|row| row & mask != 0)? as i64;
            Some(bounds)
        });
        let stored = each.reduce(Bounds::union)?;
        let mut bounds = stored;
        for (nth, axis) in self.layout.axes.into_iter().enumerate() {
            (bounds.min[axis], bounds.max[axis]) = (stored.min[nth], stored.max[nth]);
        }
        Some(bounds)
    }

    /// Whether more than `limit` words are not all dead. Quick where the answer is yes.
    pub fn has_more_words_than(&self, limit: usize) -> bool {
        let mut found = 0;
        self.columns().any(|Column { rows, mask, .. }| {
            found += rows.iter().filter(|&row| row & mask != 0).count();
            found > limit
        })
    }
}
