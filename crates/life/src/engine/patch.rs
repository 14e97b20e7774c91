//! A small pattern in a box that fits it exactly, as a census steps millions of times.
//!
//! A row is one word. For a step the rows are laid out with a margin all round, plane after plane.
//! The rows that the kernel takes for neighbours across the end of a plane are margins, which are
//! empty, so they serve as its ghosts.

use cellwright_base::Backend;

use super::kernel::{Kernel, MAX_LANES, Sheet, Target};
use super::word::{Word, set_bits, set_layers};
use crate::point::{add, subtract};
use crate::{Bounds, Cell, Point, Rule};

/// The longest side that can be stepped: with its margin, it fills a word.
pub(crate) const MAX_PATCH_SIDE: usize = 62;

#[derive(Clone, Debug, Default)]
pub(crate) struct Patch {
    corner: Point,
    size: [usize; 3],
    /// For each axis, a bit for each layer across it that has a cell.
    shadows: [u64; 3],
    /// By bit layer, then z, then y.
    words: Vec<u64>,
}

/// Rows in a box that may be larger than their cells.
struct PaddedRows<'a> {
    words: &'a [u64],
    corner: Point,
    rows: usize,
    planes: usize,
    layers: usize,
    /// The words from one bit layer to the next.
    stride: usize,
}

pub(crate) struct PatchStepper {
    kernel: Kernel,
    /// The live cells before a step, and then every layer after it.
    words: Vec<u64>,
}

impl Patch {
    /// Live cells from rows of a box at 0,0,0, by z and then y.
    pub fn of_rows(words: &[u64], rows: usize, layers: usize) -> Self {
        let mut patch = Self::default();
        patch.fit(&PaddedRows {
            words,
            corner: [0; 3],
            rows,
            planes: words.len() / rows,
            layers: 1,
            stride: 0,
        });
        patch.words.resize(patch.words.len() * layers, 0);
        patch
    }

    /// Unless the cells are too far apart.
    pub fn of_cells(cells: &[Cell], layers: usize) -> Option<Self> {
        let bounds =
            cells.iter().map(|cell| Bounds { min: cell.at, max: cell.at }).reduce(Bounds::union)?;
        Self::build(bounds, layers, |words, rows, stride| {
            for cell in cells {
                let [x, y, z] = subtract(cell.at, bounds.min).map(|n| n as usize);
                set_layers(words[z * rows + y..].iter_mut().step_by(stride), 1 << x, cell.state);
            }
        })
    }

    /// The cells of some patches that lie in a box, unless that is too large.
    pub fn gather(bounds: Bounds, sources: &[&Self]) -> Option<Self> {
        let inside = !0 >> 64u64.checked_sub(bounds.size()[0])?;
        Self::build(bounds, sources.first()?.layers(), |words, rows, stride| {
            for source in sources {
                let Some(Bounds { min, max }) = source.bounds().intersection(bounds) else {
                    continue;
                };
                let shift = source.corner[0] - bounds.min[0];
                for (layer, from) in source.words.chunks(source.area()).enumerate() {
                    for (y, z) in
                        (min[2]..=max[2]).flat_map(|z| (min[1]..=max[1]).map(move |y| (y, z)))
                    {
                        let index = |corner: Point, rows: usize| {
                            (z - corner[2]) as usize * rows + (y - corner[1]) as usize
                        };
                        let word = from[index(source.corner, source.size[1])];
                        let moved = if shift < 0 { word >> -shift } else { word << shift };
                        words[layer * stride + index(bounds.min, rows)] |= moved & inside;
                    }
                }
            }
        })
    }

    /// `fill` is given empty words, the rows in a plane, and the words in a bit layer.
    fn build(
        bounds: Bounds,
        layers: usize,
        fill: impl FnOnce(&mut [u64], usize, usize),
    ) -> Option<Self> {
        let [_, rows, planes] = Some(bounds.size())
            .filter(|size| size.iter().all(|&side| side <= 64))?
            .map(|side| side as usize);
        let mut words = vec![0; layers * rows * planes];
        let mut patch = Self::default();
        fill(&mut words, rows, rows * planes);
        patch.fit(&PaddedRows {
            words: &words,
            corner: bounds.min,
            rows,
            planes,
            layers,
            stride: rows * planes,
        });
        Some(patch)
    }

    /// Takes its cells from `loose`, in the smallest box that holds them.
    #[inline]
    fn fit(&mut self, loose: &PaddedRows<'_>) {
        let &PaddedRows { words, rows, planes, layers, stride, .. } = loose;
        let mut by_row = [0; 64];
        let mut shadows = [0u64; 3];
        for layer in 0..layers {
            for (z, plane) in
                words[layer * stride..][..rows * planes].chunks_exact(rows).enumerate()
            {
                let mut any = 0;
                for (seen, &word) in by_row.iter_mut().zip(plane) {
                    *seen |= word;
                    any |= word;
                }
                shadows[2] |= u64::from(any != 0) << z;
            }
        }
        for (y, &seen) in by_row[..rows].iter().enumerate() {
            shadows[0] |= seen;
            shadows[1] |= u64::from(seen != 0) << y;
        }
        self.words.clear();
        if shadows[0] == 0 {
            self.size = [0; 3];
            self.shadows = [0; 3];
            return;
        }
        let low = shadows.map(|shadow| shadow.trailing_zeros() as usize);
        self.shadows = [0, 1, 2].map(|axis| shadows[axis] >> low[axis]);
        self.size = self.shadows.map(|shadow| 64 - shadow.leading_zeros() as usize);
        self.corner = add(loose.corner, low.map(|n| n as i64));
        for layer in 0..layers {
            for z in low[2]..low[2] + self.size[2] {
                let kept = &words[layer * stride + z * rows + low[1]..][..self.size[1]];
                self.words.extend(kept.iter().map(|word| word >> low[0]));
            }
        }
    }

    fn area(&self) -> usize {
        self.size[1] * self.size[2]
    }

    fn layers(&self) -> usize {
        self.words.len() / self.area().max(1)
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn longest_side(&self) -> usize {
        self.size[0].max(self.size[1]).max(self.size[2])
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.corner, max: add(self.corner, self.size.map(|side| side as i64 - 1)) }
    }

    pub fn population(&self) -> u64 {
        self.words[..self.area()].iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Whether it has the same cells, wherever they are.
    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        self.shadows == other.shadows && self.words == other.words
    }

    /// Becomes a copy, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        self.corner = other.corner;
        self.size = other.size;
        self.shadows = other.shadows;
        self.words.clone_from(&other.words);
    }

    /// The two sides of a gap of at least so many empty layers, if it has one.
    #[inline]
    pub fn split(&self, gap: usize) -> Option<[Self; 2]> {
        let (axis, starts) =
            (0..3).filter(|&axis| self.size[axis] >= gap + 2).find_map(|axis| {
                let empty = !self.shadows[axis] & !0 >> (64 - self.size[axis]);
                Some((axis, (1..gap).fold(empty, |starts, further| starts & empty >> further)))
                    .filter(|&(_, starts)| starts != 0)
            })?;
        let mut low = self.bounds();
        let mut high = self.bounds();
        high.min[axis] += i64::from(starts.trailing_zeros());
        low.max[axis] = high.min[axis];
        Some([Self::gather(low, &[self])?, Self::gather(high, &[self])?])
    }

    /// By z, then y, then x.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let rows = (0..self.area()).map(|index| {
            let mut word = Word::default();
            let layers = self.words[index..].iter().step_by(self.area());
            for (to, from) in word.0.iter_mut().zip(layers) {
                *to = *from;
            }
            (index, word)
        });
        rows.filter(|(_, word)| word.occupied() != 0).flat_map(move |(index, word)| {
            let y = (index % self.size[1]) as i64;
            let z = (index / self.size[1]) as i64;
            set_bits(word.occupied())
                .map(move |x| Cell { at: add(self.corner, [x.into(), y, z]), state: word.state(x) })
        })
    }
}

impl PatchStepper {
    /// The rule must not have birth on 0.
    pub fn new(rule: &Rule, backend: Backend) -> Self {
        Self { kernel: Kernel::new(rule, backend), words: Vec::new() }
    }

    pub fn layers(&self) -> usize {
        self.kernel.layers()
    }

    /// The patch must not be empty, nor have a side over [`MAX_PATCH_SIDE`].
    pub fn step(&mut self, patch: &mut Patch) {
        let rows = (patch.size[1] + 2).next_multiple_of(self.kernel.lanes());
        let planes = patch.size[2] + 2;
        let layers = self.layers();
        // A margin is a plane and a row, and the old live cells have ghosts as wide beyond that.
        let stride = rows * planes;
        let margin = rows + 1;
        let old_words = (stride + 2 * margin).next_multiple_of(MAX_LANES);
        self.words.clear();
        self.words.resize(old_words + layers * stride, 0);
        for (layer, from) in patch.words.chunks_exact(patch.area()).enumerate() {
            let start = if layer == 0 { margin } else { old_words + layer * stride };
            let to = self.words[start + margin..].chunks_mut(rows);
            for (to, from) in to.zip(from.chunks_exact(patch.size[1])) {
                for (to, from) in to.iter_mut().zip(from) {
                    *to = from << 1;
                }
            }
        }
        let (centre, words) = self.words.split_at_mut(old_words);
        let (live, ages) = words.split_at_mut(stride);
        let target = Target { live, ages, stride, rows, planes };
        self.kernel.run(Sheet { centre, sides: None, seam: None, pitch: rows, target });
        let corner = add(patch.corner, [-1; 3]);
        patch.fit(&PaddedRows { words, corner, rows, planes, layers, stride });
    }
}
